//! Sorts the pieces into classes whose members are interchangeable, and finds where each class can stand.

use std::ops::Range;
use std::sync::Arc;

use super::position::CellId;
use super::relaxed::{NEVER, RelaxedEdge, RelaxedGraph, Relaxer};
use super::rulebook::{Actor, Rulebook};
use super::target::Destinations;
use crate::base::Result;

pub(super) struct PieceClass {
    /// The numbers of its pieces.
    pub(super) pieces: Range<usize>,
    /// The anchors that they can have, in order.
    pub(super) anchors: Vec<CellId>,
    pub(super) may_leave: bool,
    pub(super) graph: Arc<RelaxedGraph>,
    /// It has one if the target names its pieces, and they cannot be taken off.
    pub(super) errand: Option<Arc<Errand>>,
}

/// Where a counted piece must go.
pub(super) struct Errand {
    pub(super) wanted: Arc<[bool]>,
    /// The graph's edges, in the order of where they lead.
    pub(super) inward: Vec<RelaxedEdge>,
    /// The least cost from each anchor to one that is wanted.
    pub(super) nearest: Vec<u64>,
}

impl PieceClass {
    /// The anchors that it can both reach and end at.
    pub(super) fn ends(&self) -> Vec<CellId> {
        let is_wanted =
            |&anchor: &CellId| self.errand.as_ref().is_none_or(|it| it.wanted[usize::from(anchor)]);
        self.anchors.iter().copied().filter(is_wanted).collect()
    }
}

/// The cells that a piece of these classes can cover, in order.
pub(super) fn covered_cells(rules: &Rulebook, classes: &[PieceClass]) -> Vec<CellId> {
    let mut is_covered = vec![false; rules.stage.cells()];
    for class in classes {
        let kind = &rules.kinds[rules.actors[class.pieces.start].kind];
        let cells = class.anchors.iter().flat_map(|&anchor| kind.cells(anchor));
        cells.for_each(|&cell| is_covered[usize::from(cell)] = true);
    }
    (0..).zip(is_covered).filter_map(|(cell, is_covered)| is_covered.then_some(cell)).collect()
}

/// The one cell that the pieces leave empty, where each covers one and moves only itself. Every move then
/// swaps a piece with it.
#[derive(Clone)]
pub(super) struct Hole {
    /// The cells in use, in order.
    pub(super) cells: Vec<CellId>,
    /// Their exclusive or.
    parity: CellId,
}

impl Hole {
    pub(super) fn find(rules: &Rulebook, classes: &[PieceClass]) -> Option<Self> {
        let cells = covered_cells(rules, classes);
        let is_sole = cells.len() == rules.actors.len() + 1
            && !rules.has_contact()
            && rules.kinds.iter().all(|kind| kind.offsets.len() == 1)
            && classes.iter().all(|class| class.graph.roaming.is_none());
        is_sole.then(|| Self { parity: cells.iter().fold(0, |all, cell| all ^ cell), cells })
    }

    /// Where it is, with the pieces `at`.
    #[inline(always)]
    pub(super) fn among(&self, at: &[CellId]) -> CellId {
        at.iter().fold(self.parity, |all, cell| all ^ cell)
    }
}

pub(super) struct Classes {
    pub(super) all: Vec<PieceClass>,
    /// The actors, with those of each class together and in the order of their anchors.
    pub(super) actors: Vec<Actor>,
    /// How many shares of the graphs' costs make a tick.
    pub(super) shares: u64,
    /// Whether some piece starts where it has no way to its target.
    pub(super) is_hopeless: bool,
}

