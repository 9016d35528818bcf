//! The stated limits. docs/limits.md lists them all.

use crate::base::error::{Error, ErrorKind, Result};

/// A ceiling on something that input can make large.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    pub(crate) most: u64,
    what: &'static str,
}

const fn limit(most: u64, what: &'static str) -> Limit {
    Limit { most, what }
}

pub(crate) const CONFIG_BYTES: Limit = limit(16 << 20, "bytes in a config");
pub(crate) const CONFIG_VALUES: Limit = limit(2_000_000, "values in a config");
pub(crate) const FILE_BYTES: Limit = limit(256 << 20, "bytes in a file or a line of input");
pub(crate) const WORD_BYTES: Limit = limit(256 << 20, "bytes in the words of one item");
pub(crate) const YAML_BYTES: Limit = limit(1 << 20, "bytes in the YAML of a ROS map");
pub(crate) const TILED_PARTS: Limit =
    limit(1_000_000, "layers in a Tiled map, or chunks in one layer");
pub(crate) const DENSE_CELLS: Limit = limit(100_000_000, "cells in a map, a grid or a mask");
pub(crate) const LISTED_CELLS: Limit = limit(5_000_000, "cells or numbers listed one by one");
pub(crate) const SIDE: Limit = limit(3_000_000_000, "cells along a side of a board");
pub(crate) const CELLS: Limit = limit(9_000_000_000_000_000_000, "cells on a bounded board");
pub(crate) const OFFSET: Limit = limit(1_000_000_000, "cells in one step of a move");
pub(crate) const TILES: Limit = limit(4_000_000, "different symbols in a map");
pub(crate) const SYMBOLS: Limit = limit(100_000, "symbols in a legend");
pub(crate) const MOVES: Limit = limit(4096, "moves in a piece");
pub(crate) const PIECES: Limit = limit(10_000, "pieces in a config");
pub(crate) const READ_ITEMS: Limit = limit(4096, "items in `read`");
pub(crate) const NAMED_VALUES: Limit = limit(4096, "names in [let], or in all `for` keys");
pub(crate) const QUERIES: Limit = limit(100_000, "queries in a config");
pub(crate) const LOOPS: Limit = limit(16, "loops in one `for`");
pub(crate) const ITEMS: Limit = limit(1_000_000, "items of one `for`");
pub(crate) const INCLUDES: Limit = limit(256, "included files");
pub(crate) const NESTING: Limit =
    limit(32, "levels of nesting among pieces, includes, a map's parts or a template's values");
pub(crate) const GRAPH_NODES: Limit = limit(4_000_000, "nodes in a graph");
pub(crate) const GRAPH_EDGES: Limit = limit(20_000_000, "edges in a graph");
pub(crate) const STATE_MOVES: Limit =
    limit(100_000_000, "moves among the states that play can reach");
pub(crate) const DOT_EDGES: Limit = limit(4_000_000, "edges in a DOT file");
pub(crate) const PIXELS: Limit = limit(256_000_000, "pixels in a PNG picture");
pub(crate) const PANELS: Limit = limit(100_000, "answers in an SVG picture");
pub(crate) const DIAMETER_WORK: Limit = limit(1_000_000_000, "edges followed to find a diameter");
pub(crate) const LIST_ITEMS: Limit =
    limit(16_000_000, "items in a list of an answer or a template");
pub(crate) const TEMPLATE_BYTES: Limit = limit(16_384, "bytes in a template");
pub(crate) const TAG_BYTES: Limit = limit(1000, "bytes in an expression");
pub(crate) const TEMPLATE_WORK: Limit = limit(150_000_000, "steps of work in a template");
pub(crate) const TEMPLATE_RECURSION: Limit = limit(500, "levels of recursion in a template");
pub(crate) const HELD_BYTES: Limit =
    limit(640 << 20, "bytes of text and lists that a template holds");
pub(crate) const OUTPUT_BYTES: Limit = limit(256 << 20, "bytes of text from a template");
pub(crate) const GENERATED_CELLS: Limit =
    limit(50_000_000, "cells and entries in a generated input");
