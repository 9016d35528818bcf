//! Where one piece could go, and how cheaply, if the others always stood wherever suits it best.
//!
//! Every real move shifts each piece along an edge of its graph. So what cannot be done here cannot be
//! done at all, and no distance here is too long: the graphs prove dead ends and give the estimates.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::kind::{PieceKind, beside};
use super::position::{CellId, GONE};
use super::ray_table::{RayTable, Stride, Verdict};
use super::rulebook::{Actor, Rulebook};
use crate::base::{Cost, Result, interrupt, limits};
use crate::board::Sight;
use crate::geometry::Node;
use crate::rule::Gait;
use crate::space::hooked::{Bid, RuleShape};

/// The distance of an anchor from which there is no way.
pub(super) const NEVER: u64 = u64::MAX;

#[derive(Clone, Copy)]
pub(super) struct RelaxedEdge {
    pub(super) from: CellId,
    pub(super) to: CellId,
    /// Cells on which no other piece may stand, before the move and after it.
    pub(super) needs: [CellId; 2],
    /// The piece's part of the move's cost, in [shares](Relaxer::shares) of a tick.
    pub(super) cost: u64,
}

#[derive(Default)]
pub(super) struct RelaxedGraph {
    /// The edges out of each anchor are together, and `spans` has where.
    pub(super) edges: Vec<RelaxedEdge>,
    spans: Vec<[u32; 2]>,
    /// If it has moves that no table knows: the least that they cost. They may lead anywhere.
    pub(super) roaming: Option<u64>,
}

impl RelaxedGraph {
    #[inline]
    pub(super) fn out_of(&self, anchor: CellId) -> &[RelaxedEdge] {
        let [start, end] = self.spans[usize::from(anchor)];
        &self.edges[start as usize..end as usize]
    }

    /// The edges, in the order of where they lead.
    pub(super) fn inward(&self) -> Vec<RelaxedEdge> {
        let mut edges = self.edges.clone();
        edges.sort_unstable_by_key(|edge| (edge.to, edge.from, edge.cost));
        edges.dedup_by_key(|edge| (edge.to, edge.from));
        edges
    }

    /// The least cost from each anchor to one of `ends` (Dijkstra, 1959). `inward` are its own edges.
    pub(super) fn costs_to(&self, inward: &[RelaxedEdge], ends: &[CellId]) -> Vec<u64> {
        let unreached = self.roaming.filter(|_| !ends.is_empty()).unwrap_or(NEVER);
        let mut costs = vec![unreached; self.spans.len()];
        ends.iter().for_each(|&end| costs[usize::from(end)] = 0);
        let mut open = BinaryHeap::from_iter(ends.iter().map(|&end| Reverse((0u64, end))));
        while let Some(Reverse((cost, to))) = open.pop() {
            let first = inward.partition_point(|edge| edge.to < to);
            let is_best = cost == costs[usize::from(to)];
            for edge in inward[first..].iter().take_while(|edge| is_best && edge.to == to) {
                let through = cost.saturating_add(edge.cost).min(Cost::MAX.0);
                if through < costs[usize::from(edge.from)] {
                    costs[usize::from(edge.from)] = through;
                    open.push(Reverse((through, edge.from)));
                }
            }
        }
        costs
    }
}

/// Makes the graphs of one puzzle.
pub(super) struct Relaxer<'a> {
    rules: &'a Rulebook<'a>,
    /// A move's cost is split among the counted pieces that it shifts. So many shares make a tick.
    pub(super) shares: u64,
    /// The most counted pieces that one move pushes, and the kinds that have a counted mover.
    counted_pushed: u64,
    counted_movers: Vec<usize>,
    /// The numbers of the symbols that a push can meet, and a capture.
    met: [Vec<usize>; 2],
    moving_kinds: Vec<usize>,
    /// The kinds whose leaps may push.
    pushing_kinds: Vec<usize>,
    cheapest: Cost,
    registers: Vec<Vec<i64>>,
}