impl Classes {
    /// If it `merges`, pieces of different symbols are alike when nothing tells them apart. If it `prunes`,
    /// the anchors with no way to the target are left out.
    pub(super) fn new(
        rules: &Rulebook,
        target: &Destinations,
        merges: bool,
        prunes: bool,
    ) -> Result<Self> {
        let wanted = |actor: &Actor| target.anchors[actor.member].as_ref();
        let is_counted = |actor: &Actor| wanted(actor).is_some() && !actor.duties.may_leave();
        let start = |actor: &Actor| rules.stage.lineup.members[actor.member].anchor;
        let mut groups = Vec::<Vec<Actor>>::new();
        for actor in &rules.actors {
            let is_like = |other: &Actor| {
                (other.kind, other.side, other.duties) == (actor.kind, actor.side, actor.duties)
                    && wanted(other) == wanted(actor)
            };
            match groups.iter_mut().find(|group| is_like(&group[0])) {
                Some(group) => group.push(*actor),
                None => groups.push(vec![*actor]),
            }
        }
        let mut relaxer = Relaxer::new(rules, is_counted);
        let mut classes = Self {
            all: Vec::new(),
            actors: Vec::new(),
            shares: relaxer.shares,
            is_hopeless: false,
        };
        for mut group in groups {
            let (first, starts) = (group[0], Vec::from_iter(group.iter().map(start)));
            let graph = Arc::new(relaxer.graph(&first, &starts)?);
            let errand = wanted(&first).filter(|_| is_counted(&first)).map(|wanted| {
                let ends = Vec::from_iter(
                    (0..wanted.len() as CellId).filter(|&at| wanted[usize::from(at)]),
                );
                let inward = graph.inward();
                Arc::new(Errand {
                    wanted: Arc::clone(wanted),
                    nearest: graph.costs_to(&inward, &ends),
                    inward,
                })
            });
            let is_live = |anchor: CellId| {
                !prunes || errand.as_ref().is_none_or(|it| it.nearest[usize::from(anchor)] != NEVER)
            };
            classes.is_hopeless |= !starts.iter().all(|&start| is_live(start));
            let symbol =
                |actor: &Actor| if merges && !rules.tells_symbols { 0 } else { actor.symbol };
            sort_actors(&mut group, &symbol);
            for alike in group.chunk_by(|one, other| symbol(one) == symbol(other)) {
                for (anchors, mut members) in territories(rules, &graph, alike, is_live) {
                    sort_actors(&mut members, &|actor| start(actor).into());
                    let pieces = classes.actors.len()..classes.actors.len() + members.len();
                    classes.actors.extend(members);
                    let (graph, errand, may_leave) =
                        (Arc::clone(&graph), errand.clone(), first.duties.may_leave());
                    classes.all.push(PieceClass { pieces, anchors, may_leave, graph, errand });
                }
            }
        }
        Ok(classes)
    }
}

/// The key is dynamic so that the sort is compiled once.
fn sort_actors(actors: &mut [Actor], key: &dyn Fn(&Actor) -> usize) {
    actors.sort_by_key(key);
}

/// Splits `alike` pieces into sets that can never stand where another set's can, each with its anchors.
/// Cars in two lanes then take a few bits each.
fn territories(
    rules: &Rulebook,
    graph: &RelaxedGraph,
    alike: &[Actor],
    is_live: impl Fn(CellId) -> bool,
) -> Vec<(Vec<CellId>, Vec<Actor>)> {
    let (kind, cells) = (&rules.kinds[alike[0].kind], rules.stage.cells());
    if graph.roaming.is_some() {
        return vec![(
            (0..cells as CellId).filter(|&it| kind.may_be_at(it)).collect(),
            alike.into(),
        )];
    }
    let (mut sets, mut set_of) = (Vec::<(Vec<CellId>, Vec<Actor>)>::new(), vec![None; cells]);
    for &actor in alike {
        let (own, mut pending) =
            (sets.len(), vec![rules.stage.lineup.members[actor.member].anchor]);
        if let Some(known) = set_of[usize::from(pending[0])] {
            let (_, members): &mut (_, Vec<_>) = &mut sets[known];
            members.push(actor);
            continue;
        }
        let (mut anchors, mut members) = (Vec::new(), vec![actor]);
        while let Some(anchor) = pending.pop() {
            match set_of[usize::from(anchor)].replace(own) {
                None => {
                    anchors.push(anchor);
                    pending.extend(
                        graph.out_of(anchor).iter().map(|edge| edge.to).filter(|&to| is_live(to)),
                    );
                }
                Some(other) if other != own => {
                    let (more, others) = std::mem::take(&mut sets[other]);
                    more.iter().for_each(|&anchor| set_of[usize::from(anchor)] = Some(own));
                    anchors.extend(more);
                    members.extend(others);
                }
                Some(_) => {}
            }
        }
        anchors.sort_unstable();
        sets.push((anchors, members));
    }
    sets.retain(|(_, members)| !members.is_empty());
    sets
}
