//! `graph`: the piece's moves as a directed graph.

mod answer;
mod diameter;
mod low_links;

use std::sync::Arc;

use petgraph::dot::{Config, Dot};
use petgraph::graph::NodeIndex;
use petgraph::visit::EdgeRef;

pub(crate) use answer::GraphAnswer;
use answer::{GRAPH, GraphField};
pub(super) use diameter::Graph;
use low_links::{cut_vertices, strong_components};

use super::keys::{self, Key, Setter, key};
use super::query::uncountable;
use super::regions::partition;
use super::{Answer, Ask, Family, MoverQuery, MoverQuestion, Question};
use crate::base::{Cost, Feature, Features, Lists, Result, interrupt, limits};
use crate::board::Sight;
use crate::geometry::Node;
use crate::space::{Goals, Move, NodeMap, RaySet, Space};
use crate::strategy::{Meter, Search, Visitor};

/// A picture shows the edges of a graph with at most this many.
const DRAWN_EDGES: u64 = 4000;

#[derive(Clone, Default)]
pub(crate) struct GraphQuestion {
    /// Whether to write the graph for Graphviz.
    dot: bool,
}

const DOT: Key = key(
    "dot",
    "A file to write the graph to, for Graphviz.",
    Setter::GraphFile(|to| Some(&mut to.own::<GraphQuestion>()?.dot)),
);

impl Question for GraphQuestion {
    fn ask(&self) -> &'static Ask {
        &GRAPH
    }

    fn keys(&self) -> Vec<Key> {
        [&keys::of_mover()[..], &[DOT]].concat()
    }

    fn family(&self) -> Family<'_> {
        Family::Mover(self)
    }
}

impl MoverQuestion for GraphQuestion {
    fn answer(&self, mover: &mut MoverQuery, answer: &mut Answer) -> Result<()> {
        answer.found = Box::new(self.analyse(mover)?);
        Ok(())
    }
}

impl GraphQuestion {
    fn analyse(&self, mover: &mut MoverQuery) -> Result<GraphAnswer> {
        use GraphField::{Chokepoints, Components, Diameter, Edges};
        let (fields, draws, mut found) =
            (mover.query.fields, mover.query.draws, GraphAnswer::default());
        let wants_components = fields.any([Components, Diameter]);
        if wants_components && has_two_way_moves(mover) {
            let regions = partition(mover, None)?;
            (found.nodes, found.components) = (regions.cell_count(), regions.count.into());
            found.regions = (draws && regions.count > 1).then(|| Arc::new(regions));
        }
        let lacks_components = wants_components && found.nodes == 0;
        let needs_graph = self.dot || lacks_components || fields.any([Diameter, Chokepoints]);
        let needs_edges =
            needs_graph || fields.has(Edges) || draws && (1..=DRAWN_EDGES).contains(&found.nodes);
        if found.nodes > 0 && !needs_edges {
            return Ok(found);
        }
        let cells = cells(mover)?;
        found.nodes = cells.len() as u64;
        if !needs_edges {
            return Ok(found);
        }
        let moves = neighbours(mover, &cells)?;
        let cell = |index: u32| cells[index as usize];
        found.edges = moves.total() as u64;
        if lacks_components {
            let components = strong_components(&moves);
            found.components = components.len() as u64;
            if draws && components.len() > 1 {
                found.numbered = cells.iter().map(|&cell| (cell, 0)).collect();
                for (number, member) in components.pairs() {
                    found.numbered[member as usize].1 = number;
                }
            }
        }
        if fields.has(Chokepoints) {
            let joined =
                (!has_two_way_moves(mover)).then(|| Lists::undirected(cells.len(), moves.pairs()));
            found
                .chokepoints
                .extend(cut_vertices(joined.as_ref().unwrap_or(&moves)).map(|at| cells[at]));
        }
        if draws && found.edges <= DRAWN_EDGES {
            found.drawn_edges = moves.pairs().map(|(from, to)| (cell(from), cell(to))).collect();
        }
        drop(moves);
        let has_diameter = found.components == 1 && fields.has(Diameter);
        if has_diameter || self.dot {
            let graph = priced_graph(mover, &cells)?;
            found.diameter = has_diameter.then(|| diameter::find(mover, &graph)).transpose()?;
            mover.check_accuracy(found.diameter)?;
            found.dot = self.dot.then(|| dot(mover, &graph)).transpose()?;
        }
        Ok(found)
    }
}

/// Whether every move can be undone, so that the components are the regions.
fn has_two_way_moves(MoverQuery { grid, states, .. }: &MoverQuery) -> bool {
    use Feature::*;
    const SUPPORTED: Features = Features::of(&[
        Hex, Cubic, Wrapping, RustRules, Hops, Slides, Bends, Guards, Terrain, Portals, Pits,
        Avoidance,
    ]);
    states.is_none() && grid.features().are_among(SUPPORTED) && grid.pattern.is_reversible()
}

