//! Searches the contracted subgoal graph. Each end is joined to the corners that it sees and
//! climbs the hierarchy. A table then gives the cost across its top, or if the core is too large for
//! one, A* with landmarks crosses that.

use std::sync::Arc;

use super::graph::CornerGraph;
use super::hierarchy::{Edge, Hierarchy, LANDMARKS, NONE, UNJOINED};
use super::linked_buckets::LinkedBuckets;
use super::survey::{FEW_QUERIES, Survey};
use super::transit::Transit;
use super::{Octile, RingedCell};
use crate::base::{Cost, Result, interrupt, limits};
use crate::geometry::Node;
use crate::rule::Heading;
use crate::space::Space;
use crate::strategy::{
    BuiltIn, Fit, Guarantee, Meter, Search, Searcher, Strategy, SurveyCell, Task, bytes,
};

pub(crate) struct Subgoal;

impl Strategy for Subgoal {
    fn fit(&self, space: &dyn Space, task: &Task) -> Fit {
        Octile::recognise(space, task).map(|_| Guarantee::Optimal)
    }

    fn searcher(&self) -> Box<dyn Searcher> {
        Box::<SubgoalSearcher>::default()
    }
}

impl BuiltIn for Subgoal {
    /// The figures are nanoseconds, fitted to the times of `cargo bench -- choice`.
    fn surveyed_effort(&self, space: &dyn Space, task: &Task, survey: &SurveyCell) -> Option<f64> {
        let survey @ &Survey { cells, corners, room, expansions, .. } =
            Survey::shared(survey, space, task)?;
        let effort = |edges: f64| {
            // A tree contracts to nothing, so it is the edges beyond one that slow a query.
            let query = 2300.0 + 0.55 * (edges - 0.8 * corners).max(0.0);
            let joining_ends = (12.0 * room).min(5000.0);
            let work =
                280.0 * corners + 630.0 * edges + task.queries as f64 * (joining_ends + query);
            // Large tables outgrow the cache.
            0.5 * cells + work * (1.0 + corners / 250_000.0).min(1.5)
        };
        // Where jump points are quick, no count of edges could make this quicker, so none is taken.
        let edges = if expansions < 50.0 || task.queries < FEW_QUERIES {
            corners * survey.degree
        } else {
            let (graph, points) = CornerGraph::new(Octile::recognise(space, task).ok()?.1);
            graph.sampled_edges(&points)
        };
        (edges < limits::GRAPH_EDGES.most as f64 / 8.0).then(|| effort(edges))
    }
}

#[derive(Default)]
struct SubgoalTables {
    octile: Octile,
    corners: CornerGraph,
    hierarchy: Hierarchy,
    transit: Option<Transit>,
    /// The place of each corner, by rank.
    points: Vec<RingedCell>,
}

/// It takes no branch, which would often be mispredicted.
#[inline]
fn cheaper<T: Copy>(best: (u64, T), other: (u64, T)) -> (u64, T) {
    (best.0.min(other.0), std::hint::select_unpredictable(other.0 < best.0, other.1, best.1))
}

/// What is known of the paths from one end.
#[derive(Default)]
struct UpwardSearch {
    costs: Vec<u64>,
    parents: Vec<u32>,
    /// A bit for each node that is reached but not yet climbed from.
    waiting: Vec<u64>,
    /// The nodes reached: while climbing, in the order of their ranks.
    reached: Vec<u32>,
}

#[derive(Default)]
struct SubgoalSearcher {
    tables: Arc<SubgoalTables>,
    sides: [UpwardSearch; 2],
    /// Each entry is a cost and a rank.
    open: LinkedBuckets<(u64, u32)>,
    /// For each core node in `open`, the part of its key that is an estimate.
    estimates: Vec<u64>,
}

impl UpwardSearch {
    fn new(len: usize) -> Self {
        Self {
            costs: vec![UNJOINED; len],
            parents: vec![NONE; len],
            waiting: vec![0; len.div_ceil(64)],
            reached: Vec::new(),
        }
    }

