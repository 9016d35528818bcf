//! What attacks mean to a mover: the cells that it may not land on, and those that it cannot leave.

use crate::ask::query::MoverKeys;
use crate::base::Bits;
use crate::board::Sight;
use crate::geometry::{Footprint, Node};
use crate::scene::{Attacks, Threats};
use crate::space::{Ban, GridView};

/// The buffers behind [`Avoided`].
#[derive(Default)]
pub(crate) struct Avoidance {
    allowed: Bits,
    exempt: Vec<Node>,
    /// The cells that a search may leave though they are attacked.
    unhalted: Vec<Node>,
}

/// What the attacks do to one query's mover.
#[derive(Clone, Copy)]
pub(crate) struct Avoided<'a> {
    pub(crate) ban: Ban<'a>,
    pub(crate) halts: Option<Threats<'a>>,
    /// The cells that it may neither capture nor end on.
    pub(crate) cells: Option<Threats<'a>>,
}

impl Avoided<'_> {
    pub(crate) const NONE: Self = Self { ban: Ban::None, halts: None, cells: None };

    #[inline]
    pub(crate) fn forbids(&self, cell: Node) -> bool {
        self.cells.is_some_and(|cells| cells.contains(cell))
    }
}

impl Avoidance {
    /// `sources` are where the search begins.
    pub(crate) fn avoided<'a>(
        &'a mut self,
        attacks: &'a Attacks,
        grid: &GridView<'a>,
        keys: &MoverKeys,
        [sources, goals]: [&[Node]; 2],
    ) -> Avoided<'a> {
        let (starts, goals) = if keys.toward { (&[][..], sources) } else { (sources, goals) };
        self.exempt.clear();
        if keys.exempt_starts {
            self.exempt.extend(starts);
        }
        if keys.exempt_goals {
            self.exempt.extend(goals);
        }
        self.exempt.retain(|&end| grid.board().sight(end) == Sight::Open);
        self.exempt.sort_unstable();
        let may_be_attacked = !keys.avoids || keys.exempt_goals;
        let is_source =
            |&&cell: &&Node| !keys.toward || may_be_attacked && grid.board().may_end(cell);
        self.unhalted.clear();
        self.unhalted.extend(sources.iter().filter(is_source));
        let Self { allowed, exempt, unhalted } = self;
        let footprint = grid.pattern.body.footprint;
        let threats = Threats { attacks, board: grid.common, footprint, exempt };
        // Under `toward` every cell is a start. If those are exempt, an attacked cell has a cost but
        // is on no other cell's path, which is just what halting there does to a backward search.
        let only_halts = keys.toward && keys.exempt_starts;
        let halts = keys.halts || keys.avoids && only_halts;
        let halts = halts.then_some(Threats { exempt: unhalted, ..threats });
        let ban = match grid.board().dense() {
            _ if !keys.avoids || only_halts => Ban::None,
            Some(dense) => {
                allowed.copy_from(&dense.open);
                forbid(allowed, threats);
                if *allowed == dense.open { Ban::None } else { Ban::Outside(allowed) }
            }
            None => Ban::Attacked(threats),
        };
        Avoided { ban, halts, cells: keys.avoids.then_some(threats) }
    }
}

/// Takes `threats` out of `allowed`.
fn forbid(allowed: &mut Bits, Threats { attacks, board, footprint, exempt }: Threats) {
    allowed.merge(&attacks.bits, |open, attacked| open & !attacked);
    if footprint != Footprint::ONE {
        let covering =
            attacks.bits.iter().flat_map(|at| footprint.covering(&board.shape, Node::at(at)));
        covering.for_each(|node| allowed.set(node.index(), false));
    }
    exempt.iter().for_each(|end| allowed.set(end.index(), true));
}
