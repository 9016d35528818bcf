//! Octile pieces on the kinds of map that jump points, subgoals and landmarks are made for.

use serde_json::json;
use wazir::Registry;

use crate::oracle::{Ask, Corners, Movement, Mover, Piece, SQRT2, Tile, UNIT, World};
use crate::paths::{check_movers, movers};
use crate::support::{Fits, Random, Storage, check_path, rounds, run, with, with_queries};

fn clutter(random: &mut Random, world: &mut World) {
    let (chance, widest) = random.pick(&[(2, 1), (10, 1), (25, 1), (38, 1), (1, 9), (4, 4)]);
    for corner in world.cells() {
        if random.percent(chance) {
            let (rows, cols) = (random.between(1, widest), random.between(1, widest));
            let block =
                (0..rows * cols).filter_map(|i| world.step(corner, [0, i / cols, i % cols]));
            let block: Vec<_> = block.collect();
            world.tiles.extend(block.into_iter().map(|cell| (cell, Tile::Wall)));
        }
    }
}

fn rooms(random: &mut Random, world: &mut World) {
    let (side, doors) = (random.between(3, 12), random.pick(&[10, 25]));
    for cell @ [_, row, col] in world.cells() {
        if (row % side == side - 1 || col % side == side - 1) && !random.percent(doors) {
            world.tiles.insert(cell, Tile::Wall);
        }
    }
}

/// Each chamber opens to the one above it or to the one on its left.
fn maze(random: &mut Random, world: &mut World) {
    let side = random.between(2, 5);
    let opens_up: Vec<bool> = world.cells().iter().map(|_| random.percent(50)).collect();
    let cols = world.size.unwrap()[2];
    for cell @ [_, row, col] in world.cells() {
        let up = opens_up[(row / side * cols + col / side) as usize];
        let closed_side = if up { col } else { row };
        if closed_side % side == 0 {
            world.tiles.insert(cell, Tile::Wall);
        }
    }
}

#[test]
fn many_queries_on_one_map_are_all_optimal() {
    let registry = Registry::standard();
    for mut random in rounds(90) {
        let diagonal = random.pick(&[UNIT, SQRT2, SQRT2, 3 * UNIT / 2, 2 * UNIT]);
        let moves = vec![Movement::leap([0, 0, 1], UNIT), Movement::leap([0, 1, 1], diagonal)];
        // Rows and columns are scanned a word at a time, so sides about 64 and 128 matter.
        let long = random.pick(&[9, 20, 40, 62, 63, 64, 65, 126, 128, 131]);
        let short = random.between(1, 6000 / long).min(long + 5);
        let (rows, cols) = random.pick(&[(long, short), (short, long)]);
        let mut world = World::plain(
            rows,
            cols,
            vec![Piece { body: <_>::default(), corners: Corners::Never, moves }],
        );
        random.pick(&[clutter, clutter, rooms, maze])(&mut random, &mut world);
        let open = world.open_cells();
        if open.is_empty() {
            continue;
        }
        // One mover answers every query, so that its moves are worked out once.
        let mut mover = Mover::new(&world, &Ask::default());
        let mut asked = Vec::new();
        for _ in 0..16 {
            (mover.ask.from, mover.ask.to) = (vec![random.pick(&open)], vec![random.pick(&open)]);
            asked.push((mover.ask.clone(), mover.outcome()));
        }
        for strategy in ["jps", "jps-landmarks", "subgoal", "astar-landmarks", "astar", "auto"] {
            let query = |(ask, _): &(Ask, _)| {
                let fields = random.percent(25).then(|| json!(["status", "cost"]));
                with(&with(&world.query("path", ask), "strategy", strategy), "fields", fields)
            };
            let queries: Vec<_> = asked.iter().map(query).collect();
            // How much is prepared depends on how many there are.
            let count = if strategy == "auto" { 200 } else { random.pick(&[16, 16, 32, 32, 500]) };
            let repeated = queries.iter().cycle().take(count);
            let config = with_queries(&world.config(Storage::Map), repeated);
            let answers = run(&registry, &config).unwrap_or_else(|error| panic!("{error}"));
            for (answer, (ask, outcome)) in answers.iter().zip(asked.iter().cycle()) {
                mover.ask = ask.clone();
                check_path(&mover, outcome, strategy, answer, &config);
            }
        }
    }
}

