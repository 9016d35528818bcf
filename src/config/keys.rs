//! The keys of every table but [query]. The parser refuses any other, and the schema is made from these.

use serde_json::{Map, Value, json};

use crate::base::Result;
use crate::text::{Kind, SpannedValue, unknown};

pub(super) struct TableKey {
    pub(super) name: &'static str,
    /// The name of its value's definition in the schema.
    pub(super) form: &'static str,
    pub(super) about: &'static str,
}

pub(super) type Keys = &'static [TableKey];

const fn key(name: &'static str, form: &'static str, about: &'static str) -> TableKey {
    TableKey { name, form, about }
}

pub(super) const TOP: Keys = &[
    key("title", "text", "A name for people."),
    key("source", "text", "Where the problem comes from."),
    key("include", "texts", "Files whose [pieces] to use: beside this file, or bundled."),
    key(
        "threads",
        "count",
        "How many threads may share the queries or the cases. All cores by default.",
    ),
    key("let", "values", "Values with names, which formulas can use and `--set` can replace."),
    key("board", "board", "The board."),
    key("pieces", "pieces", "Pieces of your own, by name."),
    key("state", "state", "Variables that a mover carries along, by name."),
    key("query", "queries", "The question, or with [[query]] several."),
    key("input", "input", "How to read a judge's input."),
    key("output", "output", "What to print for each case."),
];

pub(super) const BOARD: Keys = &[
    key(
        "size",
        "size",
        "8, [rows, cols], [layers, rows, cols] or \"unbounded\". The map's by default.",
    ),
    key("map", "text", "Rows of symbols."),
    key(
        "file",
        "text",
        "A map's file: text, a table, an array, a FEN, an image, or of Tiled, ROS or Moving AI.",
    ),
    key("format", "format", "How to read the map. By default its content shows that."),
    key("tile_layer", "text", "Which tile layer of a Tiled map to read."),
    key("fen", "text", "A FEN, of any board size."),
    key(
        "legend",
        "legend",
        "Symbol to tile, added to . # S G; or \"chess\", \"xiangqi\", \"shogi\" or \"numbers\".",
    ),
    key("fill", "text", "The tile of cells that nothing else sets."),
    key("place", "place", "Tile to cells, laid over the map."),
    key("fences", "fences", "Thin walls, on one side of some cells."),
    key("level", "count", "Which level of a Sokoban file to read, from 1."),
    key("wrap", "wrap", "Which of \"rows\" and \"cols\" join their last to their first."),
    key("lattice", "lattice", "The arrangement of the cells."),
    key("stagger", "stagger", "Which lines of a hex board are shifted by half a cell."),
    key("origin", "origin", "The number of the first row and column: 1, or 0."),
    key("kind", "kind", "A board plugin, whose parameters are this table's other keys."),
];

/// The keys of [board] that keep their meaning beside `kind`.
pub(super) const BESIDE_KIND: [&str; 5] = ["kind", "origin", "legend", "place", "fences"];

pub(super) const FENCES: Keys = &[
    key("up", "cells", "The cells with a fence above."),
    key("down", "cells", "The cells with a fence below."),
    key("left", "cells", "The cells with a fence on the left."),
    key("right", "cells", "The cells with a fence on the right."),
];

const WHEN: TableKey = key("when", "condition", "A formula: the move is made only if it holds.");
const SET: TableKey = key("set", "assignments", "Variables, and formulas for their new values.");
const AFTER: TableKey = key("after", "whole", "The move sets out no earlier than this cost.");
const BEFORE: TableKey =
    key("before", "whole", "The path's cost on arrival must be less than this.");

/// The keys of a rule that are its hooks, unless its own parameters have those names.
pub(super) const HOOKS: Keys = &[WHEN, SET, AFTER, BEFORE];

pub(super) const VARIABLE: Keys = &[
    key("min", "whole", "The least that a number can be. Default 0."),
    key("max", "whole", "The most that a number can be."),
    key("start", "wholes", "What a number starts as, or any of a list. Default: `min`."),
    key("cell", "cells", "Makes it a cell, which starts as this one."),
    key(
        "symbols",
        "texts",
        "Makes it a set, drawn from those of these symbols that are on the board.",
    ),
    key("cells", "cells", "Makes it a set, drawn from these cells."),
];

pub(super) const TILE: Keys = &[
    key("piece", "text", "The piece that stands here."),
    key("side", "side", "The piece's side."),
    key("join", "flag", "Whether the cells of this symbol that share a side are one piece."),
    key(
        "cost",
        "number",
        "What landing here multiplies a move's cost by; \"symbol\" for the symbol's own number.",
    ),
    key("portal", "flag", "Whether one move joins any two cells with this symbol."),
    key("jump", "number", "The cost of that move."),
    key("mark", "ends", "Makes the cell a start, a goal or both."),
    key("end", "flag", "Whether a path may end here, and not only cross. True by default."),
    key("value", "whole", "What a formula sees as the cell's `.value`."),
    WHEN,
    SET,
    AFTER,
    BEFORE,
];

