//! `wazir list`: what can be named, the name first and then a short description.

use super::args::Listing;
use super::console::{Exit, print};
use crate::base::Result;
use crate::registry::{Registered, Registry};
use crate::rule::Piece;
use crate::strategy::{Finder, Named};

pub(super) fn list(registry: &Registry, what: Listing) -> Result<Exit> {
    let plugins = &registry.plugins;
    let entries: Vec<(&str, String)> = match what {
        Listing::Pieces => {
            let about = |notation: Option<&str>, about: &str| {
                notation.map_or(about.into(), |notation| format!("{about} (Betza {notation})"))
            };
            let pieces = Piece::BUILT_IN.iter();
            pieces.map(|&(name, notation, text)| (name, about(notation, text))).collect()
        }
        Listing::Rules => {
            plugins.rules.iter().map(|(name, rule)| (&**name, rule.about.clone())).collect()
        }
        Listing::Strategies => {
            let auto = "the optimal strategy that fits and expects to be fastest";
            let about = |named: &Named| match named.keys() {
                keys if keys.is_empty() => named.about.to_string(),
                keys => format!("{} (takes {})", named.about, keys.join(", ")),
            };
            let others = plugins.strategies.iter().map(|named| (&*named.name, about(named)));
            [(Finder::AUTO, auto.into())].into_iter().chain(others).collect()
        }
        Listing::Problems => {
            let about = |entry: &Registered| match entry {
                Registered::Coded(about, _) => about.clone(),
                Registered::Bundled(bundled) => registry
                    .parse(bundled.config)
                    .map_or_else(|error| error.message().into(), |plan| plan.about()),
            };
            registry.problems.iter().map(|(name, entry)| (&**name, about(entry))).collect()
        }
    };
    let width = entries.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    let lines = entries.iter().map(|(name, about)| format!("{name:width$}  {about}\n"));
    print(&lines.collect::<String>())
}
