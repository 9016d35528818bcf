//! What queries have in common, whatever their question.

use std::sync::Arc;

use super::{Ask, Field, Fields};
use crate::base::{Bits, Error, ErrorKind, Result, limits};
use crate::board::{Dense, PieceId, Side, Standing, Storage, TileId};
use crate::formula::Formula;
use crate::geometry::Node;
use crate::scene::Attackers;
use crate::space::hooked::{Aims, Setting};
use crate::space::positions::PuzzleKeys;
use crate::strategy::{Finder, Notice, Request};

/// The keys that questions share, with all their numbers and cells known.
#[derive(Clone)]
pub(crate) struct Query {
    pub(crate) ask: &'static Ask,
    pub(crate) name: Option<Arc<str>>,
    pub(crate) fields: Fields,
    /// The fields among those that only later queries need.
    pub(crate) unshown: Fields,
    /// Whether the fields were asked for by name, so that one too large is an error, not null.
    pub(crate) fields_explicit: bool,
    /// Whether a later formula reads its number for a cell.
    pub(crate) is_indexed: bool,
    /// Whether to keep what a picture of the answer needs, whatever the fields.
    pub(crate) draws: bool,
    /// Whether to keep `auto`'s reasons.
    pub(crate) explains: bool,
    /// Whether only to check that the question can be asked.
    pub(crate) check_only: bool,
    /// `None` for the default, which depends on the mover.
    pub(crate) attackers: Option<Attackers>,
    pub(crate) limit: Option<u64>,
    pub(crate) weight: f64,
    pub(crate) notice: Notice,
    pub(crate) mover: MoverKeys,
    pub(crate) puzzle: PuzzleKeys,
    pub(crate) placing: PlacingKeys,
    /// How many threads may share its work. One for each core if `None`.
    pub(crate) threads: Option<usize>,
}

/// A query, and what it is to be answered with.
pub(crate) struct Posed<'a> {
    pub(crate) query: &'a Query,
    /// It may be left out if the config has no formulas.
    pub(crate) setting: Option<&'a dyn Setting>,
    pub(crate) finder: &'a mut Finder,
}

/// The pieces to add to the board, and what is demanded of them.
#[derive(Clone, Default)]
pub(crate) struct PlacingKeys {
    pub(crate) additions: Vec<Addition>,
    pub(crate) on: Option<Bits>,
    pub(crate) is_peaceful: Option<bool>,
    pub(crate) cover: Option<Bits>,
    pub(crate) one_in: Vec<String>,
    pub(crate) score: Option<Arc<Formula>>,
}

/// One kind of piece to add.
#[derive(Clone)]
pub(crate) struct Addition {
    pub(crate) name: Arc<str>,
    pub(crate) tile: TileId,
    pub(crate) piece: Standing,
    pub(crate) amount: Amount,
}

#[derive(Clone, Copy)]
pub(crate) enum Amount {
    Count(u64),
    Most,
    Fewest,
    Any,
}

/// Who moves, between which cells, and what it keeps clear of.
#[derive(Clone, Default)]
pub(crate) struct MoverKeys {
    pub(crate) piece: Option<PieceId>,
    pub(crate) side: Option<Side>,
    /// `None` for the cells marked on the board.
    pub(crate) from: Option<Vec<Node>>,
    pub(crate) to: Option<Vec<Node>>,
    /// Whether `from` holds the goals, and every cell is a start.
    pub(crate) toward: bool,
    /// Whether the ends are cells that the board decides, so that having none is no mistake.
    pub(crate) may_lack_ends: bool,
    /// Whether having no start to stand on is a mistake, as it is where no input decides the starts.
    pub(crate) needs_start: bool,
    /// Whether every piece is white only because nobody said otherwise.
    pub(crate) lacks_sides: bool,
    pub(crate) aims: Aims,
    pub(crate) avoids: bool,
    pub(crate) halts: bool,
    pub(crate) exempt_starts: bool,
    pub(crate) exempt_goals: bool,
}

