//! What a command may replace, and what it leaves when it is cut short.

use std::fs;
use std::process::Command;

use crate::judge::LABYRINTH;
use crate::{Folder, Ran};

const WAZIR: &str = env!("CARGO_BIN_EXE_wazir");
const PATH: &str = "board.map = 'S.G'\nquery = { ask = 'path', piece = 'wazir' }";

fn graph(size: u32, file: &str) -> String {
    format!(
        "board.size = {size}\nquery = {{ ask = 'graph', piece = 'wazir', fields = ['nodes'], dot = '{file}' }}"
    )
}

impl Folder {
    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().display().to_string()).collect();
        names.sort();
        names
    }

    /// Has each kind of output written to `file`.
    fn write_kind(&self, extension: &str, file: &str) -> Ran {
        self.with("a.toml", PATH).with("g.toml", graph(2, file)).with("p.toml", LABYRINTH);
        match extension {
            "svg" => self.run(&format!("run a.toml --picture {file}")),
            "html" => {
                self.run(&format!("compare a.toml --runs 1 --strategies bfs --report {file}"))
            }
            "dot" => self.run("run g.toml"),
            _ => Ran::of(
                self.command(&format!("stress p.toml --save {file} --")).args([WAZIR, "--version"]),
            ),
        }
    }

    /// Runs with nobody to read its results.
    fn unread(&self, command: &mut Command) -> Ran {
        let (_, closed) = std::io::pipe().unwrap();
        Ran::of(command.current_dir(&self.0).stdout(closed))
    }
}

#[test]
fn a_file_is_replaced_only_if_it_is_empty_or_of_that_kind() {
    for (extension, status) in [("svg", 0), ("html", 0), ("dot", 0), ("in", 1)] {
        let folder = Folder::new();
        let refused = folder.with("notes.txt", "my notes\n").write_kind(extension, "notes.txt");
        assert_eq!(
            refused.ends(2, &["cannot write", "notes.txt", "delete the file first"]).out,
            ""
        );
        assert_eq!(folder.read("notes.txt"), "my notes\n");

        let named = format!("old.{}", extension.to_uppercase());
        folder.with(&named, "my notes\n").with("empty.txt", "");
        for file in [&named, "empty.txt", "empty.txt"] {
            folder.write_kind(extension, file).ends(status, &[]);
            assert!(!["", "my notes\n"].contains(&&*folder.read(file)));
        }
        folder.write_kind(extension, "no/new").ends(2, &["there is no folder", "make the folder"]);
    }
}

#[cfg(unix)]
#[test]
fn a_link_s_name_does_not_vouch_for_the_file_behind_it() {
    let folder = Folder::new();
    std::os::unix::fs::symlink("notes.txt", folder.0.path().join("link.svg")).unwrap();
    folder.with("notes.txt", "my notes").write_kind("svg", "link.svg").ends(2, &["is no picture"]);
}

#[test]
fn a_picture_is_not_written_under_another_format_s_name_or_over_a_graph() {
    let folder = Folder::new();
    for file in ["x.jpg", "x.JPEG", "x.pdf"] {
        folder.write_kind("svg", file).ends(2, &["an SVG or a PNG"]);
    }
    folder
        .with("g.toml", graph(2, "both"))
        .run("run g.toml --picture ./both")
        .ends(2, &["writes it twice"]);
    assert_eq!(folder.names(), ["a.toml", "g.toml", "p.toml"]);
}

