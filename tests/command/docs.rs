//! Runs what the manual shows. Each page works in a folder of its own, from top to bottom.
//!
//! - A block whose fence says `file=NAME` is saved under that name.
//! - A `toml` block is run, or checked if it reads input. One whose fence says `fragment` is first
//!   given the board and the query that it lacks.
//! - Each line of a `rust` block must be in one of the examples.
//! - Each `$` line of a `console` block must succeed, unless it ends in `# exit status 1`, and print
//!   what follows it, if anything does.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const WAZIR: &str = env!("CARGO_BIN_EXE_wazir");

struct Page {
    path: PathBuf,
    /// Everything outside the fences.
    prose: String,
    /// The words after each opening fence, and the block's text.
    blocks: Vec<(String, String)>,
}

impl Page {
    fn read(path: PathBuf) -> Self {
        let text = format!("\n{}", fs::read_to_string(&path).unwrap());
        let parts: Vec<&str> = text.split("\n```").collect();
        let block = |part: &&str| {
            let (info, body) = part.split_once('\n').unwrap_or((part, ""));
            (info.to_owned(), format!("{body}\n"))
        };
        let blocks = parts.iter().skip(1).step_by(2).map(block).collect();
        Self { path, prose: parts.into_iter().step_by(2).collect(), blocks }
    }

    fn has_heading(&self, anchor: &str) -> bool {
        self.prose.lines().filter(|line| line.starts_with('#')).any(|line| {
            let words = line.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
            words.replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '_', "") == anchor
        })
    }
}

fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(Path::new(ROOT).join(folder)).unwrap().map(|e| e.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|own| own == extension)).collect()
}

fn pages() -> impl Iterator<Item = Page> {
    let top = ["README.md", "CONTRIBUTING.md"].map(|name| Path::new(ROOT).join(name));
    top.into_iter().chain(files("docs", "md")).map(Page::read)
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() {
            copy(&from, &to);
        } else {
            fs::copy(from, to).unwrap();
        }
    }
}

/// A copy of the folders that the manual's commands read and write.
fn checkout() -> TempDir {
    let folder = TempDir::new().unwrap();
    for name in ["configs", "docs", "examples", "problems"] {
        copy(&Path::new(ROOT).join(name), &folder.path().join(name));
    }
    folder
}

/// The stdout of a command that must succeed.
fn run(program: impl AsRef<Path>, args: &[&str], input: &str, folder: &Path) -> String {
    run_to(0, program, args, input, folder)
}

