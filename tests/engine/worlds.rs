//! `World` and `Mover`: a map that changes between questions answers as one that is built afresh.

use wazir::{
    Cell, ErrorKind, FlowField, Mover, Piece, Range, Registry, Shape, Side, Stagger, Status, Tile,
    World,
};

use crate::support::{INEXACT, Random, rounds, strategies};

const FOREST: Tile = Tile::FLOOR.of_kind(1);

fn piece(name: &str) -> Piece {
    Piece::named(name).unwrap()
}

fn costing(cost: f64) -> Tile {
    Tile::costing(cost).unwrap()
}

fn cells(world: &World) -> Vec<Cell> {
    let [_, rows, cols] = world.shape().extent().unwrap().map(|side| side as i64);
    (0..rows * cols).map(|at| Cell::new(at / cols, at % cols)).collect()
}

/// The same mover, however often it is called with one `seed`.
fn mover(seed: &Random, is_square: bool) -> Mover {
    let random = &mut seed.clone();
    let names =
        ["wazir", "rook", "octile", "octile", "octile", "K", "N", "[F?R]", "fRbW", "mRpR", "nN"];
    let mut mover =
        Mover::new(&piece(random.pick(&names[..if is_square { names.len() } else { 2 }])));
    if random.percent(30) {
        let own = random.pick(&[Tile::WALL, costing(2.5), Tile::FLOOR.without_end()]);
        mover = mover.terrain(FOREST, own).terrain(Tile::PIT, Tile::FLOOR).friends(own);
    }
    if is_square && random.percent(15) {
        let portals = [1, 2].map(Tile::portal);
        mover = portals
            .iter()
            .fold(mover.size(2, 2).unwrap(), |mover, &tile| mover.terrain(tile, FOREST));
    }
    mover.halt_at_attacks(random.percent(15)).avoid_attacks(random.percent(10))
}

/// A world, and what it would take to build it again.
struct Game {
    world: World,
    tiles: Vec<(Tile, Option<Side>)>,
    choices: Vec<Tile>,
    has_pieces: bool,
}

impl Game {
    fn new(random: &mut Random) -> Self {
        let (rows, cols) = (2 * random.between(2, 7) as u32, 2 * random.between(2, 40) as u32);
        let hexes =
            Shape::staggered(rows, cols, random.pick(&[Stagger::OddRows, Stagger::EvenCols]));
        let square = Shape::square(rows, cols);
        let shape = random.pick(&[square, square, square, square.wrapping(true, true), hexes]);
        let tiles = (0..rows * cols)
            .map(|_| (if random.percent(15) { Tile::WALL } else { Tile::FLOOR }, None))
            .collect();
        let odd = [
            FOREST,
            Tile::PIT,
            Tile::portal(1),
            Tile::portal(2),
            costing(0.0),
            costing(0.25),
            costing(1.0 / 3.0),
        ];
        let choices =
            [vec![Tile::WALL, Tile::FLOOR], random.several(0, 3, |random| random.pick(&odd))]
                .concat();
        let world = World::from_fn(shape, |_| Tile::FLOOR).unwrap();
        let mut game = Self { world, tiles, choices, has_pieces: random.percent(30) };
        game.world = game.afresh();
        game
    }

    fn afresh(&self) -> World {
        let mut tiles = self.tiles.iter();
        let mut world = World::from_fn(self.world.shape(), |_| tiles.next().unwrap().0).unwrap();
        for (cell, (_, side)) in cells(&world).into_iter().zip(&self.tiles) {
            side.iter().for_each(|&side| world.put(cell, &piece("wazir"), side).unwrap());
        }
        world
    }

