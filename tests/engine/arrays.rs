//! A world made from costs, against one made tile by tile; and a mover's questions in bulk.

use wazir::{Cell, Mover, Piece, Registry, Shape, Side, Tile, World};

use crate::support::{Random, rounds};

fn mover(name: &str) -> Mover {
    Mover::new(&Piece::named(name).unwrap())
}

fn tile(cost: f64) -> Tile {
    Tile::costing(cost).unwrap_or(Tile::WALL)
}

/// A few costs that repeat, or more different ones than are ever shared.
fn costs(random: &mut Random, len: usize) -> Vec<f64> {
    let (most, unit) = random.pick(&[(9, 1.0), (20, 4.0), (300, 1.0), (1_000_000, 777_777.0)]);
    let cost = |_| match random.percent(12) {
        true => random.pick(&[f64::INFINITY, f64::NEG_INFINITY, f64::NAN, -1.0, -0.0, 1.0]),
        false => random.between(0, most) as f64 / unit,
    };
    (0..len).map(cost).collect()
}

#[test]
fn a_world_of_costs_answers_as_one_of_tiles() {
    for (round, mut random) in rounds(24).enumerate() {
        let random = &mut random;
        let side = random.pick(&[7, 30, 80]);
        let shape = random.pick(&[Shape::square(side, side), Shape::hex(side, side)]);
        let (costs, side) = (costs(random, (side * side) as usize), i64::from(side));
        let all = Vec::from_iter((0..side * side).map(|at| Cell::new(at / side, at % side)));
        let mut worlds = [
            World::from_costs(shape, costs.iter().copied()).unwrap(),
            World::from_fn(shape, |cell| tile(costs[(cell.row * side + cell.col) as usize]))
                .unwrap(),
        ];
        let (common, is_square) =
            (tile(costs[3]), shape == Shape::square(side as u32, side as u32));
        let mut movers = [0, 1].map(|_| {
            let mut movers = vec![mover("wazir"), mover("rook").terrain(common, Tile::PIT)];
            movers.extend(is_square.then(|| mover("K").size(2, 2).unwrap()));
            movers
        });
        for turn in 0..4 {
            let (start, edited) = (random.pick(&all), random.pick(&all));
            let [quick, plain] = [0, 1].map(|each| {
                let world = &mut worlds[each];
                match turn {
                    1 => world.set(edited, tile(0.125)).unwrap(),
                    2 => world.put(edited, &Piece::named("rook").unwrap(), Side::White).unwrap(),
                    _ => {}
                }
                let start = if turn == 2 { edited } else { start };
                let grid = |mover: &mut Mover| mover.distances(world, &[start]).unwrap().grid();
                let tiles = Vec::from_iter(all.iter().map(|&cell| world.tile(cell)));
                (tiles, Vec::from_iter(movers[each].iter_mut().map(grid)))
            });
            assert!(quick == plain, "round {round}, turn {turn}");
        }
    }
}

#[test]
fn costs_that_cannot_be_kept_are_refused() {
    let refusal = |costs: &[f64]| {
        World::from_costs(Shape::square(1, 2), costs.iter().copied())
            .unwrap_err()
            .message()
            .to_owned()
    };
    assert_eq!(refusal(&[1.0]), "expected a cost for each of 2 cells, found 1");
    assert_eq!(refusal(&[1.0; 9]), "expected a cost for each of 2 cells, found more");
    assert_eq!(refusal(&[1.0, 1e30]), "1e30 at [0, 1]: the costs overflow 63 bits");

    let world = World::from_costs(Shape::square(1, 3), [0.123456789, 5e9, 5e9]).unwrap();
    assert_eq!(world.tile(Cell::new(0, 0)).and_then(Tile::cost), Some(0.123456789));
    let across = |world: &World| mover("wazir").path(world, Cell::new(0, 0), Cell::new(0, 2));
    assert_eq!(across(&world).unwrap().cost(), Some(1e10));
    let whole = World::from_costs(Shape::square(1, 3), [1.0, 5e18, 5e18]).unwrap();
    assert!(across(&whole).unwrap_err().is_overflow());
}

#[test]
fn many_paths_in_one_call_are_those_of_many_calls() {
    let random = &mut rounds(1).next().unwrap();
    let is_wall =
        |cell: Cell| (cell.row % 8 == 0) != (cell.col % 8 == 0) && (cell.row + cell.col) % 4 > 0;
    let tile = |cell| if is_wall(cell) { Tile::WALL } else { Tile::FLOOR };
    let world = World::from_fn(Shape::square(96, 96), tile).unwrap();
    let mut cell = || Cell::new(random.between(0, 95), random.between(0, 95));
    let pairs = Vec::from_iter((0..300).map(|_| (cell(), cell())));
    let (mut batch, mut single) = (mover("octile"), mover("octile"));
    for (answer, &(from, to)) in batch.paths(&world, &pairs).unwrap().iter().zip(&pairs) {
        assert_eq!(answer.cost(), single.distances(&world, &[from]).unwrap().distance(to));
        let alone = single.path(&world, from, to).unwrap();
        assert_eq!((answer.status(), answer.steps()), (alone.status(), alone.steps()));
    }
    assert_ne!(batch.strategy(), Some("astar"));
}

#[test]
fn buckets_give_what_dijkstra_does_and_serve_a_long_path() {
    let registry = Registry::standard();
    for (round, mut random) in rounds(30).enumerate() {
        let (side, unit) = (random.between(20, 90), random.pick(&[1, 8, 1000, 100_000]));
        let (most, name) =
            (random.pick(&[9, 99]), random.pick(&["W", "K", "N", "octile", "WN", "fRlR"]));
        let cost = |_| match random.percent(10) {
            true => f64::INFINITY,
            false => random.between(unit, most * unit) as f64 / unit as f64,
        };
        let shape = Shape::square(side as u32, side as u32);
        let mut world = World::from_costs(shape, (0..side * side).map(cost)).unwrap();
        let (from, to) = (Cell::new(side - 2, side - 2), Cell::new(1, 1));
        [from, to].into_iter().for_each(|end| world.set(end, tile(2.0)).unwrap());
        let using = |strategy| mover(name).with_finder(registry.finder(strategy).unwrap());
        let plain = using("dijkstra").distances(&world, &[from]).unwrap();
        let (mut auto, quick) = (mover(name), using("dijkstra-buckets").distances(&world, &[from]));
        assert_eq!(
            auto.path(&world, from, to).unwrap().cost(),
            plain.distance(to),
            "round {round}"
        );
        if name == "fRlR" && unit > 8 {
            // Slides need a bucket for each cost.
            assert!(quick.is_ok_and(|it| it.grid() == plain.grid()) || most * unit > 8000);
        } else {
            assert!(quick.unwrap().grid() == plain.grid(), "round {round}");
        }
        let is_clear_choice = most > 9 && name != "fRlR";
        assert!(!is_clear_choice || auto.strategy() == Some("dijkstra-buckets"), "round {round}");
    }
}
