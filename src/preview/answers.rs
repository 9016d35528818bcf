//! Answers, each of which can be drawn as it comes.

use std::io::{self, Read, Write};
use std::ops::ControlFlow;

use crate::ask::AnswerView;
use crate::base::{Error, ErrorKind, Result, debug_as, interrupt};
use crate::config::Plan;
use crate::registry::Solved;
use crate::render::{Panel, Svg};
use crate::run::{Planned, Purpose, Session, Solving};

/// An answer beside its board.
#[derive(Clone, Copy)]
pub struct Preview<'a> {
    view: AnswerView<'a>,
    place: u64,
}

debug_as!(Preview<'_>, "Preview", |preview| place: preview.place);

impl Preview<'_> {
    /// From 0, the place of its query in a config, or of its case in a problem's input.
    pub fn place(&self) -> u64 {
        self.place
    }

    /// Its parts, with a board of about so many pixels along its longer `side`.
    pub fn panel(&self, side: usize) -> Panel {
        Panel::new(self.view, side)
    }

    /// An SVG file, as `wazir run --picture` draws it.
    pub fn picture(&self) -> String {
        let mut svg = Svg::default();
        svg.add(self.view);
        svg.finish()
    }
}

/// Answers a config, and gives `show` each answer until that breaks. It writes what `wazir run` prints of a
/// config that has a template, and of any other what `--format json` does.
///
/// # Errors
/// As for [`Plan::run`]; or, once all is answered, if some query has passed its `limit`.
pub fn run(
    plan: &Plan,
    mut output: impl Write,
    mut show: impl FnMut(Preview) -> ControlFlow<()>,
) -> Result<Solved> {
    let template = plan.has_output();
    let mut session = Session::bound(plan, Purpose { template, draw: true, ..Purpose::default() })?;
    let (mut warnings, mut stop, mut is_shown) = (plan.warnings().to_vec(), None, true);
    for index in 0..session.queries() {
        interrupt::check()?;
        session.each_answer(index, None, |session| {
            let view = session.answer_view(index);
            if !template {
                view.answer.write_json(&mut output)?;
            }
            if is_shown && show(Preview { view, place: index as u64 }).is_break() {
                is_shown = false;
                session.stop_drawing();
            }
            Ok(())
        })?;
        warnings.extend(session.warning(index));
        stop = stop.or_else(|| session.stop(index));
        if !template {
            session.let_go(index);
        }
    }
    stop.map_or(Ok(()), Err)?;
    if template {
        warnings.extend(session.print_only_case(&mut output)?);
    }
    Ok(Solved { warnings })
}

/// Gives `show` each answer to each case of a problem's `input`, until that breaks.
///
/// # Errors
/// As for [`Plan::solve`].
pub fn cases(
    plan: &Plan,
    input: impl Read,
    mut show: impl FnMut(Preview) -> ControlFlow<()>,
) -> Result<()> {
    let (maker, strategies) = (&Planned::maker(plan, true)?, &plan.0.strategies);
    let mut observer = |case: u64, view: AnswerView| match show(Preview { view, place: case - 1 }) {
        ControlFlow::Continue(()) => Ok(()),
        ControlFlow::Break(()) => Err(Error::of(ErrorKind::Closed, "enough is shown")),
    };
    let solving = Solving { maker, strategies, strategy: None, threads: Some(1) };
    match solving.run(input, &mut io::sink(), Some(&mut observer)) {
        Err(error) if error.kind() != ErrorKind::Closed => Err(error),
        Ok(_) | Err(_) => Ok(()),
    }
}
