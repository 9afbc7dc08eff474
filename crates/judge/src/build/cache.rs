//! Keeps the builds of a problem's own programs between runs. Where it cannot, they are built again.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// The oldest entries beyond so many are removed.
const MOST_ENTRIES: usize = 300;

pub(crate) struct Cache(PathBuf);

/// The folder of one entry, which is there only once it is whole.
pub(crate) struct Kept(pub(crate) PathBuf);

impl Cache {
    pub(crate) fn open() -> Option<Self> {
        let usual = ["XDG_CACHE_HOME", "LOCALAPPDATA"]
            .into_iter()
            .filter_map(env::var_os)
            .map(PathBuf::from);
        let home =
            usual.chain(env::home_dir().map(|it| it.join(".cache"))).find(|it| it.is_absolute())?;
        let folder = home.join("twinboard").join("builds");
        fs::create_dir_all(&folder).ok().map(|()| Self(folder))
    }

    /// The entry for all that decides a build.
    pub(crate) fn entry(&self, key: &str) -> Kept {
        Kept(self.0.join(sha1_smol::Sha1::from(key).digest().to_string()))
    }
}

impl Kept {
    /// Has `fill` write the entry in another folder, which then takes its name.
    pub(crate) fn store(&self, fill: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
        let root = self.0.parent().expect("an entry is in the cache");
        let partial = tempfile::tempdir_in(root)?;
        fill(partial.path())?;
        fs::rename(partial.path(), &self.0)?;
        let dated =
            |entry: fs::DirEntry| Some((entry.metadata().ok()?.modified().ok()?, entry.path()));
        let mut entries = Vec::from_iter(fs::read_dir(root)?.flatten().filter_map(dated));
        entries.sort();
        entries.iter().rev().skip(MOST_ENTRIES).try_for_each(|(_, path)| fs::remove_dir_all(path))
    }

    /// Copies a file, or a folder with all that is in it.
    pub(crate) fn copy(from: &Path, to: &Path) -> io::Result<()> {
        for entry in walkdir::WalkDir::new(from) {
            let entry = entry.map_err(io::Error::other)?;
            let below = entry.path().strip_prefix(from).map_err(io::Error::other)?;
            let target = if entry.depth() == 0 { to.to_owned() } else { to.join(below) };
            if entry.file_type().is_dir() {
                fs::create_dir_all(target)?
            } else {
                fs::copy(entry.path(), target).map(drop)?
            }
        }
        Ok(())
    }
}
