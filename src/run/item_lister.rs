//! Works out the lists of a `for`, and so the items that its query is answered for.

use std::sync::Arc;

use crate::ask::Answer;
use crate::base::{Result, interrupt, limits};
use crate::board::Storage;
use crate::config::{Loop, PlanData};
use crate::input::Record;
use crate::text::{List, Value};

/// The values of the names of each item, for the query that comes after the `earlier` answers.
pub(super) fn list_items(
    plan: &PlanData,
    record: &mut Record,
    earlier: &[Answer],
    board: &Storage,
) -> Result<Vec<Value>> {
    let loops = &plan.queries[earlier.len()].loops;
    let (levels, item, values) = (vec![Level::default(); loops.len()], Vec::new(), Vec::new());
    let mut lister = ItemLister { plan, record, earlier, board, loops, levels, item, values };
    lister.descend().map(|()| lister.values)
}

struct ItemLister<'a> {
    plan: &'a PlanData,
    record: &'a mut Record,
    earlier: &'a [Answer],
    board: &'a Storage,
    loops: &'a [Loop],
    levels: Vec<Level>,
    /// The values that the outer loops have now.
    item: Vec<Value>,
    values: Vec<Value>,
}

/// What is known of one loop.
#[derive(Clone, Default)]
struct Level {
    list: Option<Arc<dyn List>>,
    /// How many values it has had. They count even if an inner list is empty, since they take time.
    taken: usize,
}

impl ItemLister<'_> {
    /// Lists every item that begins with the values that the outer loops have now.
    fn descend(&mut self) -> Result<()> {
        let depth = self.item.len();
        let Some(Loop { slot, list: formula, is_dependent, .. }) = self.loops.get(depth) else {
            self.values.extend_from_slice(&self.item);
            return Ok(());
        };
        let level = &mut self.levels[depth];
        if *is_dependent || level.list.is_none() {
            interrupt::check()?;
            let view = self.plan.view(self.record, self.earlier);
            level.list = view.evaluator(self.board).list(formula)?;
        }
        let Some(list) = level.list.clone() else { return Ok(()) };
        level.taken += list.len();
        limits::ITEMS.check(level.taken).map_err(|error| formula.blame(error))?;
        for value in list.iter() {
            self.record.set_own(*slot, Some(value.clone()));
            self.item.push(value);
            self.descend()?;
            self.item.pop();
        }
        Ok(())
    }
}
