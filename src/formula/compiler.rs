//! Syntax to integer code, for one case. It is also the check of a formula's names and types.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::arithmetic::{calculate, filter};
use super::attributes::Attributes;
use super::bounds::Bounds;
use super::case::{CaseValues, ItemKind, Type};
use super::code::{Code, Operand};
use super::compare::compare;
use super::distinct::Seen;
use super::lists::{as_list, item, pick, three_numbers, unify};
use super::operation::Operation;
use super::syntax::{Comparator, Form, Function, Syntax, Word};
use super::term::{CellTerm, ListTerm, Term, TermKind};
use super::written::{BUILT_IN, Formula, Parsed, strings};
use crate::base::cost::Number;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::board::{Side, Storage};
use crate::geometry::Offset;
use crate::text::{Expression, Value, unknown};

/// A formula has names only for the straight ones.
pub(crate) const DIRECTIONS: &[(&str, Offset)] = Offset::NAMES.split_at(4).0;

/// The names that stand for a move and a state, with their values.
pub(crate) type Locals<'a> = [(&'a str, Term)];

pub(crate) struct Compiler<'a, 'c> {
    pub(crate) code: Code<'a>,
    case: &'c dyn CaseValues,
    attributes: Attributes<'c>,
    /// The values of the case that have been compiled, by their text.
    given: FxHashMap<String, Term>,
    /// A cell that `distinct` has met twice.
    pub(super) repeated_cell: Option<[i64; 3]>,
}

impl<'a, 'c> Compiler<'a, 'c> {
    /// `side` is the mover's.
    pub(crate) fn new(board: &'a Storage, case: &'c dyn CaseValues, side: Side) -> Self {
        let attributes = Attributes::new(case, side);
        Self {
            code: Code::new(board),
            case,
            attributes,
            given: FxHashMap::default(),
            repeated_cell: None,
        }
    }

