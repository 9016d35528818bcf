//! `graph`: the piece's moves as a directed graph, analysed with petgraph.

pub(super) mod diameter;

use petgraph::algo::{articulation_points::articulation_points, kosaraju_scc};
use petgraph::dot::{Config, Dot};
use petgraph::graph::{NodeIndex, UnGraph};
use petgraph::visit::EdgeRef;

use super::graph::diameter::Graph;
use super::mover::mover_query::MoverQuery;
use super::{Answer, Field};
use crate::base::error::{Error, Result};
use crate::base::interrupt;
use crate::base::limits;
use crate::board::Sight;
use crate::geometry::Node;
use crate::space::{Move, NodeMap, Space};

/// A picture shows the edges of a graph with at most this many.
const DRAWN_EDGES: u64 = 4000;

pub(super) fn answer(mover: &mut MoverQuery, answer: &mut Answer) -> Result<()> {
    let (query, fields) = (mover.query, mover.query.fields);
    let cells = cells(mover)?;
    answer.count = cells.len() as u64;
    let analyses = query.dot
        || query.measures_reach
        || fields.any(&[Field::Components, Field::Diameter, Field::Chokepoints]);
    if !analyses && !fields.has(Field::Edges) {
        return Ok(());
    }
    let graph = build(mover, &cells, analyses, &mut answer.edges)?;
    if fields.any(&[Field::Components, Field::Diameter]) {
        let components = kosaraju_scc(&graph);
        answer.components = components.len() as u64;
        if query.draws {
            answer.drawing.components = cells.iter().map(|&node| (node, 0)).collect();
            for (number, members) in (0..).zip(&components) {
                members
                    .iter()
                    .for_each(|member| answer.drawing.components[member.index()].1 = number);
            }
        }
        if components.len() == 1 && fields.has(Field::Diameter) {
            answer.cost = Some(diameter::find(mover, &graph)?);
        }
    }
    if query.measures_reach {
        answer.covered = widest_reach(&graph)?;
    }
    if fields.has(Field::Chokepoints) {
        answer.cells.extend(chokepoints(&graph));
        answer.cells.sort_unstable();
    }
    if query.draws && answer.edges <= DRAWN_EDGES {
        answer.drawing.edges = graph
            .edge_references()
            .map(|edge| (graph[edge.source()], graph[edge.target()]))
            .collect();
    }
    answer.dot = query.dot.then(|| dot(mover, &graph, answer)).transpose()?;
    Ok(())
}

fn cells(mover: &mut MoverQuery) -> Result<Vec<Node>> {
    let (grid, board) = (mover.grid, mover.grid.board());
    if board.shape.is_unbounded() && board.open_count().is_none() {
        return Err(super::attacks::uncountable(board, "the graph"));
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

/// Counts the edges, and makes the graph if it is to be kept.
fn build(mover: &mut MoverQuery, cells: &[Node], keep: bool, edges: &mut u64) -> Result<Graph> {
    let (mut graph, mut indices, mut moves) =
        (Graph::default(), NodeMap::<u32>::default(), Vec::new());
    indices.reset(mover.grid.node_count())?;
    cells.iter().for_each(|&node| indices.set(node, graph.add_node(node).index() as u32));
    *edges = 0;
    let mut list_moves = mover.move_lister();
    for (index, &node) in cells.iter().enumerate() {
        interrupt::check_seldom(node.0)?;
        list_moves(node, &mut mover.budget, &mut moves)?;
        // A stay joins nothing.
        moves.retain(|step| step.to != node);
        moves.sort_unstable_by_key(|step| (step.to, step.cost, step.listed));
        moves.dedup_by_key(|step| step.to);
        *edges += moves.len() as u64;
        limits::GRAPH_EDGES.check(*edges)?;
        for step in moves.drain(..).filter(|_| keep) {
            graph.add_edge(NodeIndex::new(index), indices.get(step.to).into(), step);
        }
    }
    Ok(graph)
}

/// The most nodes that one reaches, itself included.
fn widest_reach(graph: &Graph) -> Result<u64> {
    let (mut last_seen_from, mut widest, mut work) =
        (vec![usize::MAX; graph.node_count()], 0, 0u64);
    // In this order, a node that no earlier one has reached has no moves into its component.
    for (index, component) in kosaraju_scc(graph).iter().rev().enumerate() {
        let (mut pending, mut count) = (vec![component[0]], 0);
        if std::mem::replace(&mut last_seen_from[component[0].index()], index) != usize::MAX {
            continue;
        }
        while let Some(node) = pending.pop() {
            count += 1;
            for onward in graph.neighbors(node) {
                work += 1;
                if std::mem::replace(&mut last_seen_from[onward.index()], index) != index {
                    pending.push(onward);
                }
            }
        }
        limits::DIAMETER_WORK.check(work)?;
        widest = widest.max(count);
    }
    Ok(widest)
}

fn chokepoints(graph: &Graph) -> impl Iterator<Item = Node> {
    let ends = graph
        .edge_references()
        .map(|edge| [edge.source(), edge.target()].map(|end| end.index() as u32));
    let mut pairs: Vec<(u32, u32)> = ends.map(|[a, b]| (a.min(b), a.max(b))).collect();
    pairs.sort_unstable();
    pairs.dedup();
    articulation_points(&UnGraph::<(), ()>::from_edges(pairs)).into_iter().map(|index| graph[index])
}

fn dot(mover: &MoverQuery, graph: &Graph, answer: &Answer) -> Result<String> {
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
        format!(
            "label = \"{}\" tooltip = \"{}\" ",
            answer.scale.number(edge.weight().cost),
            escaped(name)
        )
    };
    let text = format!(
        "{:?}",
        Dot::with_attr_getters(graph, &[Config::NodeNoLabel, Config::EdgeNoLabel], &edge, &node)
    );
    limits::OUTPUT_BYTES
        .check(text.len())
        .map_err(|error: Error| error.context("`dot`"))
        .map(|()| text)
}

/// Text for a quoted DOT string. petgraph does not escape attributes.
fn escaped(text: &str) -> String {
    crate::base::error::printable(text)
        .replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('&', "&amp;")
}
