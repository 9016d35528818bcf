//! Works out the lists of a `for`, and so the items that its query is answered for.

use std::sync::Arc;

use crate::ask::{Answer, Field};
use crate::base::{Result, interrupt, limits};
use crate::board::Storage;
use crate::config::{Loop, PlanData};
use crate::input::Record;
use crate::text::{List, Value};

/// The items of the query that is being answered.
#[derive(Clone)]
pub(super) struct Items {
    pub(super) query: usize,
    /// The values of the first item's names, then those of the next.
    pub(super) values: Arc<Vec<Value>>,
    /// The fields that a template or a later formula wants of each answer, with their names.
    pub(super) listed: Option<Vec<(Arc<str>, Field)>>,
    /// Whether what is the same for all of them has been worked out.
    pub(super) is_bound: bool,
}

/// The values of the names of each item, for the query that comes after the `earlier` answers.
pub(super) fn list_items(
    plan: &PlanData,
    record: &mut Record,
    earlier: &[Answer],
    board: &Storage,
) -> Result<Vec<Value>> {
    let loops = &plan.queries[earlier.len()].loops;
    let (states, item, values) = (vec![LoopState::default(); loops.len()], Vec::new(), Vec::new());
    let mut lister = ItemLister { plan, record, earlier, board, loops, states, item, values };
    lister.descend().map(|()| lister.values)
}

struct ItemLister<'a> {
    plan: &'a PlanData,
    record: &'a mut Record,
    earlier: &'a [Answer],
    board: &'a Storage,
    loops: &'a [Loop],
    states: Vec<LoopState>,
    /// The values that the outer loops have now.
    item: Vec<Value>,
    values: Vec<Value>,
}

/// What is known of one loop.
#[derive(Clone, Default)]
struct LoopState {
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
        let state = &mut self.states[depth];
        if *is_dependent || state.list.is_none() {
            interrupt::check()?;
            let view = self.plan.view(self.record, self.earlier);
            state.list = view.evaluator(self.board).list(formula)?;
        }
        let Some(list) = state.list.clone() else { return Ok(()) };
        state.taken += list.len();
        limits::ITEMS.check(state.taken).map_err(|error| formula.blame(error))?;
        for value in list.iter() {
            self.record.set_own(*slot, Some(value.clone()));
            self.item.push(value);
            self.descend()?;
            self.item.pop();
        }
        Ok(())
    }
}
