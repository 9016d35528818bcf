//! From the keys of a query to what it demands of each cell.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::ask::Query;
use crate::base::{Bits, Lists, Result, limits};
use crate::board::Storage;
use crate::geometry::Node;
use crate::rule::Pattern;
use crate::space::hooked::{Setting, cell_scores};
use crate::space::placements::Demand;

pub(super) fn demand<'a>(
    (board, setting): (&'a Storage, &dyn Setting),
    kinds: &'a [Arc<Pattern>],
    query: &Query,
) -> Result<Demand<'a>> {
    let open = &query.require_dense(board)?.open;
    let (keys, cells) = (&query.placing, board.shape.cells() as usize);
    limits::SPOTS.check(cells * kinds.len())?;
    let open_among = |chosen: &Bits| {
        let mut cells = open.clone();
        cells.merge(chosen, |open, chosen| open & chosen);
        cells
    };
    let on = keys.on.as_ref().map_or_else(|| open.clone(), open_among);
    let scores =
        keys.score.as_ref().map(|score| cell_scores(score, board, &on, setting)).transpose()?;
    Ok(Demand {
        board,
        kinds,
        is_peaceful: keys.is_peaceful.unwrap_or(keys.cover.is_none()),
        cover: keys.cover.as_ref().map_or_else(|| Bits::none(cells), open_among),
        groups: groups(board, &keys.one_in, setting)?,
        scores: scores.unwrap_or_default(),
        on,
    })
}

/// The cells of each of these `symbols` that is on the board.
fn groups(board: &Storage, symbols: &[String], setting: &dyn Setting) -> Result<Lists> {
    if symbols.is_empty() {
        return Ok(Lists::default());
    }
    let is_chosen =
        setting.tiles_with(&Vec::from_iter(symbols.iter().map(String::as_str)), board)?;
    let (mut numbers, mut of_tiles) =
        (FxHashMap::<String, u32>::default(), vec![None; is_chosen.len()]);
    setting.each_symbol(board, &mut |id, symbol| {
        if is_chosen[id.index()] {
            let next = numbers.len() as u32;
            of_tiles[id.index()] = Some(*numbers.entry(symbol.into()).or_insert(next));
        }
    });
    let pairs = (0..board.shape.cells())
        .filter_map(|cell| Some((of_tiles[board.id(Node(cell)).index()]?, cell as u32)));
    let groups = Lists::of_pairs(numbers.len(), pairs);
    Ok(groups.iter().filter(|cells| !cells.is_empty()).map(|cells| cells.iter().copied()).collect())
}