impl<'a> Relaxer<'a> {
    pub(super) fn new(rules: &'a Rulebook<'a>, is_counted: impl Fn(&Actor) -> bool) -> Self {
        let distinct = |is_wanted: &dyn Fn(&Actor) -> bool, part: fn(&Actor) -> usize| {
            let mut all = Vec::from_iter(rules.actors.iter().filter(|it| is_wanted(it)).map(part));
            all.sort_unstable();
            all.dedup();
            all
        };
        let pushed = rules.actors.iter().filter(|it| is_counted(it) && it.duties.is_pushed).count();
        let counted_pushed = pushed.min(rules.chain) as u64;
        let counted_movers = distinct(&|it| is_counted(it) && it.duties.moves, |it| it.kind);
        let most_shifted = counted_pushed + u64::from(!counted_movers.is_empty());
        Self {
            rules,
            shares: (1..=most_shifted.min(8)).product(),
            counted_pushed,
            counted_movers,
            met: [
                distinct(&|it| it.duties.is_pushed, |it| it.symbol),
                distinct(&|it| it.duties.may_leave(), |it| it.symbol),
            ],
            moving_kinds: rules.moving_kinds().collect(),
            pushing_kinds: distinct(
                &|it| it.duties.moves || it.duties.is_pushed && rules.chain > 1,
                |it| it.kind,
            ),
            cheapest: rules.cost_range().map_or(Cost::ZERO, |[least, _]| least),
            registers: rules.umpires.iter().map(|umpire| umpire.registers()).collect(),
        }
    }

    fn share(&self, cost: Cost, among: u64) -> u64 {
        cost.0.saturating_mul(self.shares) / among.max(1)
    }

    /// The least share of any move.
    fn least_share(&self) -> u64 {
        self.share(self.cheapest, self.counted_pushed + u64::from(!self.counted_movers.is_empty()))
    }

    /// The graph of pieces like `actor`, as far as they can get from these `starts`.
    pub(super) fn graph(&mut self, actor: &Actor, starts: &[CellId]) -> Result<RelaxedGraph> {
        let (cells, duties) = (self.rules.stage.cells(), actor.duties);
        let mut graph = RelaxedGraph { spans: vec![[0; 2]; cells], ..RelaxedGraph::default() };
        let roams = (duties.moves || duties.is_pushed) && self.has_untabled(actor.kind)
            || duties.is_pushed && self.pushing_kinds.iter().any(|&kind| self.has_untabled(kind));
        if roams {
            return Ok(RelaxedGraph { roaming: Some(self.least_share()), ..graph });
        }
        let (mut is_seen, mut pending) = (vec![false; cells], starts.to_vec());
        starts.iter().for_each(|&start| is_seen[usize::from(start)] = true);
        while let Some(from) = pending.pop() {
            interrupt::check_seldom(from.into())?;
            let first = graph.edges.len();
            if duties.moves {
                self.add_own(actor.kind, from, &mut graph.edges);
            }
            if duties.is_pushed {
                self.add_pushed(actor, from, &mut graph.edges);
            }
            limits::PUZZLE_STEPS.check(graph.edges.len())?;
            graph.spans[usize::from(from)] = [first as u32, graph.edges.len() as u32];
            let ends = graph.edges[first..].iter().map(|edge| edge.to);
            pending
                .extend(ends.filter(|&to| !std::mem::replace(&mut is_seen[usize::from(to)], true)));
        }
        Ok(graph)
    }

    fn has_untabled(&self, kind: usize) -> bool {
        let mut rulings = self.rules.umpire_of(kind).into_iter().flat_map(|umpire| &umpire.rulings);
        rulings.any(|it| matches!(it.shape, RuleShape::Varying(_) | RuleShape::WalkedRule(_)))
    }

    /// The least that a mover can pay for a landing, at which it meets any of the symbols `met`.
    fn least(
        &mut self,
        (place, table): (usize, &RayTable),
        (from, stride, length): (CellId, &Stride, u64),
        met: &[usize],
    ) -> Option<Cost> {
        let (kind, player) = (&self.rules.kinds[place], self.rules.kinds[place].player?);
        let (umpire, registers) = (&self.rules.umpires[player], &mut self.registers[player]);
        let ruling = &umpire.rulings[table.ruling];
        match stride.verdict {
            _ if met.is_empty() => return None,
            Verdict::Refused if !ruling.reads_met() => return None,
            Verdict::Costs(cost) if !ruling.reads_met() => return Some(cost),
            Verdict::Refused | Verdict::Costs(_) | Verdict::Ask => {}
        }
        let bound = Cost(ruling.cost?.least as u64);
        let (from, to) = (kind.first_cell(from), kind.first_cell(stride.to));
        let exact = |&met: &usize| {
            let bid = Bid { kind: place, from, to, by: table.ray.by, length, screen: from, met };
            umpire.judge((ruling, &bid), 0, registers).map_or(Some(bound), |it| Some(it?.1))
        };
        let is_known = ruling.is_local() && kind.offsets.len() == 1 && !table.ray.is_hop();
        let own = if is_known { met.iter().filter_map(exact).min()? } else { bound };
        Some(self.rules.rounding.product(own, kind.tolls[usize::from(stride.to)]))
    }

