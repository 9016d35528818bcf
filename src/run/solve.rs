//! Streams a problem's cases from input to output, on several threads once that looks worthwhile.
//!
//! In parallel, one copy of the problem reads ahead only to cut the input into batches, which the
//! workers read again. Output stays in order, and a case is printed only if all before it were.

use std::io::{Read, Write};
use std::ops::ControlFlow::{Break, Continue};
use std::ops::Range;

use super::{AnswerObserver, Maker, Worker};
use crate::base::threads::{BATCHES_IN_A_ROUND, Crew, Pace};
use crate::base::{Error, Result};
use crate::input::Framing;
use crate::strategy::Named;
use crate::text::{Blanks, InputSlice, Printer, Reader};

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

impl Solving<'_> {
    /// Solves every case, and returns the warnings.
    pub(crate) fn run(
        &self,
        input: impl Read,
        output: &mut dyn Write,
        observer: Option<AnswerObserver>,
    ) -> Result<Vec<Error>> {
        let (mut reader, mut out) = (Reader::new(input), Printer::new(Some(output)));
        let outcome = self.stream(&mut reader, &mut out, observer);
        let flushed = out.flush();
        outcome.and(flushed)?;
        Framing::refuse_leftover(&mut reader)?;
        Ok(out.warning.into_iter().collect())
    }

    fn stream(
        &self,
        reader: &mut Reader,
        out: &mut Printer,
        mut observer: Option<AnswerObserver>,
    ) -> Result<()> {
        let new_worker = || Worker::new(self.maker, self.strategies, self.strategy);
        let mut worker = Worker { threads: self.threads, ..new_worker()? };
        let mut framing =
            Framing::new(&worker.problem.cases(), worker.problem.separators(), reader)?;
        let pace = Pace::start();
        while !framing.is_over(reader)? {
            // How many cases make a batch, once they have shown themselves worth a thread.
            let mut batch = None;
            worker.each_case(&mut framing, reader, |worker, number, reader| {
                let is_watched = observer.is_some();
                let observer = observer.as_mut().map(|observer| &mut **observer as AnswerObserver);
                worker.solve(number, out, observer)?;
                // Whoever feeds the input may be waiting for this answer before sending more.
                if reader.is_drained() || is_watched { out.flush() } else { out.spill() }?;
                if !is_watched {
                    batch = pace.batch(number);
                }
                Ok(if batch.is_some() { Break(()) } else { Continue(()) })
            })?;
            if let Some(batch) = batch
                && !framing.is_over(reader)?
                && let Some(mut crew) = Crew::hire(self.threads, new_worker)?
            {
                // The first worker has its buffers grown already.
                crew.workers[0] = Worker { threads: Some(1), ..worker };
                return Rounds { crew, batch }.run(&mut framing, reader, out);
            }
        }
        Ok(())
    }
}

struct Rounds {
    crew: Crew<Worker>,
    /// The number of cases in a batch.
    batch: u64,
}

/// What some cases printed, as far as they got.
struct BatchOutput {
    text: Vec<u8>,
    warning: Option<Error>,
    outcome: Result<()>,
}

fn solve_batch(worker: &mut Worker, (mut numbers, input): (Range<u64>, InputSlice)) -> BatchOutput {
    let (mut reader, mut out) = (Reader::of(input), Printer::new(None));
    reader.blanks = Blanks::with(worker.problem.separators());
    let outcome = numbers.try_for_each(|number| {
        worker.read(number, &mut reader).and_then(|()| worker.solve(number, &mut out, None))
    });
    BatchOutput { text: out.text, warning: out.warning, outcome }
}

impl Rounds {
    /// Solves all the cases that are left.
    fn run(&mut self, framing: &mut Framing, reader: &mut Reader, out: &mut Printer) -> Result<()> {
        while !framing.is_over(reader)? {
            let mut batches = Vec::new();
            let framed = self.cut_round(framing, reader, &mut batches);
            for batch in self.crew.share(batches.into_iter(), solve_batch) {
                out.warning = out.warning.take().or(batch.warning);
                out.put(&batch.text);
                batch.outcome.and_then(|()| out.flush())?;
            }
            framed?;
        }
        Ok(())
    }

    /// Cuts the next cases into a round of batches. Those before a bad one are still in `batches`.
    fn cut_round(
        &mut self,
        framing: &mut Framing,
        reader: &mut Reader,
        batches: &mut Vec<(Range<u64>, InputSlice)>,
    ) -> Result<()> {
        let (threads, start) = (self.crew.workers.len(), reader.position());
        let (mut numbers, mut end) = (framing.begun + 1..framing.begun + 1, start);
        reader.keep();
        let outcome = self.crew.workers[0].each_case(framing, reader, |_, number, reader| {
            (numbers.end, end) = (number + 1, reader.position());
            let is_large = end - start > ROUND_BYTES;
            if numbers.end - numbers.start == self.batch || is_large {
                batches.push((numbers.clone(), reader.take_kept(end)));
                numbers.start = numbers.end;
                reader.keep();
            }
            let is_full = batches.len() >= threads * if is_large { 1 } else { BATCHES_IN_A_ROUND };
            Ok(if is_full || reader.is_drained() { Break(()) } else { Continue(()) })
        });
        batches.push((numbers, reader.take_kept(end)));
        outcome
    }
}
