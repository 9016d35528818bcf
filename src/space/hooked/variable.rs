//! A variable in one case. Whatever it holds, its value is one whole number within bounds.

use std::sync::Arc;

use super::Domain;
use crate::base::{Error, ErrorKind, Result, low_bits, ones, quoted};
use crate::formula::{Bounds, Code, Members, Operand, Term};
use crate::geometry::{Node, Shape};
use crate::text::{SpannedValue, Value};

pub(super) struct Variable {
    /// Its key under `[state]`.
    pub(super) key: SpannedValue,
    domain: Domain,
    pub(super) bounds: Bounds,
    /// What a set is drawn from.
    members: Option<Arc<Members>>,
}

/// `parts` are what a node is made of, the cell first, each with the bits that it takes.
#[cold]
pub(super) fn too_many_states(parts: &[(String, f64)]) -> Error {
    // One node is kept to mean none, so exactly 64 bits are too many.
    let bits = parts.iter().map(|(_, bits)| bits).sum::<f64>().ceil().max(65.0);
    let spelt = |(part, bits): &(String, f64)| format!("{part} {}", (bits * 10.0).round() / 10.0);
    let each = parts.iter().map(spelt).collect::<Vec<_>>().join(", ");
    let message = format!(
        "too many states: the cell and the state need at least {bits} bits together, and must fit 64"
    );
    let remedy = if parts.first().is_some_and(|&(_, of_cell)| of_cell > 63.0) {
        "the cell takes them all, so give the board a smaller `size`"
    } else {
        "narrow the variables, or use a smaller board"
    };
    Error::of(ErrorKind::Limit, message).help(format!("{remedy}; the bits are: {each}"))
}

/// The bits that tell so many values apart.
pub(super) fn bits_for(values: u64) -> f64 {
    (values as f64).log2()
}

impl Variable {
    pub(super) fn new(
        key: &SpannedValue,
        domain: Domain,
        shape: &Shape,
        code: &mut Code,
    ) -> Result<Self> {
        let (count, cells) = match &domain {
            Domain::Symbols(symbols) => (symbols.len(), 1),
            Domain::Cells(nodes) => (nodes.len(), 1),
            Domain::Cell(_) => (0, shape.cells()),
            Domain::Number(..) => (0, 1),
        };
        if count > 63 || cells > u32::MAX.into() {
            let parts = [
                ("the cell".into(), bits_for(shape.cells())),
                (quoted(key.text()?), count as f64 + bits_for(cells)),
            ];
            return Err(key.blame(too_many_states(&parts)));
        }
        let members = match &domain {
            Domain::Symbols(symbols) => {
                let keys = symbols.iter().map(|symbol| code.text(symbol)).collect();
                Some(Members::new(code, keys, false))
            }
            Domain::Cells(nodes) => {
                Some(Members::new(code, nodes.iter().map(|node| node.0 as i64).collect(), true))
            }
            Domain::Number(..) | Domain::Cell(_) => None,
        };
        let bounds = match domain {
            Domain::Number(bounds, _) => bounds,
            Domain::Cell(_) => Bounds::new(0, cells as i64 - 1),
            Domain::Symbols(_) | Domain::Cells(_) => Bounds::new(0, low_bits(count) as i64),
        };
        Ok(Self { key: key.clone(), domain, bounds, members })
    }

    pub(super) fn name(&self) -> &str {
        self.key.as_text().unwrap_or_default()
    }

    pub(super) fn is_number(&self) -> bool {
        matches!(self.domain, Domain::Number(..))
    }

    pub(super) fn is_set(&self) -> bool {
        self.members.is_some()
    }

    pub(super) fn starts(&self) -> Vec<i64> {
        match &self.domain {
            Domain::Number(_, starts) => starts.clone(),
            Domain::Cell(node) => vec![node.0 as i64],
            Domain::Symbols(_) | Domain::Cells(_) => vec![0],
        }
    }

    /// What a formula sees when it holds `value`.
    pub(super) fn term(&self, code: &mut Code, value: Operand) -> Term {
        match (&self.members, &self.domain) {
            (Some(members), _) => Term::set(value, members),
            (_, Domain::Cell(_)) => Term::cell(code, value, None),
            _ => Term::number(value),
        }
    }

    /// The value that holds `term`, and the test of whether the variable can.
    pub(super) fn assigned(&self, code: &mut Code, term: Term) -> Result<(Operand, Operand)> {
        match (&self.members, &self.domain) {
            (Some(members), _) => {
                let bits = members.bits_of(code, term)?;
                // A later `set` may replace it, but not before it has had the chance to fail.
                Ok((bits, code.at_most(Operand::Known(0), bits)))
            }
            (_, Domain::Cell(_)) => term.into_node(code),
            _ => {
                let number = term.into_number(code)?;
                let [least, most] = [self.bounds.least, self.bounds.most].map(Operand::Known);
                let ends = [code.at_most(least, number), code.at_most(number, most)];
                Ok((number, code.and(ends[0], ends[1])))
            }
        }
    }

    /// What an answer says of `value`.
    pub(super) fn shown(&self, value: i64, shape: &Shape) -> Value {
        let each = |member: &dyn Fn(usize) -> Value| {
            Value::List(Arc::new(ones(value as u64).map(member).collect::<Vec<_>>()))
        };
        match &self.domain {
            Domain::Number(..) => Value::whole(value),
            Domain::Cell(_) => Value::cell(shape, Node(value as u64)),
            Domain::Symbols(symbols) => each(&|bit| Value::text(&symbols[bit])),
            Domain::Cells(nodes) => each(&|bit| Value::cell(shape, nodes[bit])),
        }
    }
}

/// `situation`, which says what was being tried, and then the `values` of the variables.
pub(crate) fn with_values(mut situation: String, values: &[(Arc<str>, Value)]) -> String {
    for (index, (name, value)) in values.iter().enumerate() {
        let lead = if index == 0 { " with" } else { "," };
        situation += &format!("{lead} {name} = {}", value.spelt());
    }
    situation
}
