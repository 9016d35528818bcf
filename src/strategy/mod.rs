//! Ways to search a space. Each says whether it fits, from facts, and keeps its word or refuses.

mod acyclic;
mod adapters;
mod astar_bidirectional;
mod audit;
mod auto;
mod backtrack;
mod backtracking;
mod best_first;
mod bfs;
mod bidirectional;
mod bits;
mod buckets;
mod built_in;
mod core;
mod dfs;
mod finder;
mod frontier;
mod guided;
mod ida_star;
mod landmarks;
mod matching;
mod meter;
mod min_conflicts;
mod named;
mod observer;
mod octile;
mod own_estimate;
mod own_space;
mod packed;
mod recording;
mod replay;
mod request;
mod search;
mod search_loop;
mod solving;
mod soundness;
mod state_graph;

use std::borrow::Cow;

pub(crate) use self::core::{Expanders, Visitor};
pub use self::core::{Label, Labels, Queue};
pub(crate) use acyclic::Acyclic;
pub(crate) use adapters::{PathfindingAstar, PathfindingBfs, PetgraphAstar};
pub(crate) use astar_bidirectional::BidirectionalAstar;
pub(crate) use audit::{Audit, Finding, Outcome};
pub(crate) use auto::choice::{Choice, Job, unfit};
pub(crate) use auto::forecast::{Expected, Forecast, Notice, work_of};
pub(crate) use backtrack::{Backtrack, first_placements, first_tours};
pub(crate) use backtracking::{Backtracking, BoardPick, TriedChoice};
pub(crate) use best_first::{BestFirst, Weight};
pub(crate) use bfs::Bfs;
pub(crate) use bidirectional::Bidirectional;
pub(crate) use bits::{BitBfs, WordSearch, Words};
pub(crate) use buckets::Buckets;
pub(crate) use built_in::{AnyStrategy, BuiltIn};
pub(crate) use dfs::Dfs;
pub use finder::Finder;
pub(crate) use frontier::Frontier;
pub(crate) use guided::OVERLOOKS_STATE;
pub(crate) use ida_star::IdaStar;
pub(crate) use landmarks::Landmarks;
pub(crate) use matching::Matching;
pub(crate) use meter::Meter;
pub(crate) use min_conflicts::MinConflicts;
pub(crate) use named::{Named, StrategyFactory};
pub(crate) use observer::{Expansion, Work};
pub(crate) use octile::{Jps, Subgoal, SurveyCell};
pub(crate) use own_estimate::OwnEstimate;
pub use own_space::Route;
pub(crate) use packed::PackedAstar;
pub(crate) use recording::Recording;
pub(crate) use request::Request;
pub(crate) use search::LaterPath;
pub use search::Search;
pub(crate) use solving::Solvers;
pub use solving::{Gauge, Solutions, Solver};
pub(crate) use soundness::Soundness;
pub(crate) use state_graph::{State, StateGraph};

use crate::base::{Cost, Error, ErrorKind, Features, Result};
use crate::geometry::Node;
use crate::space::{Distances, GridView, MoverSpace, Planes, Space};

/// What a strategy promises of the paths it finds. Under any of them, it finds one if one exists.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Guarantee {
    /// The cheapest.
    Optimal,
    /// At most this many times as dear as the cheapest.
    Within(f64),
    /// Any lawful path.
    AnyPath,
}

impl Guarantee {
    /// How many times the least cost a path may cost.
    pub(crate) fn factor(self) -> f64 {
        match self {
            Self::Optimal => 1.0,
            Self::Within(factor) => factor,
            Self::AnyPath => f64::INFINITY,
        }
    }

    /// The one of the two that promises less.
    pub(crate) fn weaker(self, other: Self) -> Self {
        if self == Self::Optimal || other.factor() > self.factor() { other } else { self }
    }
}

/// As `optimal`, `within 1.5` or `any path`.
impl std::fmt::Display for Guarantee {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Optimal => f.write_str("optimal"),
            Self::Within(factor) => write!(f, "within {factor}"),
            Self::AnyPath => f.write_str("any path"),
        }
    }
}

/// A guarantee, or the reason why the strategy does not fit.
pub type Fit = Result<Guarantee, Unfit>;

/// Why a strategy does not fit, made from a string such as "it needs equal costs".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unfit(Cow<'static, str>);

impl<T: Into<Cow<'static, str>>> From<T> for Unfit {
    fn from(reason: T) -> Self {
        Self(reason.into())
    }
}

/// The kind of work that a strategy is offered.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Task {
    /// Whether the cost of every node is wanted, rather than a path to a goal.
    pub flood: bool,
    /// Whether each search has one start and at most one goal.
    pub single: bool,
    /// How many searches are expected before the space changes.
    pub queries: usize,
    /// The query's `weight`: how much dearer than the cheapest a weighted search's path may be.
    pub weight: f64,
    /// Whether the goals are on few enough cells for an estimate to
    /// guide a search, and in few enough states to be listed.
    pub(crate) has_few_goals: bool,
    pub(crate) can_list_goals: bool,
    /// Whether `auto` must keep to strategies that work on demand.
    pub(crate) needs_on_demand: bool,
    /// Whether this is one of a few paths, and crosses half or more of a board of uneven ground, or under hooks.
    pub(crate) crosses_terrain: bool,
    /// Whether the query has an `estimate` of its own.
    pub(crate) has_own_estimate: bool,
}