/// The cells that the mover can stand on.
pub(super) fn cells(mover: &mut MoverQuery) -> Result<Vec<Node>> {
    let (grid, board) = (mover.grid, mover.grid.board());
    if board.shape.is_unbounded() && board.open_count().is_none() {
        return Err(uncountable(board, "the graph"));
    }
    let open = board.open_count().unwrap_or(u64::MAX);
    limits::GRAPH_NODES.check(open)?;
    mover.budget.spend(open)?;
    let mut cells = Vec::new();
    board.each_where(
        |_, sight| sight == Sight::Open,
        |node, _| cells.extend((!grid.is_banned(node)).then_some(node)),
    );
    Ok(cells)
}

/// Lists the ends of moves, by their places among the cells.
struct EndPlaces {
    /// One more than the place of each cell.
    places: NodeMap<u32>,
    ends: Vec<u32>,
}

impl Visitor for EndPlaces {
    const READS_PLACES: bool = false;

    #[inline]
    fn offer(&mut self, step: Move, _: impl FnOnce() -> RaySet) -> bool {
        self.ends.extend(self.places.get(step.to).checked_sub(1));
        false
    }
}

/// For each of `cells`, the places of the others that a move leads to, in order.
pub(super) fn neighbours(mover: &mut MoverQuery, cells: &[Node]) -> Result<Lists> {
    let (mut lists, mut lister) =
        (Lists::default(), EndPlaces { places: NodeMap::default(), ends: Vec::new() });
    lister.places.reset(mover.grid.node_count())?;
    (1..).zip(cells).for_each(|(place, &cell)| lister.places.set(cell, place));
    let (mut meter, expanders) = (Meter::new(mover.budget), &mut mover.scratch.expanders);
    let mut search = Search::new(mover.space, &[], Goals::default(), &mut meter, expanders);
    for (place, &cell) in (0..).zip(cells) {
        interrupt::check_seldom(cell.0)?;
        search.meter.budget = mover.budget;
        search.offer_moves(cell, Cost::ZERO, &mut lister)?;
        lister.ends.sort_unstable();
        lister.ends.dedup();
        // A stay joins nothing.
        lists.push(lister.ends.drain(..).filter(|&end| end != place));
        limits::GRAPH_EDGES.check(lists.total())?;
    }
    Ok(lists)
}

/// The graph with the cheapest move between each two cells.
pub(super) fn priced_graph(mover: &mut MoverQuery, cells: &[Node]) -> Result<Graph> {
    let (mut graph, mut indices, mut moves) =
        (Graph::default(), NodeMap::<u32>::default(), Vec::new());
    indices.reset(mover.grid.node_count())?;
    cells.iter().for_each(|&node| indices.set(node, graph.add_node(node).index() as u32));
    let mut list_moves = mover.space.move_lister();
    for (index, &node) in cells.iter().enumerate() {
        interrupt::check_seldom(node.0)?;
        list_moves(node, &mut mover.budget, &mut moves)?;
        moves.retain(|step| step.to != node);
        moves.sort_unstable_by_key(|step| (step.to, step.cost, step.listed));
        moves.dedup_by_key(|step| step.to);
        limits::GRAPH_EDGES.check(graph.edge_count() + moves.len())?;
        for step in moves.drain(..) {
            graph.add_edge(NodeIndex::new(index), indices.get(step.to).into(), step);
        }
    }
    Ok(graph)
}

fn dot(mover: &MoverQuery, graph: &Graph) -> Result<String> {
    limits::DOT_EDGES.check(graph.edge_count())?;
    let shape = mover.grid.shape();
    let node = |_, (_, &node): (NodeIndex, &Node)| {
        let cell = shape.cell(node);
        let [down, right] = shape.lattice.shift(cell);
        let x = (2 * (cell.layer * (shape.cols + 1) + cell.col) + right) as f64 / 2.0;
        let y = (-2 * cell.row - down) as f64 / 2.0;
        format!("label = \"{}\" pos = \"{x},{y}!\" ", shape.label(node))
    };
    let edge = |_, edge: petgraph::graph::EdgeReference<Move>| {
        let names = mover.grid.names_of(graph[edge.source()], *edge.weight()).unwrap_or_default();
        let name = names.first().map_or("", |name| name);
        let cost = mover.grid.scale().number(edge.weight().cost);
        format!("label = \"{cost}\" tooltip = \"{}\" ", escaped(name))
    };
    let no_labels = [Config::NodeNoLabel, Config::EdgeNoLabel];
    let text = format!("{:?}", Dot::with_attr_getters(graph, &no_labels, &edge, &node));
    limits::OUTPUT_BYTES.check(text.len()).map_err(|error| error.context("`dot`"))?;
    Ok(text)
}

/// Text for a quoted DOT string. petgraph does not escape attributes.
fn escaped(text: &str) -> String {
    crate::base::printable(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}
