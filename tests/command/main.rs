//! The command as its users meet it: files, flags, messages and exit statuses.
#![cfg(feature = "cli")]

mod architecture;
mod compare;
mod contestant;
mod defaults;
mod docs;
mod experiments;
mod files;
mod fuzz;
mod generate;
mod images;
mod judge;
mod leniency;
mod levels;
mod limits;
mod maps;
mod messages;
mod ordinary;
mod outputs;
mod pictures;
mod placements;
mod puzzles;
mod render;
mod report;
mod runs;
mod schema;
mod solve;
mod stress;
mod tables;
mod templates;
mod validate;
mod watch;
mod words;
mod writing;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

/// The name and the folder of each.
fn bundled_problems() -> impl Iterator<Item = (String, PathBuf)> {
    let entries = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/problems")).unwrap();
    let mut folders: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    folders.sort();
    folders.into_iter().map(|path| (path.file_name().unwrap().display().to_string(), path))
}

/// A scratch folder to run the command in.
struct Folder(tempfile::TempDir);

struct Ran {
    status: Option<i32>,
    out: String,
    err: String,
}

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wazir"));
        command.args(args.split(' ')).current_dir(self.0.path());
        command
    }

    fn run(&self, args: &str) -> Ran {
        Ran::of(&mut self.command(args))
    }

    /// Saves a file, and runs a config that has it as its map, with these other keys of [board].
    fn ask(&self, (name, contents): (&str, impl AsRef<[u8]>), board: &str, query: &str) -> Ran {
        let config = format!("[board]\nfile = '{name}'\n{board}\n[query]\n{query}");
        self.with(name, contents).with("ask.toml", config).run_capped("run ask.toml --format json")
    }

    /// [`Self::ask`] for the open cells, which [`Ran::rows`] spells.
    fn open_cells(&self, file: (&str, impl AsRef<[u8]>), board: &str) -> Ran {
        self.ask(file, board, "ask = 'distances'\npiece = 'wazir'\nfrom = 'anywhere'")
    }

    fn run_capped(&self, args: &str) -> Ran {
        self.run_within(2048, args)
    }

    /// Runs within so many MiB of address space, where the system can enforce that.
    fn run_within(&self, mebibytes: u32, args: &str) -> Ran {
        if !cfg!(target_os = "linux") {
            return self.run(args);
        }
        let script = format!("ulimit -v {} && exec \"$0\" {args}", 1024 * mebibytes);
        let mut shell = Command::new("sh");
        Ran::of(shell.args(["-c", &script, env!("CARGO_BIN_EXE_wazir")]).current_dir(self.0.path()))
    }
}

impl Ran {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), out, err }
    }

    #[track_caller]
    fn answered(self) -> String {
        assert_eq!(self.status, Some(0), "{}{}", self.out, self.err);
        self.out
    }

    #[track_caller]
    fn json(self) -> Value {
        serde_json::from_str(&self.answered()).unwrap()
    }

    /// The `grid` of the answer, with `#` for each null, as in `.#/..`.
    #[track_caller]
    fn rows(self) -> String {
        let row = |row: &Value| -> String {
            row.as_array()
                .unwrap()
                .iter()
                .map(|cost| if cost.is_null() { '#' } else { '.' })
                .collect()
        };
        self.json()["grid"].as_array().unwrap().iter().map(row).collect::<Vec<_>>().join("/")
    }

    /// Asserts that there is no warning.
    #[track_caller]
    fn quietly(self) -> Self {
        assert_eq!(self.err, "");
        self
    }

    /// Asserts the exit status, and that stderr has each of `words`.
    #[track_caller]
    fn ends(self, status: i32, words: &[&str]) -> Self {
        assert_eq!(self.status, Some(status), "{}", self.err);
        words
            .iter()
            .for_each(|word| assert!(self.err.contains(word), "no {word:?} in {}", self.err));
        self
    }
}
