//! The cells around the goals, for `near` and `closest`.

use super::mover_query::MoverQuery;
use crate::error::Result;
use crate::geometry::{Cell, Node, Shape};
use crate::limits;
use crate::space::{Distances, Goals};

/// The cells no more than `radius` rows, columns and layers from `centre`, each once.
fn around(shape: Shape, centre: Cell, radius: u64) -> Result<impl Iterator<Item = Cell>> {
    let radius = radius.min(1 << 33) as i64;
    let span = move |at: i64, first: i64, side: i64, wraps: bool| match wraps {
        true if 2 * radius + 1 < side => at - radius..at + radius + 1,
        true => 0..side,
        false => (at - radius).max(first)..(at + radius + 1).min(first + side),
    };
    let layers = span(centre.layer, shape.first.layer, shape.layers, false);
    let rows = span(centre.row, shape.first.row, shape.rows, shape.wrap_rows);
    let cols = span(centre.col, shape.first.col, shape.cols, shape.wrap_cols);
    let count = [&layers, &rows, &cols]
        .map(|span| (span.end - span.start) as u128)
        .iter()
        .product::<u128>();
    limits::LIST_ITEMS.check(count).map_err(|error| error.context("`near`"))?;
    let lines = layers.flat_map(move |layer| rows.clone().map(move |row| (layer, row)));
    Ok(lines.flat_map(move |(layer, row)| {
        cols.clone().filter_map(move |col| shape.wrapped(Cell::cubic(layer, row, col)))
    }))
}

/// The cells that can be stood on within `radius` of a goal and pass `keep`, in reading order.
fn open_around(
    mover: &mut MoverQuery,
    radius: u64,
    keep: impl Fn(Cell, Cell) -> bool,
) -> Result<Vec<Node>> {
    let shape = mover.grid.shape();
    let mut nodes = Vec::new();
    for goal in mover.goals.iter().map(|&goal| shape.cell(goal)) {
        for cell in around(*shape, goal, radius)? {
            mover.budget.spend(1)?;
            nodes.extend(
                mover.grid.node(cell).filter(|&node| keep(cell, goal) && mover.may_end(node)),
            );
        }
        limits::LIST_ITEMS.check(nodes.len()).map_err(|error| error.context("`near`"))?;
    }
    nodes.sort_unstable();
    nodes.dedup();
    Ok(nodes)
}

/// The goals of `near = radius`.
pub(super) fn within(mover: &mut MoverQuery, radius: u64) -> Result<Vec<Node>> {
    let shape = mover.grid.shape();
    open_around(mover, radius, |cell, goal| {
        !shape.lattice.is_hex() || shape.distance(cell, goal) <= radius
    })
}

/// The cells nearest a goal that can be stood on, if any are close by.
pub(super) fn nearest_open(mover: &mut MoverQuery) -> Result<Vec<Node>> {
    let shape = mover.grid.shape();
    for radius in (1..=16).filter(|_| mover.goals.len() <= 64) {
        let ring = open_around(mover, radius, |cell, goal| shape.distance(cell, goal) == radius)?;
        if !ring.is_empty() {
            return Ok(ring);
        }
    }
    Ok(Vec::new())
}

/// The cells nearest a goal among all that the starts reach.
pub(super) fn nearest_reached(mover: &mut MoverQuery) -> Result<Vec<Node>> {
    let (shape, request) = (mover.grid.shape(), mover.request(Goals::default()));
    let mut reached = Distances::default();
    let space = mover.space();
    mover.scratch.helper()?.flood(space, &request, &mut reached)?;
    mover.keep_least_by_cell(&mut reached)?;
    mover.keep_ends(&mut reached);
    let goals: Vec<Cell> = mover.goals.iter().map(|&goal| shape.cell(goal)).collect();
    // The first goal gives a bound. A cell is then passed over when the last one measured shows it
    // to be farther than that, so that many goals do not multiply the work.
    let (mut least, mut nearest, mut last) = (u64::MAX, Vec::new(), None);
    reached.each(|node, _| least = least.min(shape.distance(shape.cell(node), goals[0])));
    reached.each(|node, _| {
        let cell = shape.cell(node);
        if last.is_some_and(|(other, distance)| distance > least + shape.distance(cell, other)) {
            return;
        }
        let distance = goals.iter().map(|&goal| shape.distance(cell, goal)).min().unwrap_or(0);
        last = Some((cell, distance));
        if distance < least {
            least = distance;
            nearest.clear();
        }
        nearest.extend((distance == least).then_some(node));
    });
    nearest.sort_unstable();
    Ok(nearest)
}
