//! The one door through which rules, boards, strategies and problems enter, built in or not.

mod built_ins;
mod problems;

use std::path::Path;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;

pub use problems::Solved;
pub(crate) use problems::{FoundProblem, Stored};

use crate::base::{Bundled, LIBRARIES, PROBLEMS, Result, debug_as};
use crate::board::Board;
use crate::config::{Overrides, Plan, Plugin, Plugins, Replacement, strategy_parameters};
use crate::rule::{Piece, Rule};
use crate::run::{Maker, Problem};
use crate::space::CodedEstimate;
use crate::space::placements::Placements;
use crate::space::tours::Tours;
use crate::strategy::{AnyStrategy, Finder, Named, Solver, Solvers, Strategy};
use crate::text::Source;

/// Everything that a config or a command can name. Registering a name again replaces it.
///
/// ```
/// let plan = wazir::Registry::standard().parse(r#"
///     board.size = 8
///     query = { ask = "path", piece = "knight", from = "a1", to = "h8" }
/// "#)?;
/// assert_eq!(plan.run()?[0].cost(), Some(6.0));
/// # Ok::<(), wazir::Error>(())
/// ```
#[derive(Clone)]
pub struct Registry {
    pub(crate) plugins: Plugins,
    pub(crate) problems: Vec<(String, Registered)>,
    /// What it changes in every config that it reads.
    lets: Vec<Replacement>,
    pub(crate) estimate: Option<CodedEstimate>,
}

debug_as!(Registry, "Registry", |all| strategies: Vec::from_iter(all.strategies()));

#[derive(Clone)]
pub(crate) enum Registered {
    Bundled(&'static Bundled),
    /// A description, and the problem.
    Coded(String, Maker),
}

fn enter<T>(entries: &mut Vec<(String, T)>, name: &str, entry: T) {
    entries.retain(|(other, _)| other != name);
    entries.push((name.into(), entry));
}

impl Registry {
    /// The built-in rules and strategies, and the bundled problems and piece libraries.
    pub fn standard() -> Self {
        let problems = PROBLEMS.iter().map(|each| (each.name.into(), Registered::Bundled(each)));
        let plugins = Plugins {
            libraries: LIBRARIES,
            rules: built_ins::rules(),
            boards: built_ins::boards(),
            strategies: built_ins::strategies(),
        };
        Self { plugins, problems: problems.collect(), lets: Vec::new(), estimate: None }
    }

    /// Adds a rule, for `{ rule = "NAME", ... }`. Its type is its TOML parameters: errors in them
    /// are located, numbers may be expressions, and `wazir schema` describes them.
    #[must_use]
    pub fn rule<R: Rule + DeserializeOwned + JsonSchema + 'static>(
        mut self,
        name: &str,
        about: &str,
    ) -> Self {
        enter(&mut self.plugins.rules, name, Plugin::rule::<R>(about));
        self
    }

