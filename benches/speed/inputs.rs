//! Large inputs for the bundled problems.

use std::collections::HashSet;

use crate::maps::{Map, Random};

/// The inputs of the C programs: the problem, the size, and the text.
pub fn baselines() -> [(&'static str, &'static str, String); 4] {
    let triples = (0..64 * 64 * 64)
        .map(|all| [all / 4096, all / 64 % 64, all % 64])
        .filter(|[a, b, c]| a != b && b != c && a != c);
    let squares = triples
        .map(|triple| triple.map(|at| format!("{} {}", at / 8 + 1, at % 8 + 1)).join(" ") + "\n");
    [
        ("incomplete-chessboard", "249,984 cases", squares.collect()),
        ("knight-distances", "2000 x 2000", "2000 2000 276 1166\n".into()),
        ("avoid-eye-contact", "2000 x 2000", watchers()),
        ("bishop-moves", "1500 x 1500", bishop(2)),
    ]
}

/// A fifth walls and a few watchers, with both ends in the clear.
pub fn watchers() -> String {
    let mut random = Random(1);
    let mut map = Map::new(2000, |_, _| match random.below(10_000) {
        ..8000 => b'.',
        draw @ 9960.. => b"><v^"[draw % 4],
        _ => b'#',
    });
    [0, 1992].into_iter().for_each(|corner| map.paint([corner; 2], [8, 8], b'.'));
    [[0, 8], [8, 0], [1999, 1991], [1991, 1999]]
        .into_iter()
        .for_each(|[row, col]| map.set(row, col, b'#'));
    ends(map, [1999, 1999], *b"SG")
}

fn bishop(percent: usize) -> String {
    let mut map = Map::clutter(1500, percent);
    (0..5).flat_map(|step| [step, 1499 - step]).for_each(|at| map.set(at, at, b'.'));
    format!("1500\n1 1\n1500 1500\n{}", map.text())
}

/// The size and the map, with a start at the top left.
fn ends(mut map: Map, [row, col]: [usize; 2], [start, goal]: [u8; 2]) -> String {
    map.set(0, 0, start);
    map.set(row, col, goal);
    format!("{0} {0}\n{1}", map.side, map.text())
}

pub struct Hard {
    pub problem: &'static str,
    pub kind: &'static str,
    pub input: String,
    /// For a problem that does not search, and so cannot be checked against `dijkstra`.
    pub answer: Option<String>,
}

