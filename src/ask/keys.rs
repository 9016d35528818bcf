//! The keys of [query]. One declaration gives a key its parser, its errors and its schema.

use std::any::Any;
use std::sync::Arc;

use super::Query;
use crate::base::{Bits, Price, Result};
use crate::board::{Side, TileId};
use crate::formula::Formula;
use crate::geometry::Node;
use crate::scene::Attackers;
use crate::space::positions::Chooser;
use crate::text::SpannedValue;

#[derive(Clone, Copy)]
pub(crate) struct Key {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) setter: Setter,
}

/// What the keys of a query fill in: the part that all share, and the question's own.
pub(crate) struct Target<'a> {
    pub(crate) query: &'a mut Query,
    pub(crate) question: &'a mut dyn Any,
}

impl<'a> Target<'a> {
    #[inline]
    pub(super) fn own<Q: Any>(self) -> Option<&'a mut Q> {
        self.question.downcast_mut()
    }

    #[inline]
    pub(crate) fn again(&mut self) -> Target<'_> {
        Target { query: self.query, question: self.question }
    }

    pub(crate) fn put<T>(&mut self, place: Place<T>, value: T) {
        if let Some(place) = place(self.again()) {
            *place = value;
        }
    }
}

/// Finds where the value of a key is kept.
pub(crate) type Place<T> = for<'a> fn(Target<'a>) -> Option<&'a mut T>;

