//! Syntax to integer code, for one case. It is also the check of a formula's names and types.

use rustc_hash::FxHashMap;

use super::arithmetic::{calculate, filter};
use super::attributes::Attributes;
use super::bounds::Bounds;
use super::case::{CaseValues, Type};
use super::code::{Code, Operand};
use super::compare::compare;
use super::distinct::Seen;
use super::evaluation::{Bound, Surroundings, evaluate};
use super::given::Given;
use super::lists::{as_list, item, members, pick, three_numbers, unify};
use super::operation::Operation;
use super::sieve;
use super::syntax::{Comparator, Form, Function, Syntax};
use super::term::{CellTerm, ListTerm, Term, TermKind};
use super::written::{BUILT_IN, Formula};
use crate::base::{Cause, Error, ErrorKind, Result};
use crate::board::{Side, Storage};
use crate::geometry::{Node, Offset, Shape};
use crate::text::{Value, unknown};

/// Fewer cells than this are quicker to test without compiling the test.
const SIEVED_CELLS: usize = 32;

/// A formula has names only for the straight ones.
pub(crate) const DIRECTIONS: &[(&str, Offset)] = Offset::NAMES.split_at(4).0;

/// The names that stand for a move and a state, with their values.
pub(crate) type Locals<'a> = [(&'a str, Term)];

pub(crate) struct Compiler<'a, 'c> {
    pub(crate) code: Code<'a>,
    case: &'c dyn CaseValues,
    attributes: Attributes<'c>,
    /// The values of the case that have been fetched, and those that have been compiled.
    values: FxHashMap<Given, (Type, Value)>,
    terms: FxHashMap<Given, Term>,
    /// The variables of the comprehensions round the term at hand, the innermost last.
    variables: Vec<LoopVariable>,
    /// A cell that `distinct` has met twice.
    pub(super) repeated_cell: Option<[i64; 3]>,
}

struct LoopVariable {
    name: String,
    term: Term,
    /// Whether the case has fixed its value.
    is_fixed: bool,
}

