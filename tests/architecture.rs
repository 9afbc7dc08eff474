//! The shape of `src`: its layers and its imports.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::Visit;
use syn::{Item, UseTree};

/// Each may import only from those before it.
const LAYERS: [&str; 9] =
    ["text", "harness", "spec", "puzzles", "api", "judge", "report", "cli", "tool"];

type Name = Vec<String>;

#[derive(Default)]
struct File {
    /// Every path that it imports or spells out, tests apart.
    paths: Vec<Name>,
    /// What it exports again, by the new name.
    exports: BTreeMap<String, Name>,
}

fn flatten(tree: &UseTree, prefix: &[String], found: &mut Vec<(String, Name)>) {
    let with = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
    match tree {
        UseTree::Path(path) => flatten(&path.tree, &with(&path.ident), found),
        UseTree::Name(name) => found.push((name.ident.to_string(), with(&name.ident))),
        UseTree::Rename(it) => found.push((it.rename.to_string(), with(&it.ident))),
        UseTree::Glob(_) => found.push((String::new(), prefix.to_vec())),
        UseTree::Group(group) => group.items.iter().for_each(|tree| flatten(tree, prefix, found)),
    }
}

impl Visit<'_> for File {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Mod(module) if module.ident == "tests" => return,
            Item::Use(used) => {
                let mut found = Vec::new();
                flatten(&used.tree, &[], &mut found);
                match used.vis {
                    syn::Visibility::Inherited => {
                        self.paths.extend(found.into_iter().map(|it| it.1))
                    }
                    _ => self.exports.extend(found),
                }
                return;
            }
            _ => {}
        }
        syn::visit::visit_item(self, item);
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        let name: Name = path.segments.iter().map(|segment| segment.ident.to_string()).collect();
        self.paths.extend(Some(name).filter(|name| name.len() > 1));
        syn::visit::visit_path(self, path);
    }
}

/// By the path of its module.
fn files() -> BTreeMap<Name, File> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let paths = walkdir::WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
    let read = |path: std::path::PathBuf| {
        let stem = path.strip_prefix(&root).unwrap().with_extension("");
        let mut module: Name = stem.iter().map(|part| part.to_string_lossy().into()).collect();
        module.retain(|part| part != "mod" && part != "lib");
        let mut file = File::default();
        file.visit_file(&syn::parse_file(&std::fs::read_to_string(&path).unwrap()).unwrap());
        (module, file)
    };
    let is_code =
        |path: &Path| path.extension().is_some_and(|it| it == "rs") && !path.ends_with("tests.rs");
    paths.filter(|path| is_code(path)).map(read).collect()
}

/// The file that defines what `path` names, as seen from `module`.
fn resolve(files: &BTreeMap<Name, File>, module: &[String], path: &[String]) -> Name {
    let mut at = module.to_vec();
    for (index, segment) in path.iter().enumerate() {
        let child = [&at[..], std::slice::from_ref(segment)].concat();
        match segment.as_str() {
            "crate" | "twinboard" => at.clear(),
            "super" => drop(at.pop()),
            "self" => {}
            _ if files.contains_key(&child) => at = child,
            name => match files[&at].exports.get(name) {
                Some(target) => return resolve(files, &at, &[target, &path[index + 1..]].concat()),
                None => break,
            },
        }
    }
    at
}

fn imports() -> BTreeSet<(Name, Name)> {
    let files = files();
    let of_file = |(module, file): (&Name, &File)| {
        file.paths
            .iter()
            .map(|path| (module.clone(), resolve(&files, module, path)))
            .collect::<Vec<_>>()
    };
    files.iter().flat_map(of_file).filter(|(from, to)| from != to).collect()
}

#[test]
fn no_two_files_import_each_other() {
    let imports = imports();
    let is_mutual =
        |(from, to): &&(Name, Name)| from < to && imports.contains(&(to.clone(), from.clone()));
    let pairs: Vec<_> =
        imports.iter().filter(is_mutual).map(|(a, b)| [a.join("/"), b.join("/")]).collect();
    assert!(imports.len() > 500 && pairs.is_empty(), "{pairs:?}");
}

#[test]
fn a_layer_imports_only_from_those_before_it() {
    let layer = |module: &Name| {
        LAYERS.iter().position(|layer| module.first().is_some_and(|it| it == layer))
    };
    for (from, to) in imports() {
        assert!(layer(&from).is_none() || layer(&to) <= layer(&from), "{from:?} imports {to:?}");
        let knows_no_puzzle =
            ["judge", "report", "cli"].contains(&from.first().map_or("", String::as_str));
        assert!(
            !(knows_no_puzzle && ["puzzles", "api"].contains(&&*to[0])),
            "{from:?} imports {to:?}"
        );
    }
}
