//! One position of a puzzle with its moves, and the buffers for working on it.

use super::dead_ends::FrozenPieces;
use super::estimates::Matcher;
use super::move_finder::FinderBuffers;
use super::position::{CellId, GONE, MoveList, PieceMove, Position};
use super::rulebook::Rulebook;
use super::walking::WalkedRegion;

#[derive(Default)]
pub(crate) struct Workbench {
    /// Its `owner` is filled in only when that is needed, and `covered` has the anchors that it then had.
    pub(super) position: Position,
    pub(super) covered: Vec<CellId>,
    pub(super) key: Vec<u64>,
    pub(super) found: MoveList,
    /// The key after each of the moves.
    pub(crate) keys: Vec<u64>,
    pub(super) finder: FinderBuffers,
    pub(super) goal_registers: Vec<i64>,
    /// The anchors after one of the moves.
    pub(super) after: Vec<CellId>,
    pub(super) region: WalkedRegion,
    pub(super) next_region: WalkedRegion,
    pub(super) frozen: FrozenPieces,
    pub(super) matcher: Matcher,
}

impl Workbench {
    /// A key has so many `words`.
    pub(super) fn new(rules: &Rulebook, words: usize) -> Self {
        let pieces = rules.actors.len();
        Self {
            position: Position::empty(pieces, rules.stage.cells()),
            covered: vec![GONE; pieces],
            key: vec![0; words],
            finder: FinderBuffers::new(rules),
            goal_registers: rules.of_goal.registers(),
            after: vec![GONE; pieces],
            ..Self::default()
        }
    }

    #[inline(always)]
    pub(crate) fn moves(&self) -> &[PieceMove] {
        &self.found.moves
    }

    /// Fills in `after` for the move at this place, or for none, and gives the state.
    #[inline(always)]
    pub(super) fn look_ahead(&mut self, place: Option<usize>) -> u64 {
        self.after.copy_from_slice(&self.position.at);
        let Some(made) = place.map(|place| &self.found.moves[place]) else {
            return self.position.state;
        };
        made.apply(&self.found.others, &mut self.after);
        made.state
    }
}
