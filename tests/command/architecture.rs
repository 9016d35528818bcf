//! Imports run one way: each module uses only those that src/lib.rs lists above it, and no
//! files import one another in a circle. Each type's name stands for one thing.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use pathfinding::prelude::strongly_connected_components;

fn code_in(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| code_in(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path.with_extension("rs")).unwrap_or_default(),
    }
}

#[test]
fn imports_run_one_way_and_only_the_command_prints() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = fs::read_to_string(src.join("lib.rs")).unwrap();
    let modules: Vec<&str> = root
        .lines()
        .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'))
        .collect();
    assert!(modules.len() > 15);
    for (index, module) in modules.iter().enumerate() {
        let code = code_in(&src.join(module));
        assert!(!code.is_empty(), "{module}");
        for line in code.lines().filter(|line| !line.trim_start().starts_with("//")) {
            for path in line.split("crate::").skip(1) {
                let used = path.split(|c: char| !c.is_alphanumeric()).next().unwrap();
                assert!(
                    modules[..=index].contains(&used),
                    "{module} imports from below it: {line}"
                );
            }
            let prints = ["println!", "print!", "stdout()", "stderr()"]
                .iter()
                .any(|call| line.contains(call));
            assert!(*module == "cli" || !prints, "{module} prints: {line}");
        }
    }
}

fn files_in(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_in(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|extension| extension == "rs") => vec![path.into()],
        Err(_) => Vec::new(),
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The names by which a file can be imported: its own, and those of its top-level items.
fn definitions<'a>(path: &'a Path, code: &'a str) -> Vec<&'a str> {
    let keywords = ["struct", "enum", "trait", "type", "fn", "const", "static"];
    let items = code.lines().filter(|line| line.starts_with(char::is_alphabetic));
    let names = items.filter_map(|line| {
        let item = line.strip_prefix("pub(").and_then(|rest| rest.split_once(')'));
        let mut rest = words(item.map_or(line, |(_, item)| item)).skip_while(|&word| word == "pub");
        rest.next().filter(|word| keywords.contains(word))?;
        rest.find(|word| !keywords.contains(word))
    });
    names.chain(path.file_stem().and_then(|stem| stem.to_str())).collect()
}

/// The last word of each path that begins inside `module`. A re-export is no import.
fn imports<'a>(module: &str, code: &'a str) -> Vec<&'a str> {
    let roots = ["super::".to_owned(), format!("crate::{module}::")];
    let statements = code.split("\nuse ").skip(1).filter_map(|rest| rest.split(';').next());
    let inner = statements.filter(|path| {
        let is_child =
            words(path).next().is_some_and(|head| code.contains(&format!("mod {head};")));
        is_child || roots.iter().any(|root| path.starts_with(root))
    });
    inner.flat_map(|paths| paths.split(',').filter_map(|path| words(path).last())).collect()
}

#[test]
fn no_files_import_one_another_in_a_circle() {
    let mut circles = Vec::new();
    for folder in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap() {
        let folder = folder.unwrap().path();
        let module = folder.file_name().unwrap().to_str().unwrap();
        let read = |path: PathBuf| (path.clone(), fs::read_to_string(path).unwrap());
        let files: BTreeMap<_, _> = files_in(&folder).into_iter().map(read).collect();
        let mut edges: Vec<(&PathBuf, &PathBuf)> = Vec::new();
        for (path, code) in &files {
            for name in imports(module, code) {
                let homes = files.iter().filter(|(other, code)| {
                    *other != path && definitions(other, code).contains(&name)
                });
                // Where several files define one name, an import is of the nearest.
                let shared =
                    |other: &Path| other.iter().zip(path).take_while(|(a, b)| a == b).count();
                if let Some((home, _)) = homes.max_by_key(|(other, _)| shared(other)) {
                    edges.push((path, home));
                }
            }
        }
        assert!(files.len() < 5 || !edges.is_empty(), "{module} was not understood");
        let imported = |file: &&PathBuf| -> Vec<&PathBuf> {
            edges.iter().filter(|edge| edge.0 == *file).map(|edge| edge.1).collect()
        };
        let groups = strongly_connected_components(&Vec::from_iter(files.keys()), imported);
        circles.extend(
            groups.iter().filter(|group| group.len() > 1).map(|group| format!("{group:?}")),
        );
    }
    assert!(circles.is_empty(), "{}", circles.join("\n"));
}

#[test]
fn no_type_name_is_defined_twice() {
    let mut homes = BTreeMap::<String, Vec<PathBuf>>::new();
    for path in files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src")) {
        let code = fs::read_to_string(&path).unwrap();
        let is_type =
            |name: &&str| name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase);
        for name in definitions(&path, &code).into_iter().filter(is_type) {
            homes.entry(name.into()).or_default().push(path.clone());
        }
    }
    assert!(homes.len() > 100);
    homes.retain(|_, paths| paths.len() > 1);
    assert!(homes.is_empty(), "{homes:#?}");
}