    /// Makes a few edits; or takes every odd tile away again, so that costs and portals go.
    fn edit(&mut self, random: &mut Random) {
        let (all, clears) = (cells(&self.world), random.percent(20));
        let is_odd =
            |at: &usize| ![(Tile::FLOOR, None), (Tile::WALL, None)].contains(&self.tiles[*at]);
        let places = match clears {
            true => (0..all.len()).filter(is_odd).collect(),
            false => {
                random.several(0, 6, |random| random.between(0, all.len() as i64 - 1) as usize)
            }
        };
        for at in places {
            let side = random.maybe(
                if self.has_pieces && !clears { 40 } else { 0 },
                &[Side::White, Side::Black],
            );
            let tile =
                if clears || side.is_some() { Tile::FLOOR } else { random.pick(&self.choices) };
            self.tiles[at] = (tile, side);
            self.world.set(all[at], tile).unwrap();
            side.iter().for_each(|&side| self.world.put(all[at], &piece("wazir"), side).unwrap());
        }
    }

    fn is_square(&self) -> bool {
        !format!("{:?}", self.world.shape()).contains("Hex")
    }
}

#[test]
fn after_any_edits_every_strategy_answers_as_on_a_new_world() {
    let registry = Registry::standard();
    let mut served = std::collections::BTreeMap::new();
    for mut random in rounds(120) {
        let (mut game, seed) = (Game::new(&mut random), random.clone());
        let with =
            |name| mover(&seed, game.is_square()).with_finder(registry.finder(name).unwrap());
        let mut movers: Vec<_> = strategies(&registry).map(|name| (name, with(name))).collect();
        for _ in 0..12 {
            game.edit(&mut random);
            let [from, to] = [(); 2].map(|()| random.pick(&cells(&game.world)));
            let mut new =
                mover(&seed, game.is_square()).with_finder(registry.finder("dijkstra").unwrap());
            let expected = new.path(&game.afresh(), from, to).unwrap();
            for (name, mover) in &mut movers {
                match mover.path(&game.world, from, to) {
                    Ok(path) => {
                        let is_inexact = INEXACT.contains(name);
                        assert_eq!(path.status(), expected.status(), "{name}");
                        assert!(
                            is_inexact || path.cost() == expected.cost(),
                            "{name}: {path:?} {expected:?}"
                        );
                        *served.entry(*name).or_insert(0) += u32::from(path.cost().is_some());
                    }
                    Err(error) => assert_eq!(error.kind(), ErrorKind::Unfit, "{name}: {error}"),
                }
            }
        }
    }
    assert!(strategies(&registry).all(|name| served[name] > 20), "{served:?}");
}

/// Whether the costs that are known along `path` start at zero and never fall.
fn costs_rise(path: &[Cell], cost: impl Fn(Cell) -> Option<f64>) -> bool {
    let costs: Vec<f64> = path.iter().filter_map(|&cell| cost(cell)).collect();
    costs.is_sorted() && costs[0] == 0.0
}

#[test]
fn ranges_and_flow_fields_agree_with_paths() {
    for mut random in rounds(150) {
        let (mut game, seed) = (Game::new(&mut random), random.clone());
        let mut mover = mover(&seed, game.is_square());
        for _ in 0..4 {
            game.edit(&mut random);
            let (world, all) = (&game.world, cells(&game.world));
            let [from, goal] = [(); 2].map(|()| random.pick(&all));
            let (range, field) =
                (mover.reach(world, from, 3.5).unwrap(), mover.toward(world, &[goal]).unwrap());
            let in_range = all.iter().copied().filter(|&cell| range.distance(cell).is_some());
            assert_eq!(range.cells(), in_range.collect::<Vec<_>>());
            for cell in
                random.several(20, 20, |random| random.pick(&all)).into_iter().chain(range.cells())
            {
                let cost = mover.path(world, from, cell).unwrap().cost();
                assert_eq!(range.distance(cell), cost.filter(|&cost| cost <= 3.5));
                let path = range.path_to(cell);
                assert_eq!(path.is_some(), range.distance(cell).is_some());
                assert!(path.is_none_or(|path| {
                    [path[0], path[path.len() - 1]] == [from, cell]
                        && costs_rise(&path, |at| range.distance(at))
                }));
                // A path lifts the piece that it starts on, and a field lifts nothing.
                let stands = |cell| game.tiles[all.binary_search(&cell).unwrap()].1.is_some();
                if cell != goal && !stands(cell) {
                    assert_eq!(field.distance(cell), mover.path(world, cell, goal).unwrap().cost());
                }
            }
        }
    }
}

