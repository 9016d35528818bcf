//! What `wazir piece` measures: the moves and the attacks of a piece from every cell. No config can ask it.

mod reach;

use super::graph::{cells, neighbours, priced_graph};
use super::mover::hooked_attacks::each_capture;
use super::{Answer, Field, Found, Markings, MoverQuery, MoverQuestion};
use crate::base::Result;
use crate::board::Sight;
use crate::geometry::{Footprint, Node};
use crate::scene::walk_captures;
use crate::space::hooked::{Aims, HookedMover, Role};
use crate::text::Value;

/// What to count.
#[derive(Clone, Copy)]
pub(crate) enum MobilityQuestion {
    QuietMoves,
    Attacks,
    /// The cells that the best start reaches.
    Reach,
}

/// A count, and how many cells the piece can stand on.
#[derive(Clone, Copy, Default)]
pub(crate) struct MoveCount {
    pub(crate) total: u64,
    pub(crate) cells: u64,
}

impl Found for MoveCount {
    fn value(&self, _: Field, _: &Answer) -> Value {
        Value::None
    }

    fn markings(&self, _: &Answer) -> Markings<'_> {
        Markings::default()
    }
}

impl MoverQuestion for MobilityQuestion {
    fn answer(&self, mover: &mut MoverQuery, answer: &mut Answer) -> Result<()> {
        let cells = cells(mover)?;
        let total = match self {
            Self::QuietMoves => neighbours(mover, &cells)?.total() as u64,
            Self::Attacks => count_attacks(mover, &cells)?,
            Self::Reach => reach::widest_reach(&priced_graph(mover, &cells)?)?,
        };
        answer.found = Box::new(MoveCount { total, cells: cells.len() as u64 });
        Ok(())
    }
}

/// Adds up the cells that the piece attacks from each of `cells`. A piece with a size attacks none.
fn count_attacks(mover: &mut MoverQuery, cells: &[Node]) -> Result<u64> {
    let (grid, aims, mut total, mut attacked) = (mover.grid, Aims::default(), 0, Vec::new());
    if grid.pattern.body.footprint != Footprint::ONE {
        return Ok(0);
    }
    let (boards, piece) = ((grid.scene, grid.common), (grid.pattern, mover.side));
    let hooked = |setting| HookedMover::new(boards, piece, Role::Attacking, &aims, setting);
    let hooked = mover.states.and(mover.setting).map(hooked).transpose()?;
    for &from in cells {
        let mut mark = |cell| attacked.push(cell);
        match &hooked {
            Some(hooked) => each_capture(hooked, &[from], true, &mut mover.budget, &mut mark)?,
            None => walk_captures(grid.board(), grid.pattern, &[from], &mut mover.budget, mark)?,
        }
        attacked.retain(|&cell| {
            cell != from && matches!(grid.board().sight(cell), Sight::Open | Sight::Piece)
        });
        attacked.sort_unstable();
        attacked.dedup();
        total += attacked.drain(..).count() as u64;
    }
    Ok(total)
}