#[test]
fn a_closed_pipe_changes_neither_the_files_nor_the_exit_status() {
    let folder = Folder::new();
    folder
        .with("p/problem.toml", LABYRINTH)
        .with("p/cases/1.in", "1 2\nAB\n")
        .with("p/cases/1.out", "NO");
    folder.with("bad.in", "1 2\nAA\n").with("bad.toml", "oops").with("a.toml", PATH);
    folder
        .with("g.toml", graph(2, "g.dot"))
        .with("stops.toml", PATH.replace("ask", "limit = 0, ask"));
    for (args, status) in [
        ("judge p p/cases/1.in p/cases/1.out", 1),
        ("validate p p/cases/1.in bad.in", 1),
        ("test teleporters p", 1),
        ("check a.toml bad.toml", 2),
        ("run stops.toml", 3),
        ("run g.toml --picture g.svg", 0),
        ("run a.toml --watch", 0),
        ("compare a.toml --runs 1 --strategies bfs --report a.html", 0),
        ("solve p p/cases/1.in", 0),
    ] {
        assert_eq!(folder.unread(&mut folder.command(args)).status, Some(status), "{args}");
    }
    folder
        .unread(folder.command("stress p --save bug.in --").args([WAZIR, "--version"]))
        .ends(1, &[]);
    for (file, start) in
        [("g.svg", "<svg"), ("g.dot", "digraph"), ("a.html", "<!doctype"), ("bug.in", "")]
    {
        assert!(folder.read(file).starts_with(start), "{file}");
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_nothing() {
    let folder = Folder::new();
    for args in ["new first.toml", "run g.toml"] {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("ulimit -f 0 && exec \"$0\" {args}"), WAZIR]);
        Ran::of(shell.current_dir(&folder.with("g.toml", graph(2, "g.dot")).0))
            .ends(2, &["cannot write"]);
        assert_eq!(folder.names(), ["g.toml"]);
    }
    folder.run("new g.toml").ends(2, &["exists"]);
    assert_eq!((folder.names().len(), folder.read("g.toml")), (1, graph(2, "g.dot")));
}

#[cfg(unix)]
#[test]
fn a_signal_during_a_write_leaves_the_old_file_or_the_new_and_no_other() {
    use rustix::process::{Pid, Signal, kill_process};
    for signal in [Signal::INT, Signal::TERM] {
        let folder = Folder::new();
        folder.with("g.toml", graph(300, "g.dot")).with("g.dot", "old");
        let mut child =
            folder.command("run g.toml").stdout(std::process::Stdio::null()).spawn().unwrap();
        while child.try_wait().unwrap().is_none() {
            if folder.names().len() > 2 {
                kill_process(Pid::from_child(&child), signal).unwrap();
                child.wait().unwrap();
            }
        }
        assert_eq!(folder.names(), ["g.dot", "g.toml"]);
        assert!(["old", "}\n"].iter().any(|end| folder.read("g.dot").ends_with(end)));
    }
}

#[test]
fn stress_shows_only_a_corner_of_a_large_input() {
    let folder = Folder::new();
    folder.with("p.toml", LABYRINTH.replace("h = [1, 1000], w = [1, 1000]", "h = 20, w = 1000"));
    let ran = Ran::of(folder.command("stress p.toml --timeout 60 --").args([WAZIR, "--version"]));
    let out = ran.ends(1, &[]).out;
    assert!(out.len() < 1500 && out.contains("lines: 21") && out.contains("--save"), "{out}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_program_and_its_children_end_when_stress_is_killed() {
    let (folder, nap) = (Folder::new(), || std::thread::sleep(std::time::Duration::from_millis(5)));
    let script = "sleep 600 & sleep 1; echo $$ $! > new; mv new pids; wait";
    let mut command = folder.command("stress teleporters --timeout 1000 -- sh -c");
    let mut wazir = command.arg(script).spawn().unwrap();
    while !folder.names().contains(&"pids".into()) {
        nap();
    }
    wazir.kill().and_then(|()| wazir.wait()).unwrap();
    for pid in folder.read("pids").split_whitespace() {
        let has_ended = |_| {
            nap();
            fs::read_to_string(format!("/proc/{pid}/stat"))
                .map_or(true, |stat| stat.contains(") Z "))
        };
        assert!((0..10_000).any(has_ended), "{pid} lives");
    }
}
