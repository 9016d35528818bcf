//! Answers a config or a problem, and draws the first answers.

use std::io;
use std::ops::ControlFlow::{self, Break, Continue};

use serde::Serialize;
use wazir::preview::{self, Panel, Preview};
use wazir::{Error, Plan, Registry, Result};

use crate::fault::Fault;

/// The most answers that are drawn.
const DRAWN: usize = 24;

pub(crate) struct Asked<'a> {
    pub(crate) plan: Plan,
    /// It is `None` unless the plan is a problem's.
    pub(crate) input: Option<&'a str>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Answered {
    is_problem: bool,
    drawn: Vec<Drawn>,
    /// Whether there are more answers than those.
    has_more: bool,
    faults: Vec<Fault>,
}

#[derive(Serialize)]
struct Drawn {
    /// The place of its query, or of its case.
    place: u64,
    panel: Panel,
}

impl<'a> Asked<'a> {
    pub(crate) fn new(registry: &Registry, config: &str, input: &'a str) -> Result<Self> {
        let plan = registry.parse(config)?;
        Ok(Self { input: plan.is_problem().then_some(input), plan })
    }
}

impl Answered {
    fn draw(&mut self, preview: Preview, side: usize) -> ControlFlow<()> {
        self.has_more = self.drawn.len() == DRAWN;
        if self.has_more {
            return Break(());
        }
        self.drawn.push(Drawn { place: preview.place(), panel: preview.panel(side) });
        Continue(())
    }
}

/// A problem's cases are not drawn here, since that would hold its output up.
pub(crate) fn answer(Asked { plan, input }: &Asked, side: usize, output: &mut Vec<u8>) -> Answered {
    let mut answered = Answered { is_problem: input.is_some(), ..Answered::default() };
    let solved = match input {
        Some(input) => plan.solve(input.as_bytes(), output),
        None => preview::run(plan, output, |preview| answered.draw(preview, side)),
    };
    answered.faults = match solved {
        Ok(solved) => solved.warnings.iter().map(Fault::warning).collect(),
        Err(error) => vec![Fault::error(&error)],
    };
    answered
}

/// Draws the first cases of a problem.
pub(crate) fn cases(Asked { plan, input }: &Asked, side: usize) -> Answered {
    let (mut answered, input) = (Answered::default(), input.unwrap_or_default());
    // Any fault has been shown beside the output.
    _ = preview::cases(plan, input.as_bytes(), |preview| answered.draw(preview, side));
    answered
}

/// The file of the picture that has this `place` among those drawn.
pub(crate) fn picture(Asked { plan, input }: &Asked, place: usize) -> Result<String> {
    let (mut picture, mut seen) = (None, 0);
    let show = |preview: Preview| {
        picture = (seen == place).then(|| preview.picture());
        seen += 1;
        if picture.is_some() { Break(()) } else { Continue(()) }
    };
    let outcome = match input {
        Some(input) => preview::cases(plan, input.as_bytes(), show),
        None => preview::run(plan, io::sink(), show).map(drop),
    };
    picture.ok_or_else(|| outcome.err().unwrap_or(Error::new("there is no answer to draw")))
}