    /// Compiles `formula`, and gives `finish` of its value. Errors point into the formula.
    pub(crate) fn compile<T>(
        &mut self,
        formula: &Formula,
        locals: &Locals,
        finish: impl Fn(Term, &mut Code<'a>) -> Result<T>,
    ) -> Result<T> {
        self.code.enter(&formula.item);
        let term = match &formula.body {
            Parsed::Syntax(syntax) => self.term(syntax, locals).map(Some),
            Parsed::Expression(expression) => self.expression(expression),
        };
        let term = term.and_then(|term| self.case.check_symbols(formula).map(|()| term));
        let finished = term.and_then(|term| match term {
            Some(term) => finish(term, &mut self.code),
            None => finish_unknown(&mut self.code, finish),
        });
        self.code.leave();
        finished.map_err(|error| formula.item.blame(error))
    }

    /// A number, or a list of the numbers of a cell; `None` if there is no case to say which.
    fn expression(&mut self, expression: &Expression) -> Result<Option<Term>> {
        self.code.point_at(&(0..0));
        let Some(value) = self.case.evaluate(expression)? else { return Ok(None) };
        let item = if let Value::Cell { .. } = value { ItemKind::Cell } else { ItemKind::Number };
        let term =
            self.constant(Type { item, lists: matches!(value, Value::List(_)).into() }, value)?;
        Ok(Some(Term { kind: as_list(&mut self.code, term.kind), ..term }))
    }

    pub(super) fn term(&mut self, syntax: &Syntax, locals: &Locals) -> Result<Term> {
        let term = self.unlocated_term(syntax, locals);
        let term = term.and_then(|term| self.code.spend(1).map(|()| term));
        self.code.point_at(&syntax.span);
        term.map_err(
            |error| if syntax.span.is_empty() { error } else { error.or_at(syntax.span.clone()) },
        )
    }

    fn unlocated_term(&mut self, syntax: &Syntax, locals: &Locals) -> Result<Term> {
        if let Some(term) = self.of_query(syntax, locals)? {
            return Ok(term);
        }
        if let Form::Call(Function::Distinct, values) = &syntax.form {
            return self.distinct(values, locals);
        }
        let mut parts = Vec::new();
        for child in syntax.form.children() {
            parts.push(self.operand(child, &syntax.form, locals)?);
        }
        self.code.point_at(&syntax.span);
        self.combine(&syntax.form, parts, locals)
    }

    /// A part of `whole`. Where that has no use for `none`, the error points at the part.
    fn operand(&mut self, part: &Syntax, whole: &Form, locals: &Locals) -> Result<Term> {
        use Comparator::{Equal, In, NotIn, Unequal};
        let term = self.term(part, locals)?;
        let needs_value = match whole {
            Form::Arithmetic(..) | Form::Filter(..) | Form::Index(_) | Form::Attribute(..) => true,
            Form::Compare(_, all) => {
                !all.iter().any(|one| matches!(one, Equal | Unequal | In | NotIn))
            }
            _ => false,
        };
        Ok(if needs_value { term.present(&mut self.code).into() } else { term })
    }

    /// The value of `form`, given those of its `parts`.
    #[inline(never)]
    fn combine(&mut self, form: &Form, mut parts: Vec<Term>, locals: &Locals) -> Result<Term> {
        let code = &mut self.code;
        let part = |index: usize| parts[index].clone();
        let kind = match form {
            Form::None => TermKind::None,
            Form::Number(number) => TermKind::Number(Operand::Known(*number)),
            Form::Text(text) => TermKind::Text(Operand::Known(code.text(text))),
            Form::Name(name) => return self.named(name, locals),
            Form::List(_) => {
                unify(code, &mut parts).map(|()| TermKind::List(ListTerm::of(parts)))?
            }
            Form::Call(Function::At, _) => {
                let numbers = three_numbers(code, &ListTerm::of(parts))?;
                TermKind::Cell(CellTerm::numbered(code, numbers))
            }
            Form::Call(_, symbols) => return self.cells(symbols),
            Form::Attribute(_, word) => return self.attributes.of(code, part(0), word),
            Form::Index(_) => {
                let (whole, index) = (part(0).present(code), part(1).into_number(code)?);
                match as_list(code, whole) {
                    TermKind::List(list) => return item(code, &list, index),
                    TermKind::Text(text) => {
                        TermKind::Text(code.binary(Operation::CharAt, text, index))
                    }
                    other => return Err(other.expected("a list or a string before `[`")),
                }
            }
            Form::Filter(_, name) => filter(code, *name, part(0))?,
            Form::IsNone(_) => TermKind::Number(parts[0].is_none(code)),
            Form::Not(_) => TermKind::Number(parts[0].truth(code).map(|truth| code.not(truth))?),
            Form::Arithmetic(operator, _) => calculate(code, *operator, part(0), part(1))?,
            Form::Compare(_, comparisons) => {
                let each = comparisons.iter().enumerate();
                let tests = each.map(|(at, &how)| compare(code, how, part(at), part(at + 1)));
                let tests = tests.collect::<Result<Vec<_>>>()?;
                TermKind::Number(code.fold(&tests, Operand::TRUE, Code::and))
            }
            Form::And(_) | Form::Or(_) => {
                return logical(code, matches!(form, Form::And(_)), parts);
            }
            Form::If(_) => {
                let test = parts[0].truth(code)?;
                return pick(code, &[part(2), part(1)], test);
            }
        };
        Ok(kind.into())
    }

    fn named(&mut self, name: &str, locals: &Locals) -> Result<Term> {
        let (case, board) = (self.case, self.code.tables.board);
        let is_given = case.is_read(name) || case.is_query(name);
        if is_given && BUILT_IN.contains(&name) && !locals.is_empty() {
            let other = if case.is_read(name) { "a name read" } else { "a query" };
            return Err(Error::new(format!(
                "`{name}` is both a name that formulas have and {other}"
            ))
            .help("give yours another name"));
        }
        if case.is_read(name) {
            return self.given(name, || case.read(name, board));
        }
        if let Some((_, term)) = locals.iter().find(|(local, _)| *local == name) {
            return Ok(term.clone());
        }
        match DIRECTIONS.iter().find(|(direction, _)| *direction == name) {
            _ if is_given => Err(Error::new(format!("`{name}` is a query, not a value"))
                .help(format!("write `{name}.cost` or another field, or `{name}[cell]`"))),
            Some(_) if board.shape.lattice.is_hex() => {
                Err(Error::new(format!("a hex board has no `{name}`"))
                    .help("write the offset as in `by`, such as [0, 1]"))
            }
            Some((_, by)) => Ok(Term::offset(by.parts().map(Operand::Known))),
            None => {
                let known = locals.iter().map(|(name, _)| *name).chain(case.names());
                let known = known.chain(DIRECTIONS.iter().map(|&(name, _)| name));
                if !BUILT_IN.contains(&name) {
                    return Err(unknown("name", name, known));
                }
                let known = known.take(24).collect::<Vec<_>>().join(", ");
                Err(Error::new(format!("`{name}` has no value here"))
                    .help(format!("this formula can see: {known}")))
            }
        }
    }

    /// The value of `NAME.field` or `NAME[cell]`, if `syntax` is that for some query.
    fn of_query(&mut self, syntax: &Syntax, locals: &Locals) -> Result<Option<Term>> {
        let case = self.case;
        let is_hidden =
            |name: &str| case.is_read(name) || BUILT_IN.contains(&name) && !locals.is_empty();
        let first = syntax.form.children().first().and_then(Syntax::name);
        let Some(query) = first.filter(|name| case.is_query(name) && !is_hidden(name)) else {
            return Ok(None);
        };
        match &syntax.form {
            Form::Attribute(_, Word { text: field, .. }) => {
                self.given(&format!("{query}.{field}"), || case.field(query, field)).map(Some)
            }
            Form::Index(both) => {
                let place = self.term(&both[1], locals)?.into_place(&mut self.code)?;
                self.attributes.cost_in(&mut self.code, query, place).map(Some)
            }
            _ => Ok(None),
        }
    }

    fn distinct(&mut self, values: &[Syntax], locals: &Locals) -> Result<Term> {
        let (mut seen, board) = (Seen::default(), self.code.tables.board);
        for value in values {
            // A list that was read may be far longer than a formula's can.
            let read = value.name().map(|name| self.case.cells_read(name, board)).transpose()?;
            let added = match read.flatten() {
                Some(nodes) => seen.add_cells(&board.shape, &nodes),
                None => self.term(value, locals).and_then(|term| seen.add(&mut self.code, term)),
            };
            added.map_err(|error| error.or_at(value.span.clone()))?;
        }
        self.repeated_cell = self.repeated_cell.or(seen.repeated_cell());
        Ok(Term::number(seen.are_distinct(&mut self.code)))
    }

    fn cells(&mut self, symbols: &[Syntax]) -> Result<Term> {
        let symbols = strings(symbols).ok_or_else(|| {
            Error::new("`cells` takes symbols or ranges in quotes")
                .help("write `cells('S', 'a-f')`")
        })?;
        let (case, board) = (self.case, self.code.tables.board);
        self.given(&format!("{symbols:?}"), || {
            let (nodes, shape) = (case.cells(&symbols, board)?, board.shape);
            let cell = move |nodes: &[_], index: usize| Value::cell(&shape, nodes[index]);
            let list = Value::list(nodes.len(), move |index| cell(&nodes, index));
            Ok((Type { item: ItemKind::Cell, lists: 1 }, list))
        })
    }

    /// The value of the case that is written `text`. It is compiled once.
    fn given(&mut self, text: &str, find: impl FnOnce() -> Result<(Type, Value)>) -> Result<Term> {
        if let Some(term) = self.given.get(text) {
            return Ok(term.clone());
        }
        let term = find().and_then(|(of_type, value)| self.constant(of_type, value))?;
        self.given.insert(text.into(), term.clone());
        Ok(term)
    }

    fn constant(&mut self, of_type: Type, value: Value) -> Result<Term> {
        let is_present = Operand::Known((!matches!(value, Value::None)).into());
        let code = &mut self.code;
        code.spend(4)?;
        let kind = match (of_type.lists.checked_sub(1), of_type.item, value) {
            (Some(lists), item, value) => {
                let items = value.items();
                limits::FORMULA_ITEMS.check(items.len())?;
                let mut each = |value| self.constant(Type { item, lists }, value);
                let sample = Some(Rc::new(each(Value::None)?));
                let items = (0..items.len()).map(|index| each(items.get(index)));
                TermKind::List(ListTerm { sample, ..ListTerm::of(items.collect::<Result<_>>()?) })
            }
            (None, ItemKind::Text, value) => {
                TermKind::Text(Operand::Known(code.text(value.as_text().unwrap_or(""))))
            }
            (None, ItemKind::Cell, value) => {
                let numbers =
                    if let Value::Cell { numbers, .. } = value { numbers } else { [0; 3] };
                TermKind::Cell(CellTerm::numbered(code, numbers.map(Operand::Known)))
            }
            (None, ItemKind::Number, value) => TermKind::Number(Operand::Known(whole(&value)?)),
        };
        Ok(Term::from(kind).only_if(is_present))
    }
}

/// `finish` of an expression whose value is yet to come. It may be a number or a list of them.
fn finish_unknown<'a, T>(
    code: &mut Code<'a>,
    finish: impl Fn(Term, &mut Code<'a>) -> Result<T>,
) -> Result<T> {
    let number = Term::number(Operand::Known(0));
    let list = TermKind::List(ListTerm::of(vec![number.clone(); code.shape().lattice.parts()]));
    finish(number, code).or_else(|_| finish(list.into(), code))
}

fn whole(value: &Value) -> Result<i64> {
    match *value {
        Value::None => Ok(0),
        Value::Number(Number::Whole(number)) => Ok(number),
        Value::Number(Number::Real(number)) if let Some(whole) = Number::whole(number) => Ok(whole),
        Value::Number(number) => {
            Err(Error::new(format!("a formula's numbers are whole, but this is {number}")))
        }
        Value::Count(ref digits) => {
            digits.parse().map_err(|_| Error::new("this overflows 64 bits"))
        }
        _ => Err(Error::new("this must give a whole number")),
    }
}

/// As in Jinja, `and` and `or` give one of their operands; or if those differ in type, its truth.
fn logical(code: &mut Code, is_and: bool, mut parts: Vec<Term>) -> Result<Term> {
    let (first, second) = (parts[0].truth(code)?, parts[1].truth(code)?);
    let is_own_truth = |term: &Term, truth| {
        let TermKind::Number(number) = term.kind else { return false };
        // Where a part may fail, its truth is another operand than its value, though the two are equal.
        let is_never_none = !code.bounds(term.is_present).contains(0);
        let Bounds { least, most } = code.bounds(number);
        number == truth || is_never_none && least >= 0 && most <= 1
    };
    let are_alike =
        std::mem::discriminant(&parts[0].kind) == std::mem::discriminant(&parts[1].kind);
    if !are_alike || matches!(parts[0].kind, TermKind::Set(..) | TermKind::List(_)) {
        parts = vec![Term::number(first), Term::number(second)];
    }
    // Spelling out what a truth value must be in each branch lets more be proved of the result.
    if is_own_truth(&parts[0], first) {
        parts[0] = Term::number(Operand::Known((!is_and).into()));
    }
    if !is_and {
        parts.reverse();
    }
    pick(code, &parts, first)
}
