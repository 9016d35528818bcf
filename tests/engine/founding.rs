//! The two founding problems, beyond their stored cases.

use wazir::Registry;

use crate::oracle::{Corners, Movement, Piece, Rule, Side, Tile, UNIT, World};
use crate::support::rounds;

#[cfg(feature = "cli")]
#[test]
fn incomplete_chessboard_is_right_on_every_input() {
    use std::fmt::Write;

    use sha2::{Digest, Sha256};

    let mut input = String::new();
    for [a, b, c] in (0..1 << 18).map(|i| [i >> 12, i >> 6 & 63, i & 63]) {
        if a != b && b != c && a != c {
            let [a, b, c] = [a, b, c].map(|cell| format!("{} {}", cell / 8 + 1, cell % 8 + 1));
            writeln!(input, "{a} {b} {c}").unwrap();
        }
    }
    assert_eq!(input.lines().count(), 249_984);
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, input).unwrap();
    for strategy in ["bfs", "astar", "bfs-bits", "pathfinding-bfs", "petgraph-astar", "auto"] {
        let output = std::process::Command::new(env!("CARGO_BIN_EXE_wazir"))
            .args(["solve", "--strategy", strategy, "incomplete-chessboard"])
            .arg(file.path())
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let hash: String =
            Sha256::digest(output.stdout).iter().map(|b| format!("{b:02x}")).collect();
        let expected = "7a36fbf5faf423fe9ae71c6c6acba1d61a5ad8e032c5829f714d18b00a048116";
        assert_eq!(hash, expected, "{strategy}");
    }
}

#[test]
fn safe_king_matches_ray_walking_from_empty_to_full() {
    let registry = Registry::standard();
    let slider = |by| Piece {
        body: <_>::default(),
        corners: Corners::Always,
        moves: vec![Movement { rule: Rule::Slide { range: None }, ..Movement::leap(by, UNIT) }],
    };
    for (mut random, round) in rounds(505).zip(0..) {
        let mut world = World::plain(8, 8, vec![slider([0, 0, 1]), slider([0, 1, 1])]);
        let cells = world.cells();
        for &cell in &cells {
            let piece = random.maybe(round % 101, &[0, 1]);
            world.tiles.extend(piece.map(|piece| (cell, Tile::Piece(piece, Side::White))));
        }
        let draw = |symbol: &dyn Fn(_) -> char| -> String {
            cells.chunks(8).flat_map(|row| row.iter().copied().map(symbol).chain(['\n'])).collect()
        };
        let input = draw(&|cell| match world.tile(cell) {
            Tile::Piece(piece, _) => ['R', 'B'][piece],
            _ => '.',
        });
        let [_, (_, safe)] = world.threats(None, &cells);
        let mut output = Vec::new();
        registry.solve("safe-king", input.as_bytes(), &mut output).unwrap();
        let expected = draw(&|cell| if safe.contains(&cell) { '1' } else { '0' });
        assert_eq!(String::from_utf8(output).unwrap(), expected, "{input}");
    }
}
