//! What a statement promises of its input: `bounds`, `symbols` and `require` under [input].

use std::sync::Arc;

use super::alphabet::Alphabet;
use super::interval::Interval;
use super::letters::Letters;
use crate::base::Result;
use crate::config::queries::names::FieldUse;
use crate::config::{QueryNames, Tileset};
use crate::formula::Formula;
use crate::input::{Cases, Grammar, ItemType, ReadItem};
use crate::text::{Kind, SpannedValue, unknown};

#[derive(Default)]
pub(crate) struct Constraints {
    /// The bounds on the number of cases.
    pub(crate) cases: Option<Interval>,
    /// The bounds of each slot, if it has any.
    bounds: Vec<Option<Arc<Interval>>>,
    /// What `symbols` says of a map or of pieces; or else of words.
    pub(crate) alphabet: Option<Alphabet>,
    pub(crate) letters: Option<Letters>,
    pub(crate) requirements: Vec<Requirement>,
}

/// A formula of `require`, or one of the parts that its `and` joins.
pub(crate) struct Requirement {
    pub(crate) formula: Formula,
    /// The names read that it mentions.
    pub(crate) slots: Vec<usize>,
    /// The queries that it uses, each with a field that it uses.
    pub(crate) needs: Vec<FieldUse>,
    /// Whether single integers are all that it looks at.
    pub(crate) is_of_numbers: bool,
}

impl Constraints {
    /// `table` is [input].
    pub(crate) fn compile(
        table: &SpannedValue,
        input: &Grammar,
        tileset: &Tileset,
        queries: &QueryNames,
    ) -> Result<Self> {
        let mut all = Self { bounds: vec![None; input.items.len()], ..Self::default() };
        if input.map().is_none() && input.words().next().is_some() {
            all.letters = table.read("symbols", |table| Letters::compile(table, input))?;
        } else {
            all.alphabet =
                table.read("symbols", |table| Alphabet::compile(table, input, tileset))?;
        }
        for (name, item) in table.read("bounds", SpannedValue::entries)?.unwrap_or_default() {
            all.add_bounds(name, Interval::compile(item, input)?, input)?;
        }
        for item in table.items_under("require") {
            item.text()?;
            let parts = Formula::parse(item)?.conjuncts().into_iter();
            all.requirements.extend(parts.map(|part| Requirement::new(part, input, queries)));
        }
        // As a requirement, this is also kept by the generator and the shrinker.
        if let Some(read) = &input.read
            && input.merge.is_none()
        {
            let named = input.items.iter().zip(input.names.iter());
            let values = named.filter(|(item, name)| item.kind == ItemType::Value && *name != "_");
            let names: Vec<&str> = values.map(|(_, name)| name).collect();
            if !names.is_empty() {
                let text = format!("distinct({})", names.join(", "));
                let formula = Formula::parse(&read.replaced(Kind::Text(text.into())))?;
                all.requirements.push(Requirement::new(formula, input, queries));
            }
        }
        Ok(all)
    }

    fn add_bounds(&mut self, key: &SpannedValue, bounds: Interval, input: &Grammar) -> Result<()> {
        let name = key.text()?;
        let Some(slot) = input.slot(name) else {
            return match name {
                "cases" if input.cases == Cases::Once => {
                    Err(key.error("there is one case").help("set `cases` under [input]"))
                }
                "cases" if !bounds.slots().is_empty() => {
                    Err(bounds.item.error("the number of cases cannot depend on what one reads"))
                }
                "cases" => {
                    self.cases = Some(bounds);
                    Ok(())
                }
                _ => {
                    let known = input.names.iter().take(input.items.len()).chain(["cases"]);
                    Err(key.blame(unknown("name", name, known)))
                }
            };
        };
        if matches!(input.items[slot].kind, ItemType::Square | ItemType::Fen) {
            return Err(key.error("this is no number, so it has no bounds").help("use `require`"));
        }
        let bounds = Arc::new(bounds);
        let named =
            self.bounds.iter_mut().zip(input.names.iter()).filter(|(_, own)| *own == name.trim());
        named.for_each(|(own, _)| *own = Some(Arc::clone(&bounds)));
        Ok(())
    }

    pub(crate) fn bounds(&self, slot: usize) -> Option<&Interval> {
        self.bounds[slot].as_deref()
    }

    /// The slots that have bounds, each with its own.
    pub(crate) fn each_bounds(&self) -> impl Iterator<Item = (usize, &Interval)> {
        (0..self.bounds.len()).filter_map(|slot| Some((slot, self.bounds(slot)?)))
    }

    /// The queries that any requirement uses, each with a field that it uses.
    pub(crate) fn needs(&self) -> impl Iterator<Item = &FieldUse> {
        self.requirements.iter().flat_map(|requirement| &requirement.needs)
    }
}

impl Requirement {
    fn new(formula: Formula, input: &Grammar, queries: &QueryNames) -> Self {
        let (slots, mentions) = (formula.slots(&input.names), formula.mentions());
        // A name of `for` has a slot but no item. It is refused later.
        let is_number = |&slot: &usize| input.items.get(slot).is_some_and(ReadItem::is_number);
        let is_of_numbers = slots.iter().all(is_number)
            && mentions.iter().all(|(name, _)| input.names.has(name))
            && !formula.finds_cells();
        let needs = queries.needs(&formula);
        Self { formula, slots, needs, is_of_numbers }
    }
}
