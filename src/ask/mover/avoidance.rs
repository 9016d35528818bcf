//! What attacks mean to a mover: the cells that it may not land on, and those that it cannot leave.

use crate::ask::Query;
use crate::base::bits::Bits;
use crate::board::Sight;
use crate::geometry::{Footprint, Node};
use crate::scene::{Attackers, Attacks, Threats};
use crate::space::{Ban, GridView};

#[derive(Default)]
pub(crate) struct Avoidance {
    /// Those of both sides, of white and of black, and which of them are in use.
    attacks: [Attacks; 3],
    in_use: usize,
    allowed: Bits,
    exempt: Vec<Node>,
    /// The cells that a search may leave though they are attacked.
    unhalted: Vec<Node>,
}

/// What the attacks do to one query's mover.
#[derive(Clone, Copy)]
pub(crate) struct Hindrance<'a> {
    pub(crate) ban: Ban<'a>,
    pub(crate) halts: Option<Threats<'a>>,
    /// The cells that it may not capture on.
    pub(crate) avoided: Option<Threats<'a>>,
}

impl Hindrance<'_> {
    pub(crate) const NONE: Self = Self { ban: Ban::None, halts: None, avoided: None };
}

impl Avoidance {
    /// Where the attacks of these `attackers` are kept from one query to the next.
    #[inline]
    pub(crate) fn attacks_of(&mut self, attackers: Attackers) -> &mut Attacks {
        self.in_use = attackers.map_or(0, |side| 1 + side as usize);
        &mut self.attacks[self.in_use]
    }

    /// The attacks must have been found. `sources` are where the search begins.
    pub(crate) fn hindrance<'a>(
        &'a mut self,
        grid: &GridView<'a>,
        query: &Query,
        [sources, goals]: [&[Node]; 2],
    ) -> Hindrance<'a> {
        let (starts, goals) = if query.toward { (&[][..], sources) } else { (sources, goals) };
        self.exempt.clear();
        self.exempt.extend(starts.iter().filter(|_| query.exempt_starts));
        self.exempt.extend(goals.iter().filter(|_| query.exempt_goals));
        self.exempt.retain(|&end| grid.board().sight(end) == Sight::Open);
        self.exempt.sort_unstable();
        let may_be_attacked = !query.avoids || query.exempt_goals;
        let is_source =
            |&&cell: &&Node| !query.toward || may_be_attacked && grid.board().may_end(cell);
        self.unhalted.clear();
        self.unhalted.extend(sources.iter().filter(is_source));
        let Self { attacks, in_use, allowed, exempt, unhalted } = self;
        let attacks = &attacks[*in_use];
        let footprint = grid.pattern.body.footprint;
        let threats = Threats { attacks, board: grid.common, footprint, exempt };
        // Under `toward` every cell is a start. If those are exempt, an attacked cell has a cost but
        // is on no other cell's path, which is just what halting there does to a backward search.
        let only_halts = query.toward && query.exempt_starts;
        let halts = query.halts || query.avoids && only_halts;
        let halts = halts.then_some(Threats { exempt: unhalted, ..threats });
        let ban = match grid.board().dense() {
            _ if !query.avoids || only_halts => Ban::None,
            Some(dense) => {
                allowed.copy_from(&dense.open);
                forbid(allowed, threats);
                if *allowed == dense.open { Ban::None } else { Ban::Outside(allowed) }
            }
            None => Ban::Attacked(threats),
        };
        Hindrance { ban, halts, avoided: query.avoids.then_some(threats) }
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
