//! What the formulas of a library's piece see of a world: no names, no symbols and no variables.

use std::sync::Arc;

use crate::base::{Error, Result};
use crate::board::{NumberedTile, Storage, TileId};
use crate::formula::{CaseValues, CellNumbers, Type};
use crate::geometry::Node;
use crate::rule::Hooks;
use crate::space::hooked::{Domain, Setting};
use crate::text::{SpannedValue, Value};

pub(super) struct BareSetting;

fn lacking<T>(what: &str) -> Result<T> {
    Err(Error::new(format!("a `World` has no {what}")).help("ask this question in a config"))
}

impl CaseValues for BareSetting {
    fn names(&self) -> Vec<&str> {
        Vec::new()
    }

    fn is_read(&self, _: &str) -> bool {
        false
    }

    fn is_query(&self, _: &str) -> bool {
        false
    }

    fn read(&self, _: &str, _: &Storage) -> Result<(Type, Value)> {
        lacking("input")
    }

    fn cells_read(&self, _: &str, _: &Storage) -> Result<Option<Vec<Node>>> {
        Ok(None)
    }

    fn field(&self, _: &str, _: &str) -> Result<(Type, Value)> {
        lacking("earlier queries")
    }

    fn costs(&self, _: &str) -> Result<CellNumbers> {
        lacking("earlier queries")
    }

    fn has_values(&self) -> bool {
        true
    }

    fn each_symbol(&self, board: &Storage, visit: &mut dyn FnMut(TileId, &str)) {
        board.palette.iter().for_each(|(id, _)| visit(id, ""));
    }

    fn tile_values(&self, _: &Storage, _: i64) -> Result<(Vec<i64>, u32)> {
        lacking("values on its cells")
    }

    fn cell_values(&self, _: &Storage) -> Result<Option<CellNumbers>> {
        Ok(None)
    }

    fn tiles_with(&self, _: &[&str], _: &Storage) -> Result<Vec<bool>> {
        lacking("symbols")
    }
}

impl Setting for BareSetting {
    fn variables(&self) -> Vec<&SpannedValue> {
        Vec::new()
    }

    fn domain(&self, _: usize, _: &Storage) -> Result<Domain> {
        lacking("variables")
    }

    fn tile_hooks(&self) -> &[Arc<Hooks>] {
        &[]
    }

    fn numbered(&self, _: TileId) -> Option<NumberedTile> {
        None
    }

    fn hooks_by_tile(&self, board: &Storage) -> Vec<Option<usize>> {
        vec![None; board.palette.len()]
    }
}
