//! The cells that a key selects: `[row, col]`, a square, a name that was read, a symbol, a word or a
//! formula, or a list of those.

use super::{Scalar, Symbols};
use crate::base::{Bits, Error, Number, Result, limits, quoted};
use crate::board::{Sight, Storage};
use crate::formula::{Evaluator, Formula, Names, Outline};
use crate::geometry::{Lattice, Node, Shape, Square};
use crate::input::{Grammar, Record};
use crate::map::Legend;
use crate::text::{Kind, SpannedValue, Value};

/// What the words of a selection can mean.
#[derive(Clone, Copy)]
pub(crate) struct Vocabulary<'a> {
    pub(crate) input: &'a Grammar,
    pub(crate) lattice: Lattice,
    pub(crate) legend: &'a Legend,
}

#[derive(Default)]
pub(crate) struct Selection(Vec<(SpannedValue, Selector)>);

/// One formula gives cells. Several give the numbers of one cell, or else cells each.
enum Selector {
    /// Numbers that are written out, which most are and which may be millions.
    Fixed([i64; 3]),
    Square(Square),
    /// Every cell of the item read into this slot.
    Read(usize),
    /// Formulas over the names read.
    OfNamesRead(Vec<Scalar>),
    /// The rest are known only once the board is laid.
    OnBoard(Vec<Formula>),
    Symbols(String),
    Border,
    Anywhere,
}

/// The cells of "border" and "anywhere" that a key has a use for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Usable {
    Open,
    /// Of "anywhere", the open cells and those that hold pieces. Of the border, all.
    Occupiable,
    All,
}

/// Whether a string is a square, or a name read that has cells.
pub(super) fn names_cell(text: &str, input: &Grammar) -> bool {
    match input.item(text) {
        Some(item) => item.kind.is_place(),
        None => !input.names.has(text) && Square::parse(text.trim().as_bytes()).is_some(),
    }
}

/// The layer, row and column that `items` are, if each is a whole number that is written out.
fn written_numbers(items: &[SpannedValue]) -> Option<[i64; 3]> {
    let mut numbers = [0; 3];
    for (number, item) in numbers[3 - items.len()..].iter_mut().zip(items) {
        let Kind::Number(Number::Whole(written)) = item.kind else { return None };
        *number = written;
    }
    Some(numbers)
}

impl Vocabulary<'_> {
    /// What `item` selects, unless it is a formula. The config's names win over every other meaning.
    fn word(self, item: &SpannedValue) -> Option<Selector> {
        let text = item.as_text()?;
        if let Some(slot) = self.input.names.slot(text) {
            let is_place = self.input.item(text).is_some_and(|item| item.kind.is_place());
            return is_place.then_some(Selector::Read(slot));
        }
        let is_of_names_read = || {
            let (names, formula) = (&self.input.names, Formula::parse(item));
            formula
                .is_ok_and(|own| !own.mentions().is_empty() && own.needs_only(|it| names.has(it)))
        };
        if let Some(square) = Square::parse(text.trim().as_bytes()) {
            Some(Selector::Square(square))
        } else if Symbols::parse(text, self.legend).is_ok() && !is_of_names_read() {
            Some(Selector::Symbols(text.into()))
        } else if item.is("border") {
            Some(Selector::Border)
        } else {
            item.is("anywhere").then_some(Selector::Anywhere)
        }
    }

    /// Whether an item of a list could be one number of a cell.
    fn may_be_number(self, item: &SpannedValue) -> bool {
        match &item.kind {
            Kind::Text(text) => text.trim().parse::<i64>().is_ok() || self.word(item).is_none(),
            kind => !matches!(kind, Kind::List(_)),
        }
    }

    fn formulas(self, items: &[SpannedValue]) -> Result<Selector> {
        if let Some(numbers) = written_numbers(items) {
            return Ok(Selector::Fixed(numbers));
        }
        let formulas = items.iter().map(Formula::parse).collect::<Result<Vec<_>>>()?;
        if formulas.iter().any(|formula| self.input.needs_board(formula)) {
            return Ok(Selector::OnBoard(formulas));
        }
        let scalars = items.iter().map(|item| Scalar::compile(item, &self.input.names));
        scalars.collect::<Result<_>>().map(Selector::OfNamesRead)
    }

    fn add(self, item: &SpannedValue, selection: &mut Selection) -> Result<()> {
        let (parts, order) = (self.lattice.parts(), self.lattice.order());
        let no_cell = |message: String| {
            item.error(message).help(format!("a cell is {order}, or a square such as \"e4\""))
        };
        let selector = match &item.kind {
            Kind::Text(_) if let Some(word) = self.word(item) => word,
            Kind::Text(text) => match self.input.item(text) {
                Some(read) if read.is_number() => {
                    let message = format!("{} is read as one integer, not a cell", quoted(text));
                    return Err(item.error(message).help(format!("read it as `{text}:cell`")));
                }
                None if text.chars().count() == 1 && !self.input.names.has(text) => {
                    return Err(item.blame(self.legend.unknown(text)));
                }
                None if text.chars().all(char::is_alphanumeric) && self.input.names.is_empty() => {
                    return Err(no_cell(format!("{} is no cell", quoted(text))));
                }
                Some(_) | None => self.formulas(std::slice::from_ref(item))?,
            },
            Kind::List(items)
                if items.len() == parts && items.iter().all(|one| self.may_be_number(one)) =>
            {
                self.formulas(items)?
            }
            Kind::List(items) if !items.iter().any(|one| matches!(one.kind, Kind::Number(_))) => {
                return items.iter().try_for_each(|one| self.add(one, selection));
            }
            _ => return Err(no_cell(format!("expected a cell of {parts} numbers"))),
        };
        selection.0.push((item.clone(), selector));
        Ok(())
    }
}

