//! A generated board: boulders and mud scattered by a hash, so that no cell has to be stored.
//!
//! ```text
//! cargo run --example custom_board -- run examples/wilderness.toml
//! ```

use std::num::NonZeroU32;
use std::process::ExitCode;

use schemars::JsonSchema;
use serde::Deserialize;
use wazir::{Board, Cell, Registry, Shape, Tile};

/// The fields are the keys of `[board]` beside `kind = "wilderness"`.
#[derive(Deserialize, JsonSchema)]
struct Wilderness {
    /// Each seed gives another landscape.
    seed: u64,
    /// The percentage of cells that hold a boulder.
    boulders: u8,
    /// The number of rows and of columns. Without it the board has no edges.
    size: Option<NonZeroU32>,
}

// Places in the list of `tiles`.
const GRASS: usize = 0;
const MUD: usize = 1;
const BOULDER: usize = 2;

impl Wilderness {
    /// A number below 100 that depends only on the seed and the place.
    fn roll(&self, row: i64, col: i64) -> u64 {
        let mix = |state: u64, part: i64| {
            let spread = (state ^ part.cast_unsigned()).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            spread ^ (spread >> 32)
        };
        [1, row, col, 1].into_iter().fold(self.seed, mix) % 100
    }
}

impl Board for Wilderness {
    fn shape(&self) -> Shape {
        self.size.map_or_else(Shape::unbounded, |side| Shape::square(side.get(), side.get()))
    }

    fn tiles(&self) -> Vec<Tile> {
        vec![Tile::FLOOR, Tile::costing(3.0).expect("3 is a lawful cost"), Tile::WALL]
    }

    fn tile(&self, cell: Cell) -> usize {
        if self.roll(cell.row, cell.col) < self.boulders.into() {
            BOULDER
        } else if self.roll(!(cell.row >> 2), !(cell.col >> 2)) < 30 {
            // One roll serves a block of 4 x 4, so mud comes in patches.
            MUD
        } else {
            GRASS
        }
    }
}

fn registry() -> Registry {
    Registry::standard().board::<Wilderness>("wilderness", "boulders and mud, from a seed")
}

fn main() -> ExitCode {
    wazir::cli::main(registry())
}

#[test]
fn the_sample_can_be_crossed_with_and_without_edges() -> wazir::Result<()> {
    let bounded = include_str!("wilderness.toml");
    let cost = |config: &str| Ok::<_, wazir::Error>(registry().parse(config)?.run()?[0].cost());
    let (inside, anywhere) = (cost(bounded)?, cost(&bounded.replace("size = 24", ""))?);
    // The ends are 23 diagonal steps apart, and taking the edges away can only help.
    assert!(Some(23.0) <= anywhere && anywhere <= inside, "{anywhere:?}, {inside:?}");
    Ok(())
}