    /// Finds the cheapest way from `end` to each node that ranks only rise to.
    fn climb(&mut self, tables: &SubgoalTables, end: RingedCell, meter: &mut Meter) -> Result<()> {
        let Self { costs, parents, waiting, reached } = self;
        let SubgoalTables { octile, corners, hierarchy, points, .. } = tables;
        let top = tables.top();
        reached.drain(..).for_each(|rank| costs[rank as usize] = UNJOINED);
        let mut enter = |corner: u32, point: RingedCell| {
            let rank = hierarchy.ranks[corner as usize] as usize;
            (costs[rank], parents[rank]) = (octile.distance(end, point), NONE);
            waiting[rank / 64] |= 1 << (rank % 64);
        };
        match corners.numbering.get(end) {
            Some(corner) => enter(corner, end),
            None => corners.neighbours(end, false, enter),
        }
        for index in 0..waiting.len() {
            while waiting[index] != 0 {
                let rank = index as u32 * 64 + waiting[index].trailing_zeros();
                waiting[index] &= waiting[index] - 1;
                reached.push(rank);
                let cost = costs[rank as usize];
                for edge in if rank < top { hierarchy.edges(rank) } else { &[] } {
                    let (to, onward) = (edge.to as usize, cost + edge.cost);
                    let better = onward < costs[to];
                    parents[to] = std::hint::select_unpredictable(better, rank, parents[to]);
                    costs[to] = costs[to].min(onward);
                    waiting[to / 64] |= 1 << (to % 64);
                }
            }
        }
        let expanded = &reached[..reached.partition_point(|&rank| rank < top)];
        let label = |&rank: &u32| (octile.node(points[rank as usize]), Cost(costs[rank as usize]));
        meter.expand_all(expanded.len() as u64, || expanded.iter().map(label))?;
        meter.generate(reached.len() as u64);
        meter.budget.spend(reached.len() as u64)
    }

    /// The nodes that the climb reached, from the rank `top` up.
    fn summits(&self, top: u32) -> &[u32] {
        &self.reached[self.reached.partition_point(|&rank| rank < top)..]
    }

    /// The nodes from `rank` back to the end.
    fn chain(&self, rank: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(rank), |&rank| {
            Some(self.parents[rank as usize]).filter(|&parent| parent != NONE)
        })
    }
}

impl SubgoalSearcher {
    fn with(tables: Arc<SubgoalTables>) -> Self {
        let (len, core) = (tables.points.len(), tables.hierarchy.marks.len());
        let sides = [UpwardSearch::new(len), UpwardSearch::new(len)];
        Self { tables, sides, open: LinkedBuckets::default(), estimates: vec![0; core] }
    }

    /// The cost of the cheapest path, and the last node of it that each side has reached.
    fn meet(&mut self, goal: RingedCell, meter: &mut Meter) -> Result<(u64, [u32; 2])> {
        let [forward, backward] = &self.sides;
        let through =
            |&rank: &u32| (forward.costs[rank as usize] + backward.costs[rank as usize], rank);
        let (cost, rank) = forward.reached.iter().map(through).fold((UNJOINED, NONE), cheaper);
        let Some(transit) = &self.tables.transit else {
            let (cost, rank) = self.cross_core(goal, (cost, rank), meter)?;
            return Ok((cost, [rank; 2]));
        };
        let (mut best, downs) = ((cost, [rank; 2]), backward.summits(transit.first));
        for &up in forward.summits(transit.first) {
            let across = transit.costs_from(up);
            let onward = |&down: &u32| (across(down) + backward.costs[down as usize], down);
            let (cost, down) = downs.iter().map(onward).fold((UNJOINED, NONE), cheaper);
            best = cheaper(best, (cost + forward.costs[up as usize], [up, down]));
        }
        Ok(best)
    }