#[test]
fn a_flow_field_leads_to_a_goal_at_its_stated_cost() {
    for mut random in rounds(60) {
        let costs: Vec<Vec<i64>> =
            (0..12).map(|_| (0..70).map(|_| random.between(-1, 4)).collect()).collect();
        let world =
            World::from_rows(
                &costs,
                |&cost| if cost < 0 { Tile::WALL } else { costing(cost as f64) },
            )
            .unwrap();
        let (name, all) = (random.pick(&["W", "fRbF", "N", "[W?B]"]), cells(&world));
        let goals = random.several(1, 3, |random| random.pick(&all));
        let field = Mover::new(&piece(name)).toward(&world, &goals).unwrap();
        let mut stepper = Mover::new(&piece(name));
        let even =
            World::from_rows(&costs, |&cost| if cost < 0 { Tile::WALL } else { Tile::FLOOR })
                .unwrap();
        for &cell in all.iter().filter(|&&cell| field.distance(cell).is_some()) {
            let way: Vec<Cell> =
                std::iter::successors(Some(cell), |&at| field.next(at)).take(900).collect();
            let paid: i64 = way[1..].iter().map(|at| costs[at.row as usize][at.col as usize]).sum();
            assert!(
                goals.contains(&way[way.len() - 1]) && field.distance(cell) == Some(paid as f64)
            );
            let first_move =
                way.get(1).map(|&next| stepper.reach(&even, cell, 1.0).unwrap().distance(next));
            assert!(first_move.is_none_or(|moves| moves == Some(1.0)));
        }
    }
}

fn rooms() -> World {
    let is_wall = |at: i64, along: i64| at % 16 == 15 && along % 16 != 7;
    let tile = |cell: Cell| {
        if is_wall(cell.row, cell.col) || is_wall(cell.col, cell.row) {
            Tile::WALL
        } else {
            Tile::FLOOR
        }
    };
    World::from_fn(Shape::square(200, 200), tile).unwrap()
}

#[test]
fn auto_prepares_for_a_quiet_world_and_not_for_a_changing_one() {
    let (mut world, mut mover) = (rooms(), Mover::new(&piece("octile")));
    let mut cross = |world: &World| {
        assert!(mover.path(world, Cell::new(1, 1), Cell::new(197, 190)).unwrap().cost().is_some());
        mover.strategy().unwrap().to_owned()
    };
    assert_eq!(cross(&world), "astar");
    let settled = (0..2000).map(|_| cross(&world)).last().unwrap();
    assert!(["jps", "jps-landmarks", "subgoal"].contains(&&*settled), "{settled}");
    for turn in 0..20 {
        world.set(Cell::new(3, 3), [Tile::WALL, Tile::FLOOR][turn % 2]).unwrap();
        assert_eq!(cross(&world), "astar");
    }
}

#[test]
fn eight_threads_share_one_world() {
    fn is_shareable<T: Send + Sync>() {}
    is_shareable::<(World, Mover, Range, FlowField)>();
    let (world, names) = (rooms(), ["octile", "W", "N", "Q"]);
    let costs = |name: &str| {
        let mut mover = Mover::new(&piece(name)).terrain(Tile::WALL, costing(30.0));
        let cost =
            |row| mover.path(&world, Cell::new(row, 0), Cell::new(199 - row, 199)).unwrap().cost();
        (0..20).map(cost).collect::<Vec<_>>()
    };
    let alone = names.map(costs);
    std::thread::scope(|scope| {
        for (name, expected) in names.iter().zip(&alone).cycle().take(8) {
            scope.spawn(move || assert_eq!(&costs(name), expected));
        }
    });
}

