//! One thread's copy of a problem, and the loop over cases that every command goes through.

use std::borrow::BorrowMut;
use std::ops::ControlFlow;

use super::{AnswerObserver, Case, Maker, Problem};
use crate::base::{Error, ErrorKind, Result, interrupt};
use crate::input::Framing;
use crate::strategy::{Finder, Named};
use crate::text::{Printer, Reader};

/// A problem and a finder, for one thread.
pub(crate) struct Worker<F = Finder> {
    pub(crate) problem: Box<dyn Problem>,
    pub(crate) finder: F,
    /// Whether the user chose the strategy, so that it beats the problem's own.
    pub(crate) forced: bool,
    /// Whether its searches are held against those of other strategies.
    pub(crate) is_raced: bool,
    /// How many threads may share the work of one case.
    pub(crate) threads: Option<usize>,
}

impl Worker {
    /// A `strategy` that is named beats the problem's own.
    pub(crate) fn new(maker: &Maker, strategies: &[Named], strategy: Option<&str>) -> Result<Self> {
        let finder = Finder::named(strategy.unwrap_or(Finder::AUTO), strategies)?;
        Ok(Self {
            problem: maker()?,
            finder,
            forced: strategy.is_some(),
            is_raced: false,
            threads: Some(1),
        })
    }
}

impl<F: BorrowMut<Finder>> Worker<F> {
    /// Reads each case and calls `each` with its number, until none is left or that breaks.
    #[inline]
    pub(super) fn each_case(
        &mut self,
        framing: &mut Framing,
        reader: &mut Reader,
        mut each: impl FnMut(&mut Self, u64, &mut Reader) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        while let Some(number) = framing.next(reader)? {
            self.read(number, reader)?;
            if each(self, number, reader)?.is_break() {
                break;
            }
        }
        Ok(())
    }

    /// [`Self::each_case`] for an input that is all at hand.
    pub(crate) fn each_case_of(
        &mut self,
        input: &str,
        each: &mut dyn FnMut(&mut Self, u64) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let reader = &mut Reader::new(input.as_bytes());
        let mut framing = Framing::new(&self.problem.cases(), self.problem.separators(), reader)?;
        let mut flow = ControlFlow::Continue(());
        self.each_case(&mut framing, reader, |worker, number, _| {
            flow = each(worker, number)?;
            Ok(flow)
        })?;
        if flow.is_break() { Ok(()) } else { Framing::refuse_leftover(reader) }
    }

    #[inline]
    pub(super) fn read(&mut self, number: u64, reader: &mut Reader) -> Result<()> {
        interrupt::check()?;
        self.problem.read(reader).map_err(|error| in_case(number, error))
    }

    /// Answers the case last read.
    #[inline]
    pub(crate) fn solve<'a>(
        &'a mut self,
        number: u64,
        out: &'a mut Printer,
        observer: Option<AnswerObserver<'a>>,
    ) -> Result<()> {
        let Self { forced, is_raced, threads, .. } = *self;
        let mut case = Case {
            number,
            finder: self.finder.borrow_mut(),
            forced,
            is_raced,
            threads,
            out,
            observer,
        };
        self.problem.solve(&mut case).map_err(|error| in_case(number, error))
    }
}

#[cold]
fn in_case(number: u64, error: Error) -> Error {
    let is_closed = error.kind() == ErrorKind::Closed;
    if is_closed { error } else { error.context(format_args!("case {number}")) }
}
