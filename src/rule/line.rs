//! A line that turns, as it is written: a ride, a slide that bounces, or a hop with an angle.

use crate::base::{Error, Result, limits};
use crate::geometry::{Lattice, Offset, Symmetry, angle};
use crate::text::SpannedValue;

#[derive(Clone)]
pub(crate) struct Line {
    pub(crate) kind: LineKind,
    /// The most leaps in one move.
    pub(crate) range: u64,
    /// Where it is written.
    pub(crate) site: Option<SpannedValue>,
}

#[derive(Clone)]
pub(crate) enum LineKind {
    /// It takes the leaps of one of these lists in turn, and then again from the first.
    Ride(Vec<Vec<Offset>>),
    Bounce {
        by: Offset,
        bounces: u64,
    },
    /// It turns on the screen by so many `degrees`, either way.
    Hop {
        by: Offset,
        degrees: i64,
        lands_anywhere: bool,
    },
}

impl Line {
    pub(super) fn new(kind: LineKind, range: Option<u64>) -> Self {
        Self { kind, range: range.unwrap_or(super::Ray::ENDLESS), site: None }
    }

    /// Points `error` at one of its keys.
    pub(super) fn blame(&self, key: &str, error: Error) -> Error {
        self.site.iter().fold(error, |error, table| table.get(key).unwrap_or(table).blame(error))
    }

    /// Finds the mistakes that are such on every lattice.
    pub(crate) fn check(&self) -> Result<()> {
        let LineKind::Ride(cycles) = &self.kind else { return Ok(()) };
        for steps in cycles {
            let error = if steps.is_empty() {
                Error::new("a ride needs at least one step")
                    .help("write `steps = [[0, 1], [1, 1]]`")
            } else if let Err(error) = limits::RIDE_STEPS.check(steps.len()) {
                error
            } else {
                continue;
            };
            return Err(self.blame("steps", error));
        }
        Ok(())
    }
}

/// The steps that `by` may become by turning so many `degrees`.
pub(super) fn turned_steps(by: Offset, degrees: i64, lattice: Lattice) -> Result<Vec<Offset>> {
    let is_compass = lattice == Lattice::Square && by.longest() == 1;
    let unit = if lattice.is_hex() {
        60
    } else if is_compass {
        45
    } else {
        90
    };
    let models = if is_compass { vec![Offset::new(0, 1), Offset::new(1, 1)] } else { vec![by] };
    let turns = lattice.turns(Symmetry::All);
    let images = models.iter().flat_map(|&model| turns.iter().map(move |turn| turn.apply(model)));
    let mut steps = Vec::from_iter(images.filter(|&other| angle(lattice, by, other) == degrees));
    steps.sort_unstable();
    steps.dedup();
    if degrees % unit != 0 || steps.is_empty() {
        let error = Error::new(format!(
            "this step cannot turn by {degrees} degrees on a {} board",
            lattice.name()
        ));
        return Err(error.help(format!("give a multiple of {unit}, from 0 to 180")));
    }
    Ok(steps)
}
