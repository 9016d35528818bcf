//! What the built-in strategies can tell the engine, beyond what [`Strategy`] lets a plugin say.

use std::ops::Deref;
use std::sync::Arc;

use super::{Searcher, Strategy, SurveyCell, Task};
use crate::rule::Guide;
use crate::space::Space;

pub(crate) trait BuiltIn: Strategy {
    /// Whether it asks the core about each node, and needs no list of the goals' states.
    fn tests_goals(&self) -> bool {
        false
    }

    /// Itself, if it is for placements or tours and no paths.
    fn as_solvers(&self) -> Option<&dyn std::any::Any> {
        None
    }

    /// The estimate that it follows, if it can be given one.
    fn guide(&self) -> Option<Guide> {
        None
    }

    /// Whether a search after an edit takes time only for the edit and the cells that it touches.
    fn works_on_demand(&self) -> bool {
        false
    }

    /// Whether it searches a board of one word as a [`WordSearch`](super::WordSearch) does.
    fn searches_words(&self) -> bool {
        false
    }

    /// [`Strategy::effort`], for a strategy that judges it by one survey of the map.
    fn surveyed_effort(&self, space: &dyn Space, task: &Task, _: &SurveyCell) -> Option<f64> {
        self.effort(space, task)
    }

    /// A searcher that takes over the tables made for that survey, if it has a use for them.
    fn surveyed_searcher(&self, _: SurveyCell) -> Option<Box<dyn Searcher>> {
        None
    }
}

#[derive(Clone)]
pub(crate) enum AnyStrategy {
    BuiltIn(Arc<dyn BuiltIn>),
    /// Its paths are replayed before they are given out.
    Plugin(Arc<dyn Strategy>),
}

impl AnyStrategy {
    pub(crate) fn own(strategy: impl BuiltIn + 'static) -> Self {
        Self::BuiltIn(Arc::new(strategy))
    }

    #[inline]
    pub(crate) fn built_in(&self) -> Option<&dyn BuiltIn> {
        match self {
            Self::BuiltIn(strategy) => Some(&**strategy),
            Self::Plugin(_) => None,
        }
    }

    #[inline]
    pub(super) fn tests_goals(&self) -> bool {
        self.built_in().is_some_and(BuiltIn::tests_goals)
    }
}

impl Deref for AnyStrategy {
    type Target = dyn Strategy;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::BuiltIn(strategy) => &**strategy,
            Self::Plugin(strategy) => &**strategy,
        }
    }
}
