//! Strategies by name, and the parameters that a name may carry: `astar:estimate=zero:prefer=shallow`.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{AnyStrategy, Fit, Searcher, Strategy, Task};
use crate::base::{Error, Result, quoted};
use crate::space::Space;
use crate::text::{Kind, SpannedValue, lookup};

pub(super) const AUTO: &str = "auto";

/// A strategy with its name and its line in `wazir list`.
#[derive(Clone)]
pub(crate) struct Named {
    pub(crate) name: Arc<str>,
    pub(crate) about: Arc<str>,
    pub(crate) strategy: AnyStrategy,
    pub(crate) parameters: Option<StrategyFactory>,
}

/// A way to make a strategy from a table of parameters.
#[derive(Clone)]
pub(crate) struct StrategyFactory {
    pub(crate) keys: fn() -> Vec<String>,
    pub(crate) make: Arc<MakeStrategy>,
}

type MakeStrategy = dyn Fn(&SpannedValue) -> Result<AnyStrategy> + Send + Sync;

/// Stands for a strategy that cannot be made without parameters, and says why.
struct Incomplete(String);

impl Strategy for Incomplete {
    fn fit(&self, _: &dyn Space, _: &Task) -> Fit {
        Err(format!("it needs parameters: {}", self.0).into())
    }

    fn searcher(&self) -> Box<dyn Searcher> {
        super::Dfs.searcher()
    }
}

impl Named {
    pub(crate) fn new(name: &str, about: &str, strategy: AnyStrategy) -> Self {
        Self { name: name.into(), about: about.into(), strategy, parameters: None }
    }

    /// A strategy with `parameters`, which are at their defaults under its plain name.
    pub(crate) fn with_parameters(name: &str, about: &str, parameters: StrategyFactory) -> Self {
        let usual = (parameters.make)(&SpannedValue::unwritten(name, Kind::Table(Arc::new([]))));
        let strategy = usual.unwrap_or_else(|error| {
            AnyStrategy::Plugin(Arc::new(Incomplete(error.message().into())))
        });
        Self { parameters: Some(parameters), ..Self::new(name, about, strategy) }
    }

    pub(crate) fn keys(&self) -> Vec<String> {
        self.parameters.as_ref().map(|parameters| (parameters.keys)()).unwrap_or_default()
    }

    /// The strategy that `text` names among `all`, or `None` for `auto`. A name is looked up whole
    /// before it is split.
    pub(super) fn find(text: &str, all: &[Self]) -> Result<Option<Self>> {
        let own = all.iter().map(|named| (&*named.name, Some(named)));
        let names: Vec<_> = [(AUTO, None)].into_iter().chain(own).collect();
        let split = text
            .rmatch_indices(':')
            .find_map(|(at, _)| Some((*lookup("", &text[..at], &names).ok()?, &text[at + 1..])));
        match (lookup("strategy", text, &names), split) {
            (Ok(whole), _) => Ok(whole.cloned()),
            (_, Some((Some(named), given))) => {
                Ok(Some(Self { name: text.into(), strategy: named.given(given)?, ..named.clone() }))
            }
            (_, Some((None, _))) => {
                let error = Error::new("`auto` has no parameters");
                Err(error.help("name the strategy that they are for"))
            }
            (Err(error), None) => {
                let first = text.split(':').next().unwrap_or(text);
                Err(lookup("strategy", first, &names).err().unwrap_or(error))
            }
        }
    }

    /// This strategy with the parameters in `text`, which are set apart by colons.
    fn given(&self, text: &str) -> Result<AnyStrategy> {
        let (name, keys) = (quoted(&self.name), self.keys());
        let Some(parameters) = &self.parameters else {
            return Err(Error::new(format!("{name} has no parameters"))
                .help("`wazir list strategies` shows which have"));
        };
        let known = format!("its parameters are: {}", keys.join(", "));
        let value = |kind| SpannedValue::unwritten(&self.name, kind);
        let (mut entries, mut seen) = (Vec::new(), BTreeSet::new());
        for pair in text.split(':') {
            let Some((key, given)) = pair.split_once('=') else {
                let message = format!("expected `key=value` after {name}, found {}", quoted(pair));
                return Err(Error::new(message).help(known));
            };
            let (key, given) = (key.trim(), given.trim());
            if !keys.is_empty() && !keys.iter().any(|own| own == key) {
                let message = format!("{name} has no parameter {}", quoted(key));
                return Err(Error::new(message).help(known));
            }
            if !seen.insert(key) {
                return Err(Error::new(format!("{name} is given {} twice", quoted(key))));
            }
            let given = given.parse().map_or_else(|_| Kind::Text(given.into()), Kind::Flag);
            entries.push((value(Kind::Text(key.into())), value(given)));
        }
        (parameters.make)(&value(Kind::Table(entries.into())))
    }
}
