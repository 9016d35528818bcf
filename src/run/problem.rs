//! A judge's problem, and one case of it.

use std::fmt::Display;
use std::io::Write;
use std::sync::Arc;

use crate::ask::AnswerView;
use crate::base::{Result, debug_as};
use crate::input::Cases;
use crate::strategy::Finder;
use crate::text::{Printer, Reader};

/// A judge's problem. One written in TOML is a `Problem`; one that needs code implements this.
///
/// Each thread has a copy of its own, which may keep buffers from one case to the next.
pub trait Problem: Send {
    /// How the input says where its cases end.
    fn cases(&self) -> Cases {
        Cases::Once
    }

    /// The ASCII characters that stand between tokens as whitespace does, such as `","`.
    fn separators(&self) -> &str {
        ""
    }

    /// Reads one case. It may be called without [`Self::solve`], to find where the case ends.
    ///
    /// # Errors
    /// If the input is not what the problem expects.
    fn read(&mut self, reader: &mut Reader<'_>) -> Result<()>;

    /// Answers the case last read, and prints the answer.
    ///
    /// # Errors
    /// Any error of a search.
    fn solve(&mut self, case: &mut Case<'_, '_>) -> Result<()>;
}

/// Makes a copy of a problem for one thread.
pub(crate) type Maker = Arc<dyn Fn() -> Result<Box<dyn Problem>> + Send + Sync>;

/// Is shown each answer of each case.
pub(crate) type AnswerObserver<'a> = &'a mut dyn FnMut(u64, AnswerView) -> Result<()>;

/// The case being solved: its number, the strategy to search with, and the output.
pub struct Case<'a, 'b> {
    pub(super) number: u64,
    pub(super) finder: &'a mut Finder,
    /// Whether the user chose the strategy, so that it beats a config's own.
    pub(super) forced: bool,
    /// Whether its searches are held against those of other strategies.
    pub(super) is_raced: bool,
    /// How many threads may share the work of this one case.
    pub(super) threads: Option<usize>,
    pub(super) out: &'a mut Printer<'b>,
    pub(super) observer: Option<AnswerObserver<'a>>,
}

debug_as!(Case<'_, '_>, "Case", |case| number: case.number);

impl Case<'_, '_> {
    /// The place of the case in the input, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The strategy that the user chose, or `auto`.
    pub fn finder(&mut self) -> &mut Finder {
        self.finder
    }

    /// Prints `line` and a newline.
    ///
    /// # Errors
    /// If the output cannot be written.
    pub fn print(&mut self, line: impl Display) -> Result<()> {
        writeln!(self.out.text, "{line}")?;
        self.out.spill()
    }
}
