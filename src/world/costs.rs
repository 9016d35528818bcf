//! An array of costs, as a palette and a tile for each cell.

use rustc_hash::FxHashMap;

use crate::board::{Palette, TileId, Tiles};
use crate::cost::Decimal;
use crate::error::{Error, Result};
use crate::geometry::{Node, Shape};

/// Past so many different costs, a new tile for each cell is quicker than a search for an equal one.
const MOST_SHARED: usize = 4096;
/// If no cost is greater, 9 decimal places would leave them few digits.
const FAINT: f64 = 1e-4;

/// `costs` are in reading order.
pub(super) fn number_costs(
    shape: &Shape,
    costs: impl IntoIterator<Item = f64>,
) -> Result<(Palette, Tiles)> {
    let cells = shape.cells() as usize;
    let mut known = FxHashMap::from_iter([(1f64.to_bits(), TileId::FLOOR)]);
    let (mut ids, mut decimals, mut dearest) = (Tiles::default(), Vec::new(), 0.0);
    for (at, cost) in costs.into_iter().take(cells + 1).enumerate() {
        let is_open = (0.0..f64::INFINITY).contains(&cost);
        let is_sharing = known.len() < MOST_SHARED;
        dearest = if is_open && cost > dearest { cost } else { dearest };
        let id = match is_sharing.then(|| known.get(&cost.to_bits())).flatten() {
            Some(&id) => id,
            None => {
                let in_cell = |error: Error| {
                    let error =
                        error.help("a wall's cost is infinity; others may need scaling down");
                    error.context(format_args!("{cost:e} at {}", shape.label(Node::at(at))))
                };
                let decimal = is_open.then(|| Decimal::of(cost)).transpose().map_err(in_cell)?;
                decimals.extend(decimal);
                let id = TileId(TileId::WALL.0 + if is_open { decimals.len() as u32 } else { 0 });
                known.extend(is_sharing.then_some((cost.to_bits(), id)));
                id
            }
        };
        ids.push(id);
    }
    if ids.len() != cells {
        let found = if ids.len() < cells { ids.len().to_string() } else { "more".into() };
        return Err(Error::new(format!(
            "expected a cost for each of {cells} cells, found {found}"
        )));
    }
    if 0.0 < dearest && dearest < FAINT {
        return Err(Error::new(format!(
            "no cost is more than {dearest:e}, but costs are kept to only 9 decimal places"
        ))
        .help("multiply them all by a power of ten"));
    }
    Ok((Palette::of_costs(&decimals)?, ids))
}