    /// Adds a board, for `kind = "NAME"`. Its type is its TOML parameters, as a rule's is.
    #[must_use]
    pub fn board<B: Board + DeserializeOwned + JsonSchema + 'static>(
        mut self,
        name: &str,
        about: &str,
    ) -> Self {
        enter(&mut self.plugins.boards, name, Plugin::board::<B>(about));
        self
    }

    /// Adds a strategy.
    #[must_use]
    pub fn strategy(self, name: &str, about: &str, strategy: impl Strategy + 'static) -> Self {
        self.with_strategy(Named::new(name, about, AnyStrategy::Plugin(Arc::new(strategy))))
    }

    /// Adds a strategy, for `NAME:key=value`. Its type is its parameters, as a rule's is. Under its plain
    /// name it has none, so they should have defaults.
    #[must_use]
    pub fn strategy_with_parameters<S: Strategy + DeserializeOwned + JsonSchema + 'static>(
        self,
        name: &str,
        about: &str,
    ) -> Self {
        let parameters = strategy_parameters(|strategy: S| AnyStrategy::Plugin(Arc::new(strategy)));
        self.with_strategy(Named::with_parameters(name, about, parameters))
    }

    /// Adds a strategy for `ask = "placements"`.
    #[must_use]
    pub fn placement_strategy(
        self,
        name: &str,
        about: &str,
        solver: impl for<'a> Solver<Placements<'a>> + 'static,
    ) -> Self {
        self.with_strategy(Named::new(name, about, AnyStrategy::own(Solvers::placing(solver))))
    }

    /// Adds a strategy for `ask = "tours"`.
    #[must_use]
    pub fn tour_strategy(
        self,
        name: &str,
        about: &str,
        solver: impl Solver<Tours> + 'static,
    ) -> Self {
        self.with_strategy(Named::new(name, about, AnyStrategy::own(Solvers::touring(solver))))
    }

    fn with_strategy(mut self, named: Named) -> Self {
        self.plugins.strategies.retain(|other| other.name != named.name);
        self.plugins.strategies.push(named);
        self
    }

    /// Adds a problem. Each thread that solves it works on a clone.
    #[must_use]
    pub fn problem(
        mut self,
        name: &str,
        about: &str,
        problem: impl Problem + Clone + Sync + 'static,
    ) -> Self {
        let maker: Maker = Arc::new(move || Ok(Box::new(problem.clone())));
        enter(&mut self.problems, name, Registered::Coded(about.into(), maker));
        self
    }

    /// Replaces a value of `[let]` in every config that it reads, as `--set` does. The `value` is TOML, or a
    /// formula.
    #[must_use]
    pub fn set(mut self, name: &str, value: &str) -> Self {
        enter(&mut self.lets, name, value.into());
        self
    }

    /// Has every `path` query that it reads searched by `astar:estimate=own`, with this function in place
    /// of any formula. A race then has that strategy too.
    ///
    /// The function gives the cost that remains from a state, which is spelt as answers are in JSON. That has
    /// the `cell` and each variable. In a puzzle the cell is null, and `pieces` has the cells of each symbol.
    ///
    /// ```
    /// let columns_left = |state: &serde_json::Value| Ok(8.0 - state["cell"][1].as_f64().unwrap());
    /// let plan = wazir::Registry::standard()
    ///     .estimate(columns_left)
    ///     .parse("board.size = 8\nquery = { ask = 'path', piece = 'king', from = 'a1', to = 'h1' }")?;
    /// assert_eq!(plan.run()?[0].cost(), Some(7.0));
    /// # Ok::<(), wazir::Error>(())
    /// ```
    #[must_use]
    pub fn estimate(
        self,
        estimate: impl Fn(&serde_json::Value) -> Result<f64> + Send + Sync + 'static,
    ) -> Self {
        Self { estimate: Some(CodedEstimate(Arc::new(estimate))), ..self }
    }

    pub(crate) fn overrides(&self) -> Overrides<'_> {
        Overrides { lets: &self.lets, estimate: self.estimate.as_ref(), ..Overrides::default() }
    }

    /// The names of the strategies, `auto` first.
    pub fn strategies(&self) -> impl Iterator<Item = &str> {
        [Finder::AUTO].into_iter().chain(self.plugins.strategies.iter().map(|named| &*named.name))
    }

    /// The JSON Schema of a config, as `wazir schema` prints it.
    pub fn schema(&self) -> serde_json::Value {
        self.plugins.schema()
    }

    /// The strategies that are run on questions of these names, when none is named.
    pub(crate) fn usual_strategies(&self, asks: &[&str]) -> impl Iterator<Item = &str> {
        let all =
            self.plugins.strategies.iter().filter(|named| asks.iter().any(|ask| named.serves(ask)));
        let usual = all.filter(|named| !named.strategy.may_take_exponential_time());
        [Finder::AUTO].into_iter().chain(usual.map(|named| &*named.name))
    }

    /// The strategy called `name`, or `"auto"`, ready to search any space. The name may have parameters,
    /// as in `astar:estimate=zero`.
    ///
    /// # Errors
    /// If there is no such strategy, or a parameter is wrong.
    pub fn finder(&self, name: &str) -> Result<Finder> {
        Finder::named(name, &self.plugins.strategies)
    }

    /// Reads and checks the config in a file.
    ///
    /// # Errors
    /// If it cannot be read or has a mistake; the error shows the line.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Plan> {
        self.compile(Source::read(path.as_ref())?)
    }

    /// Reads and checks a config. Paths in it are relative to the working directory.
    ///
    /// # Errors
    /// If it has a mistake; the error shows the line.
    pub fn parse(&self, config: &str) -> Result<Plan> {
        self.compile(Source::of("config", config)?)
    }

    /// As [`Self::parse`], with the bytes of the `file` that the config's board names. That file is not
    /// opened, and need not exist.
    ///
    /// # Errors
    /// If the config or the map has a mistake.
    pub fn parse_with_map(&self, config: &str, map: &[u8]) -> Result<Plan> {
        let overrides = Overrides { map: Some(map), ..self.overrides() };
        Plan::compile(Source::of("config", config)?, &self.plugins, &overrides)
    }

    pub(crate) fn compile(&self, source: Source) -> Result<Plan> {
        Plan::compile(source, &self.plugins, &self.overrides())
    }

    /// The piece called `name` in a library, which is a file or is bundled, as `pieces/fairy.toml` is.
    /// In its `terrain`, a number stands for the ground of that cost. A [`World`](crate::World) has no other
    /// symbols than `.` and `#`.
    ///
    /// # Errors
    /// If there is no such piece, or its `terrain` has formulas.
    pub fn piece(&self, library: &str, name: &str) -> Result<Piece> {
        let source = Source::read_library(Path::new(library), library, self.plugins.libraries)?;
        Plan::piece_for_worlds(source, name, &self.plugins)
    }
}
