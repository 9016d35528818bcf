//! `wazir test`: runs problems' stored cases under every optimal strategy that fits.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::ops::ControlFlow::{Break, Continue};

use super::console::{Exit, print, report};
use super::files::open_problem;
use super::stored_cases::{StoredCase, stored_cases};
use crate::base::{Error, ErrorKind, Result, printable};
use crate::judging::Judge;
use crate::registry::{Registered, Registry};
use crate::run::{Maker, Worker};
use crate::strategy::{Finder, Guarantee, Named};
use crate::text::Printer;

pub(super) fn test(registry: &Registry, problems: &[String]) -> Result<Exit> {
    let mut names: Vec<&String> = problems.iter().collect();
    if names.is_empty() {
        let is_bundled =
            |(_, entry): &&(String, Registered)| matches!(entry, Registered::Bundled(_));
        names.extend(registry.problems.iter().filter(is_bundled).map(|(name, _)| name));
    }
    let (mut passed, mut exit) = (0, Exit::Answered);
    for name in &names {
        let outcome = test_problem(registry, name).unwrap_or_else(|error| report(&error));
        (passed, exit) = (passed + usize::from(outcome == Exit::Answered), exit.max(outcome));
    }
    print(&format!("{passed} passed, {} failed\n", names.len() - passed)).map(|_| exit)
}

fn test_problem(registry: &Registry, name: &str) -> Result<Exit> {
    let found = open_problem(registry, name, &[])?;
    let (maker, cases) = (found.maker(false)?, stored_cases(name, &found)?);
    let judge = Some(Judge::new(&found, &registry.plugins.strategies)?).filter(Judge::is_lenient);
    let (mut text, mut strategies) = (String::new(), BTreeSet::new());
    for case in &cases {
        let failed = format!("FAIL {name}, cases/{}", printable(&case.name));
        if let Some(judge) = &judge
            && let Some(fault) = rejection(judge, case, &case.expected)
        {
            let _ = write!(text, "{failed}.out\n{fault}");
            continue;
        }
        // Strategies that go wrong in the same way share one report.
        let mut faults: BTreeMap<String, Vec<&str>> = BTreeMap::new();
        for strategy in registry.usual_strategies(&found.searching_asks()) {
            let fault = match solve(&maker, &registry.plugins.strategies, strategy, &case.input) {
                Ok(None) => continue,
                Ok(Some(output)) if let Some(judge) = &judge => {
                    rejection(judge, case, &String::from_utf8_lossy(&output))
                }
                Ok(Some(output)) => (output != case.expected.as_bytes())
                    .then(|| diff(&case.expected, &String::from_utf8_lossy(&output))),
                Err(error) => Some(format!("{error}\n")),
            };
            strategies.insert(strategy);
            fault.into_iter().for_each(|fault| faults.entry(fault).or_default().push(strategy));
        }
        for (fault, strategies) in faults {
            let _ = write!(text, "{failed}.in, under {}\n{fault}", strategies.join(", "));
        }
    }
    if text.is_empty() {
        let (files, strategies) = (cases.len(), strategies.len());
        return print(&format!("ok   {name}: input files: {files}, strategies: {strategies}\n"));
    }
    print(&text).map(|_| Exit::WrongAnswer)
}

/// Why `output` is no right answer to `case`, if it is not.
fn rejection(judge: &Judge, case: &StoredCase, output: &str) -> Option<String> {
    match judge.judge(&case.input, output) {
        Ok(rejection) => rejection.map(|rejection| format!("  {rejection}\n")),
        Err(error) => Some(format!("{error}\n")),
    }
}

/// The output, or `None` if the strategy is not optimal, does not fit, or needs a higher limit
/// than `auto` does.
fn solve(maker: &Maker, all: &[Named], strategy: &str, input: &str) -> Result<Option<Vec<u8>>> {
    let mut worker = Worker::new(maker, all, Some(strategy))?;
    let (mut out, mut is_optimal) = (Printer::new(None), true);
    let solved = worker.each_case_of(input, &mut |worker, number| {
        let solved = worker.solve(number, &mut out, None);
        is_optimal = worker.finder.choice.guarantee == Guarantee::Optimal;
        if is_optimal { solved.map(Continue) } else { Ok(Break(())) }
    });
    let gave_up = |error: &Error| matches!(error.kind(), ErrorKind::Unfit | ErrorKind::Stopped);
    if !is_optimal || strategy != Finder::AUTO && solved.as_ref().is_err_and(gave_up) {
        return Ok(None);
    }
    solved?;
    // With no search made, every strategy is the same run.
    Ok((strategy == Finder::AUTO || worker.finder.choice.chosen_name().is_some())
        .then_some(out.text))
}

/// The first few lines that differ, quoted so that spaces and a missing newline show.
fn diff(expected: &str, actual: &str) -> String {
    const SHOWN: usize = 5;
    let [expected, actual] =
        [expected, actual].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let differing: Vec<usize> = (0..expected.len().max(actual.len()))
        .filter(|&line| expected.get(line) != actual.get(line))
        .collect();
    let mut text = String::new();
    for &line in differing.iter().take(SHOWN) {
        let [left, right] = [&expected, &actual].map(|lines| lines.get(line).copied());
        let pairs = left.unwrap_or("").chars().zip(right.unwrap_or("").chars());
        let same = pairs.take_while(|(a, b)| a == b).count();
        let [left, right] = [left, right].map(|line| {
            let Some(line) = line else { return "nothing".into() };
            let chars = line.trim_end_matches('\n').chars();
            let part: String = chars.skip(same.saturating_sub(40)).take(100).collect();
            let before = if same > 40 { "..." } else { "" };
            let after = if line.ends_with('\n') { "" } else { " with no newline" };
            format!("{before}{part:?}{after}")
        });
        let _ = writeln!(text, "  line {}, column {}", line + 1, same + 1);
        let _ = writeln!(text, "    - expected {left}\n    + got      {right}");
    }
    if differing.len() > SHOWN {
        let _ = writeln!(text, "  and {} more lines", differing.len() - SHOWN);
    }
    text
}
