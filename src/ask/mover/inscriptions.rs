//! What a mover's formulas read of the cells: their symbols, their values, and their costs in an earlier
//! query. Without these, a picture of heights or of jump lengths would be blank floor.

use super::mover_query::MoverQuery;
use crate::base::{Decimal, Result};
use crate::board::{Sight, Storage, TileId};
use crate::formula::{CellNumbers, Formula};
use crate::geometry::Node;
use crate::space::hooked::Setting;

/// The value of a tile that has none.
const ABSENT: i64 = i64::MIN;

/// Each part is empty unless a formula reads it.
#[derive(Clone, Default)]
pub(crate) struct Inscriptions {
    /// A few words for each thing that is read, in the order in which a cell gives them.
    pub(crate) read: Vec<String>,
    symbols: Vec<String>,
    tile_values: Vec<i64>,
    tile_places: u32,
    cell_values: Option<CellNumbers>,
    costs: Vec<CellNumbers>,
}

impl Inscriptions {
    pub(crate) fn new(mover: &MoverQuery, setting: &dyn Setting) -> Result<Self> {
        let (board, formulas) = (mover.grid.common, formulas(mover, setting));
        let is_read = |name| formulas.iter().any(|formula| formula.reads_attribute(name));
        let mut all = Self::default();
        if is_read("symbol") {
            all.read.push("its symbol".into());
            setting.each_symbol(board, &mut |_, symbol| all.symbols.push(symbol.into()));
        }
        if is_read("value") {
            all.read.push("its value".into());
            (all.tile_values, all.tile_places) = setting.tile_values(board, ABSENT)?;
            all.cell_values = setting.cell_values(board)?;
        }
        for name in setting.names().into_iter().filter(|name| setting.is_query(name)) {
            if formulas.iter().any(|formula| formula.indexes(name))
                && let Ok(costs) = setting.costs(name)
            {
                all.read.push(format!("its cost in {name}"));
                all.costs.push(costs);
            }
        }
        Ok(all)
    }

    /// The value of a cell, and its costs.
    pub(crate) fn numbers(&self, board: &Storage, cell: Node) -> impl Iterator<Item = Decimal> {
        let at = move |numbers: &CellNumbers| {
            Some(Decimal::new((numbers.of)(cell)?.into(), numbers.places))
        };
        let of_tile =
            self.tile_values.get(board.id(cell).index()).filter(|&&value| value != ABSENT);
        let of_tile = of_tile.map(|&value| Decimal::new(value.into(), self.tile_places));
        let value = self.cell_values.as_ref().and_then(at).or(of_tile);
        value.into_iter().chain(self.costs.iter().filter_map(at))
    }

    /// Walls, pieces, ends and plain floor need no symbol to be told apart.
    pub(crate) fn symbol(&self, board: &Storage, cell: Node) -> Option<&str> {
        let (id, tile) = (board.id(cell), board.tile(cell));
        let symbol = self.symbols.get(id.index())?;
        let is_floor = id == TileId::FLOOR || ["", "."].contains(&symbol.trim());
        (tile.sight == Sight::Open && !tile.is_marked() && !is_floor).then_some(symbol)
    }
}

/// All the formulas that bear on the mover.
fn formulas<'a>(mover: &MoverQuery<'a>, setting: &'a dyn Setting) -> Vec<&'a Formula> {
    let pattern = mover.grid.pattern;
    let hooks =
        pattern.hooks.iter().flatten().chain(&pattern.jump_hooks).chain(setting.tile_hooks());
    let varying = pattern.varying.iter().flat_map(|ray| ray.formulas.formulas());
    let aims = &mover.query.mover.aims;
    hooks
        .chain(&aims.hooks)
        .flat_map(|hooks| hooks.formulas())
        .chain(varying)
        .chain(aims.until.as_deref())
        .collect()
}
