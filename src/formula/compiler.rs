//! Syntax to integer code, for one case. It is also the check of a formula's names and types.

use rustc_hash::FxHashMap;

use super::arithmetic::{calculate, filter};
use super::arrangement::standing_cells;
use super::attributes::Attributes;
use super::compare::compare;
use super::evaluation::evaluate;
use super::gaps;
use super::given::{Given, quoted_symbols};
use super::lists::{as_list, cell_of_list, item, members, pick, unify};
use super::{
    Bounds, CaseValues, Code, Comparator, Form, Formula, Function, ListTerm, Operand, Operation,
    Syntax, Term, TermKind, Type, no_value_yet,
};
use crate::base::{Cause, Error, ErrorKind, Result};
use crate::board::{Side, Storage};
use crate::text::Value;

/// The names that stand for a move and a state, with their values.
pub(crate) type Locals<'a> = [(&'a str, Term)];

pub(crate) struct Compiler<'a, 'c> {
    pub(crate) code: Code<'a>,
    pub(super) case: &'c dyn CaseValues,
    pub(crate) attributes: Attributes<'c>,
    /// The values of the case that have been fetched, and those that have been compiled.
    pub(super) values: FxHashMap<Given, (Type, Value)>,
    terms: FxHashMap<Given, Term>,
    /// The variables of the comprehensions round the term at hand, the innermost last.
    pub(super) variables: Vec<LoopVariable>,
    /// The layer, row and column, from 0, of the first cell that `distinct` has met twice.
    pub(super) repeated_cell: Option<[i64; 3]>,
}

pub(super) struct LoopVariable {
    pub(super) name: String,
    pub(super) term: Term,
    /// Whether the case has fixed its value.
    pub(super) is_fixed: bool,
}

impl<'a, 'c> Compiler<'a, 'c> {
    /// `side` is the mover's.
    pub(crate) fn new(board: &'a Storage, case: &'c dyn CaseValues, side: Side) -> Self {
        let attributes = Attributes::new(case, side);
        let code = Code::new(board, !case.has_values());
        let (values, terms, variables) = Default::default();
        Self { code, case, attributes, values, terms, variables, repeated_cell: None }
    }