impl Selector {
    fn needs_board(&self) -> bool {
        match self {
            Self::Fixed(_) | Self::Square(_) | Self::Read(_) | Self::OfNamesRead(_) => false,
            Self::OnBoard(_) | Self::Symbols(_) | Self::Border | Self::Anywhere => true,
        }
    }

    /// Appends its cells, unless it [needs the board](Self::needs_board).
    #[inline]
    fn list_without_board(
        &self,
        shape: &Shape,
        record: &Record,
        nodes: &mut Vec<Node>,
    ) -> Result<()> {
        match self {
            Self::Fixed(numbers) => nodes.push(shape.locate(*numbers)?),
            Self::Square(square) => nodes.push(square.locate(shape)?),
            Self::Read(slot) => record.each_cell(*slot, shape, |node, _| {
                nodes.push(node);
                Ok(())
            })?,
            Self::OfNamesRead(scalars) => {
                let outline = Outline { shape: *shape, has_size: true };
                let values = scalars.iter().map(|scalar| scalar.value_on(&outline, record));
                list_values(values, shape, nodes)?
            }
            Self::OnBoard(_) | Self::Symbols(_) | Self::Border | Self::Anywhere => {}
        }
        Ok(())
    }

    /// Appends its cells.
    fn list(
        &self,
        evaluator: Evaluator,
        record: &Record,
        usable: Usable,
        nodes: &mut Vec<Node>,
    ) -> Result<()> {
        let board = evaluator.board;
        match self {
            Self::Symbols(symbols) => {
                evaluator.case.cells(&[symbols], board).map(|cells| nodes.extend(cells))
            }
            Self::OnBoard(formulas) => {
                let values =
                    formulas.iter().filter_map(|formula| evaluator.value(formula).transpose());
                list_values(values, &board.shape, nodes)
            }
            _ if evaluator.only_checks() => Ok(()),
            Self::Border => board.shape.border().map(|cells| {
                let is_usable =
                    |&cell: &Node| usable != Usable::Open || board.sight(cell) == Sight::Open;
                nodes.extend(cells.into_iter().filter(is_usable));
            }),
            Self::Anywhere => anywhere(board, usable, nodes),
            Self::Fixed(_) | Self::Square(_) | Self::Read(_) | Self::OfNamesRead(_) => {
                self.list_without_board(&board.shape, record, nodes)
            }
        }
    }
}

impl Selection {
    pub(crate) fn compile(item: &SpannedValue, words: Vocabulary) -> Result<Self> {
        let mut selection = Self::default();
        words.add(item, &mut selection).map(|()| selection)
    }

    /// Whether it can be known only once the board is laid and the earlier queries are answered.
    pub(crate) fn needs_board(&self) -> bool {
        self.0.iter().any(|(_, selector)| selector.needs_board())
    }

    /// Points `error` at its first part.
    pub(crate) fn blame(&self, error: Error) -> Error {
        match self.0.first() {
            Some((item, _)) => item.blame(error),
            None => error,
        }
    }

    pub(crate) fn formulas(&self) -> impl Iterator<Item = &Formula> {
        self.0.iter().flat_map(
            |(_, selector)| if let Selector::OnBoard(all) = selector { &all[..] } else { &[] },
        )
    }

