//! What a picture shows of a question, besides its answer.

use std::sync::Arc;

use super::Query;
use super::avoidance::Hindrance;
use crate::board::{Sight, Standing, Tile, TileId};
use crate::geometry::Node;
use crate::space::{GridView, Note};

/// It is kept if the query [draws](Query::draws). A `Mover` also keeps the ends of a path not found.
#[derive(Clone, Default)]
pub(crate) struct Drawing {
    pub(crate) mover: Option<Standing>,
    /// Whether distances are to the goals, and not from the starts.
    pub(crate) toward: bool,
    pub(crate) starts: Vec<Node>,
    pub(crate) goals: Vec<Node>,
    /// The open cells that the mover avoids, in reading order; on a sparse board, those that
    /// short rays attack.
    pub(crate) avoided: Vec<Node>,
    /// Whether the mover can stand on some start.
    pub(crate) can_start: bool,
    /// Whether it only halts on them.
    pub(crate) halts: bool,
    /// The tiles that are others to the mover.
    pub(crate) stand_ins: Vec<(TileId, Tile)>,
    /// Each node of a graph in reading order, with the number of its component.
    pub(crate) components: Vec<(Node, u32)>,
    /// The edges of a graph small enough to draw.
    pub(crate) edges: Vec<(Node, Node)>,
    /// What a path does besides moving.
    pub(crate) notes: Vec<Note>,
    /// The strategy that `auto` chose.
    pub(crate) chosen: Option<Arc<str>>,
}

pub(super) fn drawing(
    grid: &GridView,
    query: &Query,
    hindrance: Hindrance,
    [starts, goals]: [&[Node]; 2],
) -> Drawing {
    let mut avoided = Vec::new();
    if let Some(threats) = hindrance.avoided.or(hindrance.halts) {
        match grid.board().dense() {
            Some(_) => avoided.extend(threats.attacks.bits.iter().map(Node::at)),
            None => avoided.extend(&threats.attacks.near),
        }
        avoided.retain(|&node| grid.board().sight(node) == Sight::Open && threats.contains(node));
    }
    let can_start = starts.iter().any(|&start| grid.can_land(start));
    let [starts, goals] =
        if query.toward { [goals, starts] } else { [starts, goals] }.map(Vec::from);
    Drawing {
        starts,
        goals,
        avoided,
        can_start,
        halts: !query.avoids,
        toward: query.toward,
        ..Default::default()
    }
}
