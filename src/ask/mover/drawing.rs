//! What a picture shows of a question, besides its answer.

use std::sync::Arc;

use super::avoidance::Avoided;
use super::inscriptions::Inscriptions;
use super::mover_query::MoverQuery;
use crate::ask::query::MoverKeys;
use crate::base::{Feature, Result};
use crate::board::{Sight, Standing, Tile, TileId};
use crate::geometry::Node;
use crate::rule::Pattern;
use crate::scene::Scene;
use crate::space::positions::Play;
use crate::space::{GridView, Journey};

/// A drawing is kept if the query [draws](crate::ask::Query::draws). A `Mover` also keeps the ends
/// of a path not found.
#[derive(Clone, Default)]
pub(crate) struct Drawing {
    pub(crate) mover: Option<Standing>,
    /// The pattern of a mover with bent moves that the board does not know.
    pub(crate) bent: Option<Arc<Pattern>>,
    /// Whether distances are to the goals, and not from the starts.
    pub(crate) toward: bool,
    pub(crate) starts: Vec<Node>,
    pub(crate) goals: Vec<Node>,
    /// Whether a path may end on any cell, once `until` holds. No `goals` are then listed.
    pub(crate) ends_anywhere: bool,
    /// The open cells that the mover avoids, in reading order; on a sparse board, those that
    /// short rays attack.
    pub(crate) avoided: Vec<Node>,
    /// Whether the mover can stand on some start.
    pub(crate) can_start: bool,
    /// Whether it only halts on them.
    pub(crate) halts: bool,
    /// The tiles that are others to the mover.
    pub(crate) stand_ins: Vec<(TileId, Tile)>,
    /// What a path does besides moving.
    pub(crate) journey: Journey,
    pub(crate) inscriptions: Inscriptions,
    /// The position that a puzzle starts from.
    pub(crate) opening: Option<Play>,
    /// The tile of each kind of piece that a placement adds, and the board with those pieces on it.
    pub(crate) added: Vec<TileId>,
    pub(crate) finished: Option<Arc<Scene>>,
    /// The strategy that `auto` chose.
    pub(crate) chosen: Option<Arc<str>>,
}

impl Drawing {
    /// Keeps the `pattern` of a mover that is on no board, if its moves cannot be drawn without it.
    #[inline]
    pub(crate) fn keep_if_bent(&mut self, pattern: &Arc<Pattern>) {
        let is_bent = pattern.features.has(Feature::Bends);
        self.bent = is_bent.then(|| Arc::clone(pattern));
    }

    /// Makes each node of `path` its cell, once what it does besides moving is noted.
    #[inline]
    pub(crate) fn finish_path(&mut self, mover: &MoverQuery, path: &mut [Node]) -> Result<()> {
        if mover.query.draws && !path.is_empty() {
            self.journey = mover.space.journey(path)?;
        }
        if mover.states.is_some() {
            path.iter_mut().for_each(|node| *node = mover.cell(*node));
        }
        Ok(())
    }

    /// Adds the state that the mover starts in, and what its formulas read of the board.
    pub(crate) fn add_conditions(&mut self, mover: &MoverQuery) -> Result<()> {
        if let Some((states, setting)) = mover.states.zip(mover.setting) {
            self.journey = Journey::before(states, mover.starts);
            self.inscriptions = Inscriptions::new(mover, setting)?;
        }
        Ok(())
    }
}

pub(crate) fn drawing(
    grid: &GridView,
    keys: &MoverKeys,
    threats: Avoided,
    [starts, goals]: [&[Node]; 2],
) -> Drawing {
    let mut avoided = Vec::new();
    if let Some(threats) = threats.cells.or(threats.halts) {
        match grid.board().dense() {
            Some(_) => avoided.extend(threats.attacks.bits.iter().map(Node::at)),
            None => avoided.extend(&threats.attacks.near),
        }
        avoided.retain(|&node| grid.board().sight(node) == Sight::Open && threats.contains(node));
    }
    let can_start = starts.iter().any(|&start| grid.can_land(start));
    let ends_anywhere = keys.aims.until.is_some() && are_everywhere(grid, goals);
    let mut goals = if ends_anywhere { Vec::new() } else { goals.to_vec() };
    // Of cells that the board decides, such as its border, the walls were never meant.
    let is_wall = |&goal: &Node| grid.board().sight(goal) == Sight::Wall;
    if keys.may_lack_ends && !goals.iter().all(is_wall) {
        goals.retain(|goal| !is_wall(goal));
    }
    let [starts, goals] = if keys.toward { [goals, starts.into()] } else { [starts.into(), goals] };
    let (halts, toward) = (!keys.avoids, keys.toward);
    Drawing { starts, goals, ends_anywhere, avoided, can_start, halts, toward, ..<_>::default() }
}

fn are_everywhere(grid: &GridView, goals: &[Node]) -> bool {
    let open = goals.iter().filter(|&&goal| grid.common.sight(goal) == Sight::Open).count();
    open > 1 && grid.common.open_count() == Some(open as u64)
}
