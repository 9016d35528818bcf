//! Moves and positions as the values of an answer.

use std::sync::Arc;

use crate::geometry::Shape;
use crate::space::positions::{Play, PlayedMove, Snapshot};
use crate::text::Value;

pub(super) fn moves_value(moves: &[PlayedMove], shape: &Shape) -> Value {
    Value::collect(moves.iter().map(|made| {
        let [from, to] = [made.from, made.to].map(|cell| Value::cell(shape, cell));
        let entries =
            [("piece", Value::Text(Arc::clone(&made.symbol))), ("from", from), ("to", to)];
        Value::Record(entries.into_iter().map(|(name, value)| (name.into(), value)).collect())
    }))
}

pub(super) fn names_value(play: &Play) -> Value {
    Value::collect(play.moves.iter().map(|made| Value::Text(Arc::clone(&made.name))))
}

/// Rows, with the symbol of the piece on each cell.
pub(super) fn position_value(snapshot: &Snapshot, shape: &Shape) -> Value {
    let mut cells = vec![Value::None; shape.cells() as usize];
    for piece in snapshot {
        piece
            .cells
            .iter()
            .for_each(|cell| cells[cell.index()] = Value::Text(Arc::clone(&piece.symbol)));
    }
    let in_lists = |items: Vec<Value>, len: i64| {
        Vec::from_iter(items.chunks(len as usize).map(|list| Value::collect(list.iter().cloned())))
    };
    let rows = in_lists(cells, shape.cols);
    Value::collect(if shape.lattice.parts() == 3 { in_lists(rows, shape.rows) } else { rows })
}
