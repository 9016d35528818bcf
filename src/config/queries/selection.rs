//! The cells of a query or a variable. Besides those that can be placed, they may be chosen by what
//! the board holds, or by an earlier answer.

use super::names::QueryNames;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::board::{Sight, Storage};
use crate::config::board::symbols::Symbols;
use crate::config::cells::{CellsSpec, names_cell};
use crate::formula::{Evaluator, Formula};
use crate::geometry::{Lattice, Node, Shape};
use crate::input::{Grammar, ItemType, Record};
use crate::map::Legend;
use crate::text::{Expression, Kind, SpannedValue};

/// What the words of a selection can mean.
#[derive(Clone, Copy)]
pub(crate) struct Vocabulary<'a> {
    pub(crate) input: &'a Grammar,
    pub(crate) lattice: Lattice,
    pub(crate) legend: &'a Legend,
    pub(crate) queries: &'a QueryNames,
}

pub(crate) struct Selection(Vec<(SpannedValue, Selector)>);

enum Selector {
    /// Cells that the board has no say in.
    Plain(CellsSpec),
    Symbols(Vec<String>),
    Border,
    Anywhere,
    Formula(Formula),
}

impl Vocabulary<'_> {
    fn is_read(self, name: &str) -> bool {
        self.input.slot(name).is_some()
    }

    /// Whether `text` names a square, or is an expression over names read. Those meanings win.
    fn is_plain(self, text: &str) -> bool {
        let is_expression = || {
            Expression::compile(text, &self.input.names).is_ok_and(|one| !one.names().is_empty())
        };
        self.is_read(text) || names_cell(text, self.input) || is_expression()
    }

    /// What `item` is, unless it is plain.
    fn part(self, item: &SpannedValue) -> Result<Option<Selector>> {
        let texts = || item.items().iter().filter_map(SpannedValue::as_text);
        if let Some(text) = item.as_text() {
            match text {
                _ if self.is_plain(text) => return Ok(None),
                _ if Symbols::parse(text, self.legend).is_ok() => {
                    return Ok(Some(Selector::Symbols(vec![text.into()])));
                }
                _ if item.is("border") => return Ok(Some(Selector::Border)),
                _ if item.is("anywhere") => return Ok(Some(Selector::Anywhere)),
                _ if text.chars().count() == 1 => return Err(item.blame(self.legend.unknown(text))),
                _ => {}
            }
        }
        let is_own =
            |name: &str| ["cells", "at"].contains(&name) || self.queries.get(name).is_some();
        let mut mentions = texts().flat_map(Expression::mentions);
        let is_list =
            self.input.names.is_empty() && item.as_text().is_some_and(|text| text.starts_with('['));
        if !is_list && !mentions.any(|(name, _)| is_own(name) && !self.is_read(name)) {
            return Ok(None);
        }
        let formula = Formula::parse(item, &self.input.names)?;
        let symbols =
            formula.symbols().map(|symbols| symbols.into_iter().map(String::from).collect());
        Ok(Some(symbols.map_or(Selector::Formula(formula), Selector::Symbols)))
    }

    /// Whether an item of a list is a cell or several, and not one number of a cell.
    fn is_cells(self, item: &SpannedValue) -> bool {
        let Some(text) = item.as_text() else { return matches!(item.kind, Kind::List(_)) };
        let text = text.trim();
        // `ps[0]` is a cell if `ps` is a list of them, and `ps[0][1]` is not.
        let (name, indices) = text
            .split_once('[')
            .map_or((text, 0), |(name, _)| (name, 1 + text.matches("][").count()));
        let is_item =
            self.input.slot(name).map(|slot| &self.input.items[slot]).is_some_and(|item| {
                item.kind == ItemType::Cell
                    && item.count.is_some()
                    && indices == 1
                    && text.ends_with(']')
                    && text.matches(']').count() == 1
            });
        let is_written = text.starts_with('[') && text.ends_with(']') && !text.contains("][");
        let is_call = ["cells(", "at("].iter().any(|call| text.starts_with(call))
            && text.ends_with([')', ']']);
        let is_chosen = || {
            matches!(
                self.part(item),
                Ok(Some(Selector::Symbols(_) | Selector::Border | Selector::Anywhere))
            )
        };
        names_cell(text, self.input)
            || is_item
            || is_written
            || is_call
            || text.parse::<i64>().is_err() && is_chosen()
    }
}