    /// The indices of those of the `names` read that it mentions.
    pub(crate) fn slots(&self, names: &Names) -> Vec<usize> {
        let each = self.0.iter().flat_map(|(_, selector)| match selector {
            Selector::Read(slot) => vec![*slot],
            Selector::OfNamesRead(scalars) => scalars.iter().flat_map(Scalar::slots).collect(),
            Selector::OnBoard(all) => all.iter().flat_map(|formula| formula.slots(names)).collect(),
            Selector::Fixed(_)
            | Selector::Square(_)
            | Selector::Symbols(_)
            | Selector::Border
            | Selector::Anywhere => Vec::new(),
        });
        each.collect()
    }

    /// Replaces `nodes` with the cells of a selection that does not [need the board](Self::needs_board).
    #[inline]
    pub(crate) fn list_without_board(
        &self,
        shape: &Shape,
        record: &Record,
        nodes: &mut Vec<Node>,
    ) -> Result<()> {
        nodes.clear();
        self.0.iter().try_for_each(|(item, selector)| {
            selector.list_without_board(shape, record, nodes).map_err(|error| item.blame(error))
        })
    }

    /// Replaces `nodes` with the cells.
    pub(crate) fn list(
        &self,
        evaluator: Evaluator,
        record: &Record,
        usable: Usable,
        nodes: &mut Vec<Node>,
    ) -> Result<()> {
        nodes.clear();
        self.0.iter().try_for_each(|(item, selector)| {
            selector.list(evaluator, record, usable, nodes).map_err(|error| item.blame(error))
        })
    }

    /// The cells as a set, if the board is dense. Symbols are found without listing their cells.
    pub(crate) fn set(&self, evaluator: Evaluator, record: &Record) -> Result<Option<Bits>> {
        let board = evaluator.board;
        let Some(dense) = board.dense() else { return Ok(None) };
        let mut set = Bits::none(dense.tiles.len());
        for (item, selector) in &self.0 {
            let mut nodes = Vec::new();
            let added = match selector {
                Selector::Symbols(symbols) if !evaluator.only_checks() => evaluator
                    .case
                    .tiles_with(&[symbols], board)
                    .map(|tiles| dense.tiles.mark(&tiles, &mut set)),
                _ => selector.list(evaluator, record, Usable::Open, &mut nodes),
            };
            added.map_err(|error| item.blame(error))?;
            nodes.iter().for_each(|node| set.set(node.index(), true));
        }
        Ok(Some(set))
    }
}

fn anywhere(board: &Storage, usable: Usable, nodes: &mut Vec<Node>) -> Result<()> {
    let is_usable = |_, sight| match usable {
        Usable::Open => sight == Sight::Open,
        Usable::Occupiable => matches!(sight, Sight::Open | Sight::Piece),
        Usable::All => true,
    };
    if board.each_where(is_usable, |node, _| nodes.push(node)) {
        return Ok(());
    }
    Err(limits::DENSE_CELLS.passed().context("\"anywhere\""))
}

/// Appends the cell that `values` are the numbers of, or else the cells of each.
#[inline]
fn list_values(
    values: impl Iterator<Item = Result<Value>>,
    shape: &Shape,
    nodes: &mut Vec<Node>,
) -> Result<()> {
    let (mut numbers, mut count, mut has_cells) = ([0; 3], 0, false);
    for value in values {
        match value? {
            number @ (Value::Number(_) | Value::Count(_)) => {
                (numbers, count) = ([numbers[1], numbers[2], number.integer()?], count + 1)
            }
            other => has_cells = list_value(&other, shape, nodes).map(|()| true)?,
        }
    }
    if count == shape.lattice.parts() && !has_cells {
        nodes.push(shape.locate(numbers)?);
    } else if count > 0 {
        return Err(no_cells(shape));
    }
    Ok(())
}

fn list_value(value: &Value, shape: &Shape, nodes: &mut Vec<Node>) -> Result<()> {
    match value {
        Value::Cell { numbers, .. } => nodes.push(shape.locate(*numbers)?),
        Value::List(list) if list.board().is_some() => list.append_nodes(0..list.len(), nodes),
        Value::List(list) => list_values(list.iter().map(Ok), shape, nodes)?,
        Value::None => return Err(value.expected("a cell")),
        _ => return Err(no_cells(shape)),
    }
    Ok(())
}

fn no_cells(shape: &Shape) -> Error {
    Error::new(format!("this must give a cell, as {}, or a list of cells", shape.lattice.order()))
}
