//! The values of formulas that see no move and no state, such as a variable's `max`.

use super::case::CaseValues;
use super::code::{Code, Operand};
use super::compiler::Compiler;
use super::lists::members;
use super::program::Program;
use super::term::{Term, TermKind};
use super::written::Formula;
use crate::base::error::Result;
use crate::board::{Side, Storage};

/// A board and a case, in which to evaluate formulas.
#[derive(Clone, Copy)]
pub(crate) struct Evaluator<'a> {
    pub(crate) board: &'a Storage,
    pub(crate) case: &'a dyn CaseValues,
    /// Whether there is no case yet. Types are then checked, and nothing is given.
    pub(crate) only_checks: bool,
}

impl Evaluator<'_> {
    fn values<const N: usize>(
        self,
        formula: &Formula,
        split: impl Fn(Term, &mut Code) -> Result<Vec<[Operand; N]>>,
    ) -> Result<Vec<[i64; N]>> {
        let mut compiler = Compiler::new(self.board, self.case, Side::White);
        let operands = compiler.compile(formula, &[], split)?;
        if self.only_checks {
            return Ok(Vec::new());
        }
        let code = &mut compiler.code;
        let program = Program::new(code, Operand::TRUE, operands.as_flattened());
        let mut registers = code.registers();
        program.run(code, &mut registers).map_err(|failure| failure.error(code, ""))?;
        let value =
            |at: usize| std::array::from_fn(|part| program.output(at * N + part, &registers));
        Ok((0..operands.len()).map(value).collect())
    }

    /// A number, or each of a list of them.
    pub(crate) fn numbers(self, formula: &Formula) -> Result<Vec<i64>> {
        let all = self.values(formula, |term, code| {
            one_or_more(
                term,
                code,
                |_| true,
                |item, code| Ok([item.into_number(code)?, Operand::TRUE]),
            )
        })?;
        Ok(all
            .into_iter()
            .filter(|[_, is_member]| *is_member != 0)
            .map(|[number, _]| number)
            .collect())
    }

    pub(crate) fn number(self, formula: &Formula) -> Result<Option<i64>> {
        let all = self.values(formula, |term, code| Ok(vec![[term.into_number(code)?]]))?;
        Ok(all.first().map(|&[number]| number))
    }

    /// The layers, rows and columns of an offset.
    pub(crate) fn offset(self, formula: &Formula) -> Result<Option<[i64; 3]>> {
        Ok(self.values(formula, |term, code| Ok(vec![term.into_offset(code)?]))?.pop())
    }

    /// The layer, row and column of a cell, or of each of a list of them, as the config counts.
    pub(crate) fn cells(self, formula: &Formula) -> Result<Vec<[i64; 3]>> {
        let all = self.values(formula, |term, code| {
            let is_cell = |item: &Term| !matches!(item.kind, TermKind::Number(_));
            one_or_more(term, code, is_cell, |item, code| {
                let [layer, row, col] = item.into_place(code)?.numbers(code);
                Ok([layer, row, col, Operand::TRUE])
            })
        })?;
        Ok(all
            .into_iter()
            .filter(|all| all[3] != 0)
            .map(|[layer, row, col, _]| [layer, row, col])
            .collect())
    }
}

/// `split` of each item, if `term` is a list of those that pass `is_item`; or else of `term`. The
/// last operand of each is replaced by the test of whether it is in the list.
fn one_or_more<const N: usize>(
    term: Term,
    code: &mut Code,
    is_item: fn(&Term) -> bool,
    split: fn(Term, &mut Code) -> Result<[Operand; N]>,
) -> Result<Vec<[Operand; N]>> {
    let list = match term.present(code) {
        TermKind::List(list) if list.sample.as_deref().is_none_or(is_item) => list,
        one => return Ok(vec![split(one.into(), code)?]),
    };
    list.sample.as_deref().map(|sample| split(sample.clone(), code)).transpose()?;
    // This first entry is never kept, but it fails if the list is `none`.
    let mut all = vec![[code.select(list.len, Operand::FALSE, Operand::FALSE); N]];
    for (is_member, item) in members(code, &list)? {
        let mut operands = split(item, code)?;
        operands[N - 1] = is_member;
        all.push(operands);
    }
    Ok(all)
}