pub(crate) const ROUTE_MOVES: Limit = limit(50_000_000, "moves tried in following a printed route");

pub(crate) const FOOTPRINT: Limit = limit(64, "cells along a side of a piece");
pub(crate) const RIDE_STEPS: Limit = limit(64, "steps in a ride");
pub(crate) const LEGS: Limit = limit(16, "legs in a bent move");

pub(crate) const PUZZLE_CELLS: Limit = limit(65_000, "cells on a board with `movers`");
pub(crate) const PUZZLE_PIECES: Limit = limit(4096, "pieces on a board with `movers`");
pub(crate) const PUZZLE_STEPS: Limit =
    limit(16_000_000, "steps and moves in the tables of a puzzle's pieces");

pub(crate) const ADDED_KINDS: Limit = limit(64, "kinds of piece in a placement");
pub(crate) const SPOTS: Limit = limit(10_000_000, "cells times kinds of piece in `placements`");
pub(crate) const CLASHES: Limit = limit(64_000_000, "attacks between the cells of `placements`");
pub(crate) const TOUR_NODES: Limit = limit(8_000_000, "cells and states that a tour can reach");
pub(crate) const TOUR_MOVES: Limit = limit(40_000_000, "moves that a tour can make");

pub(crate) const VARIABLES: Limit = limit(50, "variables in a config");
pub(crate) const FORMULA_BYTES: Limit = limit(16_384, "bytes in a formula");
pub(crate) const FORMULA_DEPTH: Limit = limit(64, "levels of nesting in a formula");
pub(crate) const FORMULA_HEIGHT: Limit = limit(200, "operators in one chain of a formula");
pub(crate) const FORMULA_ITEMS: Limit = limit(1_000_000, "items in a list of a formula");
pub(crate) const FORMULA_WORK: Limit =
    limit(10_000_000, "steps of work to compile a mover's formulas");
pub(crate) const EVALUATION_WORK: Limit = limit(150_000_000, "steps of work in a formula");
/// The steps that one use of a template's filter counts as.
pub(crate) const BORROWED_WORK: usize = 20;
pub(crate) const CODE_DEPTH: Limit =
    limit(2000, "operations that depend on one another in one move");
pub(crate) const DIRECTIONS: Limit = limit(20_000, "directions of a rule");

/// With more states than this, cells counted, a search keeps its labels in a hash table.
pub(crate) const ARRAY_STATES: u64 = 50_000_000;

/// What a search of positions may hold, unless it has a `limit`.
pub(crate) const SEARCH_BYTES: u64 = 2 << 30;

/// The `limit` of a query on a sparse board.
pub(crate) const SPARSE_SEARCH: u64 = 5_000_000;
/// The `limit` of a search that can take exponential time, on a dense board.
pub(crate) const EXPONENTIAL_SEARCH: u64 = 2_000_000_000;

impl Limit {
    /// Refuses an `amount` past the limit.
    #[inline]
    pub(crate) fn check(self, amount: impl TryInto<u64>) -> Result<()> {
        match amount.try_into() {
            Ok(amount) if amount <= self.most => Ok(()),
            _ => Err(self.passed()),
        }
    }

    #[cold]
    pub(crate) fn passed(self) -> Error {
        Error::of(ErrorKind::Limit, format!("past the limit of {} {}", self.most, self.what))
    }
}

/// Sorts a list for an answer, drops its repeats, and refuses it if it is still too long.
pub(crate) fn tidy<T: Ord>(list: &mut Vec<T>) -> Result<()> {
    list.sort_unstable();
    list.dedup();
    LIST_ITEMS.check(list.len())
}

/// [`tidy`] for a list that is still growing, once it is so long that much of it must be repeats.
pub(crate) fn tidy_if_long<T: Ord>(list: &mut Vec<T>) -> Result<()> {
    if list.len() as u64 > 2 * LIST_ITEMS.most { tidy(list) } else { Ok(()) }
}