fn run_to(
    status: i32,
    program: impl AsRef<Path>,
    args: &[&str],
    input: &str,
    folder: &Path,
) -> String {
    let mut child = Command::new(program.as_ref())
        .args(args)
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A command that ends without reading is judged by its status.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        output.status.code(),
        Some(status),
        "{args:?}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

/// Runs `[echo 'INPUT' |] COMMAND [> FILE]`, unless it is another use of cargo or an example that
/// has not been built.
fn shell(line: &str, folder: &Path) -> Option<String> {
    let piped = line.strip_prefix("echo '").and_then(|rest| rest.split_once("' | "));
    let (input, line) = piped.unwrap_or(("", line));
    let (line, file) = line.split_once(" > ").map_or((line, None), |(l, file)| (l, Some(file)));
    let words: Vec<&str> = line.split_whitespace().take_while(|&word| word != "#").collect();
    let (program, args) = match &words[..] {
        ["wazir", args @ ..] | ["cargo", "run", "--release", "--", args @ ..] => {
            (PathBuf::from(WAZIR), args)
        }
        ["cargo", "run", "--example", name, "--", args @ ..]
        | ["cargo", "run", "--example", name, args @ ..] => {
            assert!(folder.join(format!("examples/{name}.rs")).is_file(), "no example {name}");
            let file = format!("examples/{name}{}", std::env::consts::EXE_SUFFIX);
            (Some(Path::new(WAZIR).with_file_name(file)).filter(|built| built.is_file())?, args)
        }
        ["rustc", args @ ..] => (PathBuf::from("rustc"), args),
        ["cargo", ..] => return None,
        _ => panic!("this test cannot run `{line}`"),
    };
    let output = run_to(line.ends_with("# exit status 1").into(), program, args, input, folder);
    file.into_iter().for_each(|file| fs::write(folder.join(file), &output).unwrap());
    Some(output)
}

fn try_config(text: &str, is_fragment: bool, folder: &Path) {
    let mut config = text.to_owned();
    for (table, stand_in) in
        [("[board", "[board]\nsize = 8\n"), ("[query", "[query]\nask = 'safe'\n")]
    {
        if is_fragment && !text.contains(table) {
            config.push_str(stand_in);
        }
    }
    fs::write(folder.join("block.toml"), config).unwrap();
    run(WAZIR, &[if text.contains("[input]") { "check" } else { "run" }, "block.toml"], "", folder);
}

#[test]
fn every_block_does_what_it_shows() {
    for page in pages() {
        let folder = checkout();
        for (info, text) in &page.blocks {
            // Shown only if the test fails, when the last one is the culprit.
            println!("{}: {info}\n{text}", page.path.display());
            let words: Vec<&str> = info.split_whitespace().collect();
            if let Some(name) = words.iter().find_map(|word| word.strip_prefix("file=")) {
                let path = folder.path().join(name);
                fs::create_dir_all(path.parent().unwrap()).unwrap();
                fs::write(path, text).unwrap();
            }
            match words.first() {
                Some(&"toml") => try_config(text, words.contains(&"fragment"), folder.path()),
                Some(&"rust") => {
                    let read = |path| fs::read_to_string(path).unwrap();
                    let examples: String = files("examples", "rs").into_iter().map(read).collect();
                    text.lines().for_each(|line| assert!(examples.contains(line), "{line}"));
                }
                Some(&"console") => {
                    for step in format!("\n{text}").split("\n$ ").skip(1) {
                        let (line, shown) = step.split_once('\n').unwrap_or((step, ""));
                        if let Some(output) = shell(line, folder.path())
                            && !shown.trim().is_empty()
                        {
                            assert_eq!(output.trim_end(), shown.trim_end(), "{line}");
                        }
                    }
                }
                _ => {}
            }
        }
    }
}

#[test]
fn every_sample_config_has_an_answer() {
    let folder = checkout();
    for path in files("configs", "toml") {
        let name = format!("configs/{}", path.file_name().unwrap().display());
        run(WAZIR, &["run", &name], "", folder.path());
        for line in run(WAZIR, &["run", &name, "--format", "json"], "", folder.path()).lines() {
            let answer: Value = serde_json::from_str(line).unwrap();
            assert!(answer.get("status").is_none_or(|status| status == "found"), "{name}: {line}");
        }
    }
}

#[test]
fn the_libraries_are_bundled_and_share_no_name() {
    let folder = TempDir::new().unwrap();
    let mut names = Vec::new();
    for path in files("configs/pieces", "toml") {
        let library: toml::Table = fs::read_to_string(&path).unwrap().parse().unwrap();
        let file = path.file_name().unwrap().display();
        let mut config = format!("include = 'pieces/{file}'\nboard.size = 8\n");
        // A library for one game's own board has the names of that game's other library.
        let is_alternative = path.to_string_lossy().ends_with("-board.toml");
        for name in library["pieces"].as_table().unwrap().keys() {
            let is_new =
                (is_alternative || !names.contains(name)) && wazir::Piece::named(name).is_err();
            assert!(is_new, "{file} defines {name} again");
            names.extend((!is_alternative).then(|| name.clone()));
            config.push_str(&format!("[[query]]\nask = 'moves'\nfrom = 'd4'\npiece = '{name}'\n"));
        }
        try_config(&config, false, folder.path());
    }
}

#[test]
fn every_local_link_resolves() {
    let mut broken = Vec::new();
    for page in pages() {
        let links = page.prose.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target =
                if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
            if !target.exists() || !anchor.is_empty() && !Page::read(target).has_heading(anchor) {
                broken.push(format!("{}: {link}", page.path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

/// The keys of every table in a schema.
fn keys(schema: &Value) -> Vec<String> {
    let own = schema.get("properties").and_then(Value::as_object).into_iter().flatten();
    let inner = schema.as_object().into_iter().flat_map(|entries| entries.values());
    let inner = inner.chain(schema.as_array().into_iter().flatten());
    own.map(|(key, _)| key.clone()).chain(inner.flat_map(keys)).collect()
}

#[test]
fn every_key_and_strategy_is_in_the_manual() {
    let manual: String = pages().map(|page| page.prose).collect();
    let ask = |args: &[&str]| run(WAZIR, args, "", Path::new(ROOT));
    let mut names = keys(&serde_json::from_str(&ask(&["schema"])).unwrap());
    assert!(names.iter().any(|key| key == "cut_corners"), "the schema was not understood");
    names.extend(wazir::Registry::standard().strategies().map(String::from));
    names.retain(|name| !manual.contains(&format!("`{name}`")));
    assert!(names.is_empty(), "not in the manual: {names:?}");
}