impl<'a, 'c> Compiler<'a, 'c> {
    /// `side` is the mover's.
    pub(crate) fn new(board: &'a Storage, case: &'c dyn CaseValues, side: Side) -> Self {
        let attributes = Attributes::new(case, side);
        Self {
            code: Code::new(board, !case.has_values()),
            case,
            attributes,
            values: FxHashMap::default(),
            terms: FxHashMap::default(),
            variables: Vec::new(),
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
        let term = self.term(&formula.syntax, locals);
        let finished = match self.case.check_symbols(formula).and(term) {
            Ok(term) => finish(term, &mut self.code),
            Err(error) if error.is_because(&Cause::Untyped) => self
                .check_names(&formula.syntax, locals)
                .and_then(|()| finish_unknown(&mut self.code, finish)),
            Err(error) => Err(error),
        };
        self.code.leave();
        finished.map_err(|error| formula.item.blame(error))
    }

    /// The value of a formula that sees no move. There must be a case.
    pub(super) fn evaluate(&mut self, formula: &Formula) -> Result<Value> {
        self.code.enter(&formula.item);
        evaluate(&formula.syntax, self)
    }

    fn check_names(&mut self, syntax: &Syntax, locals: &Locals) -> Result<()> {
        for (part, name) in syntax.free_names() {
            if !self.case.is_read(name) && !self.case.is_query(name) {
                self.term(part, locals)?;
            }
        }
        Ok(())
    }

    pub(super) fn term(&mut self, syntax: &Syntax, locals: &Locals) -> Result<Term> {
        let is_evaluated =
            syntax.prefers_evaluation && !self.code.only_checks && self.is_fixed(syntax, locals);
        let term = match is_evaluated.then(|| evaluate(syntax, self)) {
            Some(Ok(value)) => Term::constant(&mut self.code, &value, None),
            Some(Err(error)) if error.kind() != ErrorKind::Input => Err(error),
            // A mistake counts only if a search comes to it, so it is compiled as one.
            Some(Err(error)) if matches!(syntax.form, Form::Borrowed(..)) => {
                self.code.point_at(&syntax.span);
                Ok(Term::number(self.code.failing(error)))
            }
            Some(Err(_)) | None => self.compiled_term(syntax, locals),
        };
        let term = term.and_then(|term| self.code.spend(1).map(|()| term));
        self.code.point_at(&syntax.span);
        term.map_err(|error| syntax.mark(error))
    }

    fn variable(&self, name: &str) -> Option<&LoopVariable> {
        self.variables.iter().rev().find(|variable| variable.name == name)
    }

    /// Whether no move and no state has a say in `syntax`.
    fn is_fixed(&self, syntax: &Syntax, locals: &Locals) -> bool {
        syntax.free_names().into_iter().all(|(_, name)| match self.variable(name) {
            Some(variable) => variable.is_fixed,
            None => locals.iter().all(|(local, _)| *local != name),
        })
    }

    /// Whether `name` is that of a query, and of nothing that comes before one.
    fn names_query(&self, name: &str, locals: &Locals) -> bool {
        let is_hidden = self.case.is_read(name) || BUILT_IN.contains(&name) && !locals.is_empty();
        self.case.is_query(name) && !is_hidden && self.variable(name).is_none()
    }

    /// The value of the case that `syntax` stands for, if it is one.
    fn given(&self, syntax: &Syntax, locals: &Locals) -> Result<Option<Given>> {
        let is_local = |name: &str| locals.iter().any(|(local, _)| *local == name);
        Ok(match &syntax.form {
            Form::Name(name) if self.variable(name).is_some() => None,
            Form::Name(name) if BUILT_IN.contains(&&**name) && !locals.is_empty() => None,
            Form::Name(name) if self.case.is_read(name) => Some(Given::Read(name.clone())),
            Form::Name(name) if !is_local(name) && !self.case.is_query(name) => {
                Given::of_word(name)
            }
            Form::Call(Function::Cells, symbols) => Some(Given::of_symbols(symbols)?),
            Form::Attribute(of, word) => of
                .name()
                .filter(|name| self.names_query(name, locals))
                .map(|name| Given::Field(name.into(), word.text.clone())),
            _ => None,
        })
    }

    fn fetch(&mut self, given: &Given) -> Result<(Type, Value)> {
        if !self.values.contains_key(given) {
            self.values.insert(given.clone(), given.fetch(self.case, self.code.tables.board)?);
        }
        Ok(self.values[given].clone())
    }

    fn compiled_term(&mut self, syntax: &Syntax, locals: &Locals) -> Result<Term> {
        if let Some(given) = self.given(syntax, locals)? {
            if !self.terms.contains_key(&given) {
                let (of_type, value) = self.fetch(&given)?;
                self.terms
                    .insert(given.clone(), Term::constant(&mut self.code, &value, Some(of_type))?);
            }
            return Ok(self.terms[&given].clone());
        }
        match &syntax.form {
            Form::Index(both)
                if let Some(query) = both[0].name()
                    && self.names_query(query, locals) =>
            {
                let cell = self.term(&both[1], locals)?.into_place(&mut self.code)?;
                return self.attributes.cost_in(&mut self.code, query, cell);
            }
            Form::Call(Function::Distinct, values) => return self.distinct(values, locals),
            Form::Comprehension(variable, parts) => {
                return self.comprehension(&variable.text, parts, locals);
            }
            Form::Borrowed(..) if self.is_fixed(syntax, locals) => {
                return Err(Error::new("this has no value yet").because(Cause::Untyped));
            }
            _ => {}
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
            Form::Number(number) => return Term::constant(code, number, None),
            Form::Text(text) => TermKind::Text(Operand::Known(code.text(text))),
            Form::Name(name) => return self.named(name, locals),
            Form::List(_) => {
                unify(code, &mut parts).map(|()| TermKind::List(ListTerm::of(parts)))?
            }
            Form::Call(Function::At, _) => {
                let numbers = three_numbers(code, &ListTerm::of(parts))?;
                TermKind::Cell(CellTerm::numbered(code, numbers))
            }
            Form::Borrowed(borrowed, _) => {
                let name = &borrowed.name;
                return Err(Error::new(format!("`{name}` works only on values that the case has fixed"))
                    .help("on a move's, use arithmetic, comprehensions and the filters abs, min, max, sum, any, all and length"));
            }
            // These have been dealt with before their parts were compiled.
            Form::Call(Function::Cells | Function::Distinct, _) | Form::Comprehension(..) => {
                TermKind::None
            }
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
        if let Some(variable) = self.variable(name) {
            return Ok(variable.term.clone());
        }
        let (case, board) = (self.case, self.code.tables.board);
        let is_given = case.is_read(name) || case.is_query(name);
        if is_given && BUILT_IN.contains(&name) && !locals.is_empty() {
            let other = if case.is_read(name) { "a name read" } else { "a query" };
            return Err(Error::new(format!(
                "`{name}` is both a name that formulas have and {other}"
            ))
            .help("give yours another name"));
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

    /// The items are worked out one by one, and a test that the move decides leaves them in or out.
    fn comprehension(
        &mut self,
        name: &str,
        [list, test, each]: &[Syntax; 3],
        locals: &Locals,
    ) -> Result<Term> {
        let (is_fixed, source) =
            (self.is_fixed(list, locals), self.term(list, locals)?.present(&mut self.code));
        let TermKind::List(source) = as_list(&mut self.code, source.clone()) else {
            return Err(list.mark(source.expected("a list")));
        };
        let for_item = |compiler: &mut Self, is_member: Operand, term: Term, is_fixed| {
            compiler.with_variables(
                vec![LoopVariable { name: name.into(), term, is_fixed }],
                |compiler| {
                    let passes = compiler.term(test, locals)?.truth(&mut compiler.code)?;
                    Ok((compiler.code.and(is_member, passes), compiler.term(each, locals)?))
                },
            )
        };
        let (mut mask, mut items) = (Vec::new(), Vec::new());
        for (is_member, item) in members(&mut self.code, &source)? {
            let (is_member, item) = for_item(self, is_member, item, is_fixed)?;
            mask.push(is_member);
            items.push(item);
        }
        // Even an empty list has a type to check.
        let sample = if items.is_empty() { source.sample.as_deref().cloned() } else { None };
        let sample =
            sample.map(|sample| for_item(self, Operand::FALSE, sample, is_fixed)).transpose()?;
        unify(&mut self.code, &mut items)?;
        let sample = sample.map(|(_, item)| item).or(items.first().cloned());
        let all =
            ListTerm::of_members(&mut self.code, mask.into_iter().zip(items).collect(), sample);
        // A list that is `none` must still fail.
        let len = self.code.select(source.len, all.len, all.len);
        Ok(TermKind::List(ListTerm { len, ..all }).into())
    }

    fn with_variables<T>(
        &mut self,
        variables: Vec<LoopVariable>,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let outer = self.variables.len();
        self.variables.extend(variables);
        let outcome = work(self);
        self.variables.truncate(outer);
        outcome
    }

    /// Those of the variables of an evaluation that `syntax` mentions.
    fn variables_in(&mut self, syntax: &Syntax, bound: &Bound) -> Result<Vec<LoopVariable>> {
        let names = if bound.is_empty() { Vec::new() } else { syntax.free_names() };
        let mentioned = bound.iter().filter(|(own, _)| names.iter().any(|(_, name)| name == own));
        let variable = |(name, value): &(&str, Value)| {
            Ok(LoopVariable {
                name: (*name).into(),
                term: Term::constant(&mut self.code, value, None)?,
                is_fixed: true,
            })
        };
        mentioned.map(variable).collect()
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
}

/// An evaluation leaves to the compiler whatever needs the board.
impl Surroundings for Compiler<'_, '_> {
    fn shape(&self) -> Result<Shape> {
        Ok(*self.code.shape())
    }

    fn is_query(&self, name: &str) -> bool {
        self.names_query(name, &[])
    }

    fn look_up(&mut self, syntax: &Syntax, bound: &Bound) -> Result<Value> {
        let (work, variables) = (self.code.work, self.variables_in(syntax, bound)?);
        let value =
            self.with_variables(variables, |compiler| match compiler.given(syntax, &[])? {
                Some(given) => compiler.fetch(&given).map(|(_, value)| value),
                None => compiler.compiled_term(syntax, &[])?.into_value(&mut compiler.code),
            })?;
        // The evaluation counts its own work.
        self.code.work = work;
        Ok(value)
    }

    fn sift(
        &mut self,
        cells: &[Node],
        name: &str,
        test: &Syntax,
        bound: &Bound,
    ) -> Option<Vec<Node>> {
        if cells.len() < SIEVED_CELLS {
            return None;
        }
        let mut variables = self.variables_in(test, bound).ok()?;
        let cell = self.code.node_input(sieve::CELL);
        let term = Term::cell(&mut self.code, cell, None);
        variables.push(LoopVariable { name: name.into(), term, is_fixed: false });
        let passes = self.with_variables(variables, |compiler| {
            compiler.term(test, &[])?.truth(&mut compiler.code)
        });
        sieve::passing(&mut self.code, passes.ok()?, cells)
    }
}

/// `finish` of a formula whose value is yet to come. It may be a number or a list of them.
fn finish_unknown<'a, T>(
    code: &mut Code<'a>,
    finish: impl Fn(Term, &mut Code<'a>) -> Result<T>,
) -> Result<T> {
    let number = Term::number(Operand::Known(0));
    let list = TermKind::List(ListTerm::of(vec![number.clone(); code.shape().lattice.parts()]));
    finish(number, code).or_else(|_| finish(list.into(), code))
}

/// As in Jinja, `and` and `or` give one of their operands; or if those differ in type, the truth of one that is no number.
fn logical(code: &mut Code, is_and: bool, mut parts: Vec<Term>) -> Result<Term> {
    let (first, second) = (parts[0].truth(code)?, parts[1].truth(code)?);
    let is_own_truth = |term: &Term, truth| {
        let TermKind::Number(number) = term.kind else { return false };
        // Where a part may fail, its truth is another operand than its value, though the two are equal.
        let is_never_none = !code.bounds(term.is_present).contains(0);
        let Bounds { least, most } = code.bounds(number);
        number == truth || is_never_none && least >= 0 && most <= 1
    };
    let are_alike = parts[0].kind.name() == parts[1].kind.name();
    let is_choosable = |term: &Term| {
        !matches!(term.kind, TermKind::Set(..) | TermKind::List(ListTerm { mask: Some(_), .. }))
    };
    if !are_alike || !parts.iter().all(is_choosable) {
        for (part, truth) in parts.iter_mut().zip([first, second]) {
            if part.kind.scaled().is_none() {
                *part = Term::number(truth);
            }
        }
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