#[test]
fn pieces_come_from_code_and_from_libraries() {
    let registry = Registry::standard();
    let world = World::from_fn(Shape::square(10, 9), |_| Tile::FLOOR).unwrap();
    let reach = |piece: &Piece, side, within| {
        Mover::new(piece).side(side).reach(&world, Cell::new(9, 2), within).unwrap().cells()
    };
    let elephant = registry.piece("pieces/xiangqi-board.toml", "elephant").unwrap();
    assert_eq!([Side::White, Side::Black].map(|side| reach(&elephant, side, 9.0).len()), [7, 1]);
    let built = Piece::bent(&[piece("F"), piece("R")], &[45], true).unwrap();
    let griffon = registry.piece("pieces/fairy.toml", "griffon").unwrap();
    assert_eq!(reach(&built, Side::White, 1.0), reach(&griffon, Side::White, 1.0));
    let up = Piece::from_rays([wazir::Ray::leap(wazir::Offset::new(-1, 0))]);
    let both = up.and(&piece("rW").costing(2.0).unwrap());
    assert_eq!(
        reach(&both, Side::White, 2.0),
        [(7, 2), (8, 2), (9, 2), (9, 3)].map(|(r, c)| Cell::new(r, c))
    );
    assert!(
        registry.piece("pieces/fairy.toml", "grifon").unwrap_err().to_string().contains("griffon")
    );
}

#[test]
fn a_piece_keeps_its_terrain_in_a_world_that_knows_one_with_its_moves() {
    let library = tempfile::NamedTempFile::with_suffix(".toml").unwrap();
    let text = "pieces.ghost = { moves = 'rook', terrain.wall = 'floor' }";
    std::fs::write(library.path(), text).unwrap();
    let ghost = Registry::standard().piece(library.path().to_str().unwrap(), "ghost").unwrap();
    let mut world =
        World::from_rows(&[".#.", "..."], |&c| if c == b'#' { Tile::WALL } else { Tile::FLOOR })
            .unwrap();
    let mut mover = Mover::new(&piece("wazir")).avoid_attacks(true);
    for (attacker, sees_through) in [(piece("rook"), false), (ghost, true)] {
        world.put(Cell::new(0, 0), &attacker, Side::Black).unwrap();
        let safe = mover.reach(&world, Cell::new(1, 2), 1.0).unwrap().cells();
        assert_eq!(safe.contains(&Cell::new(0, 2)), !sees_through);
    }
}

#[test]
fn a_mover_takes_the_keys_of_a_query() {
    let world =
        World::from_rows(&["..#.", "..#."], |&c| if c == b'#' { Tile::WALL } else { Tile::FLOOR })
            .unwrap();
    let (home, wall, beyond) = (Cell::new(0, 0), Cell::new(0, 2), Cell::new(0, 3));
    let wazir = || Mover::new(&piece("W"));
    assert_eq!(wazir().path(&world, home, wall).unwrap().status(), Status::Blocked);
    assert_eq!(wazir().near(1).path(&world, home, wall).unwrap().cost(), Some(1.0));
    assert_eq!(wazir().closest(true).path(&world, home, beyond).unwrap().status(), Status::Partial);
    let ends = wazir().path_between(&world, &[home, Cell::new(1, 3)], &[wall, beyond]).unwrap();
    assert_eq!(ends.cells(), [Cell::new(1, 3), beyond]);
    assert_eq!(wazir().path_between(&world, &[], &[home]).unwrap().status(), Status::Blocked);
    assert_eq!(wazir().limit(1).reach(&world, home, 9.0).unwrap_err().kind(), ErrorKind::Stopped);
    assert_eq!(wazir().reach(&world, home, f64::INFINITY).unwrap().cells().len(), 4);
    assert!([-1.0, f64::NAN].iter().all(|&within| wazir().reach(&world, home, within).is_err()));
    assert!(
        wazir()
            .path(&world, home, Cell::new(2, 0))
            .unwrap_err()
            .message()
            .contains("off the board")
    );
    assert!(wazir().size(0, 2).is_err() && world.clone().set(Cell::new(-1, 0), FOREST).is_err());
}