    fn add_own(&mut self, place: usize, from: CellId, edges: &mut Vec<RelaxedEdge>) {
        let (rules, [pushed, prey]) = (self.rules, std::mem::take(&mut self.met));
        for table in &rules.repertoires[place].rays {
            each_landing(table, from, |stride, length| {
                let landing = (from, stride, length);
                let alone =
                    self.least((place, table), landing, if table.captures { &prey } else { &[0] });
                let pushing =
                    self.least((place, table), landing, if table.pushes { &pushed } else { &[] });
                let shares = [(alone, 1), (pushing, 1 + self.counted_pushed)].into_iter();
                let cost = shares.filter_map(|(cost, among)| Some(self.share(cost?, among))).min();
                let needs = [first_needed(table, from, stride), GONE];
                edges.extend(cost.map(|cost| RelaxedEdge { from, to: stride.to, needs, cost }));
            });
        }
        self.met = [pushed, prey];
        let (kind, cost) = (&rules.kinds[place], self.share(self.cheapest, 1));
        let Some(ground) = kind.player.map(|player| &rules.stage.players[player].ground) else {
            return;
        };
        if !ground.portal_cells().is_empty() {
            let portal = ground.portals(ground.board.id(Node(from.into())));
            let exits = portal
                .iter()
                .map(|cell| cell.0 as CellId)
                .filter(|&to| to != from && kind.can_stand(to));
            edges.extend(exits.map(|to| RelaxedEdge { from, to, needs: [to, GONE], cost }));
        }
    }

    fn add_pushed(&mut self, actor: &Actor, from: CellId, edges: &mut Vec<RelaxedEdge>) {
        let (rules, own) = (self.rules, &self.rules.kinds[actor.kind]);
        for place in self.pushing_kinds.clone() {
            let pusher = &rules.kinds[place];
            for leap in rules.repertoires[place].rays.iter().filter(|table| table.pushes) {
                for origin in origins(pusher, leap, own.cells(from)) {
                    let landing = (origin, &leap.strides[usize::from(origin)], 1);
                    let cost = if rules.chain == 1 && self.moving_kinds.contains(&place) {
                        let among = 1 + u64::from(self.counted_movers.contains(&place));
                        let Some(cost) = self.least((place, leap), landing, &[actor.symbol]) else {
                            continue;
                        };
                        self.share(cost, among)
                    } else {
                        self.least_share()
                    };
                    let rays = rules.repertoires[actor.kind].rays.iter();
                    for table in rays.filter(|it| !it.captures && it.direction == leap.direction) {
                        each_landing(table, from, |stride, length| {
                            if (table.ray.by.longest() * length)
                                .is_multiple_of(leap.ray.by.longest())
                            {
                                let needs = [first_needed(table, from, stride), origin];
                                edges.push(RelaxedEdge { from, to: stride.to, needs, cost });
                            }
                        });
                    }
                }
            }
        }
    }
}

/// The anchors from which a `pusher` can leap onto some of `cells`.
fn origins(pusher: &PieceKind, leap: &RayTable, cells: &[CellId]) -> Vec<CellId> {
    let landings = cells.iter().flat_map(|&cell| pusher.covering(cell));
    let mut origins =
        Vec::from_iter(landings.map(|to| beside(&pusher.board.shape, to, -leap.ray.by)));
    origins.sort_unstable();
    origins.dedup();
    origins.retain(|&origin| {
        origin != GONE
            && pusher.may_be_at(origin)
            && leap.strides[usize::from(origin)].sight == Sight::Open
            && !pusher.overlaps(origin, cells)
    });
    origins
}

/// A cell that must be free for the move that ends with `last`, unless it captures.
fn first_needed(table: &RayTable, from: CellId, last: &Stride) -> CellId {
    match table.ray.gait {
        _ if table.captures => GONE,
        Gait::Slide | Gait::Glide => table.strides[usize::from(from)].front,
        Gait::HopNext | Gait::HopAny | Gait::Stay => last.to,
    }
}

/// Calls `visit` with the last step and the length of each move that some position might allow.
#[inline]
fn each_landing<'t>(table: &'t RayTable, from: CellId, mut visit: impl FnMut(&'t Stride, u64)) {
    let (mut at, is_hop) = (from, table.ray.is_hop());
    let mut may_cross_wall = is_hop;
    for length in 1..=table.ray.range {
        let stride = &table.strides[usize::from(at)];
        at = stride.to;
        match stride.sight {
            _ if at == from => break,
            Sight::Open if is_hop && length == 1 => {}
            Sight::Open => visit(stride, length),
            Sight::Pit => {}
            Sight::Wall if std::mem::take(&mut may_cross_wall) => {}
            Sight::Wall | Sight::Piece | Sight::Outside => break,
        }
        // A tile that refuses a quiet move may yet allow a push or a capture.
        if !stride.crosses && !is_hop && !table.asks_to_cross {
            break;
        }
    }
}
