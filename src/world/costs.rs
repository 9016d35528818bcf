//! An array of costs, as a palette and a tile for each cell.

use crate::base::buffer::reserve;
use crate::base::{Error, Price, Result, without_noise};
use crate::board::{Palette, TileId, Tiles};
use crate::geometry::{Node, Shape};

/// The table of recent costs has `1 << RECENT_BITS` places.
const RECENT_BITS: u32 = 10;

/// The cost of each tile so far, by its id.
struct Grounds {
    costs: Vec<f64>,
    dearest: f64,
}

impl Grounds {
    fn new(cells: usize) -> Self {
        // The pages of this cost nothing unless that many costs differ.
        let mut costs = Vec::new();
        reserve(&mut costs, cells + 2);
        costs.extend([1.0; 2]);
        Self { costs, dearest: 0.0 }
    }

    /// The tile is new, unless the cost is floor's or a wall's.
    #[inline]
    fn tile_for(&mut self, cost: f64) -> Result<TileId> {
        if !(0.0..f64::INFINITY).contains(&cost) {
            return Ok(TileId::WALL);
        }
        if cost > self.dearest {
            // If any cost is too large to keep, the dearest is.
            self.dearest = Price::of_float(cost).map(|_| cost)?;
        }
        let cost = without_noise(cost.abs());
        if cost == 1.0 {
            return Ok(TileId::FLOOR);
        }
        self.costs.push(cost);
        Ok(TileId(self.costs.len() as u32 - 1))
    }
}

/// `costs` are in reading order. Equal ones mostly share a tile, but need not, which spares a search.
pub(super) fn number_costs(
    shape: &Shape,
    costs: impl IntoIterator<Item = f64>,
) -> Result<(Palette, Tiles)> {
    let cells = shape.cells() as usize;
    let (mut ids, mut grounds) = (Tiles::Narrow(Vec::with_capacity(cells)), Grounds::new(cells));
    let places = cells.next_power_of_two().min(1 << RECENT_BITS);
    // Each place holds two costs, so that a pair that collide do not keep pushing each other out.
    let mut recent = vec![[(f64::NAN.to_bits(), TileId::WALL); 2]; places];
    let mask = recent.len() - 1;
    for cost in costs.into_iter().take(cells + 1) {
        let bits = cost.to_bits();
        let hash = (bits ^ bits >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - RECENT_BITS);
        let pair = &mut recent[hash as usize & mask];
        let (known, mut id) = pair[usize::from(pair[0].0 != bits)];
        if known != bits {
            id = grounds.tile_for(cost).map_err(|error| in_cell(error, cost, shape, ids.len()))?;
            *pair = [(bits, id), pair[0]];
        }
        ids.push(id);
    }
    if ids.len() != cells {
        let found = if ids.len() < cells { ids.len().to_string() } else { "more".into() };
        let message = format!("expected a cost for each of {cells} cells, found {found}");
        return Err(Error::new(message));
    }
    Ok((Palette::of_costs(grounds.costs)?, ids))
}

#[cold]
fn in_cell(error: Error, cost: f64, shape: &Shape, at: usize) -> Error {
    let error = error.help("a wall's cost is infinity, and others may need scaling down");
    error.context(format_args!("{cost:e} at {}", shape.label(Node::at(at))))
}
