//! Streams a problem's cases from input to output, on several threads once that looks worthwhile.
//!
//! In parallel, one copy of the problem reads ahead only to cut the input into batches, which the
//! workers read again. Output stays in order, and a case is printed only if all before it were.

use std::borrow::BorrowMut;
use std::io::{Read, Write};
use std::ops::Range;
use std::time::{Duration, Instant};

use super::threads::{BATCH, pool, share};
use super::{Case, Maker, Observer, Problem};
use crate::error::{Error, ErrorKind, Result};
use crate::input::Framing;
use crate::strategy::{Finder, Named};
use crate::text::{Excerpt, Printer, Reader};

/// Cases quicker than this are bound by reading, which threads would only do twice.
const WORTH_A_THREAD: Duration = Duration::from_micros(2);
/// How much input one round of batches may hold, beyond a case for each thread.
const ROUND_BYTES: u64 = 4 << 20;

/// How to solve a problem.
pub(crate) struct Solving<'a> {
    pub(crate) maker: &'a Maker,
    pub(crate) strategies: &'a [Named],
    /// The strategy that beats the problem's own.
    pub(crate) strategy: Option<&'a str>,
    /// All the cores if `None`.
    pub(crate) threads: Option<usize>,
}

/// A problem and a finder, for one thread.
pub(crate) struct Worker<F = Finder> {
    pub(crate) problem: Box<dyn Problem>,
    pub(crate) finder: F,
    pub(crate) forced: bool,
}

impl<F: BorrowMut<Finder>> Worker<F> {
    #[inline]
    pub(crate) fn read(&mut self, number: u64, reader: &mut Reader) -> Result<()> {
        self.problem.read(reader).map_err(|error| in_case(number, error))
    }

    #[inline]
    pub(crate) fn solve<'a>(
        &'a mut self,
        number: u64,
        out: &'a mut Printer,
        observer: Option<Observer<'a>>,
    ) -> Result<()> {
        let mut case =
            Case { number, finder: self.finder.borrow_mut(), forced: self.forced, out, observer };
        self.problem.solve(&mut case).map_err(|error| in_case(number, error))
    }

    /// The output of a batch, as far as it got.
    fn batch(
        &mut self,
        numbers: Range<u64>,
        input: Excerpt,
    ) -> (Vec<u8>, Option<Error>, Result<()>) {
        let (mut reader, mut out) = (Reader::of(input), Printer::new(None));
        let outcome = numbers.into_iter().try_for_each(|number| {
            self.read(number, &mut reader).and_then(|()| self.solve(number, &mut out, None))
        });
        (out.text, out.warning, outcome)
    }
}

#[cold]
fn in_case(number: u64, error: Error) -> Error {
    if error.kind() == ErrorKind::Closed {
        error
    } else {
        error.context(format_args!("case {number}"))
    }
}

impl Solving<'_> {
    pub(crate) fn worker(&self) -> Result<Worker> {
        let finder = Finder::named(self.strategy.unwrap_or(Finder::AUTO), self.strategies)?;
        Ok(Worker { problem: (self.maker)()?, finder, forced: self.strategy.is_some() })
    }

    /// Solves every case, and returns the warnings.
    pub(crate) fn run(
        &self,
        input: impl Read,
        output: &mut dyn Write,
        observer: Option<Observer>,
    ) -> Result<Vec<Error>> {
        let (mut reader, mut out) = (Reader::new(input), Printer::new(Some(output)));
        let outcome = self.stream(&mut reader, &mut out, observer);
        let flushed = out.flush();
        outcome.and(flushed)?;
        Ok(out.warning.into_iter().chain(Framing::leftover(&mut reader)?).collect())
    }

    fn stream(
        &self,
        reader: &mut Reader,
        out: &mut Printer,
        mut observer: Option<Observer>,
    ) -> Result<()> {
        let mut worker = self.worker()?;
        let mut framing = Framing::new(&worker.problem.cases(), reader)?;
        let began = Instant::now();
        while let Some(number) = framing.next(reader)? {
            if number.is_power_of_two()
                && number > 1
                && observer.is_none()
                && began.elapsed() > BATCH
            {
                let each = began.elapsed().div_f64((number - 1) as f64);
                if let Some(pool) = (each > WORTH_A_THREAD).then(|| pool(self.threads)).flatten() {
                    let batch = (BATCH.as_nanos() / each.as_nanos()).max(1) as u64;
                    return Rounds::new(self, worker, pool, batch)?.run(
                        number,
                        &mut framing,
                        reader,
                        out,
                    );
                }
            }
            worker.read(number, reader)?;
            worker.solve(
                number,
                out,
                observer.as_mut().map(|observer| &mut **observer as Observer),
            )?;
            // Whoever feeds the input may be waiting for this answer before sending more.
            if reader.is_drained() || observer.is_some() { out.flush() } else { out.spill() }?;
        }
        Ok(())
    }
}

struct Rounds {
    pool: rayon::ThreadPool,
    workers: Vec<Worker>,
    /// Cases in a batch.
    batch: u64,
}

impl Rounds {
    fn new(solving: &Solving, first: Worker, pool: rayon::ThreadPool, batch: u64) -> Result<Self> {
        let others = (1..pool.current_num_threads()).map(|_| solving.worker());
        Ok(Self {
            workers: [Ok(first)].into_iter().chain(others).collect::<Result<_>>()?,
            pool,
            batch,
        })
    }

    /// Solves the case `first`, which has begun, and all after it.
    fn run(
        &mut self,
        first: u64,
        framing: &mut Framing,
        reader: &mut Reader,
        out: &mut Printer,
    ) -> Result<()> {
        let mut next = Some(first);
        while let Some(first) = next {
            let mut batches = Vec::new();
            let framed = self.frame(first, framing, reader, &mut batches);
            let work = |worker: &mut Worker, (numbers, input)| worker.batch(numbers, input);
            for (text, warning, outcome) in
                share(&self.pool, &mut self.workers, batches.into_iter(), work)
            {
                out.warning = out.warning.take().or(warning);
                out.put(&text);
                outcome.and_then(|()| out.flush())?;
            }
            next = if framed? { framing.next(reader)? } else { None };
        }
        Ok(())
    }

    /// Cuts a round of batches, from the case `first` on, and says whether more cases may follow.
    /// The cases before a bad one are still in `batches`.
    fn frame(
        &mut self,
        first: u64,
        framing: &mut Framing,
        reader: &mut Reader,
        batches: &mut Vec<(Range<u64>, Excerpt)>,
    ) -> Result<bool> {
        let (threads, start) = (self.workers.len(), reader.position());
        let (mut numbers, mut end) = (first..first, start);
        reader.keep();
        let outcome = loop {
            if let Err(error) = self.workers[0].read(numbers.end, reader) {
                break Err(error);
            }
            (numbers.end, end) = (numbers.end + 1, reader.position());
            let is_large = end - start > ROUND_BYTES;
            if numbers.end - numbers.start == self.batch || is_large {
                batches.push((numbers.clone(), reader.take_kept(end)));
                numbers.start = numbers.end;
                reader.keep();
            }
            if reader.is_drained() || batches.len() >= threads * if is_large { 1 } else { 8 } {
                break Ok(true);
            }
            match framing.next(reader) {
                Ok(Some(_)) => {}
                over => break over.map(|_| false),
            }
        };
        batches.push((numbers, reader.take_kept(end)));
        outcome
    }
}
