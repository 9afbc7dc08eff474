//! A user's source file, made fit to build. Line numbers are kept, and the file is not touched.

mod code;
pub(super) mod hazard;
pub mod java;
pub mod layout;
pub(super) mod limits;
mod local_files;
mod opened;
pub mod pattern;
pub mod syntax;

use std::path::{Path, PathBuf};

use java::JavaLayout;
pub use pattern::pattern;
use twinboard_core::text::decode;

use crate::language::{Language, Recipe};

/// Standard input, which is a regular file as it was on the judge. The launchers know this name.
pub(super) const INPUT_FILE: &str = "twinboard-input.txt";

pub struct Source {
    pub path: PathBuf,
    /// The file as the user saved it.
    pub bytes: Vec<u8>,
    pub language: &'static Language,
    /// What is built.
    pub text: String,
    /// The same text with comments and the insides of literals blanked.
    pub code: String,
    pub java: Option<JavaLayout>,
    pub(super) opens_files: bool,
    pub(super) uses_home: bool,
    /// Relative paths at which the program may look for its input, or leave its answer.
    pub local_files: Vec<String>,
    /// Files from beside the user's, now beside our copy.
    pub(super) companions: Vec<String>,
    /// What the judge would not accept.
    pub notes: Vec<String>,
}

impl Source {
    pub fn prepare(path: &Path, bytes: Vec<u8>, language: &'static Language) -> Self {
        let (text, encoding) = decode(&bytes);
        let stored_as = match encoding.name() {
            "UTF-8"
                if language.recipe == Recipe::Java && bytes.starts_with("\u{feff}".as_bytes()) =>
            {
                Some("starts with a byte order mark")
            }
            "UTF-8" => None,
            "EUC-KR" => Some("is CP949"),
            "UTF-16LE" | "UTF-16BE" => Some("is UTF-16"),
            _ => Some("is not in UTF-8"),
        };
        let note = |what| {
            format!(
                "the file {what}; the judge needs plain UTF-8, so paste the text when you submit"
            )
        };
        let mut notes: Vec<String> = stored_as.map(note).into_iter().collect();
        let (text, mut local_files) = adapted(text, language, &mut notes);
        let code = code::code_only(&text, language);
        let java = (language.recipe == Recipe::Java).then(|| JavaLayout::of(&text));
        notes.extend(java.iter().flat_map(|layout| layout.notes.clone()));
        // A resource is sought in its class's package.
        let package = java.as_ref().and_then(|layout| layout.main_class.as_ref()?.rsplit_once('.'));
        if let Some((package, _)) = package.filter(|_| code.contains("getResource")) {
            local_files.extend(
                local_files
                    .clone()
                    .iter()
                    .map(|name| format!("{}/{name}", package.replace('.', "/"))),
            );
        }
        let uses_home = pattern(local_files::HOME).is_match(&text);
        let opens_files = uses_home || pattern(local_files::OPENERS).is_match(&code);
        Self {
            path: path.to_owned(),
            bytes,
            language,
            text,
            code,
            java,
            opens_files,
            uses_home,
            local_files,
            companions: Vec::new(),
            notes,
        }
    }

    /// The folder of the user's file.
    pub fn home(&self) -> PathBuf {
        let path = std::path::absolute(&self.path).unwrap_or_default();
        path.parent().map(Path::to_owned).unwrap_or_default()
    }

    /// The name of our copy.
    pub fn file_name(&self) -> String {
        let usual = || format!("Main.{}", self.language.extensions[0]);
        self.java.as_ref().map_or_else(usual, |layout| layout.file_name.clone())
    }

    pub(super) fn package_depth(&self) -> usize {
        self.java
            .iter()
            .flat_map(|layout| &layout.main_class)
            .map(|class| class.matches('.').count())
            .sum()
    }
}

/// The text to build in place of the user's, and the local files that it names.
pub fn adapted(
    mut text: String,
    language: &Language,
    notes: &mut Vec<String>,
) -> (String, Vec<String>) {
    if language.recipe == Recipe::Python {
        // The copy is UTF-8, whatever the file declares.
        let declaration = pattern(r"\A((?:[^\n]*\n)?[ \t]*#[^\n]*?coding[:=][ \t]*)[-\w.]+");
        text = declaration.replace(&text, "${1}utf-8").into_owned();
    }
    if matches!(language.recipe, Recipe::C | Recipe::Cpp)
        && pattern(r"\bvoid\s+main").is_match(&text)
    {
        let code = code::code_only(&text, language);
        if let Some(found) = pattern(r"\bvoid\s+(main)\s*\(\s*(int)?").captures(&code) {
            text.insert_str(found.get(1).map_or(0, |name| name.start()), "void_");
            let arguments = if found.get(2).is_some() { "count, words" } else { "" };
            text += &format!(
                "\nint main(int count, char **words) {{ void_main({arguments}); return 0; }}\n"
            );
            notes.push(
                "the judge would refuse `void main`; write `int main`, and return 0".to_owned(),
            );
        }
    }
    let (text, names) = local_files::find(text, language);
    // Windows has no such device, so the file behind standard input is named.
    let device = pattern(r#"(["'`])/dev/(?:stdin|fd/0)\b"#);
    let own = format!("${{1}}{INPUT_FILE}");
    (if cfg!(windows) { device.replace_all(&text, own).into_owned() } else { text }, names)
}
