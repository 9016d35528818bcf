//! What a name means to the compiler: a variable of a comprehension, a part of the move or the state,
//! or a value of the case. An evaluation looks its names up here too.

use super::compiler::{Compiler, Locals, LoopVariable};
use super::evaluation::{Bound, Surroundings};
use super::given::{Given, quoted_symbols};
use super::{BUILT_IN, Form, Function, Operand, Syntax, Term, Type, sieve};
use crate::base::{Error, Result};
use crate::geometry::{Node, Offset, Shape};
use crate::text::{List, Value, unknown};

/// Fewer cells than this are quicker to test without compiling the test.
const SIEVED_CELLS: usize = 32;

/// A formula has names only for the four straight directions.
pub(crate) const DIRECTIONS: &[(&str, Offset)] = Offset::NAMES.split_at(4).0;

fn local<'a>(locals: &'a Locals, name: &str) -> Option<&'a Term> {
    locals.iter().find(|(local, _)| *local == name).map(|(_, term)| term)
}

/// No formula can name these, but many try.
const MARKS: [(&str, &str); 2] = [("start", "S"), ("goal", "G")];

impl Compiler<'_, '_> {
    fn variable(&self, name: &str) -> Option<&LoopVariable> {
        self.variables.iter().rev().find(|variable| variable.name == name)
    }

    /// Whether no move and no state has a say in `syntax`.
    pub(super) fn is_fixed(&self, syntax: &Syntax, locals: &Locals) -> bool {
        let is_fixed = |(_, name)| match self.variable(name) {
            Some(variable) => variable.is_fixed,
            None => local(locals, name).is_none(),
        };
        syntax.free_names().into_iter().all(is_fixed)
            && !(self.attributes.position.is_some() && syntax.reads_position())
    }

    /// Whether `name` is that of a query, and of nothing that comes before one.
    pub(super) fn names_query(&self, name: &str, locals: &Locals) -> bool {
        let is_hidden = self.case.is_read(name) || BUILT_IN.contains(&name) && !locals.is_empty();
        self.case.is_query(name) && !is_hidden && self.variable(name).is_none()
    }

    /// The value of the case that `syntax` stands for, if it is one.
    pub(super) fn given(&self, syntax: &Syntax, locals: &Locals) -> Result<Option<Given>> {
        Ok(match &syntax.form {
            Form::Name(name) if self.variable(name).is_some() => None,
            Form::Name(name) if BUILT_IN.contains(&&**name) && !locals.is_empty() => None,
            Form::Name(name) if self.case.is_read(name) => Some(Given::Read(name.clone())),
            Form::Name(name) if local(locals, name).is_none() && !self.case.is_query(name) => {
                Given::of_word(name)
            }
            Form::Call(Function::Cells, symbols) => {
                Some(Given::Cells(quoted_symbols("cells", symbols)?))
            }
            Form::Attribute(of, word) => of
                .name()
                .filter(|name| self.names_query(name, locals))
                .map(|name| Given::Field(name.into(), word.text.clone())),
            _ => None,
        })
    }

    /// Whether the code so far rests on what is on some cell, and not only on the board's shape and tiles.
    pub(crate) fn has_read_map(&self) -> bool {
        let tables = &self.code.tables;
        self.code.has_read_cell
            || tables.side_steps.is_some()
            || !tables.functions.is_empty()
            || self.values.keys().any(|given| !matches!(given, Given::Read(_)))
    }

    pub(super) fn fetch(&mut self, given: &Given) -> Result<(Type, Value)> {
        if !self.values.contains_key(given) {
            self.values.insert(given.clone(), given.fetch(self.case, self.code.tables.board)?);
        }
        Ok(self.values[given].clone())
    }

    pub(super) fn named(&mut self, name: &str, locals: &Locals) -> Result<Term> {
        if let Some(variable) = self.variable(name) {
            return Ok(variable.term.clone());
        }
        let (case, board) = (self.case, self.code.tables.board);
        let is_given = case.is_read(name) || case.is_query(name);
        if is_given && BUILT_IN.contains(&name) && !locals.is_empty() {
            let other = if case.is_read(name) { "a name read" } else { "a query" };
            let message = format!("`{name}` is both a name that formulas have and {other}");
            return Err(Error::new(message).help("give yours another name"));
        }
        if let Some(term) = local(locals, name) {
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
            None if name == "screen" && !locals.is_empty() => Err(Error::new("not every move that this governs has a `screen`")
                .help("only a `hop`, or Betza's `p`, `g` or `j`, has one: put the formula on those moves alone")),
            None => {
                let known = locals.iter().map(|(name, _)| *name).chain(case.names());
                let known = known.chain(DIRECTIONS.iter().map(|&(name, _)| name));
                if let Some(&(_, mark)) = MARKS.iter().find(|&&(word, mark)| name == word || name == mark) {
                    let help = format!("the first cell marked `{mark}` is `cells('{mark}')[0]`");
                    return Err(unknown("name", name, []).help(help));
                }
                if !BUILT_IN.contains(&name) {
                    return Err(unknown("name", name, known));
                }
                let known = known.take(24).collect::<Vec<_>>().join(", ");
                Err(Error::new(format!("`{name}` has no value here"))
                    .help(format!("this formula can see: {known}")))
            }
        }
    }

    pub(super) fn with_variables<T>(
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

    /// The variables of an evaluation that `syntax` mentions.
    fn variables_in(&mut self, syntax: &Syntax, bound: &Bound) -> Result<Vec<LoopVariable>> {
        let names = if bound.is_empty() { Vec::new() } else { syntax.free_names() };
        let mentioned = bound.iter().filter(|(own, _)| names.iter().any(|(_, name)| name == own));
        let variable = |(name, value): &(&str, Value)| {
            let term = Term::constant(&mut self.code, value, None)?;
            Ok(LoopVariable { name: (*name).into(), term, is_fixed: true })
        };
        mentioned.map(variable).collect()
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
        cells: &dyn List,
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