    /// Compiles `formula`, and gives `finish` of its value. Errors point into the formula.
    pub(crate) fn compile<T>(
        &mut self,
        formula: &Formula,
        locals: &Locals,
        finish: impl Fn(Term, &mut Code<'a>) -> Result<T>,
    ) -> Result<T> {
        let finished = match self.whole_term(formula, locals) {
            Ok(Some(term)) => finish(term, &mut self.code),
            // A value that is yet to come may be a number or a list of them.
            Ok(None) => finish(Term::number(Operand::Known(0)), &mut self.code)
                .or_else(|_| finish(list_of_zeros(&self.code), &mut self.code)),
            Err(error) => Err(error),
        };
        self.code.leave();
        finished.map_err(|error| formula.item.blame(error))
    }

    /// The term of all of `formula`. It is `None` if only a case can tell its type, and there is none.
    #[inline(never)]
    fn whole_term(&mut self, formula: &Formula, locals: &Locals) -> Result<Option<Term>> {
        self.code.enter(&formula.item);
        let term = self.term(&formula.syntax, locals);
        match self.case.check_symbols(formula).and(term) {
            Err(error) if error.is_because(&Cause::Untyped) && self.code.only_checks => {
                self.check_names(&formula.syntax, locals).map(|()| None)
            }
            term => term.map(Some),
        }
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
        let mut term = match is_evaluated.then(|| evaluate(syntax, self)) {
            Some(Ok(value)) => Term::constant(&mut self.code, &value, None),
            Some(Err(error)) if error.kind() != ErrorKind::Input => Err(error),
            // A mistake counts only if a search comes to it, so it is compiled as one.
            Some(Err(error)) if matches!(syntax.form, Form::Borrowed(..)) => {
                self.code.point_at(&syntax.span);
                Ok(Term::number(self.code.failing(error)))
            }
            Some(Err(_)) | None => self.compiled_term(syntax, locals),
        };
        // Code has no records, but a part of one that the case has fixed can be worked out.
        let is_untyped =
            |error: &Error| error.is_because(&Cause::Untyped) && !self.code.only_checks;
        if !is_evaluated && term.as_ref().is_err_and(is_untyped) && self.is_fixed(syntax, locals) {
            term = evaluate(syntax, self)
                .and_then(|value| Term::constant(&mut self.code, &value, None));
        }
        let term = term.and_then(|term| self.code.spend(1).map(|()| term));
        self.code.point_at(&syntax.span);
        term.map_err(|error| syntax.mark(error))
    }

    pub(super) fn compiled_term(&mut self, syntax: &Syntax, locals: &Locals) -> Result<Term> {
        if let Some(given) = self.given(syntax, locals)? {
            if !self.terms.contains_key(&given) {
                let (of_type, value) = self.fetch(&given)?;
                let term = Term::constant(&mut self.code, &value, Some(of_type))?;
                self.terms.insert(given.clone(), term);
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
            Form::Call(Function::Pieces, symbols) => return self.pieces(symbols),
            Form::Comprehension(variable, parts) => {
                return self.comprehension(&variable.text, parts, locals);
            }
            Form::Borrowed(..) if self.is_fixed(syntax, locals) => {
                return Err(no_value_yet());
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

    fn pieces(&mut self, written: &[Syntax]) -> Result<Term> {
        let symbols =
            if written.is_empty() { Vec::new() } else { quoted_symbols("pieces", written)? };
        let symbols = Vec::from_iter(symbols.iter().map(String::as_str));
        match &self.attributes.position {
            Some(position) => position.pieces(&mut self.code, self.case, &symbols),
            None => standing_cells(&mut self.code, self.case, &symbols),
        }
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
                TermKind::Cell(cell_of_list(code, &ListTerm::of(parts))?)
            }
            Form::Call(Function::Manhattan | Function::Distance, _) if parts.len() != 2 => {
                return Err(Error::new("this takes two cells"));
            }
            Form::Call(Function::Manhattan, _) => {
                let (from, to) = (part(0).into_place(code)?, part(1).into_place(code)?);
                return gaps::manhattan(code, from, to);
            }
            Form::Call(Function::Distance, _) => {
                let (from, to) = (part(0).into_place(code)?, part(1).into_place(code)?);
                return gaps::distance(code, from, to);
            }
            Form::Borrowed(borrowed, _) => {
                let name = &borrowed.name;
                let message = format!("`{name}` works only on values that the case has fixed");
                let help = "on a move's, use arithmetic, comprehensions and the filters \
                            abs, min, max, sum, any, all and length";
                return Err(Error::new(message).help(help));
            }
            // These have been dealt with before their parts were compiled.
            Form::Call(Function::Cells | Function::Distinct | Function::Pieces, _)
            | Form::Comprehension(..) => TermKind::None,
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

    /// The items are worked out one by one, and a test that the move decides leaves them in or out.
    fn comprehension(&mut self, name: &str, parts: &[Syntax; 3], locals: &Locals) -> Result<Term> {
        let [list, test, each] = parts;
        let (is_fixed, source) =
            (self.is_fixed(list, locals), self.term(list, locals)?.present(&mut self.code));
        let TermKind::List(source) = as_list(&mut self.code, source.clone()) else {
            let error = list.mark(source.expected("a list"));
            // Only the evaluator walks the letters of a word.
            let is_word = is_fixed && matches!(source, TermKind::Text(_));
            return Err(if is_word { error.because(Cause::Untyped) } else { error });
        };
        let for_item = |compiler: &mut Self, is_member: Operand, term: Term| {
            let variable = LoopVariable { name: name.into(), term, is_fixed };
            compiler.with_variables(vec![variable], |compiler| {
                let passes = compiler.term(test, locals)?.truth(&mut compiler.code)?;
                Ok((compiler.code.and(is_member, passes), compiler.term(each, locals)?))
            })
        };
        let (mut mask, mut items) = (Vec::new(), Vec::new());
        for (is_member, item) in members(&mut self.code, &source)? {
            let (is_member, item) = for_item(self, is_member, item)?;
            mask.push(is_member);
            items.push(item);
        }
        // Even an empty list has a type to check.
        let sample = if items.is_empty() { source.sample.as_deref().cloned() } else { None };
        let sample = sample.map(|sample| for_item(self, Operand::FALSE, sample)).transpose()?;
        unify(&mut self.code, &mut items)?;
        let sample = sample.map(|(_, item)| item).or(items.first().cloned());
        let all =
            ListTerm::of_members(&mut self.code, mask.into_iter().zip(items).collect(), sample);
        // A list that is `none` must still fail.
        let len = self.code.select(source.len, all.len, all.len);
        Ok(TermKind::List(ListTerm { len, ..all }).into())
    }
}

/// A zero for each number of a cell.
fn list_of_zeros(code: &Code) -> Term {
    let zeros = vec![Term::number(Operand::Known(0)); code.shape().lattice.parts()];
    TermKind::List(ListTerm::of(zeros)).into()
}

/// As in Jinja, `and` and `or` give one of their operands. If those differ in type, one that is no
/// number gives its truth. `none` has every type.
fn logical(code: &mut Code, is_and: bool, mut parts: Vec<Term>) -> Result<Term> {
    let (first, second) = (parts[0].truth(code)?, parts[1].truth(code)?);
    let is_own_truth = |term: &Term, truth| {
        let TermKind::Number(number) = term.kind else { return false };
        // Where a part may fail, its truth is another operand than its value, though the two are equal.
        let is_never_none = !code.bounds(term.is_present).contains(0);
        let Bounds { least, most } = code.bounds(number);
        number == truth || is_never_none && least >= 0 && most <= 1
    };
    let has_none = parts.iter().any(|part| matches!(part.kind, TermKind::None));
    let are_alike = has_none || parts[0].kind.name() == parts[1].kind.name();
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