impl MoverKeys {
    #[inline]
    pub(crate) fn fears_attacks(&self) -> bool {
        self.avoids || self.halts
    }
}

impl Query {
    pub(crate) fn new(ask: &'static Ask) -> Self {
        Self {
            ask,
            name: None,
            fields: ask.usual_fields(),
            unshown: Fields::default(),
            fields_explicit: false,
            is_indexed: false,
            draws: false,
            explains: false,
            check_only: false,
            attackers: None,
            limit: None,
            weight: Request::DEFAULT_WEIGHT,
            notice: Notice::Exactly(1),
            mover: MoverKeys { exempt_starts: true, ..MoverKeys::default() },
            puzzle: PuzzleKeys::default(),
            placing: PlacingKeys::default(),
            threads: Some(1),
        }
    }

    /// Whether it says no more than who moves, between which cells, and which fields are wanted.
    pub(crate) fn is_plain(&self) -> bool {
        // Every key is listed, so that a new one cannot be overlooked.
        let Self {
            draws,
            explains,
            check_only,
            limit,
            mover,
            ask: _,
            name: _,
            fields: _,
            unshown: _,
            fields_explicit: _,
            is_indexed: _,
            attackers: _,
            weight: _,
            notice: _,
            puzzle: _,
            placing: _,
            threads: _,
        } = self;
        let MoverKeys {
            toward,
            aims,
            avoids,
            halts,
            piece: _,
            side: _,
            from: _,
            to: _,
            may_lack_ends: _,
            needs_start: _,
            lacks_sides: _,
            exempt_starts: _,
            exempt_goals: _,
        } = mover;
        !(*draws || *explains || *check_only || *toward || *avoids || *halts)
            && aims.are_plain()
            && limit.is_none()
    }

    /// The fields that have a column in a table for people.
    pub(crate) fn tabulated_fields(&self) -> Fields {
        if self.fields_explicit { self.fields } else { self.ask.brief_fields() }
    }

    /// Makes `error` that of `field` if it is asked for by name. Otherwise the field is just null.
    fn refuse(&self, field: Field, error: Error) -> Result<()> {
        if !self.fields_explicit || !self.fields.has(field) {
            return Ok(());
        }
        Err(error.context(format_args!("`{}`", self.ask.spec(field).name)))
    }

    /// Whether a list of `len` items can be given.
    pub(super) fn can_list(&self, field: impl Into<Field>, len: u64) -> Result<bool> {
        match limits::LIST_ITEMS.check(len) {
            Ok(()) => Ok(true),
            Err(error) => self.refuse(field.into(), error).map(|()| false),
        }
    }

    /// Refuses a sparse board, for a question that needs every cell.
    pub(super) fn require_dense<'a>(&self, board: &'a Storage) -> Result<&'a Dense> {
        board.dense().ok_or_else(|| {
            let error = limits::DENSE_CELLS.passed().context(format_args!("`{}`", self.ask.name));
            error.help("use a smaller board")
        })
    }

    /// Whether a value can be given for every cell of `board`.
    pub(super) fn can_tabulate(&self, field: impl Into<Field>, board: &Storage) -> Result<bool> {
        if board.dense().is_some() {
            return Ok(true);
        }
        let error =
            limits::DENSE_CELLS.passed().help("ask for other fields, or use a smaller board");
        self.refuse(field.into(), error).map(|()| false)
    }
}

/// The error for a count of open cells that has no end, or that only a walk could find.
pub(super) fn uncountable(board: &Storage, what: &str) -> Error {
    if board.shape.is_unbounded() {
        let message = format!("the answer is infinite: {what} has no end on an unbounded board");
        return Error::new(message).help("give the board a size, or ask about particular cells");
    }
    let message = format!("{what} is past the limit of a generated board too large to allocate");
    Error::of(ErrorKind::Limit, message)
}
