//! The registers through which compiled hooks see a move and a state.

pub(super) const HERE: usize = 0;
pub(super) const THERE: usize = 1;
/// The tile on `there`. Many hooks need nothing else of it, and then fit a small table.
pub(super) const TILE: usize = 2;
/// Three registers: the layers, rows and columns of one step, or of the whole of a line that turns.
pub(super) const BY: usize = 3;
pub(super) const LENGTH: usize = 6;
pub(super) const TURN: usize = 7;
/// The cell that a hop passes over.
pub(super) const SCREEN: usize = 8;
/// The facing, by its place among the mover's. The variables follow it.
pub(super) const FACING: usize = 9;
pub(super) const VARIABLES: usize = 10;
/// Whether the mover has no facing yet, so that the one in [`FACING`] is only assumed.
pub(super) const IS_UNFACED: usize = crate::formula::INPUTS - 1;
/// With several pieces: the mover's kind; the symbol of the piece on `there`; and one that stands for
/// all the rest of the position.
pub(super) const MOVER: usize = IS_UNFACED - 1;
pub(super) const MET: usize = IS_UNFACED - 2;
pub(super) const POSITION: usize = IS_UNFACED - 3;

/// A bit for each input that says where a move began, or which way it went.
pub(super) const OF_START: u64 = 1 << HERE | 7 << BY | 1 << LENGTH | 1 << TURN | 1 << SCREEN;
/// A bit for each input that is of a move's two ends.
pub(super) const ENDS: u64 = 1 << HERE | 1 << THERE | 1 << TILE;
/// A bit for each input that belongs to the state.
pub(super) const STATE: u64 = u64::MAX << FACING;

const _: () = assert!(VARIABLES + crate::base::limits::VARIABLES.most as usize <= POSITION);
