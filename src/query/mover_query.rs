//! A question about a mover, set up and ready for the file that answers it.

use std::sync::Arc;

use super::ranking::Ranking;
use super::{Ask, Query};
use crate::board::Side;
use crate::error::Result;
use crate::geometry::Node;
use crate::limits::Budget;
use crate::scene::Attacks;
use crate::space::{Goals, GridView};
use crate::strategy::{Expanders, Finder, Guarantee, Named, Request, unfit};

/// What some questions need beyond the search that the query's own strategy makes.
pub(super) struct Scratch {
    strategies: Arc<[Named]>,
    helper: Option<Finder>,
    pub(super) ranking: Ranking,
    /// For the searches of `ranking`.
    pub(super) expanders: Expanders,
}

/// A question about a mover, set up.
pub(super) struct MoverQuery<'a> {
    pub(super) grid: &'a GridView<'a>,
    pub(super) query: &'a Query,
    pub(super) side: Side,
    /// The starts that can be stood on, in reading order.
    pub(super) starts: &'a [Node],
    /// All the goals, in reading order.
    pub(super) goals: &'a [Node],
    /// What the mover avoids, if anything.
    pub(super) attacks: Option<&'a Attacks>,
    pub(super) budget: Budget,
    pub(super) finder: &'a mut Finder,
    pub(super) scratch: &'a mut Scratch,
}

impl Scratch {
    pub(super) fn new(strategies: Arc<[Named]>) -> Self {
        Self {
            strategies,
            helper: None,
            ranking: Ranking::default(),
            expanders: Expanders::default(),
        }
    }

    /// `auto`, for side searches that the query's strategy need not fit.
    pub(super) fn helper(&mut self) -> Result<&mut Finder> {
        let helper =
            self.helper.take().map_or_else(|| Finder::named(Finder::AUTO, &self.strategies), Ok)?;
        Ok(self.helper.insert(helper))
    }
}

impl<'a> MoverQuery<'a> {
    #[inline]
    pub(super) fn request<'b>(&self, goals: Goals<'b>) -> Request<'b>
    where
        'a: 'b,
    {
        Request {
            queries: self.query.batch,
            weight: self.query.weight,
            ..Request::new(self.starts, goals, self.budget)
        }
    }

    /// Refuses a strategy that is not optimal, for a question that builds on the least cost.
    pub(super) fn require_optimal(&self, guarantee: Guarantee) -> Result<()> {
        let need = match self.query.ask {
            _ if guarantee == Guarantee::Optimal => return Ok(()),
            Ask::Routes => "counting the cheapest routes needs an optimal strategy",
            Ask::Path if self.query.first_tie => "`ties` needs an optimal strategy",
            _ => return Ok(()),
        };
        Err(unfit(self.finder.name(), need))
    }

    /// Refuses a strategy that does not fit, without searching.
    pub(super) fn check_fit(&mut self) -> Result<()> {
        if !self.query.ask.searches() || self.finder.is_auto() {
            return Ok(());
        }
        // With no start to stand on, any one cell shows what kind of search it would have been.
        let starts = if self.starts.is_empty() { &[Node(0)] } else { self.starts };
        let guarantee = self.finder.check(
            self.grid,
            &Request { starts, ..self.request(Goals::listed(self.goals)) }.task(self.grid),
        )?;
        self.require_optimal(guarantee)
    }
}