    /// Improves on `best`, a cost and a node that both sides have reached, by searching the core.
    fn cross_core(
        &mut self,
        goal: RingedCell,
        mut best: (u64, u32),
        meter: &mut Meter,
    ) -> Result<(u64, u32)> {
        let Self { tables, sides: [forward, backward], open, estimates } = self;
        let SubgoalTables { octile, hierarchy, points, .. } = &**tables;
        let (core, shift) = (hierarchy.core, hierarchy.shift);
        let marks = |rank: u32| &hierarchy.marks[(rank - core) as usize];

        if backward.summits(core).is_empty() {
            return Ok(best);
        }
        // A path through a summit s costs at least |d(s) - d(n)| plus the way down from s.
        let (mut low, mut high) = ([i16::MAX; LANDMARKS], [0; LANDMARKS]);
        for &summit in backward.summits(core) {
            let down = (backward.costs[summit as usize] >> shift).min(i16::MAX as u64) as i16;
            for ((low, high), &mark) in low.iter_mut().zip(&mut high).zip(marks(summit)) {
                (*low, *high) = ((*low).min(mark.saturating_add(down)), (*high).max(mark - down));
            }
        }
        let estimate = |rank: u32| {
            let bounds = marks(rank).iter().zip(&low).zip(&high);
            let gaps = bounds.map(|((&mark, &low), &high)| (low - mark).max(mark - high));
            // Each of the two costs lost less than one unit when it was shifted.
            let by_marks = ((gaps.fold(1, i16::max) - 1) as u64) << shift;
            by_marks.max(octile.distance(points[rank as usize], goal))
        };

        let summits = forward.summits(core).iter();
        summits.clone().for_each(|&summit| estimates[(summit - core) as usize] = estimate(summit));
        let key =
            |&summit: &u32| forward.costs[summit as usize] + estimates[(summit - core) as usize];
        let keys = summits.clone().map(key);
        let Some((least, most)) = keys.clone().min().zip(keys.max()) else { return Ok(best) };
        // An edge adds its cost to a key, and at most as much again to the estimate.
        let spread = most - least + 2 * hierarchy.dearest + (4 << shift);
        open.restart(least, octile.straight / 4, spread);
        summits
            .for_each(|summit| open.push(key(summit), (forward.costs[*summit as usize], *summit)));
        while let Some((_, (cost, rank))) = open.pop()
            && open.floor() < best.0
        {
            if cost != forward.costs[rank as usize]
                || cost + estimates[(rank - core) as usize] >= best.0
            {
                continue;
            }
            meter.expand(|| (octile.node(points[rank as usize]), Cost(cost)))?;
            meter.budget.spend(1)?;
            for edge in hierarchy.edges(rank) {
                let (to, onward) = (edge.to as usize, cost + edge.cost);
                if onward < forward.costs[to] {
                    if forward.costs[to] == UNJOINED {
                        forward.reached.push(edge.to);
                        estimates[to - core as usize] = estimate(edge.to);
                    }
                    (forward.costs[to], forward.parents[to]) = (onward, rank);
                    best = best.min((onward + backward.costs[to], edge.to));
                    open.push(onward + estimates[to - core as usize], (onward, edge.to));
                    meter.generate(1);
                }
            }
        }
        Ok(best)
    }

    /// The ranks of the path through `up` and `down`, the last first, with its shortcuts still in it.
    fn chain_through(&self, [up, down]: [u32; 2]) -> Vec<u32> {
        let mut chain: Vec<u32> = self.sides[1].chain(down).collect();
        chain.reverse();
        if let Some(transit) = self.tables.transit.as_ref()
            && up != down
        {
            chain.extend(&transit.chain(&self.tables.hierarchy, [down, up])[1..]);
        }
        chain.extend(self.sides[0].chain(up).skip(1));
        chain
    }
}

impl SubgoalTables {
    /// The rank at which a climb ends.
    fn top(&self) -> u32 {
        self.transit.as_ref().map_or(self.hierarchy.core, |transit| transit.first)
    }

