//! A kind of movement that data cannot express: the equihopper's, which lands as far beyond a blocker
//! as it began before it.
//!
//! ```text
//! cargo run --example custom_rule -- run examples/equihopper.toml
//! ```

use std::num::NonZeroU8;
use std::process::ExitCode;

use schemars::JsonSchema;
use serde::Deserialize;
use wazir::{Offset, Registry, Rule, Sight, Walk};

/// The fields are the rule's keys in TOML, and their comments go into `wazir schema`.
#[derive(Deserialize, JsonSchema)]
struct Mirror {
    /// One step towards the blocker.
    by: Offset,
    /// The most steps to the blocker. The default is 8.
    range: Option<NonZeroU8>,
}

impl Mirror {
    fn range(&self) -> i64 {
        self.range.map_or(8, |range| range.get().into())
    }
}

impl Rule for Mirror {
    // The engine adds the rotations and mirror images, so one direction is enough.
    fn walk(&self, walk: &mut Walk<'_>) {
        let mut sight = |steps: i64| walk.look(self.by * steps);
        let Some(screen) = (1..=self.range()).find(|&steps| !sight(steps).is_clear()) else {
            return;
        };
        if sight(screen) != Sight::Outside
            && (screen + 1..2 * screen).all(|steps| sight(steps).is_clear())
        {
            walk.land(self.by * (2 * screen));
        }
    }

    fn reach(&self) -> Option<u32> {
        (2 * self.range() * self.by.row.abs().max(self.by.col.abs())).try_into().ok()
    }

    fn is_reversible(&self) -> bool {
        true
    }
}

fn registry() -> Registry {
    Registry::standard()
        .rule::<Mirror>("mirror", "lands as far beyond a blocker as it began before it")
}

fn main() -> ExitCode {
    wazir::cli::main(registry())
}

#[test]
fn the_rule_keeps_its_promises() -> wazir::Result<()> {
    wazir::check_rule(Mirror { by: Offset::new(0, 1), range: None })?;
    wazir::check_rule(Mirror { by: Offset::new(-1, 2), range: NonZeroU8::new(3) })
}

#[test]
fn the_sample_takes_two_hops() -> wazir::Result<()> {
    assert_eq!(registry().parse(include_str!("equihopper.toml"))?.run()?[0].cost(), Some(2.0));
    Ok(())
}
