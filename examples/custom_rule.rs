//! A kind of movement that data cannot express: the rose, which repeats a leap round a circle.
//!
//! ```text
//! cargo run --example custom_rule -- run examples/rose.toml
//! ```

use std::num::NonZeroU8;
use std::process::ExitCode;

use schemars::JsonSchema;
use serde::Deserialize;
use wazir::{Offset, Registry, Rule, Walk};

/// The fields are the rule's keys in TOML, and their comments go into `wazir schema`.
#[derive(Deserialize, JsonSchema)]
struct Rose {
    /// The first leap: [2, 1] for the usual rose.
    by: Offset,
    /// The most leaps in one move. The default is 7, since the eighth closes the circle.
    range: Option<NonZeroU8>,
}

impl Rule for Rose {
    // The engine adds the rotations and mirror images, so one first leap is enough.
    fn walk(&self, walk: &mut Walk<'_>) {
        let (row, col) = (self.by.row.abs(), self.by.col.abs());
        let (a, b) = (row.max(col), row.min(col));
        let circle = [(a, b), (b, a), (-b, a), (-a, b), (-a, -b), (-b, -a), (b, -a), (a, -b)];
        let leaps = self.range.map_or(7, |range| usize::from(range.get()).min(7));
        // Seven places on round the circle is one place back, which curves the other way.
        for turn in [1, 7] {
            let mut at = Offset::ZERO;
            for leap in 0..leaps {
                let (row, col) = circle[leap * turn % 8];
                at = at + Offset::new(row, col);
                if !walk.land(at).is_clear() {
                    break;
                }
            }
        }
    }

    fn reach(&self) -> Option<u32> {
        (2 * (self.by.row.abs() + self.by.col.abs())).try_into().ok()
    }

    fn is_reversible(&self) -> bool {
        true
    }
}

fn registry() -> Registry {
    Registry::standard().rule::<Rose>("rose", "repeats `by` round a circle, until blocked")
}

fn main() -> ExitCode {
    wazir::cli::main(registry())
}

#[test]
fn the_rose_keeps_its_promises() -> wazir::Result<()> {
    wazir::check_rule(Rose { by: Offset::new(2, 1), range: None })?;
    wazir::check_rule(Rose { by: Offset::new(-1, 3), range: NonZeroU8::new(3) })
}

#[test]
fn the_sample_takes_one_curved_move() -> wazir::Result<()> {
    assert_eq!(registry().parse(include_str!("rose.toml"))?.run()?[0].cost(), Some(1.0));
    Ok(())
}
