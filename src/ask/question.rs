//! What a question must be able to do.

use std::any::Any;

use dyn_clone::DynClone;

use super::mover::hooked_attacks::KnownAttacks;
use super::mover::mover_query::{Demands, MoverQuery, Scratch};
use super::puzzle_query::PuzzleQuestion;
use super::{Answer, Ask, Key, Query};
use crate::base::{Budget, Result};
use crate::scene::Scene;
use crate::space::hooked::Setting;
use crate::strategy::Finder;

/// A question, with the values of the keys that are its own.
pub(crate) trait Question: Any + DynClone + Send + Sync {
    fn ask(&self) -> &'static Ask;

    /// All the keys that it takes, the shared ones included.
    fn keys(&self) -> Vec<Key>;

    fn family(&self) -> Family<'_>;
}

dyn_clone::clone_trait_object!(Question);

impl dyn Question {
    /// The question as its own type, if that is `Q`.
    #[inline]
    pub(crate) fn own<Q: Question>(&self) -> Option<&Q> {
        (self as &dyn Any).downcast_ref()
    }
}

/// Questions of one family are set up alike.
#[derive(Clone, Copy)]
pub(crate) enum Family<'a> {
    Mover(&'a dyn MoverQuestion),
    Board(&'a dyn BoardQuestion),
    Puzzle(&'a dyn PuzzleQuestion),
}

/// A question about one piece that moves. It is given that piece as a space.
pub(crate) trait MoverQuestion {
    fn demands(&self, _: &Query) -> Demands {
        Demands::default()
    }

    /// Finds the mistakes that show without a search.
    fn check(&self, _: &MoverQuery, _: &mut Answer) -> Result<()> {
        Ok(())
    }

    /// If a sum of costs overflows, it is called again with a coarser unit.
    fn answer(&self, mover: &mut MoverQuery, answer: &mut Answer) -> Result<()>;
}

/// A question about the board as it stands.
pub(crate) trait BoardQuestion {
    fn answer(&self, board: &mut BoardQuery, answer: &mut Answer) -> Result<()>;
}

pub(crate) struct BoardQuery<'a> {
    /// Any edits to it are undone afterwards.
    pub(super) scene: &'a mut Scene,
    pub(super) query: &'a Query,
    pub(super) setting: Option<&'a dyn Setting>,
    pub(super) budget: Budget,
    pub(super) attacks: &'a mut KnownAttacks,
    pub(super) finder: &'a mut Finder,
    pub(super) scratch: &'a mut Scratch,
}
