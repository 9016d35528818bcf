//! [state]: the variables that a mover carries along.

use crate::base::{Error, Result, limits, quoted};
use crate::config::{QueryNames, Selection, Symbols, Usable, Vocabulary, keys};
use crate::formula::{BUILT_IN, Bounds, Evaluator, Formula, Names};
use crate::geometry::Node;
use crate::input::{Record, is_reserved};
use crate::space::hooked::Domain;
use crate::text::SpannedValue;

const KINDS: [&str; 4] = ["max", "cell", "symbols", "cells"];

pub(crate) struct VariableSpec {
    pub(crate) key: SpannedValue,
    /// The slots whose change would change what it holds.
    pub(crate) slots: Vec<usize>,
    holds: Holds,
}

enum Holds {
    Number { min: Option<Formula>, max: Box<Formula>, start: Option<Box<Formula>> },
    Cell(SpannedValue, Selection),
    Symbols(Vec<String>),
    Cells(Selection),
}

pub(crate) fn read_state(
    table: &SpannedValue,
    words: Vocabulary,
    queries: &QueryNames,
) -> Result<Vec<VariableSpec>> {
    limits::VARIABLES.check(table.entries()?.len()).map_err(|error| table.blame(error))?;
    let read = |(key, table): &(SpannedValue, SpannedValue)| {
        check_name(key.text()?, words, queries).map_err(|error| key.blame(error))?;
        let holds = read_holds(table, words)?;
        Ok(VariableSpec { key: key.clone(), slots: holds.slots(&words.input.names), holds })
    };
    table.entries()?.iter().map(read).collect()
}

fn check_name(name: &str, words: Vocabulary, queries: &QueryNames) -> Result<()> {
    let is_name = name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    let fault = match name {
        _ if !is_name => "is no name that a formula can use",
        _ if BUILT_IN.contains(&name) || is_reserved(name) => "already has a meaning in formulas",
        _ if words.input.slot(name).is_some() => "is also a name read",
        _ if words.input.names.has(name) => "is also a name of [let] or of `for`",
        _ if queries.get(name).is_some() => "is also the name of a query",
        _ => return Ok(()),
    };
    Err(Error::new(format!("{} {fault}", quoted(name))).help("give the variable another name"))
}

fn read_holds(table: &SpannedValue, words: Vocabulary) -> Result<Holds> {
    let forms = "`max` for a number, `cell` for a cell, or `symbols` or `cells` for a set";
    table.entries().map_err(|_| table.expected("a table such as { max = 9 }"))?;
    let mut kinds = KINDS.into_iter().filter_map(|kind| Some((kind, table.get(kind)?)));
    table.table(keys::VARIABLE)?;
    let Some((kind, item)) = kinds.next() else {
        let error = table.error("this does not say what the variable holds");
        return Err(error.help(format!("add {forms}")));
    };
    let of_numbers: &[&str] = if kind == "max" { &[] } else { &["min", "start"] };
    let misplaced = of_numbers.iter().filter_map(|&key| Some((key, table.get(key)?)));
    if let Some((other, value)) = kinds.chain(misplaced).next() {
        let error = value.error(format!("`{other}` cannot stand beside `{kind}`"));
        return Err(error.help(format!("a variable has one of: {forms}")));
    }
    Ok(match kind {
        "max" => Holds::Number {
            min: table.read("min", Formula::parse)?,
            max: Box::new(Formula::parse(item)?),
            start: table.read("start", Formula::parse)?.map(Box::new),
        },
        "cell" => Holds::Cell(item.clone(), Selection::compile(item, words)?),
        "cells" => Holds::Cells(Selection::compile(item, words)?),
        _ => {
            let split = |one: &SpannedValue| {
                split_symbols(one.text()?, words).map_err(|error| one.blame(error))
            };
            Holds::Symbols(item.items().iter().map(split).collect::<Result<Vec<_>>>()?.concat())
        }
    })
}

/// A symbol or a range, or else a string of symbols.
fn split_symbols(text: &str, words: Vocabulary) -> Result<Vec<String>> {
    let is_known = |text: &str| Symbols::parse(text, words.legend).map(|_| text.to_owned());
    is_known(text).map(|one| vec![one]).or_else(|error| {
        let each = text.chars().map(|c| is_known(c.encode_utf8(&mut [0; 4])));
        each.collect::<Result<Vec<_>>>().ok().filter(|all| !all.is_empty()).ok_or(error)
    })
}