pub(super) const PIECE: Keys = &[
    key("moves", "moves", "Betza notation, names of pieces, and rules."),
    key("cut_corners", "corners", "Whether diagonal steps may pass blockers."),
    key("cost", "number", "What the cost of each of its moves is multiplied by."),
    key("terrain", "terrain", "What tiles are to this piece alone: a cost or a tile for each."),
    key("names", "names", "What a path's `names` calls its moves, by direction: { up = \"U\" }."),
    key("size", "size", "The block of cells that it covers: 2, or [rows, cols]."),
    WHEN,
    SET,
    AFTER,
    BEFORE,
];

pub(super) const RULE: Keys = &[
    key("rule", "text", "The rule, whose parameters are this table's other keys."),
    key("symmetry", "symmetry", "Which rotations and mirror images the piece also has."),
    key("mode", "mode", "Whether it moves, captures or both."),
    key("cost", "number", "The cost of one move, however long: a number, \"sqrt2\" or a formula."),
    key("name", "text", "What a path's `names` calls this move."),
];

pub(super) const BENT: Keys = &[
    key("legs", "legs", "Pieces of leaps and slides, which move one after another."),
    key("angle", "wholes", "The turn between two legs in degrees, or a list. Any by default."),
    key("ends", "stops", "Whether the move may end on any leg, or only on the last."),
];

pub(super) const INPUT: Keys = &[
    key("cases", "cases", "\"once\", \"count\", \"eof\" or { until = \"0 0\" }."),
    key("read", "text", "The items of one case: name[:type][*count] ... A `;` ends a line."),
    key("separators", "text", "Characters that stand between tokens as blanks do, such as \",\"."),
    key(
        "merge",
        "merge",
        "What several `value` entries for one cell come to. By default, an error.",
    ),
    key("bounds", "bounds", "The least and the greatest of each name read, and of `cases`."),
    key(
        "symbols",
        "bounds",
        "What a map may hold: \"any\" number, exactly so many, or [least, greatest].",
    ),
    key("require", "texts", "Formulas that hold for every case."),
];

pub(super) const UNTIL: Keys = &[key("until", "text", "The tokens that end the input.")];

pub(super) const OUTPUT: Keys = &[
    key("text", "text", "A Jinja template, printed with a newline for each case."),
    key("else", "text", "The template for when a query's status is not found."),
    key(
        "read",
        "text",
        "The items of a contestant's answer, so that any cheapest `route` is accepted.",
    ),
    key("accept", "accept", "Which routes are right: the \"cheapest\", or \"any\" that is legal."),
    key("ignore_case", "flag", "Whether an answer may be in any letter case."),
    key(
        "tolerance",
        "tolerance",
        "The absolute or relative error that an answer's numbers may have.",
    ),
];

/// A reference to one of the schema's definitions.
pub(super) fn form(name: &str) -> Value {
    json!({ "$ref": format!("#/definitions/{name}") })
}

pub(super) fn property(name: &str, about: &str, form: Value) -> (String, Value) {
    (name.into(), json!({ "description": about, "allOf": [form] }))
}

pub(super) fn properties(keys: Keys, keep: impl Fn(&str) -> bool) -> Map<String, Value> {
    let kept = keys.iter().filter(|key| keep(key.name));
    kept.map(|key| property(key.name, key.about, form(key.form))).collect()
}

impl SpannedValue {
    /// Refuses this unless it is a table with no keys but `known`.
    pub(super) fn check_keys<'a>(
        &self,
        known: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<&Self> {
        for (key, _) in self.entries()? {
            let name = key.text()?;
            if !known.clone().any(|known| known == name) {
                let mut error = unknown("key", name, known);
                if !["board", "state"].contains(&name) && TOP.iter().any(|top| top.name == name) {
                    error = error
                        .help("this key belongs at the top of the file, above the first table");
                }
                return Err(key.blame(error));
            }
        }
        Ok(self)
    }

    pub(super) fn table(&self, keys: Keys) -> Result<&Self> {
        self.check_keys(keys.iter().map(|key| key.name))
    }

    /// The items under `key`, which are none if it is missing.
    pub(super) fn items_under(&self, key: &str) -> &[Self] {
        self.get(key).map_or(&[], Self::items)
    }

    /// Refuses `key` unless what it `needs` is there too.
    pub(super) fn refuse_without(&self, key: &str, needs: &str, is_met: bool) -> Result<()> {
        match self.get(key) {
            Some(item) if !is_met => {
                Err(item.error(format!("`{key}` means nothing without {needs}")))
            }
            _ => Ok(()),
        }
    }

    /// A table with no keys, in this value's place.
    pub(super) fn emptied(&self) -> Self {
        self.replaced(Kind::Table([].into()))
    }
}
