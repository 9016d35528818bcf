//! `distinct`: whether some values that the case has fixed all differ.

use rustc_hash::FxHashSet;

use super::compiler::{Compiler, Locals};
use super::given::Given;
use super::lists::mixed_types;
use super::{Code, Operand, Syntax, Term, TermKind};
use crate::base::{Decimal, Error, Result};
use crate::geometry::{Node, Shape};

const CELL: &str = "a cell";

impl Compiler<'_, '_> {
    pub(super) fn distinct(&mut self, values: &[Syntax], locals: &Locals) -> Result<Term> {
        let (mut seen, board) = (Seen::default(), self.code.tables.board);
        for value in values {
            // A list that was read may be far longer than a formula's can.
            let read = match self.given(value, locals)? {
                Some(Given::Read(name)) => self.case.cells_read(&name, board)?,
                Some(_) | None => None,
            };
            let added = match read {
                Some(nodes) => seen.add_cells(&board.shape, &nodes),
                None => self.term(value, locals).and_then(|term| seen.add(&mut self.code, term)),
            };
            added.map_err(|error| error.or_at(value.span.clone()))?;
        }
        if seen.kind == Some(CELL) {
            self.repeated_cell = self.repeated_cell.or(seen.repeat);
        }
        let truth = Operand::Known(seen.repeat.is_none().into());
        Ok(Term::number(seen.faulty.map_or(truth, |faulty| self.code.select(faulty, truth, truth))))
    }
}

/// The values met so far.
#[derive(Default)]
struct Seen {
    values: FxHashSet<[i64; 3]>,
    /// Their type, as an error calls it.
    kind: Option<&'static str>,
    /// The first value that came twice.
    repeat: Option<[i64; 3]>,
    /// A value that cannot be worked out, whose fault is then that of the whole.
    faulty: Option<Operand>,
}

impl Seen {
    fn add_cells(&mut self, shape: &Shape, nodes: &[Node]) -> Result<()> {
        self.expect(CELL)?;
        for cell in nodes.iter().map(|&node| shape.cell(node)) {
            self.insert([cell.layer, cell.row, cell.col]);
        }
        Ok(())
    }

    /// Adds a value, or each one in a list.
    fn add(&mut self, code: &mut Code, term: Term) -> Result<()> {
        let kind = term.present(code);
        let parts = match &kind {
            TermKind::List(list) if let Some(items) = list.fixed() => {
                return items.iter().try_for_each(|item| self.add(code, item.clone()));
            }
            TermKind::List(list) => return self.add_unknown(code, &[list.start, list.len]),
            TermKind::Number(only) | TermKind::Text(only) => {
                [*only, Operand::FALSE, Operand::FALSE]
            }
            TermKind::Decimal(number) if let Some(digits) = number.digits.known() => {
                let exact = Decimal::new(digits.into(), number.places);
                let [digits, places] =
                    [exact.digits as i64, exact.places.into()].map(Operand::Known);
                [digits, places, places]
            }
            TermKind::Cell(place) => place.parts,
            other => return Err(other.expected("a number, a symbol, a cell or a list")),
        };
        self.expect(kind.name())?;
        let [Some(a), Some(b), Some(c)] = parts.map(Operand::known) else {
            return self.add_unknown(code, &parts);
        };
        self.insert([a, b, c]);
        Ok(())
    }

    fn insert(&mut self, value: [i64; 3]) {
        if !self.values.insert(value) {
            self.repeat.get_or_insert(value);
        }
    }

    fn add_unknown(&mut self, code: &Code, parts: &[Operand]) -> Result<()> {
        if parts.iter().any(|&part| code.facts(part).reads != 0) {
            return Err(Error::new("`distinct` takes only values that the case has fixed")
                .help("compare this one with `!=` or `not in`"));
        }
        self.faulty = self.faulty.or(parts.iter().copied().find(|part| part.known().is_none()));
        Ok(())
    }

    fn expect(&mut self, kind: &'static str) -> Result<()> {
        let first = *self.kind.get_or_insert(kind);
        if first == kind { Ok(()) } else { Err(mixed_types(first, kind)) }
    }
}