/// One case of each problem at the limits of its statement, of the kinds that are hardest.
pub fn hard() -> Vec<Hard> {
    let mut random = Random(7);
    let mut draw =
        |side, symbols: &[u8]| Map::new(side, |_, _| symbols[random.below(symbols.len())]);
    let spaced = |map: Map| map.text().chars().flat_map(|symbol| [symbol, ' ']).collect::<String>();
    let letters: Vec<u8> = (b'a'..=b'z').collect();
    let mut sealed = draw(2000, &letters);
    sealed.paint([1998, 1998], [2, 2], b'#');
    let mut ripe = Map::serpent(1000);
    ripe.set(0, 0, b'1');
    let mut rink = Map::clutter(200, 3);
    [[0, 0], [199, 0]].into_iter().for_each(|corner| rink.paint(corner, [1, 200], b'#'));
    [[0, 0], [0, 199]].into_iter().for_each(|corner| rink.paint(corner, [200, 1], b'#'));
    rink.set(1, 1, b'.');
    let level = Map::new(30, |_, _| b'.').text() + "\n";
    let stairs: String = (1..=100_000).map(|row| format!("{row} {row} {row}\n")).collect();
    let slider = |map: Map, range| format!("1000 1000 {range}\n{}1 1 999 1\n", map.text());
    let searching = [
        ("avoid-eye-contact", "one winding corridor", ends(Map::serpent(2000), [1998, 0], *b"SG")),
        ("avoid-eye-contact", "all watchers", ends(draw(2000, b"><v^"), [1999, 1999], *b"SG")),
        ("bishop-moves", "30% walls", bishop(30)),
        ("crazy-king", "open", format!("1\n{}", ends(Map::clutter(100, 0), [99, 99], *b"AB"))),
        (
            "dungeon",
            "open",
            format!("30 30 30\nS{}E\n0 0 0\n", &level.repeat(30)[1..30 * level.len() - 3]),
        ),
        ("ice-floor", "3% rock", format!("200 200\n{}", rink.text())),
        ("incomplete-chessboard", "longest", "1 1 8 8 4 4\n".into()),
        ("kings-path", "a staircase", format!("1 1 100000 100000\n100000\n{stairs}")),
        ("knight-distances", "from a corner", "400 400 1 1\n".into()),
        ("knight-moves", "longest", "a1 h8\n".into()),
        ("limited-slider", "one winding corridor", slider(Map::serpent(1000), 999)),
        ("limited-slider", "10% walls", slider(Map::clutter(1000, 10), 500)),
        (
            "number-maze",
            "random digits",
            format!("1\n999 999\n{}", spaced(draw(999, b"0123456789"))),
        ),
        ("pawn-routes", "open", "20 20 20 0\n".into()),
        ("red-knight", "corner to corner", "200\n0 0 198 199\n".into()),
        (
            "ripening",
            "one winding corridor",
            format!("1000 1000\n{}", spaced(ripe).replace('.', "0").replace('#', "-1")),
        ),
        ("teleporters", "all letters, no path", ends(sealed, [1999, 1999], *b"SG")),
    ];
    let searching =
        searching.map(|(problem, kind, input)| Hard { problem, kind, input, answer: None });
    searching.into_iter().chain(attacking()).collect()
}

fn attacking() -> [Hard; 4] {
    const SIDE: i64 = 1_000_000_000;
    let mut random = Random(8);
    let knights: Vec<[i64; 2]> = (0..200_000)
        .map(|_| [(); 2].map(|()| 3 + random.below(SIDE as usize - 4) as i64))
        .collect();
    let near = (0..25)
        .map(|at| [at / 5 - 2, at % 5 - 2])
        .filter(|&[down, right]: &[i64; 2]| (down * right).abs() == 2 || [down, right] == [0, 0]);
    let unsafe_cells: HashSet<_> = knights
        .iter()
        .flat_map(|[row, col]| near.clone().map(move |[down, right]| [row + down, col + right]))
        .collect();
    let knights: String = knights.iter().map(|[row, col]| format!("{row} {col}\n")).collect();
    // Every piece is in line with the king, but of the kind that cannot move that way.
    let army = (1..=500_000).map(|index: i64| {
        let (far, [down, right]) =
            (index * 1999, [[0, 1], [1, 1], [-1, 0], [1, -1]][index as usize % 4]);
        format!("{} {} {}\n", if down * right == 0 { 'B' } else { 'R' }, down * far, right * far)
    });
    let position =
        "rnbqkbnr\npppppppp\n........\n........\n........\n........\nPPPPPPPP\nRNBQKBNR\n";
    let cases = [
        (
            "check-the-check",
            "all pieces",
            position.into(),
            "Game #1: no king is in check.\n".into(),
        ),
        (
            "huge-board-knights",
            "scattered",
            format!("{SIDE} 200000\n{knights}"),
            format!("{}\n", SIDE * SIDE - unsafe_cells.len() as i64),
        ),
        (
            "infinite-check",
            "all in line",
            format!("500000\n0 0\n{}", army.collect::<String>()),
            "NO\n".into(),
        ),
        ("safe-king", "full", "RBRBRBRB\n".repeat(8), "00000000\n".repeat(8)),
    ];
    cases.map(|(problem, kind, input, answer)| Hard { problem, kind, input, answer: Some(answer) })
}