#[test]
fn floats_are_kept_and_files_are_read() {
    assert_eq!(costing(3.0 * 0.1), costing(0.3));
    for cost in [0.1f32.into(), 1e7 / 3.0, 1e-30] {
        assert_eq!(costing(cost).cost(), Some(cost));
    }
    assert!([-0.5, f64::NAN, f64::INFINITY, 1e30].iter().all(|&cost| Tile::costing(cost).is_err()));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.txt");
    std::fs::write(&path, "S~a#a\nb###b\n").unwrap();
    let legend = [("~", costing(1.0 / 3.0)), ("a", Tile::PORTAL), ("b", Tile::WALL)];
    let world = World::from_file(&path, &legend).unwrap();
    let path_across =
        Mover::new(&piece("W")).path(&world, Cell::new(0, 0), Cell::new(0, 4)).unwrap();
    assert_eq!(path_across.cost(), Some(7.0 / 3.0));
    let error = World::from_file(&path, &legend[..2]).unwrap_err();
    assert_eq!((error.file(), error.line(), error.column()), (path.to_str(), Some(2), Some(1)));
}

#[test]
fn every_field_has_its_accessor() {
    let config = |query: &str| {
        format!(
            "state.keys.symbols = 'a'\npieces.it = {{ moves = 'W', set.keys = 'keys + there.symbol', when = 'turn < 180' }}\n\
             board = {{ map = 'SaGp', legend = {{ a = 'floor', p = {{ piece = 'W', side = 'black' }} }} }}\nquery = {{ {query} }}"
        )
    };
    let ask =
        |query: &str| Registry::standard().parse(&config(query)).unwrap().run().unwrap().remove(0);
    let path = ask("ask = 'path', piece = 'it', name = 'way'");
    assert_eq!(
        (path.name(), path.steps(), path.names(), path.count()),
        (Some("way"), Some(2), vec!["W"; 2], None)
    );
    let key = wazir::StateValue::Set(vec![wazir::StateValue::Symbol("a".into())]);
    let facing = wazir::StateValue::Facing(Some(wazir::Offset::new(0, 1)));
    assert_eq!(path.states()[2], [("keys".into(), key), ("facing".into(), facing)]);
    let far = ask("ask = 'distances', piece = 'W', within = 1");
    assert_eq!([far.count(), far.unreached(), far.touched()], [Some(2), Some(1), Some(2)]);
    assert_eq!((far.max(), far.histogram()), (Some(1.0), Some(&[1, 1][..])));
    assert_eq!(far.grid(), Some(vec![Some(0.0), Some(1.0), None, None]));
    let routes = ask("ask = 'routes', piece = 'W', fields = ['routes', 'covered']");
    assert_eq!((routes.routes(), routes.covered()), (Some("1"), Some(3)));
    assert_eq!(ask("ask = 'moves', piece = 'R'").captures(), [Cell::new(0, 3)]);
    assert_eq!(ask("ask = 'attacks'").mask(), Some(vec![false, false, true, false]));
    let graph = ask("ask = 'graph', piece = 'W'");
    assert_eq!([graph.nodes(), graph.edges(), graph.components()], [Some(3), Some(4), Some(1)]);
    assert_eq!((graph.diameter(), graph.chokepoints()), (Some(2.0), vec![Cell::new(0, 1)]));
}

#[test]
fn a_plan_solves_an_input() {
    let config =
        "input.read = 'n'\nboard.size = 'n'\noutput.text = '{{ count }}'\nquery.ask = 'safe'";
    let mut output = Vec::new();
    Registry::standard().parse(config).unwrap().solve(&b"3"[..], &mut output).unwrap();
    assert_eq!(output, b"9\n");
}
