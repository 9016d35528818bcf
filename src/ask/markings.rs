//! What an answer shows on the board, whatever the medium.

use super::Fields;
use crate::base::Cost;
use crate::geometry::Node;
use crate::space::positions::{Play, PlayedMove};

/// What an answer says of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shade {
    Avoided,
    Attacked,
    Safe,
    Move,
    Capture,
    Chokepoint,
    /// The piece on it is one of a placement.
    Added {
        among_others: bool,
    },
    /// Play may get stuck here. It `is_certain` if that is so in every state.
    Trap {
        is_certain: bool,
    },
    /// Every way to a goal lands here.
    Unavoidable {
        may_trap: bool,
    },
    /// Play never comes here.
    Unreached,
    /// A piece with a size covers it, somewhere along its path.
    Covered,
    /// It is in the group with this number, from 0.
    Group(u32),
    Distance(Cost),
    /// A search expanded it, or a tour visits it, in this part of its time.
    Expanded(u8),
}

impl Shade {
    /// How many shades tell early from late.
    pub(crate) const BANDS: u8 = 16;
}

/// Shades for what may be most of the board.
pub(crate) trait Shading {
    fn each(&self, visit: &mut dyn FnMut(Node, Shade));

    fn at(&self, cell: Node) -> Option<Shade>;

    /// The shade of an open cell that has no other. A picture is not widened to show it.
    fn background(&self, _: Node) -> Option<Shade> {
        None
    }
}

#[derive(Default)]
pub(crate) struct Markings<'a> {
    pub(crate) path: &'a [Node],
    /// What one of its steps is called, if the path does not lead to a goal.
    pub(crate) step_meaning: Option<&'static str>,
    /// The positions to show in place of a puzzle's start, and what the first is if it is another.
    pub(crate) play: Option<&'a Play>,
    pub(crate) first_caption: Option<&'static str>,
    /// The moves that can be made from that start.
    pub(crate) choices: &'a [PlayedMove],
    pub(crate) shading: Option<&'a dyn Shading>,
    /// How many cells that shades.
    pub(crate) shaded: u64,
    /// These are shaded over it, each list over the one before.
    pub(crate) lists: Vec<(&'a [Node], Shade)>,
    /// The greatest distance, if the shades are distances.
    pub(crate) farthest: Option<Cost>,
    /// How many groups the shades tell apart, and what one is called.
    pub(crate) groups: Option<(u64, &'static str)>,
    /// The edges of a graph, in order.
    pub(crate) edges: &'a [(Node, Node)],
    /// Each cell of a flow field, and where its first move to a goal ends.
    pub(crate) flow: &'a [(Node, Node)],
    /// Whether the whole board matters, and not only what is marked.
    pub(crate) is_global: bool,
    /// The fields that text for people leaves out, since the others say as much.
    pub(crate) unsaid: Fields,
    /// The fields that it gives even if they were not asked for.
    pub(crate) also_said: Fields,
}
