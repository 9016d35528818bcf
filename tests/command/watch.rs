//! `wazir run --watch`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use super::Folder;

/// Ends the command, even if the test fails.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

#[test]
fn each_save_is_answered_and_an_error_waits_for_the_next() {
    let folder = Folder::new();
    let config = "include = 'own.toml'\nboard.file = 'map.txt'\nquery = { ask = 'path', piece = 'it', fields = ['cost'] }";
    folder.with("a.toml", config).with("own.toml", "pieces.it = 'W'");
    let (output, input) = std::io::pipe().unwrap();
    let mut command = folder.command("run a.toml --watch --format json --picture a.svg");
    let _running = Running(
        command
            .stdin(Stdio::null())
            .stdout(input.try_clone().unwrap())
            .stderr(input)
            .spawn()
            .unwrap(),
    );
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(output).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    let until_waiting = || {
        let lines = std::iter::repeat_with(|| lines.recv_timeout(Duration::from_secs(60)).unwrap());
        lines.take_while(|line| !line.starts_with("watching")).collect::<String>()
    };
    let picture = || std::fs::read_to_string(folder.0.path().join("a.svg")).unwrap();

    assert!(until_waiting().contains("map.txt"));
    folder.with("map.txt", "S..G");
    assert_eq!(until_waiting(), r#"{"ask":"path","cost":3}"#);
    assert!(picture().contains("cost 3"));
    folder.with("own.toml", "pieces.it = 'W' oops");
    assert!(until_waiting().contains("own.toml:1") && picture().contains("cost 3"));
    folder.with("own.toml", "pieces.it = 'rook'");
    assert_eq!(until_waiting(), r#"{"ask":"path","cost":1}"#);
    assert!(picture().contains("cost 1"));
    folder.with("a.toml", config.replace("'cost'", "'status'"));
    assert_eq!(until_waiting(), r#"{"ask":"path","status":"found"}"#);
}
