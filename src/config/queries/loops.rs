//! `for`: the names that a query is answered for, and the lists that give them their values.

use std::sync::Arc;

use crate::base::{Error, Result, limits};
use crate::config::lets::check_new_name;
use crate::formula::{Formula, Names, Provenance};
use crate::input::Grammar;
use crate::text::{Kind, SpannedValue};

/// One `NAME in LIST`.
pub(crate) struct Loop {
    pub(crate) name: Arc<str>,
    pub(crate) slot: usize,
    pub(crate) list: Formula,
    /// Whether the list depends on the loops before it.
    pub(crate) is_dependent: bool,
}

/// The name and the list of `NAME in LIST`.
fn split(item: &SpannedValue) -> Result<(&str, &str)> {
    let parts = item.text()?.trim().split_once(char::is_whitespace).and_then(|(name, rest)| {
        let list = rest.trim_start().strip_prefix("in")?;
        list.starts_with(|c: char| !c.is_alphanumeric() && c != '_').then_some((name, list))
    });
    parts.ok_or_else(|| {
        item.blame(Error::new("expected `NAME in LIST`").help(
            "write one name, as in `for = \"c in cells('S')\"`, whose parts are then `c.row` or `c[0]`; \
             for loops that nest, give a list of such strings",
        ))
    })
}

/// Gives a slot to each name of every `for`. Queries that use the same name share its slot.
pub(crate) fn declare_loops(top: &SpannedValue, input: &mut Grammar) -> Result<()> {
    let first = input.names.len();
    for item in top.items_under("query").iter().flat_map(|table| table.items_under("for")) {
        let (name, _) = split(item)?;
        if input.names.slot(name).is_none_or(|slot| slot < first) {
            check_new_name(name, &input.names).map_err(|error| item.blame(error))?;
            input.names.add(name, Provenance::Looped);
            input.own_keys.push(item.clone());
            limits::NAMED_VALUES.check(input.names.len() - first)?;
        }
    }
    Ok(())
}

/// The loops of one query, the outermost first.
pub(super) fn read_loops(value: &SpannedValue, names: &Names) -> Result<Vec<Loop>> {
    if value.items().is_empty() {
        return Err(value.error("`for` needs at least one `NAME in LIST`"));
    }
    limits::LOOPS.check(value.items().len()).map_err(|error| value.blame(error))?;
    let mut loops = Vec::<Loop>::new();
    for item in value.items() {
        let (name, list) = split(item)?;
        if loops.iter().any(|outer| *outer.name == *name) {
            return Err(item.blame(Error::new(format!("`{name}` is named twice in this `for`"))));
        }
        let list = Formula::parse(&item.replaced(Kind::Text(list.into())))?;
        let slots = list.slots(names);
        refuse_stray_names(&slots, &loops, names, item)?;
        let is_dependent = slots.iter().any(|&slot| names.is_looped(slot));
        let slot = names.slot(name).unwrap_or_default();
        loops.push(Loop { name: name.into(), slot, list, is_dependent });
    }
    Ok(loops)
}

/// Refuses `item` if its `slots` have a name of some `for` to which these `loops` give no value.
pub(crate) fn refuse_stray_names(
    slots: &[usize],
    loops: &[Loop],
    names: &Names,
    item: &SpannedValue,
) -> Result<()> {
    let is_stray = |slot| names.is_looped(slot) && loops.iter().all(|own| own.slot != slot);
    let Some(&slot) = slots.iter().find(|&&slot| is_stray(slot)) else { return Ok(()) };
    let error = Error::new(format!("this uses `{}`, which has no value here", &names[slot]));
    Err(item.blame(error.help(
        "a name of `for` is seen only by its own query and its piece, and by the lists after it",
    )))
}
