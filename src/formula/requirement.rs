//! Tests a formula of `require`. Where it is broken, says by how much and which cells it looked at, so
//! that an input can be repaired towards it.

use super::{
    Comparator, Compiler, Evaluator, Form, Formula, Operand, Program, Syntax, Term, TermKind,
};
use crate::base::{Cause, Error, ErrorKind, Result};
use crate::board::Side;
use crate::geometry::{Cell, Node};

/// The input that `here` is.
const HERE: usize = 0;

/// How a requirement is broken.
pub(crate) struct Breach {
    /// How far from holding it is; at least 1.
    pub(crate) shortfall: u64,
    /// The cells whose tiles it looks at; or if it is about every cell, those where it fails.
    pub(crate) cells: Vec<Node>,
    pub(crate) is_of_every_cell: bool,
    /// A cell that `distinct` has met twice, and the cells that it was given by other than a name. They
    /// are numbered as in the config.
    pub(crate) repeated: Option<[i64; 3]>,
    pub(crate) reserved: Vec<[i64; 3]>,
}

impl Evaluator<'_> {
    /// `None` if `formula` holds. One that mentions `here` must hold on every cell. `map` is the name
    /// under which a map was read.
    pub(crate) fn breach(self, formula: &Formula, map: Option<&str>) -> Result<Option<Breach>> {
        self.find_breach(formula, map).map_err(|error| {
            if self.only_checks() || error.kind() != ErrorKind::Input {
                return error;
            }
            let help = "mend the formula; if the input is invalid, require first what it breaks, \
                        as in `n > 0 and m // n < 5`";
            let error = error.context("the problem's `require` is at fault");
            error.help(help).because(Cause::FaultyRequirement)
        })
    }

    fn find_breach(self, formula: &Formula, map: Option<&str>) -> Result<Option<Breach>> {
        let mut compiler = Compiler::new(self.board, self.case, Side::White);
        let is_of_every_cell = formula.mentions_name("here") && !self.case.is_read("here");
        let here = is_of_every_cell.then(|| {
            let node = compiler.code.node_input(HERE);
            ("here", Term::cell(&mut compiler.code, node, None))
        });
        let holds = compiler.compile(formula, here.as_slice(), |term, code| term.truth(code))?;
        if self.only_checks() {
            return Ok(None);
        }
        if is_of_every_cell && self.board.dense().is_none() {
            let error = Error::new("this board is too large to test every cell");
            return Err(formula.item.blame(error.help("say it without `here`")));
        }
        let program = Program::new(&mut compiler.code, holds, &[]);
        let (code, mut cells) = (&compiler.code, Vec::new());
        let mut registers = code.registers();
        for node in 0..if is_of_every_cell { self.board.shape.cells() } else { 1 } {
            registers[HERE] = node as i64;
            if !program.run(code, &mut registers).map_err(|failure| failure.error(code, ""))? {
                cells.push(Node(node));
            }
        }
        let numbered =
            |parts: [i64; 3]| parts.map(|part| part.saturating_add(self.board.shape.origin));
        let (shortfall, repeated) = (cells.len() as u64, compiler.repeated_cell.map(numbered));
        let mut breach =
            Breach { shortfall, cells, is_of_every_cell, repeated, reserved: Vec::new() };
        if breach.shortfall > 0 && !is_of_every_cell {
            breach.cells.clear();
            let syntax = &formula.syntax;
            breach.shortfall = compiler.shortfall(syntax).max(1);
            syntax.walk(&mut |part| breach.cells.extend(compiler.inspected(part, map)));
            let others = formula.distinct_values().filter(|value| value.name().is_none());
            let cells = others.filter_map(|value| compiler.known_cell(value));
            breach.reserved.extend(cells.map(numbered));
        }
        Ok((breach.shortfall > 0).then_some(breach))
    }
}

impl Compiler<'_, '_> {
    fn known_number(&mut self, syntax: &Syntax) -> Option<i64> {
        self.term(syntax, &[]).ok()?.into_number(&mut self.code).ok()?.known()
    }

    fn known_cell(&mut self, syntax: &Syntax) -> Option<[i64; 3]> {
        let [layer, row, col] = self.term(syntax, &[]).ok()?.into_place(&mut self.code).ok()?.parts;
        Some([layer.known()?, row.known()?, col.known()?])
    }

    /// Korel's branch distance ("Automated software test data generation", 1990): zero if `syntax`
    /// holds, and otherwise less the nearer it is to holding.
    fn shortfall(&mut self, syntax: &Syntax) -> u64 {
        match &syntax.form {
            Form::And(both) => self.shortfall(&both[0]).saturating_add(self.shortfall(&both[1])),
            Form::Or(both) => self.shortfall(&both[0]).min(self.shortfall(&both[1])),
            Form::Compare(operands, comparisons)
                if let Some(numbers) = operands
                    .iter()
                    .map(|one| self.known_number(one))
                    .collect::<Option<Vec<_>>>() =>
            {
                let each = numbers.windows(2).zip(comparisons);
                each.map(|(pair, &how)| gap(how, pair[0], pair[1])).fold(0, u64::saturating_add)
            }
            Form::Compare(both, how)
                if how[..] == [Comparator::Equal]
                    && let (Some(a), Some(b)) =
                        (self.known_cell(&both[0]), self.known_cell(&both[1])) =>
            {
                a.into_iter().zip(b).map(|(a, b)| a.abs_diff(b)).fold(0, u64::saturating_add)
            }
            _ => {
                let truth = self.term(syntax, &[]).and_then(|term| term.truth(&mut self.code));
                (truth.ok() != Some(Operand::TRUE)).into()
            }
        }
    }

    /// The cell whose tile `syntax` is a fact of: `CELL.open` and the like, or `map[row][col]`.
    fn inspected(&mut self, syntax: &Syntax, map: Option<&str>) -> Option<Node> {
        if let Form::Attribute(of, word) = &syntax.form {
            let TermKind::Cell(place) = self.term(of, &[]).ok()?.kind else { return None };
            let node = Node(place.node.known()?.try_into().ok()?);
            return ["open", "symbol", "value"].contains(&&*word.text).then_some(node);
        }
        let (shape, mut parts, mut list) = (self.code.shape(), [0; 3], syntax);
        for axis in (3 - shape.lattice.parts()..3).rev() {
            let Form::Index(both) = &list.form else { return None };
            (parts[axis], list) =
                (self.known_number(&both[1])?.rem_euclid(shape.size()[axis]), &both[0]);
        }
        let cell = Cell::cubic(parts[0], parts[1], parts[2]);
        if map.is_some() && list.name() == map { shape.node_on_board(cell) } else { None }
    }
}

/// How much `a` must change for the comparison with `b` to hold.
fn gap(comparison: Comparator, a: i64, b: i64) -> u64 {
    let excess = i128::from(a) - i128::from(b);
    let gap = match comparison {
        Comparator::Equal => excess.abs(),
        Comparator::Less => excess + 1,
        Comparator::AtMost => excess,
        Comparator::Greater => 1 - excess,
        Comparator::AtLeast => -excess,
        Comparator::Unequal | Comparator::In | Comparator::NotIn => (a == b).into(),
    };
    gap.max(0).try_into().unwrap_or(u64::MAX)
}
