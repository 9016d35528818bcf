//! What `wazir stress` says of a failure, in no more than a terminal can show.

use std::fmt::Write;
use std::time::Duration;

use super::args::Stressing;
use super::console::warn;
use crate::ask::AnswerView;
use crate::base::{Result, printable};
use crate::judging::{Counterexample, Termination};
use crate::registry::{FoundProblem, Registry};
use crate::render::terminal;
use crate::run::Solving;

/// A text is shown whole if it has no more than this.
const WHOLE_LINES: usize = 60;
const WHOLE_BYTES: usize = 2400;
/// Nobody reads a longer one on a terminal, so a corner of it is enough.
const CORNER_LINES: usize = 6;
const CORNER_CHARS: usize = 72;
const MOST_BOARDS: usize = 4;

/// The verdict on a program that has not ended well, and the reason.
pub(super) fn fault(ending: &Termination, timeout: Duration) -> Option<(&'static str, String)> {
    let seconds = timeout.as_secs_f64();
    Some(match ending {
        Termination::Exited => return None,
        Termination::Crashed(how) => ("crash", how.clone()),
        Termination::TimedOut => ("timeout", format!("it was still running after {seconds} s")),
        Termination::Flooded(bytes) => {
            ("too much output", format!("it printed more than {} MiB", bytes >> 20))
        }
    })
}

/// `run` counts from 1.
pub(super) fn describe(
    failure: &Counterexample,
    run: u64,
    args: &Stressing,
    registry: &Registry,
    found: &FoundProblem,
) -> Result<String> {
    let Counterexample { input, expected, ran, rejection } = failure;
    let wrong = || ("wrong answer", rejection.iter().map(ToString::to_string).collect());
    let (verdict, reason) = fault(&ran.ending, args.timeout).unwrap_or_else(wrong);
    let mut text = format!("{verdict} on run {run}: {reason}\n");
    if !ran.has_read && !input.is_empty() {
        text += "It read none of its input, which comes on stdin.\n";
    }
    for (title, part) in [("input", input), ("expected", expected), ("output", &ran.output)] {
        let _ = write!(text, "\n{title}:\n{}", abridged(part));
    }
    if !ran.errors.is_empty() {
        let _ = write!(text, "\nstderr:\n{}", abridged(&ran.errors));
    }
    if fits(input) {
        let _ = write!(text, "\nboard:\n{}", boards(registry, found, input)?);
    } else if args.save.is_none() {
        text +=
            "\nThe input is too large to show. To keep it, run this again with `--save FILE`.\n";
    }
    Ok(text)
}

fn fits(text: &str) -> bool {
    text.len() <= WHOLE_BYTES && text.lines().count() <= WHOLE_LINES
}

/// `text` or its corner, safe for a terminal.
fn abridged(text: &str) -> String {
    if text.is_empty() {
        return "(nothing)\n".into();
    }
    if fits(text) {
        return text.lines().map(|line| printable(line) + "\n").collect();
    }
    let mut shown = String::new();
    for line in text.lines().take(CORNER_LINES) {
        let start: String = line.chars().take(CORNER_CHARS).collect();
        let more = if start.len() < line.len() { "..." } else { "" };
        let _ = writeln!(shown, "{}{more}", printable(&start));
    }
    shown + &format!("(cut short; lines: {}, bytes: {})\n", text.lines().count(), text.len())
}

/// The first few answers to `input`, drawn on their boards.
fn boards(registry: &Registry, found: &FoundProblem, input: &str) -> Result<String> {
    let (maker, strategies) = (&found.maker(true)?, &registry.plugins.strategies);
    let mut boards = Vec::new();
    let mut draw = |_, view: AnswerView| {
        if boards.len() < MOST_BOARDS {
            boards.push(terminal(view, false));
        }
        Ok(())
    };
    let solving = Solving { maker, strategies, strategy: None, threads: Some(1) };
    // Drawing asks more of a search than answering, and the verdict stands without it.
    if let Err(error) = solving.run(input.as_bytes(), &mut std::io::sink(), Some(&mut draw)) {
        warn(&error.context("the board cannot be drawn"));
    }
    Ok(boards.join("\n"))
}
