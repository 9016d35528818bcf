//! The questions, one file each, and their answers.

mod accessors;
mod answer;
mod answer_view;
mod attacks;
mod distances;
mod field;
mod graph;
mod mover;
mod moves;
mod path;
mod routes;
mod runner;

use std::sync::Arc;

pub use accessors::StateValue;
pub use answer::{Answer, Status};
pub(crate) use answer_view::AnswerView;
pub(crate) use distances::flow::arrows_of_flow;
pub(crate) use distances::tree::Tree;
pub(crate) use field::{Ask, Field, Fields};
pub(crate) use path::claim::{Accept, Claim, Flaw, RouteSpelling};
pub(crate) use runner::QueryRunner;

use crate::base::cost::Price;
use crate::board::{PieceId, Side, TileId};
use crate::geometry::Node;
use crate::scene::Attackers;
use crate::space::hooked::Aims;
use crate::strategy::{Notice, Request};

/// A question with all its numbers and cells known.
#[derive(Clone)]
pub(crate) struct Query {
    pub(crate) ask: Ask,
    pub(crate) name: Option<Arc<str>>,
    pub(crate) fields: Fields,
    /// Those of them that only later queries need.
    pub(crate) unshown: Fields,
    /// Whether the fields were asked for by name, so that one too large is an error, not null.
    pub(crate) fields_explicit: bool,
    /// Whether to keep what a picture of the answer needs, whatever the fields.
    pub(crate) draws: bool,
    /// Whether to keep `auto`'s reasons.
    pub(crate) explains: bool,
    /// Whether only to check that the question can be asked.
    pub(crate) check_only: bool,
    pub(crate) piece: Option<PieceId>,
    pub(crate) side: Option<Side>,
    /// `None` for the cells marked on the board.
    pub(crate) from: Option<Vec<Node>>,
    pub(crate) to: Option<Vec<Node>>,
    /// Whether those are cells that the board decides, so that having none is no mistake.
    pub(crate) may_lack_ends: bool,
    /// Whether having no start to stand on is a mistake, as it is where no input decides the starts.
    pub(crate) needs_start: bool,
    /// Whether every piece is white only because nobody said otherwise.
    pub(crate) lacks_sides: bool,
    /// What `distances` counts each start as costing already, in order of cell and then of price. If
    /// there are none, the starts are free.
    pub(crate) start_prices: Vec<(Node, Price)>,
    pub(crate) aims: Aims,
    /// Whether `from` holds the goals of `distances`, and every cell is a start.
    pub(crate) toward: bool,
    /// Whether `distances` is to give its cheapest paths, in place of any field.
    pub(crate) keeps_paths: bool,
    /// Whether the cells of a path may be worked out when they are read.
    pub(crate) can_wait: bool,
    /// Whether `graph` is to find the most cells that one start reaches, as `covered`.
    pub(crate) measures_reach: bool,
    pub(crate) avoids: bool,
    pub(crate) halts: bool,
    pub(crate) exempt_starts: bool,
    pub(crate) exempt_goals: bool,
    /// `None` for the default, which depends on the mover.
    pub(crate) attackers: Option<Attackers>,
    /// The cells that `attacks` and `safe` keep: these, or those with this tile, or else all.
    pub(crate) on: Option<Vec<Node>>,
    pub(crate) on_tile: Option<TileId>,
    pub(crate) near: u64,
    pub(crate) closest: bool,
    pub(crate) first_tie: bool,
    pub(crate) within: Option<Price>,
    pub(crate) limit: Option<u64>,
    pub(crate) weight: f64,
    /// Whether to write the graph for Graphviz.
    pub(crate) dot: bool,
    pub(crate) notice: Notice,
}

impl Query {
    pub(crate) fn new(ask: Ask) -> Self {
        Self {
            ask,
            name: None,
            fields: ask.fields().iter().copied().filter(|&field| field != Field::Covered).collect(),
            unshown: Fields::default(),
            fields_explicit: false,
            draws: false,
            explains: false,
            check_only: false,
            piece: None,
            side: None,
            from: None,
            to: None,
            may_lack_ends: false,
            needs_start: false,
            lacks_sides: false,
            start_prices: Vec::new(),
            aims: Aims::default(),
            toward: false,
            keeps_paths: false,
            can_wait: false,
            measures_reach: false,
            avoids: false,
            halts: false,
            exempt_starts: true,
            exempt_goals: false,
            attackers: None,
            on: None,
            on_tile: None,
            near: 0,
            closest: false,
            first_tie: false,
            within: None,
            limit: None,
            weight: Request::DEFAULT_WEIGHT,
            dot: false,
            notice: Notice::Exactly(1),
        }
    }

    #[inline]
    pub(crate) fn fears_attacks(&self) -> bool {
        self.avoids || self.halts
    }
}
