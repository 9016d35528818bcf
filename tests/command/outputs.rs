//! The files that commands write.

use std::fs;

use png::{BitDepth, ColorType};

use crate::Folder;
use crate::images::png;

const DRAW: &str = "run a.txt --piece wazir --format json --picture";

#[test]
fn a_maze_goes_back_as_an_image_with_its_path() {
    // One winding corridor, too large for more than a pixel a cell.
    let (rows, cols) = (5, 1100);
    let is_open = |row: usize, col: usize| row.is_multiple_of(2) || col == [cols - 1, 0][row / 2];
    let pixels: Vec<u8> =
        (0..rows * cols).map(|at| 255 * u8::from(is_open(at / cols, at % cols))).collect();
    let folder = Folder::new();
    folder.with(
        "a.png",
        png([cols as u32, rows as u32], ColorType::Grayscale, BitDepth::Eight, &pixels),
    );
    folder.run("run a.png --piece rook --from 1,1 --to 5,1 --picture b.PNG").answered();

    let mut decoder =
        png::Decoder::new(std::io::Cursor::new(fs::read(folder.0.path().join("b.PNG")).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut drawn = vec![0; 3 * rows * cols];
    decoder.read_info().unwrap().next_frame(&mut drawn).unwrap();
    let [start, path, wall, floor, goal] =
        [0, 1, cols, 4 * cols + 1, 4 * cols].map(|at| &drawn[3 * at..][..3]);
    assert_eq!(std::collections::BTreeSet::from([start, path, wall, floor, goal]).len(), 5);
    for (at, pixel) in drawn.chunks(3).enumerate().take(4 * cols).skip(1) {
        assert_eq!(pixel, if pixels[at] == 0 { wall } else { path }, "at {at}");
    }
}

#[test]
fn the_first_cases_of_a_problem_are_drawn() {
    let folder = Folder::new();
    folder.with("a.in", "1 1 8 7 5 6\n".repeat(30)).with("none.in", "");
    let solve = "solve incomplete-chessboard";
    let drawn = folder.run(&format!("{solve} a.in --picture a.svg"));
    let output = drawn.ends(0, &["the first 24 of 30 answers"]).answered();
    assert_eq!(output, folder.run(&format!("{solve} a.in")).answered());
    let picture = fs::read_to_string(folder.0.path().join("a.svg")).unwrap();
    assert!(picture.contains("cost 7") && picture.ends_with("</svg>\n"));

    folder.run(&format!("{solve} a.in --picture a.in")).ends(2, &["this run reads it"]);
    folder.run(&format!("{solve} none.in --picture a.svg")).ends(2, &["nothing to draw"]);
    assert_eq!(fs::read_to_string(folder.0.path().join("a.svg")).unwrap(), picture);
}

#[cfg(unix)]
#[test]
fn a_mode_is_kept_a_link_followed_and_a_stream_added_to() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new();
    folder.with("a.txt", "S.G").with("shared.svg", "old").with("log", "before\n");
    let path = |name: &str| folder.0.path().join(name);
    let is_picture = |name| fs::read_to_string(path(name)).unwrap().ends_with("</svg>\n");

    fs::set_permissions(path("shared.svg"), fs::Permissions::from_mode(0o664)).unwrap();
    folder.run(&format!("{DRAW} shared.svg")).answered();
    assert!(is_picture("shared.svg"));
    assert_eq!(fs::metadata(path("shared.svg")).unwrap().permissions().mode() & 0o777, 0o664);

    symlink("behind.svg", path("link.svg")).unwrap();
    folder.run(&format!("{DRAW} link.svg")).answered();
    assert!(path("link.svg").is_symlink() && is_picture("behind.svg"));

    folder.run_capped(&format!("{DRAW} /dev/stdout >> log")).answered();
    folder.run_capped(&format!("{DRAW} /dev/fd/3 3>> log")).answered();
    let log = fs::read_to_string(path("log")).unwrap();
    assert!(log.starts_with("before\n{") && log.matches("</svg>").count() == 2, "{log}");
}

#[test]
fn a_run_that_is_killed_leaves_no_file_behind() {
    use std::io::Read;
    let folder = Folder::new();
    // The answer is more than a pipe holds, so the run waits with its picture still to write.
    folder.with("a.toml", "board.size = 600\nquery.ask = 'safe'");
    let mut command = folder.command("run a.toml --format json --picture a.svg");
    let mut child = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(fs::read_dir(folder.0.path()).unwrap().count(), 1);
}