/// Marks are rounded to fit 16 bits, and the queue's ring is sized by the longest jump.
#[test]
fn long_ways_and_extreme_costs_agree_with_dijkstra() {
    let registry = Registry::standard();
    for mut random in rounds(24) {
        let (rows, cols) = random.pick(&[(3, 6000), (5000, 4), (150, 150), (2, 2)]);
        let walls = random.pick(&[0, 1, 3, 30]) * if rows == cols { 10 } else { 1 };
        let is_snake = rows == cols && random.percent(50);
        let mut symbol = |row: i64, col: i64| match is_snake {
            true => {
                row % 5 == 4 && col != if row % 10 == 4 { 0 } else { cols - 1 }
                    || random.between(0, 99) < 2
            }
            false => random.between(0, 999) < walls,
        };
        let lines = (0..rows)
            .map(|row| (0..cols).map(|col| if symbol(row, col) { '#' } else { '.' }).collect());
        let map = lines.collect::<Vec<String>>().join("\n");
        let (straight, diagonal) = random.pick(&[
            ("1", "'sqrt2'"),
            ("1", "1"),
            ("1", "2"),
            ("2", "3"),
            ("1e12", "1.5e12"),
        ]);
        let board = format!(
            "board.map = '''\n{map}'''\npieces.p = {{ cut_corners = 'never', moves = [\
             {{ rule = 'leap', by = [0, 1], cost = {straight} }}, {{ rule = 'leap', by = [1, 1], cost = {diagonal} }}] }}\n"
        );
        let mut cell = || json!([random.between(1, rows), random.between(1, cols)]);
        let ends: Vec<_> = (0..40).map(|_| [cell(), cell()]).collect();
        let answers = |strategy: &str| {
            let query = |[from, to]: &[_; 2]| json!({ "ask": "path", "piece": "p", "from": from, "to": to, "strategy": strategy, "fields": ["status", "cost"] });
            run(&registry, &with_queries(&board, &Vec::from_iter(ends.iter().map(query)))).unwrap()
        };
        let expected = answers("dijkstra");
        for strategy in ["jps", "jps-landmarks", "subgoal"] {
            assert_eq!(answers(strategy), expected, "{strategy} on {board}");
        }
    }
}

/// Each change makes jump points unsound, or only seems to.
#[test]
fn pieces_and_boards_that_are_almost_octile_are_served_or_refused() {
    let mut fits = Fits::new(Registry::standard());
    for mut random in rounds(160) {
        let mut world = random.world(14);
        let plain = World::plain(random.between(2, 14), random.between(2, 14), Vec::new());
        let costs = [0, UNIT / 2, UNIT, UNIT, SQRT2, 2 * UNIT, 3 * UNIT];
        let mut moves =
            vec![Movement::leap([0, 0, 1], UNIT), Movement::leap([0, 1, 1], random.pick(&costs))];
        if random.percent(15) {
            moves.extend(random.piece(plain.lattice, None).moves.pop());
        }
        let corners = random.maybe(15, &[Corners::Graze, Corners::Always]);
        let piece =
            Piece { body: <_>::default(), corners: corners.unwrap_or(Corners::Never), moves };
        let cells = plain.cells();
        world.tiles.retain(|cell, _| cells.contains(cell));
        let wrap = [false, random.percent(8), random.percent(8)];
        world = World { tiles: world.tiles, pieces: vec![piece; 3], wrap, ..plain };
        let movers = movers(&mut random, &world, |_, _| {});
        check_movers(&mut fits, &mut random, &world.config(Storage::Map), &movers);
    }
    fits.assert_at_least(15, |name| ["jps", "jps-landmarks", "subgoal"].contains(&name));
}
