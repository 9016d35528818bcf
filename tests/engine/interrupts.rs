//! A call ends when its test says so, and what it used can be used again.

use wazir::{Cell, ErrorKind, Mover, Piece, Registry, Result, Shape, Tile, World, interruptible};

/// Does `work`, which is interrupted when it asks for the `nth` time.
fn ended_at<T>(nth: u32, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let mut asked = 0;
    let is_interrupted = move || {
        asked += 1;
        asked == nth
    };
    interruptible(is_interrupted, work)
}

#[test]
fn every_strategy_can_be_interrupted_and_then_gives_the_same_answer() {
    let is_wall = |cell: Cell| cell.row % 2 == 1 && cell.col != (cell.row % 4 - 1) / 2 * 399;
    let tile = |cell| if is_wall(cell) { Tile::WALL } else { Tile::FLOOR };
    let world = World::from_fn(Shape::square(401, 400), tile).unwrap();
    let (registry, from, to) = (Registry::standard(), Cell::new(0, 399), Cell::new(400, 0));
    for strategy in crate::support::strategies(&registry) {
        let name = if strategy.contains("bfs") { "wazir" } else { "octile" };
        let mover = || {
            Mover::new(&Piece::named(name).unwrap()).with_finder(registry.finder(strategy).unwrap())
        };
        let cost = mover().path(&world, from, to).unwrap().cost();
        for nth in [1, 2, 3] {
            let mut mover = mover();
            let ended = ended_at(nth, || mover.path(&world, from, to));
            assert_eq!(ended.unwrap_err().kind(), ErrorKind::Interrupted, "{strategy}");
            assert_eq!(mover.path(&world, from, to).unwrap().cost(), cost, "{strategy}");
        }
    }
}

#[test]
fn a_problem_ends_between_cases_and_a_race_is_not_taken_for_finished() {
    let (registry, input, mut output) =
        (Registry::standard(), "1 1 8 7 5 6\n".repeat(99), Vec::new());
    let ended =
        ended_at(20, || registry.solve("incomplete-chessboard", input.as_bytes(), &mut output));
    assert_eq!(ended.unwrap_err().kind(), ErrorKind::Interrupted);
    assert!(output.starts_with(b"Case 1: 7\n") && output.len() < 20 * "Case 10: 7\n".len());

    let race = wazir::compare::Race::new(&registry);
    let ended = ended_at(300, || race.problem("incomplete-chessboard", input.as_bytes()));
    assert_eq!(ended.unwrap_err().kind(), ErrorKind::Interrupted);
}

#[test]
fn a_test_ends_only_its_own_call() {
    let plan = "board.size = 8\nquery = { ask = 'path', piece = 'king', from = 'a1', to = 'h8' }";
    let plan = Registry::standard().parse(plan).unwrap();
    let outer = interruptible(
        || false,
        || {
            assert!(ended_at(1, || plan.run()).is_err());
            plan.run()
        },
    );
    assert_eq!(outer.unwrap()[0].cost(), Some(7.0));
    assert!(ended_at(1, || plan.run()).is_err() && plan.run().is_ok());
}