impl Holds {
    fn formulas(&self) -> Vec<&Formula> {
        match self {
            Self::Number { min, max, start } => {
                min.iter().chain([&**max]).chain(start.as_deref()).collect()
            }
            Self::Cell(_, cells) | Self::Cells(cells) => cells.formulas().collect(),
            Self::Symbols(_) => Vec::new(),
        }
    }

    fn slots(&self, names: &Names) -> Vec<usize> {
        match self {
            Self::Cell(_, cells) | Self::Cells(cells) => cells.slots(names),
            Self::Number { .. } | Self::Symbols(_) => {
                self.formulas().into_iter().flat_map(|formula| formula.slots(names)).collect()
            }
        }
    }
}

impl VariableSpec {
    pub(crate) fn holds_symbols(&self) -> bool {
        matches!(self.holds, Holds::Symbols(_))
    }

    pub(crate) fn formulas(&self) -> Vec<&Formula> {
        self.holds.formulas()
    }

    /// What it holds in one case, or a stand-in if `evaluator` only checks.
    pub(crate) fn domain(&self, evaluator: Evaluator, record: &Record) -> Result<Domain> {
        let cells = |selection: &Selection| {
            let mut nodes = Vec::new();
            selection.list(evaluator, record, Usable::Open, &mut nodes)?;
            nodes.sort_unstable();
            nodes.dedup();
            Ok::<_, Error>(nodes)
        };
        Ok(match &self.holds {
            Holds::Number { min, max, start } => {
                number_domain(min.as_ref(), max, start.as_deref(), evaluator)?
            }
            Holds::Cells(selection) => Domain::Cells(cells(selection)?),
            Holds::Cell(item, selection) => match cells(selection)?[..] {
                [only] => Domain::Cell(only),
                _ if evaluator.only_checks() => Domain::Cell(Node(0)),
                ref all => {
                    let count = all.len();
                    let error = item
                        .error(format!("a variable starts as one cell, but this gives {count}"));
                    let help = "pick one, as in \"cells('B')[0]\"";
                    return Err(if count == 0 { error } else { error.help(help) });
                }
            },
            Holds::Symbols(symbols) => Domain::Symbols(on_board(symbols, evaluator)?),
        })
    }
}

fn number_domain(
    min: Option<&Formula>,
    max: &Formula,
    start: Option<&Formula>,
    evaluator: Evaluator,
) -> Result<Domain> {
    let least = min.map(|min| evaluator.integer(min)).transpose()?.flatten().unwrap_or(0);
    let starts = start.map_or(Ok(vec![least]), |start| evaluator.integers(start))?;
    let Some(most) = evaluator.integer(max)? else {
        return Ok(Domain::Number(Bounds::new(0, 1), starts));
    };
    if most < least {
        let message = format!("`max` is {most}, which is less than the `min` of {least}");
        return Err(max.item.error(message));
    }
    let bounds = Bounds::new(least, most);
    if let Some(Formula { item, .. }) = start {
        if let Some(value) = starts.iter().find(|&&value| !bounds.contains(value)) {
            let message = format!("`start` is {value}, which is not from {least} to {most}");
            return Err(item.error(message));
        }
        if starts.is_empty() {
            return Err(item.error("`start` needs at least one number"));
        }
    }
    Ok(Domain::Number(bounds, starts))
}

/// Those of the `symbols` that some cell holds, in the legend's order.
fn on_board(symbols: &[String], Evaluator { board, case, .. }: Evaluator) -> Result<Vec<String>> {
    let cells = case.cells(&symbols.iter().map(String::as_str).collect::<Vec<_>>(), board)?;
    let (mut is_present, mut found) = (vec![false; board.palette.len()], Vec::<String>::new());
    cells.into_iter().for_each(|node| is_present[board.id(node).index()] = true);
    case.each_symbol(board, &mut |id, symbol| {
        // More than a set can hold are of no use but to say so.
        if is_present[id.index()] && found.len() <= 64 && !found.iter().any(|other| other == symbol)
        {
            found.push(symbol.into());
        }
    });
    Ok(found)
}
