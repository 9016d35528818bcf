//! Placements and tours from the command: their pictures, their replays, and the judging of tours.

use crate::Folder;
use crate::judge::Sitting;

const TOUR: &str = r#"
[input]
read = "h w"
bounds = { h = [1, 4], w = [1, 4] }

[board]
size = ["h", "w"]

[query]
ask = "tours"
piece = "wazir"
from = [1, 1]

[output]
text = "{{ cells | table }}"
else = "NO"
read = "route:cell*(h * w)"
"#;

#[test]
fn any_lawful_tour_is_accepted() {
    Sitting::new(TOUR, "2 3\n").expect(&[
        ("1 1 1 2 1 3 2 3 2 2 2 1", "accepted"),
        ("1 1 2 1 2 2 1 2 1 3 2 3", "accepted"),
        ("1 1 2 1 2 2 2 3 1 3 1 2", "accepted"),
        ("1 1 2 1 2 2 1 2 1 1 2 1", "twice"),
        ("1 1 2 2 2 1 1 2 1 3 2 3", "not legal"),
        ("1 3 1 2 1 1 2 1 2 2 2 3", "wrong answer"),
        ("NO", "wrong answer"),
    ]);
}

#[test]
fn a_longest_tour_must_be_as_long_as_the_reference() {
    let problem = TOUR
        .replace("from = [1, 1]", "from = [1, 1]\nto = [1, 2]\nvisit = []\nlongest = true")
        .replace("{{ cells", "{{ steps }}\\n{{ cells")
        .replace("route:cell*(h * w)", "k route:cell*(k + 1)");
    Sitting::new(&problem, "2 3\n").expect(&[
        ("5 1 1 2 1 2 2 2 3 1 3 1 2", "accepted"),
        ("3 1 1 2 1 2 2 1 2", "those of the longest cost 5"),
    ]);
}

#[test]
fn added_pieces_are_told_from_those_that_stood_there() {
    let folder = Folder::new();
    let query = "query = { ask = 'placements', place.king = 'most', ties = 'first' }";
    folder.with("p.toml", format!("board = {{ size = [1, 5], place.king = [[1, 1]] }}\n{query}"));
    let shown = folder.run("run p.toml").answered();
    let row = Vec::from_iter(shown.lines().nth(1).unwrap().split_whitespace());
    assert_eq!(row, ["1", "K", ".", "+K", ".", "+K"], "{shown}");
}

#[test]
fn a_replay_follows_corridors_cell_by_cell() {
    let folder = Folder::new();
    let board = "board.map = '''\n.......\n.#####.\n.......'''";
    folder.with(
        "p.toml",
        format!("{board}\nquery = {{ ask = 'tours', piece = 'W', from = [1, 1], closed = true }}"),
    );
    folder
        .run("compare p.toml --strategies backtrack --runs 1 --report r.html --picture r.svg")
        .answered();
    let report = std::fs::read_to_string(folder.0.path().join("r.html")).unwrap();
    assert!(report.contains("backtrack: 2 choices"));
    assert_eq!(report.matches("&quot;name&quot;").count(), 16);
}