impl Selection {
    pub(crate) fn compile(item: &SpannedValue, words: Vocabulary) -> Result<Self> {
        let items = item.items();
        let are_symbols = || {
            items.iter().all(|one| {
                one.as_text().is_some_and(|text| {
                    !words.is_plain(text) && Symbols::parse(text, words.legend).is_ok()
                })
            })
        };
        let is_one = !items.is_empty()
            && !items.iter().any(|one| words.is_cells(one))
            && (items.len() == words.lattice.parts() || !are_symbols());
        let mut parts = Vec::new();
        for one in if is_one { std::slice::from_ref(item) } else { items } {
            match (words.part(one)?, parts.last_mut()) {
                (Some(part), _) => parts.push((one.clone(), part)),
                (None, Some((_, Selector::Plain(cells)))) => {
                    cells.add(one, words.input, words.lattice)?
                }
                (None, _) => {
                    let mut cells = CellsSpec::default();
                    cells.add(one, words.input, words.lattice)?;
                    parts.push((one.clone(), Selector::Plain(cells)));
                }
            }
        }
        Ok(Self(parts))
    }

    /// Whether it can be known only once the board is laid and the earlier queries are answered.
    pub(crate) fn is_late(&self) -> bool {
        self.0.iter().any(|(_, part)| !matches!(part, Selector::Plain(_)))
    }

    pub(crate) fn formulas(&self) -> impl Iterator<Item = &Formula> {
        self.0.iter().filter_map(|(_, part)| {
            if let Selector::Formula(formula) = part { Some(formula) } else { None }
        })
    }

    pub(crate) fn slots(&self, names: &[String]) -> Vec<usize> {
        let each = self.0.iter().flat_map(|(_, part)| match part {
            Selector::Plain(cells) => cells.slots().collect(),
            Selector::Formula(formula) => formula.slots(names),
            _ => Vec::new(),
        });
        each.collect()
    }

    /// Replaces `nodes` with the cells of a selection that is not [late](Self::is_late).
    #[inline]
    pub(super) fn list_plain(
        &self,
        shape: &Shape,
        record: &Record,
        nodes: &mut Vec<Node>,
    ) -> Result<()> {
        nodes.clear();
        self.0.iter().try_for_each(|(_, part)| match part {
            Selector::Plain(cells) => cells.append(shape, record, nodes),
            _ => Ok(()),
        })
    }

    /// Replaces `nodes` with the cells. Of the border and of anywhere, it may keep `only_open` ones.
    pub(crate) fn list(
        &self,
        evaluator: Evaluator,
        record: &Record,
        only_open: bool,
        nodes: &mut Vec<Node>,
    ) -> Result<()> {
        let board = evaluator.board;
        nodes.clear();
        for (item, part) in &self.0 {
            let listed = match part {
                Selector::Symbols(symbols) => {
                    let symbols: Vec<&str> = symbols.iter().map(String::as_str).collect();
                    evaluator.case.cells(&symbols, board).map(|cells| nodes.extend(cells))
                }
                Selector::Formula(formula) => {
                    evaluator.cells(formula)?.into_iter().try_for_each(|numbers| {
                        board.shape.locate(numbers).map(|node| nodes.push(node))
                    })
                }
                _ if evaluator.only_checks => Ok(()),
                Selector::Plain(cells) => cells.append(&board.shape, record, nodes),
                Selector::Border => border(board, only_open, nodes),
                Selector::Anywhere => anywhere(board, only_open, nodes),
            };
            listed.map_err(|error| item.blame(error))?;
        }
        Ok(())
    }
}

fn anywhere(board: &Storage, only_open: bool, nodes: &mut Vec<Node>) -> Result<()> {
    let is_listed = board.each_where(
        |_, sight| sight == Sight::Open || sight == Sight::Piece && !only_open,
        |node, _| nodes.push(node),
    );
    if is_listed { Ok(()) } else { Err(limits::DENSE_CELLS.passed().context("\"anywhere\"")) }
}

/// The cells at either end of each axis that does not wrap.
fn border(board: &Storage, only_open: bool, nodes: &mut Vec<Node>) -> Result<()> {
    let shape = &board.shape;
    if shape.is_unbounded() {
        return Err(Error::new("an unbounded board has no border"));
    }
    let has_ends = [shape.lattice == Lattice::Cubic, !shape.wrap_rows, !shape.wrap_cols];
    for (axis, side) in shape.size().into_iter().enumerate().filter(|&(axis, _)| has_ends[axis]) {
        let mut size = shape.size();
        size[axis] = 1;
        let face = Shape::sized(shape.lattice, size);
        limits::LIST_ITEMS.check(face.cells()).map_err(|error| error.context("\"border\""))?;
        for cell in (0..face.cells()).map(|id| face.cell(Node(id))) {
            let mut far = cell;
            *[&mut far.layer, &mut far.row, &mut far.col][axis] = side - 1;
            let ends = [cell, far].map(|cell| shape.node(cell));
            nodes.extend(
                ends.into_iter().filter(|&node| !only_open || board.sight(node) == Sight::Open),
            );
        }
    }
    Ok(())
}