/// A way to search.
pub trait Strategy: Send + Sync {
    /// What the strategy can promise for this task on this space.
    ///
    /// # Errors
    /// The reason why it can promise nothing.
    fn fit(&self, space: &dyn Space, task: &Task) -> Fit;

    /// The working state for one thread.
    fn searcher(&self) -> Box<dyn Searcher>;

    /// Whether it takes every cost from [`Search::relax`], and not by adding up the costs of moves.
    /// Only then, and only if it is optimal, does it fit `after`, `before` and `combine = "max"`,
    /// under which a move depends on the cost so far.
    fn supports_timing(&self) -> bool {
        false
    }

    /// Whether a small board may keep it busy for ever. `wazir test` then leaves it out, and so does
    /// `wazir compare` unless it is named.
    fn may_take_exponential_time(&self) -> bool {
        false
    }

    /// Roughly how many nanoseconds all of a task that fits would take. `auto` picks the optimal
    /// strategy that expects least, and never one that gives no figure.
    fn effort(&self, space: &dyn Space, task: &Task) -> Option<f64> {
        let _ = (space, task);
        None
    }
}

/// A strategy at work: its buffers, and whatever it has prepared. It is only given tasks that fit.
pub trait Searcher: Send {
    /// Called before the first search, and again whenever the space has changed.
    ///
    /// # Errors
    /// Any error of the space.
    fn prepare(&mut self, space: &dyn Space, task: &Task) -> Result<()> {
        let _ = (space, task);
        Ok(())
    }

    /// Finds a path from any start to any goal and returns its cost, or `None` if there is none.
    /// If [`Search::wants_path`], it appends the path's nodes to `path`, both ends included.
    ///
    /// # Errors
    /// Any error of [`Search::expand`].
    fn path(&mut self, search: &mut Search<'_>, path: &mut Vec<Node>) -> Result<Option<Cost>>;

    /// Sets the least cost of every node that a start reaches at no more than [`Search::within`].
    ///
    /// # Errors
    /// Any error of [`Search::expand`], and by default always.
    fn flood(&mut self, search: &mut Search<'_>, distances: &mut Distances) -> Result<()> {
        let _ = (search, distances);
        Err(Error::new("this strategy says that it fits a flood, but has no `flood`"))
    }

    /// A searcher for another thread, ready for the same space and task, that shares what this
    /// one has prepared. Without one, each thread prepares for itself.
    fn fork(&self, space: &dyn Space, task: &Task) -> Option<Box<dyn Searcher>> {
        let _ = (space, task);
        None
    }

    /// The bytes held in buffers and tables, for `wazir compare`.
    fn memory(&self) -> usize {
        0
    }
}

/// `Ok` if `holds`, else the refusal.
#[inline]
fn require(holds: bool, otherwise: &'static str) -> Result<(), Unfit> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

/// The grid of `space`, if it has only features that are `supported`.
#[inline]
fn require_grid(space: &dyn Space, supported: Features) -> Result<&GridView<'_>, Unfit> {
    require(space.hooked().is_none(), "it cannot follow conditions or state")?;
    let grid = space.grid().ok_or("it needs a board")?;
    grid.features().check(supported)?;
    Ok(grid)
}

#[inline]
fn require_equal_costs(space: &dyn Space) -> Result<(), Unfit> {
    let are_equal = space.equal_cost().is_some();
    require(are_equal, "it needs every move to cost the same, and more than zero")
}

fn require_predecessors(space: &dyn Space) -> Result<(), Unfit> {
    let are_known = space.has_predecessors();
    require(are_known, "it must follow moves backwards, and these have no known predecessors")
}

#[inline]
fn require_path(task: &Task) -> Result<(), Unfit> {
    require(!task.flood, "it heads for a goal, and cannot give the distance of every cell")
}

/// Nanoseconds for each node of a space, in a search that has no estimate. Like the other figures
/// behind `effort`, these are from `cargo bench -- efforts`, and only their ratios matter.
fn blind_effort(space: &dyn Space) -> f64 {
    if space.grid().is_some_and(Planes::support) { 15.0 } else { 230.0 }
}

/// For a strategy that tries moves which no path from a start may come to. A formula need not have a
/// value there, so its failure is a refusal and not a mistake in the config.
#[cold]
fn refusal_if_hooked(space: &dyn Space, error: Error) -> Error {
    if space.hooked().is_none() || error.kind() != ErrorKind::Input {
        return error;
    }
    let failure = error.message();
    let reason = format!("it tries moves that may be out of reach, and for one of them {failure}");
    unfit("this strategy", &reason)
}

/// The nodes that all of a task's searches might visit, for an effort.
fn workload(space: &dyn Space, task: &Task) -> f64 {
    space.node_count().unwrap_or(1 << 20) as f64 * task.queries as f64
}

/// The bytes that a vector has allocated.
fn bytes<T>(vector: &Vec<T>) -> usize {
    vector.capacity() * size_of::<T>()
}

/// The board of a space whose nodes may be cells.
fn board_of(space: &dyn Space) -> Option<&GridView<'_>> {
    space.mover().map(MoverSpace::board)
}
