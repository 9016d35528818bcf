//! Tests a strategy against its own guarantees, on seeded random boards.

use std::sync::Arc;
use std::time::Duration;

use super::random_config::random_config;
use crate::base::{Cost, Dice, Error, Result};
use crate::compare::Race;
use crate::geometry::Node;
use crate::registry::Registry;
use crate::space::{Distances, Space};
use crate::strategy::{Fit, Search, Searcher, Strategy, Task};

const NAME: &str = "the strategy";
const ROUNDS: u64 = 600;
/// No board here is large, so a search that takes this long has no end.
const PATIENCE: Duration = Duration::from_secs(60);

/// Tries `strategy` on some hundred configs: squares, hexes and cubes, plain and wrapped, with terrain,
/// portals, attackers and state; for steppers, leapers, sliders and hoppers. Call it from a test.
///
/// Wherever the strategy says that it fits, its paths are replayed and held to its guarantee, and its
/// distances to Dijkstra's. One searcher serves several queries, with and without their paths, and now and
/// then hands over to its [fork](Searcher::fork).
///
/// # Errors
/// The first broken promise, with the config that shows it; or if the strategy fits none of them.
pub fn check_strategy(strategy: impl Strategy + 'static) -> Result<()> {
    let is_exponential = strategy.may_take_exponential_time();
    let registry = Registry::standard().strategy(NAME, "", Forking(Arc::new(strategy)));
    let (mut dice, mut fits, mut refusal) = (Dice::new(0), 0, String::new());
    for _ in 0..ROUNDS {
        let config = random_config(&mut dice);
        let shown = |error: Error| error.quoting(&config);
        let race = Race::new(&registry).strategies([NAME]).runs(1).budget(PATIENCE);
        let comparison = race.plan(&registry.parse(&config)?).map_err(shown)?;
        match &comparison.entries[0].measure {
            Ok(measure) if let Some(fault) = &measure.fault => {
                return Err(shown(Error::new(format!("{NAME} is wrong on {fault}"))));
            }
            Ok(_) => fits += 1,
            Err(failure) if failure.is_stopped && !is_exponential => {
                return Err(shown(Error::new(&failure.reason)));
            }
            Err(failure) => refusal.clone_from(&failure.reason),
        }
    }
    if fits == 0 {
        return Err(Error::new(format!("{NAME} fits none of the configs tried: {refusal}")));
    }
    Ok(())
}

/// The same strategy, whose searchers give way to their forks at every third search.
struct Forking(Arc<dyn Strategy>);

struct ForkingSearcher {
    own: Box<dyn Searcher>,
    task: Option<Task>,
    searches: u64,
}

impl Strategy for Forking {
    fn fit(&self, space: &dyn Space, task: &Task) -> Fit {
        self.0.fit(space, task)
    }

    fn searcher(&self) -> Box<dyn Searcher> {
        Box::new(ForkingSearcher { own: self.0.searcher(), task: None, searches: 0 })
    }

    fn supports_timing(&self) -> bool {
        self.0.supports_timing()
    }
}

impl ForkingSearcher {
    fn next(&mut self, search: &Search) -> &mut dyn Searcher {
        self.searches += 1;
        if self.searches.is_multiple_of(3)
            && let Some(task) = &self.task
            && let Some(fork) = self.own.fork(search.space(), task)
        {
            self.own = fork;
        }
        &mut *self.own
    }
}

impl Searcher for ForkingSearcher {
    fn prepare(&mut self, space: &dyn Space, task: &Task) -> Result<()> {
        self.task = Some(*task);
        self.own.prepare(space, task)
    }

    fn path(&mut self, search: &mut Search, path: &mut Vec<Node>) -> Result<Option<Cost>> {
        self.next(search).path(search, path)
    }

    fn flood(&mut self, search: &mut Search, distances: &mut Distances) -> Result<()> {
        self.next(search).flood(search, distances)
    }
}
