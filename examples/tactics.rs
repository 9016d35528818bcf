//! A few turns of a tactics game: four kinds of unit race for a flag, and the gate opens on turn 3.
//!
//! `cargo run --example tactics`

use wazir::{Cell, Mover, Piece, Result, Tile, World};

const MAP: [&str; 8] = [
    "....ff....#.......",
    "....fff...#.......",
    ".....f....+.......",
    "..........+.......",
    "...~~~....#..ff...",
    "..~~~~~...#..fff..",
    "...~~~............",
    "..........#.......",
];
const FLAG: Cell = Cell::new(1, 15);
const GATE: [Cell; 2] = [Cell::new(2, 10), Cell::new(3, 10)];

// A kind tells tiles apart for a mover's own terrain.
const FOREST: Tile = Tile::FLOOR.of_kind(1);
const WATER: Tile = Tile::PIT;
/// Others may pass through a unit, but not stop on it.
const TAKEN: Tile = Tile::FLOOR.without_end();

fn tile(symbol: &u8) -> Tile {
    match symbol {
        b'f' => FOREST,
        b'~' => WATER,
        b'#' | b'+' => Tile::WALL,
        _ => Tile::FLOOR,
    }
}

struct Unit {
    symbol: char,
    mover: Mover,
    /// What it may spend in a turn.
    speed: f64,
    side: i64,
    at: Cell,
}

impl Unit {
    fn covered(&self) -> impl Iterator<Item = Cell> + use<> {
        let (at, side) = (self.at, self.side);
        (0..side * side).map(move |index| Cell::new(at.row + index / side, at.col + index % side))
    }

    /// Goes to the cell in range from which the flag is nearest.
    fn advance(&mut self, world: &mut World, ground: &World) -> Result<()> {
        // It is in nobody's way while it moves, its own included.
        for cell in self.covered() {
            world.set(cell, ground.tile(cell).unwrap_or(Tile::WALL))?;
        }
        let range = self.mover.reach(world, self.at, self.speed)?;
        let field = self.mover.toward(ground, &[FLAG])?;
        let left = |cell: &Cell| field.distance(*cell).unwrap_or(f64::INFINITY);
        let best = range.cells().into_iter().min_by(|a, b| left(a).total_cmp(&left(b)));
        self.at = best.filter(|best| left(best) < left(&self.at)).unwrap_or(self.at);
        self.covered().try_for_each(|cell| world.set(cell, TAKEN))
    }
}

fn muster() -> Result<[Unit; 4]> {
    let (walker, costing) =
        (|| Piece::named("wazir").map(|piece| Mover::new(&piece)), Tile::costing);
    let infantry = walker()?.terrain(FOREST, costing(2.0)?);
    let cavalry = walker()?.terrain(FOREST, costing(4.0)?);
    let flier =
        Mover::new(&Piece::named("king")?).terrain(WATER, Tile::FLOOR).terrain(Tile::WALL, TAKEN);
    let ogre = walker()?.size(2, 2)?.terrain(WATER, costing(2.0)?);
    let unit = |symbol, mover, speed, side, row| Unit {
        symbol,
        mover,
        speed,
        side,
        at: Cell::new(row, 0),
    };
    Ok([
        unit('I', infantry, 4.0, 1, 0),
        unit('C', cavalry, 6.0, 1, 1),
        unit('F', flier, 3.0, 1, 7),
        unit('O', ogre, 4.0, 2, 4),
    ])
}

/// Prints the map, with the units over it and whatever `overlay` has for a cell under them.
fn draw(title: &str, ground: &World, units: &[Unit], overlay: impl Fn(Cell) -> Option<char>) {
    println!("{title}");
    for (row, line) in (0..).zip(MAP) {
        let glyph = |(col, symbol)| {
            let cell = Cell::new(row, col);
            let unit = units.iter().find(|unit| unit.covered().any(|own| own == cell));
            let symbol =
                if symbol == '+' && ground.tile(cell) == Some(Tile::FLOOR) { '/' } else { symbol };
            let under = if cell == FLAG { '!' } else { overlay(cell).unwrap_or(symbol) };
            format!(" {}", unit.map_or(under, |unit| unit.symbol))
        };
        println!("{}", (0..).zip(line.chars()).map(glyph).collect::<String>());
    }
    println!();
}

fn arrow(from: Cell, to: Cell) -> char {
    match (to.row - from.row, to.col - from.col) {
        (-1, _) => '^',
        (1, _) => 'v',
        (_, -1) => '<',
        _ => '>',
    }
}

fn play() -> Result<[Unit; 4]> {
    let mut ground = World::from_rows(&MAP, tile)?;
    let (mut world, mut units) = (ground.clone(), muster()?);
    let range = units[1].mover.reach(&world, units[1].at, units[1].speed)?;
    draw("Where the cavalry can go", &ground, &units, |cell| range.distance(cell).map(|_| 'o'));
    for turn in 1..=7 {
        for cell in GATE.into_iter().filter(|_| turn == 3) {
            ground.set(cell, Tile::FLOOR)?;
            world.set(cell, Tile::FLOOR)?;
        }
        units.iter_mut().try_for_each(|unit| unit.advance(&mut world, &ground))?;
        if turn % 2 == 1 {
            draw(&format!("After turn {turn}"), &ground, &units, |_| None);
        }
    }
    let field = units[3].mover.toward(&ground, &[FLAG])?;
    draw("An ogre's way from anywhere", &ground, &[], |cell| Some(arrow(cell, field.next(cell)?)));
    Ok(units)
}

fn main() -> Result<()> {
    play().map(drop)
}

#[test]
fn every_unit_gets_past_the_gate_and_none_shares_a_cell() {
    let units = play().unwrap();
    let covered: std::collections::BTreeSet<Cell> = units.iter().flat_map(Unit::covered).collect();
    assert_eq!(covered.len(), 7);
    assert!(covered.contains(&FLAG) && covered.iter().all(|cell| cell.col > 10));
}