/// What a key takes, and where that goes. Numbers and cells may be formulas, and so differ by case.
#[derive(Clone, Copy)]
pub(crate) enum Setter {
    Flag(Place<bool>),
    /// Just this word, which raises a flag.
    Word(&'static str, Place<bool>),
    /// A value that is read as it is written. The schema has a definition of this name for it.
    Written(&'static str, fn(&SpannedValue, &mut Query) -> Result<()>),
    Count(Place<Option<u64>>),
    Cost(Place<Option<Price>>),
    /// Cells to start from. Of "border" and "anywhere", only the open ones count.
    Starts(Place<Option<Vec<Node>>>),
    Cells(Place<Option<Vec<Node>>>),
    /// Cells, or the name of the tile that they hold.
    CellsOrTile(Place<Option<Vec<Node>>>, Place<Option<TileId>>),
    Condition(Place<Option<Arc<Formula>>>),
    /// Cells of a dense board, which may be most of them.
    CellSet(Place<Option<Bits>>),
    /// A hook on every move. The schema has a definition of this name for it.
    Hook(&'static str),
    /// Symbols, names and sides that choose pieces. The flag says whether "enemy" is among them.
    Pieces(Place<Vec<Chooser>>, bool),
    /// A count, or "any".
    Chain,
    Target,
    Estimate,
    Score,
    /// How many of each piece to add.
    Additions,
    /// A file for the graph. The flag is raised if there is one.
    GraphFile(Place<bool>),
    /// The name of a piece, and the one that serves if the key is left out.
    Piece(Option<&'static str>),
    Weight,
    Facing,
    Strategy,
    /// The lists that the query is answered for.
    For,
    /// Tiles that are laid over the board, for this query alone.
    Place,
}

pub(super) const fn key(name: &'static str, about: &'static str, setter: Setter) -> Key {
    Key { name, about, setter }
}

/// Every question takes these.
pub(super) const COMMON: [Key; 9] = [
    key("ask", "The question.", Setter::Written("ask", |_, _| Ok(()))),
    key("name", "A name for the answer.", Setter::Written("text", read_name)),
    key("for", "\"NAME in LIST\", or several: the query is answered for each item.", Setter::For),
    key("place", "Tile to cells, laid over the board for this query alone.", Setter::Place),
    key("fields", "The only fields to work out.", Setter::Written("fields", read_fields)),
    key("strategy", "How to search.", Setter::Strategy),
    key(
        "weight",
        "How many times dearer than the cheapest astar-weighted's path may be.",
        Setter::Weight,
    ),
    key(
        "limit",
        "The most cells that a search may look at.",
        Setter::Count(|to| Some(&mut to.query.limit)),
    ),
    key("attackers", "Whose attacks count.", Setter::Written("attackers", read_attackers)),
];

pub(super) const PIECE: Key = key(
    "piece",
    "The piece that moves. By default the one standing on `from`.",
    Setter::Piece(None),
);

/// A question that has a mover takes these, besides its piece.
pub(super) const MOVER: [Key; 4] = [
    key("side", "The mover's side.", Setter::Written("side", read_side)),
    key(
        "avoid",
        "\"attacks\" forbids landing on attacked cells.",
        Setter::Word("attacks", |to| Some(&mut to.query.mover.avoids)),
    ),
    key(
        "halt",
        "\"attacks\" lets an attacked cell be entered, but left only if it is a start.",
        Setter::Word("attacks", |to| Some(&mut to.query.mover.halts)),
    ),
    key(
        "exempt",
        "The ends that are allowed even if attacked.",
        Setter::Written("ends", read_exempt),
    ),
];

pub(super) const FROM: Key = key(
    "from",
    "The starts. By default those marked.",
    Setter::Starts(|to| Some(&mut to.query.mover.from)),
);

const UNTIL: Key = key(
    "until",
    "A formula: a goal counts only when it holds.",
    Setter::Condition(|to| Some(&mut to.query.mover.aims.until)),
);

pub(super) const WHEN: Key =
    key("when", "A formula: a move is allowed only when it holds.", Setter::Hook("condition"));

pub(super) const HOOKS: [Key; 3] = [
    WHEN,
    key("cost", "What the cost of every move is multiplied by.", Setter::Hook("number")),
    key(
        "set",
        "Variables, and formulas for their values after every move.",
        Setter::Hook("assignments"),
    ),
];

pub(super) const ESTIMATE: Key = key(
    "estimate",
    "A formula for the cost that is left, which `estimate=own` follows.",
    Setter::Estimate,
);

pub(super) const ABOUT_TIES: &str = "\"first\" fixes the choice among equally cheap paths.";
pub(super) const ABOUT_FIRST: &str = "How many placements or tours `list` gives.";
pub(super) const ABOUT_WITHIN: &str = "The greatest cost to go to.";

const PUZZLE: [Key; 5] = [
    key(
        "movers",
        "The pieces that may move. The question is then about positions.",
        Setter::Pieces(|to| Some(&mut to.query.puzzle.movers), false),
    ),
    key(
        "pushes",
        "The pieces that can be pushed.",
        Setter::Pieces(|to| Some(&mut to.query.puzzle.pushes), false),
    ),
    key("chain", "How many pieces in a row can be pushed, or \"any\".", Setter::Chain),
    key(
        "takes",
        "The pieces that can be captured, or \"enemy\".",
        Setter::Pieces(|to| Some(&mut to.query.puzzle.takes), true),
    ),
    key(
        "jumps",
        "The pieces that are taken off when they are jumped.",
        Setter::Pieces(|to| Some(&mut to.query.puzzle.jumps), false),
    ),
];

const TARGET: Key = key(
    "target",
    "A map of where the pieces must end, or a table from pieces to cells.",
    Setter::Target,
);

const GOALS: [Key; 2] = [
    key(
        "to",
        "The goals. By default those marked.",
        Setter::Cells(|to| Some(&mut to.query.mover.to)),
    ),
    UNTIL,
];

pub(super) const FACING: Key = key(
    "facing",
    "The way that the mover faces at the start: \"up\" or the like, or an offset.",
    Setter::Facing,
);

pub(super) const COMBINE: Key = key(
    "combine",
    "Whether a path costs the sum of its moves, or as much as the dearest.",
    Setter::Written("combine", read_combine),
);

/// The keys of a question about a mover, without any for its ends.
pub(super) fn of_mover() -> Vec<Key> {
    [&COMMON[..], &[PIECE], &MOVER].concat()
}

/// The keys of a question about the ways from starts to goals.
pub(super) fn to_goals() -> Vec<Key> {
    [&of_mover()[..], &[FROM], &GOALS, &[FACING, COMBINE]].concat()
}

/// The keys of a question about positions, without any for its goal.
pub(super) fn of_puzzle() -> Vec<Key> {
    let common = COMMON.into_iter().filter(|key| key.name != "attackers");
    common.chain(PUZZLE).chain(HOOKS).collect()
}

/// The keys of a question about positions that may have a goal.
pub(super) fn to_target() -> Vec<Key> {
    [&of_puzzle()[..], &[TARGET, UNTIL]].concat()
}

impl Key {
    pub(crate) const ATTACKERS: [(&str, Attackers); 3] =
        [("white", Some(Side::White)), ("black", Some(Side::Black)), ("all", None)];
    /// Each has whether it is the start.
    pub(crate) const ENDS: [(&str, bool); 2] = [("start", true), ("goal", false)];
    /// Each has whether a path costs as much as its dearest move.
    pub(crate) const COMBINATIONS: [(&str, bool); 2] = [("sum", false), ("max", true)];
}

fn read_name(name: &SpannedValue, query: &mut Query) -> Result<()> {
    query.name = Some(name.text()?.into());
    Ok(())
}

fn read_fields(fields: &SpannedValue, query: &mut Query) -> Result<()> {
    let known: Vec<_> = query.ask.each_field().map(|(field, spec)| (spec.name, field)).collect();
    let fields = fields.items().iter().map(|field| field.choice("field", &known));
    (query.fields, query.fields_explicit) = (fields.collect::<Result<_>>()?, true);
    Ok(())
}

fn read_attackers(word: &SpannedValue, query: &mut Query) -> Result<()> {
    query.attackers = Some(word.choice("value of `attackers`", &Key::ATTACKERS)?);
    Ok(())
}

fn read_side(word: &SpannedValue, query: &mut Query) -> Result<()> {
    query.mover.side = Some(word.choice("side", &Side::NAMES)?);
    Ok(())
}

fn read_exempt(ends: &SpannedValue, Query { mover, .. }: &mut Query) -> Result<()> {
    let ends = ends.items().iter().map(|end| end.choice("end", &Key::ENDS));
    let ends = ends.collect::<Result<Vec<_>>>()?;
    (mover.exempt_starts, mover.exempt_goals) = (ends.contains(&true), ends.contains(&false));
    Ok(())
}

fn read_combine(word: &SpannedValue, query: &mut Query) -> Result<()> {
    query.mover.aims.takes_max = word.choice("value of `combine`", &Key::COMBINATIONS)?;
    Ok(())
}
