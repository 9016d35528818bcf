//! Cells of a config: `[row, col]`, `"e4"`, a name that was read, or a list of those.

use super::scalar::Scalar;
use crate::base::error::{Error, Result, quoted};
use crate::geometry::{Lattice, Node, Shape, Square};
use crate::input::{Grammar, ItemType, Record};
use crate::text::{Kind, SpannedValue, Value};

#[derive(Default)]
pub(crate) struct CellsSpec(Vec<(SpannedValue, CellSpec)>);

enum CellSpec {
    /// Numbers that are written out, which most are and which may be millions.
    Fixed([i64; 3]),
    Numbers(Vec<Scalar>),
    Square(Square),
    /// Every cell of the item read into this slot.
    Read(usize),
    /// An expression that gives a cell or a list of them.
    Computed(Box<Scalar>),
}

/// Whether a string is a cell by itself, rather than one number of a cell.
pub(super) fn names_cell(text: &str, input: &Grammar) -> bool {
    match input.slot(text) {
        Some(slot) => input.items[slot].kind.is_place(),
        None => Square::parse(text.trim().as_bytes()).is_some(),
    }
}

impl CellsSpec {
    pub(super) fn compile(item: &SpannedValue, input: &Grammar, lattice: Lattice) -> Result<Self> {
        let is_number = |part: &SpannedValue| match &part.kind {
            Kind::Text(text) => !names_cell(text, input),
            kind => !matches!(kind, Kind::List(_)),
        };
        let is_one = item.items().first().is_some_and(is_number);
        let cells = if is_one { std::slice::from_ref(item) } else { item.items() };
        cells
            .iter()
            .map(|cell| Ok((cell.clone(), CellSpec::compile(cell, input, lattice)?)))
            .collect::<Result<_>>()
            .map(Self)
    }

    /// Adds one cell, or one name or expression that gives several.
    pub(super) fn add(
        &mut self,
        cell: &SpannedValue,
        input: &Grammar,
        lattice: Lattice,
    ) -> Result<()> {
        self.0.push((cell.clone(), CellSpec::compile(cell, input, lattice)?));
        Ok(())
    }

    /// Whether the cells depend on what a case reads.
    pub(crate) fn varies(&self) -> bool {
        self.slots().next().is_some()
    }

    pub(crate) fn slots(&self) -> impl Iterator<Item = usize> {
        self.0.iter().flat_map(|(_, cell)| match cell {
            CellSpec::Fixed(_) | CellSpec::Square(_) => Vec::new(),
            CellSpec::Numbers(parts) => parts.iter().flat_map(Scalar::slots).collect(),
            CellSpec::Read(slot) => vec![*slot],
            CellSpec::Computed(scalar) => scalar.slots(),
        })
    }

    #[inline]
    pub(crate) fn each(
        &self,
        shape: &Shape,
        record: &Record,
        mut visit: impl FnMut(Node) -> Result<()>,
    ) -> Result<()> {
        for (item, cell) in &self.0 {
            let node = match cell {
                CellSpec::Read(slot) => {
                    record.each_cell(*slot, shape, |node, _| visit(node))?;
                    continue;
                }
                CellSpec::Fixed(numbers) => shape.locate(*numbers),
                CellSpec::Square(square) => square.locate(shape),
                CellSpec::Numbers(parts) => {
                    let mut numbers = [0; 3];
                    for (number, part) in numbers[3 - parts.len()..].iter_mut().zip(parts) {
                        *number = part.integer(record)?;
                    }
                    shape.locate(numbers)
                }
                CellSpec::Computed(scalar) => {
                    let mut each = |value: Value| match value {
                        Value::Cell { numbers, parts }
                            if usize::from(parts) == shape.lattice.parts() =>
                        {
                            shape.locate(numbers).and_then(&mut visit)
                        }
                        _ => Err(Error::new(format!(
                            "this must give a cell, as {}, or a list of cells",
                            shape.lattice.order()
                        ))),
                    };
                    let visited = match scalar.value(record)? {
                        Value::List(cells) => {
                            (0..cells.len()).try_for_each(|index| each(cells.get(index)))
                        }
                        cell => each(cell),
                    };
                    visited.map_err(|error| item.blame(error))?;
                    continue;
                }
            };
            node.and_then(&mut visit).map_err(|error| item.blame(error))?;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn append(
        &self,
        shape: &Shape,
        record: &Record,
        nodes: &mut Vec<Node>,
    ) -> Result<()> {
        self.each(shape, record, |node| {
            nodes.push(node);
            Ok(())
        })
    }
}

impl CellSpec {
    fn compile(item: &SpannedValue, input: &Grammar, lattice: Lattice) -> Result<Self> {
        let forms = || format!("a cell is {}, or a square such as \"e4\"", lattice.order());
        match &item.kind {
            Kind::Text(text) => match (input.slot(text), Square::parse(text.trim().as_bytes())) {
                (Some(slot), _) if input.items[slot].kind.is_place() => Ok(Self::Read(slot)),
                (Some(slot), _)
                    if input.items[slot].kind == ItemType::Integer
                        && input.items[slot].count.is_none() =>
                {
                    Err(item.blame(
                        Error::new(format!("{} is read as one integer, not a cell", quoted(text)))
                            .help(format!("read it as `{text}:cell`")),
                    ))
                }
                (None, Some(square)) => Ok(Self::Square(square)),
                _ if input.names.is_empty() => {
                    Err(item
                        .blame(Error::new(format!("{} is no cell", quoted(text))).help(forms())))
                }
                _ => Ok(Self::Computed(Box::new(Scalar::compile(item, &input.names)?))),
            },
            Kind::List(parts) if parts.len() == lattice.parts() => {
                let parts = parts
                    .iter()
                    .map(|part| Scalar::compile(part, &input.names))
                    .collect::<Result<Vec<_>>>()?;
                if parts.iter().any(|part| !part.slots().is_empty()) {
                    return Ok(Self::Numbers(parts));
                }
                let mut numbers = [0; 3];
                for (number, part) in numbers[3 - parts.len()..].iter_mut().zip(&parts) {
                    *number = part.integer(&Record::default())?;
                }
                Ok(Self::Fixed(numbers))
            }
            _ => Err(item.blame(
                Error::new(format!("expected a cell of {} numbers", lattice.parts())).help(forms()),
            )),
        }
    }
}
