//! What users rely on: everything in tests/compat/ must give the same bytes in every release.
//!
//! `NAME.toml` is a config whose answers are `NAME.jsonl`, or a problem that turns `NAME.in` into
//! `NAME.out`. Its comments say why the answers are right.
#![cfg(feature = "cli")]

#[path = "compat/api_0_1.rs"]
mod api_0_1;
#[path = "compat/api_0_2.rs"]
mod api_0_2;
#[path = "compat/api_0_3.rs"]
mod api_0_3;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

fn files() -> impl Iterator<Item = PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/compat");
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

fn configs() -> impl Iterator<Item = PathBuf> {
    files().filter(|path| path.extension().is_some_and(|extension| extension == "toml"))
}

fn wazir(args: &[&str], folder: &Path) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wazir"));
    let output = command.args(args).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{args:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Some commands write files, as `dot` does beside its config.
fn copy() -> TempDir {
    let folder = TempDir::new().unwrap();
    for path in files().filter(|path| path.is_file()) {
        fs::copy(&path, folder.path().join(path.file_name().unwrap())).unwrap();
    }
    folder
}

#[test]
fn the_commands_keep_their_flags_and_exit_statuses() {
    let (folder, program) = (copy(), env!("CARGO_BIN_EXE_wazir"));
    let releases =
        [include_str!("compat/commands_0_2.txt"), include_str!("compat/commands_0_3.txt")];
    for line in releases.into_iter().flat_map(str::lines).filter(|line| !line.starts_with('#')) {
        let (command, expected) = line.split_once(" => ").unwrap_or((line, ""));
        let mut words = command.split(' ').map(|word| if word == "WAZIR" { program } else { word });
        let status = words.next().and_then(|status| status.parse().ok());
        let output = Command::new(program).args(words).current_dir(&folder).output().unwrap();
        let [out, errors] =
            [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
        assert_eq!(output.status.code(), status, "{line}: {errors}");
        expected.split(' ').for_each(|word| assert!(out.contains(word), "{line}: no {word}"));
    }
}

#[test]
fn the_answers_have_not_changed() {
    let folder = copy();
    for path in configs().filter(|path| !path.ends_with("library.toml")) {
        let name = path.file_stem().unwrap().display();
        let (config, input) = (format!("{name}.toml"), format!("{name}.in"));
        let (args, extension) = match path.with_extension("in").exists() {
            true => (vec!["solve", &config, &input], "out"),
            false => (vec!["run", &config, "--format", "json"], "jsonl"),
        };
        let expected = fs::read_to_string(path.with_extension(extension)).unwrap();
        assert_eq!(wazir(&args, folder.path()), expected, "{name}");
    }
    assert!(fs::read_to_string(folder.path().join("graph.dot")).unwrap().contains("digraph"));
}

/// Calls `visit` with each key and its value, at any depth.
fn each_entry(value: &Value, visit: &mut impl FnMut(&str, &Value)) {
    for (key, inner) in value.as_object().into_iter().flatten() {
        visit(key, inner);
        each_entry(inner, visit);
    }
    value.as_array().into_iter().flatten().for_each(|item| each_entry(item, visit));
}

#[test]
fn every_key_and_type_is_used() {
    let types =
        ["int", "cell", "square", "span", "value", "piece", "word", "fen", "chars", "tokens"];
    let mut unused: BTreeSet<String> = types.map(|name| format!(":{name}")).into();
    let schema = serde_json::from_str(&wazir(&["schema"], Path::new("."))).unwrap();
    each_entry(&schema, &mut |key, value| {
        if key == "properties" {
            unused.extend(value.as_object().unwrap().keys().cloned());
        }
    });
    assert!(unused.contains("cut_corners"), "the schema was not understood");
    for path in configs() {
        let config: Value = toml::from_str(&fs::read_to_string(path).unwrap()).unwrap();
        each_entry(&config, &mut |key, value| {
            unused.remove(key);
            if let ("read", Some(items)) = (key, value.as_str()) {
                unused.retain(|name| !(name.starts_with(':') && items.contains(name)));
            }
        });
    }
    assert!(unused.is_empty(), "no file in tests/compat uses {unused:?}");
}