    fn spell_out(&self, [start, goal]: [RingedCell; 2], chain: Vec<u32>, path: &mut Vec<Node>) {
        let mut bends = vec![start];
        bends.extend(self.hierarchy.unpack(chain).iter().map(|&rank| self.points[rank as usize]));
        bends.push(goal);
        self.octile.spell_out(&bends, path);
    }
}

impl Searcher for SubgoalSearcher {
    fn prepare(&mut self, space: &dyn Space, task: &Task) -> Result<()> {
        let Ok((octile, grid)) = Octile::recognise(space, task) else { return Ok(()) };
        let (corners, places) = CornerGraph::new(grid);
        limits::GRAPH_NODES.check(places.len())?;
        let mut pairs = Vec::new();
        let mut degrees = vec![0; places.len()];
        for (from, &place) in (0..).zip(&places) {
            corners.neighbours(place, true, |to, _| {
                pairs.push([from, to]);
                degrees[from as usize] += 1;
                degrees[to as usize] += 1;
            });
            interrupt::check_seldom(from.into())?;
            limits::GRAPH_EDGES.check(2 * pairs.len())?;
        }
        let mut graph: Vec<Vec<Edge>> = degrees.into_iter().map(Vec::with_capacity).collect();
        for [from, to] in pairs {
            let cost = octile.distance(places[from as usize], places[to as usize]);
            graph[from as usize].push(Edge { cost, to, via: NONE });
            graph[to as usize].push(Edge { cost, to: from, via: NONE });
        }
        let mut hierarchy = Hierarchy::new(graph)?;
        let transit = Transit::repaid_by(task.queries, &hierarchy);
        if transit.is_none() {
            hierarchy.place_landmarks()?;
        }
        let mut points = places.clone();
        hierarchy.ranks.iter().zip(places).for_each(|(&rank, place)| points[rank as usize] = place);
        *self = Self::with(Arc::new(SubgoalTables { octile, corners, hierarchy, transit, points }));
        Ok(())
    }

    fn path(&mut self, search: &mut Search, path: &mut Vec<Node>) -> Result<Option<Cost>> {
        let octile = self.tables.octile;
        let (start, goal) = (octile.point(search.starts[0]), octile.point(search.goals.nodes[0]));
        let (cost, meeting) = if self.tables.corners.is_clear(start, goal) {
            (octile.distance(start, goal), None)
        } else {
            let ends = [(start, Heading::Forward), (goal, Heading::Backward)];
            for (side, (end, heading)) in self.sides.iter_mut().zip(ends) {
                search.meter.heading = heading;
                side.climb(&self.tables, end, search.meter)?;
            }
            search.meter.heading = Heading::Forward;
            match self.meet(goal, search.meter)? {
                (UNJOINED.., _) => return Ok(None),
                (cost, meeting) => (cost, Some(meeting)),
            }
        };
        search.meter.budget.spend(octile.cells_passed(cost))?;
        if search.wants_path {
            let chain = meeting.map(|meeting| self.chain_through(meeting)).unwrap_or_default();
            match &mut search.later {
                None => self.tables.spell_out([start, goal], chain, path),
                Some(later) => {
                    let tables = Arc::clone(&self.tables);
                    **later = Some(Arc::new(move || {
                        let mut path = Vec::new();
                        tables.spell_out([start, goal], chain.clone(), &mut path);
                        path
                    }));
                }
            }
        }
        Ok(Some(Cost(cost)))
    }

    fn fork(&self, _: &dyn Space, _: &Task) -> Option<Box<dyn Searcher>> {
        Some(Box::new(Self::with(Arc::clone(&self.tables))))
    }

    fn memory(&self) -> usize {
        let SubgoalTables { corners, hierarchy, transit, points, .. } = &*self.tables;
        let of_side =
            |side: &UpwardSearch| bytes(&side.costs) + bytes(&side.parents) + bytes(&side.reached);
        corners.memory()
            + hierarchy.memory()
            + transit.as_ref().map_or(0, Transit::memory)
            + bytes(points)
            + self.sides.iter().map(of_side).sum::<usize>()
            + bytes(&self.estimates)
            + self.open.memory()
    }
}
