//! The settings of a comparison, and the loop over what it is on.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::Comparison;
use super::scenarios::scenario_files;
use super::totals::Totals;
use super::trial::Trial;
use super::workload::Workload;
use crate::base::{Error, Result, debug_as};
use crate::config::Plan;
use crate::registry::{FoundProblem, Registry, Stored};
use crate::rule::Guide;
use crate::run::Scenario;
use crate::strategy::Finder;

/// Is told what share of the work is done, and what begins now.
type OnProgress<'a> = Box<dyn FnMut(f64, &str) + 'a>;

/// A comparison that is yet to be run.
pub struct Race<'a> {
    registry: &'a Registry,
    strategies: Vec<String>,
    runs: u32,
    budget: Duration,
    piece: Option<String>,
    progress: OnProgress<'a>,
}

debug_as!(Race<'_>, "Race", |race| strategies: race.strategies, runs: race.runs, budget: race.budget);

impl<'a> Race<'a> {
    /// A race of every strategy that cannot take exponential time, with 5 runs and 5 seconds for each.
    pub fn new(registry: &'a Registry) -> Self {
        let (budget, progress) = (Duration::from_secs(5), Box::new(|_, _: &str| {}));
        Self { registry, strategies: Vec::new(), runs: 5, budget, piece: None, progress }
    }

    /// Races only these, whose names may have parameters.
    #[must_use]
    pub fn strategies(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { strategies: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// Times each strategy so many times, and at least once, after a run to warm up.
    #[must_use]
    pub fn runs(self, runs: u32) -> Self {
        Self { runs: runs.max(1), ..self }
    }

    /// The time for each strategy. One that needs more runs a sample of the queries, and a single search
    /// that needs more is ended.
    #[must_use]
    pub fn budget(self, budget: Duration) -> Self {
        Self { budget: budget.min(Duration::from_secs(u32::MAX.into())), ..self }
    }

    /// The piece that moves in [scenarios](Self::scenarios), in place of `octile`.
    #[must_use]
    pub fn piece(self, name: &str) -> Self {
        Self { piece: Some(name.into()), ..self }
    }

    /// Calls `progress` with the share of the work that is done, from 0 to 1, and what begins now.
    #[must_use]
    pub fn progress(self, progress: impl FnMut(f64, &str) + 'a) -> Self {
        Self { progress: Box::new(progress), ..self }
    }

    /// Compares on the `path`, `routes` and `distances` queries of a config.
    ///
    /// # Errors
    /// If a strategy is unknown, there is no such query, or one cannot be answered.
    pub fn plan(self, plan: &Plan) -> Result<Comparison> {
        self.alone(plan.title(), &plan.searching_asks(), Workload::of_config(plan)?)
    }

    /// Compares on the cases of a judge's `input`. `problem` is a registered name, a file or a folder.
    ///
    /// # Errors
    /// As for [`Self::plan`]; or if the problem or its input has a mistake.
    pub fn problem(self, problem: &str, mut input: impl Read) -> Result<Comparison> {
        let found = self.registry.find_problem(problem, &[])?;
        self.found(problem, &found, &mut input)
    }

    /// [`Self::problem`] for one that has been read already.
    ///
    /// # Errors
    /// As for [`Self::problem`].
    pub fn cases(self, plan: &Plan, mut input: impl Read) -> Result<Comparison> {
        let found = FoundProblem::Planned(plan.clone(), Stored::Bundled(&[]));
        self.found(plan.name(), &found, &mut input)
    }

    /// [`Self::problem`] for one that has been `found` under this `name`.
    pub(crate) fn found(
        self,
        name: &str,
        found: &FoundProblem,
        input: &mut dyn Read,
    ) -> Result<Comparison> {
        // An unknown strategy is refused before any input is waited for.
        self.names(&[])?;
        let workload = Workload::of_problem(name, found, input)?;
        self.alone(found.plan().and_then(Plan::title), &found.searching_asks(), workload)
    }

    /// Compares on Moving AI scenarios. A folder stands for every `.scen` file in it, at any depth. The
    /// budget is shared evenly among the files, and a bad one is [skipped](Comparison::skipped).
    ///
    /// # Errors
    /// If a strategy is unknown, or no scenario can be run.
    pub fn scenarios(mut self, paths: &[impl AsRef<Path>]) -> Result<Comparison> {
        let (files, mut totals) = (scenario_files(paths)?, Totals::new(self.names(&["path"])?));
        for (index, file) in files.iter().enumerate() {
            let loaded = Scenario::load(file, self.piece.as_deref());
            let maps = loaded.map(|scenario| Workload::of_scenario(&Arc::new(scenario)));
            self.add_or_skip(file.display().to_string(), maps, [index, files.len()], &mut totals);
        }
        totals.conclude(match paths {
            [only] => file_name(only.as_ref()),
            _ => format!("{} scenarios", files.len()),
        })
    }

    /// Compares on several configs, each with its file's name, as on [scenarios](Self::scenarios).
    pub(crate) fn plans(mut self, plans: &[(String, Result<Plan>)]) -> Result<Comparison> {
        let asks = plans.iter().flat_map(|(_, plan)| plan).flat_map(Plan::searching_asks);
        let mut totals = Totals::new(self.names(&Vec::from_iter(asks))?);
        totals.so_far.is_of_configs = true;
        for (index, (file, plan)) in plans.iter().enumerate() {
            let map = Some(file_name(Path::new(file)));
            let workload = plan.clone().and_then(|plan| Workload::of_config(&plan));
            let workloads = workload.map(|workload| vec![workload.on(map)]);
            self.add_or_skip(file.clone(), workloads, [index, plans.len()], &mut totals);
        }
        totals.conclude(format!("{} configs", plans.len()))
    }

    /// Adds the file that has this `index` among `count`, or notes why it is left out.
    fn add_or_skip(
        &mut self,
        file: String,
        workloads: Result<Vec<Workload>>,
        [index, count]: [usize; 2],
        totals: &mut Totals,
    ) {
        let share = [index, 1].map(|part| part as f64 / count as f64);
        if let Err(error) = workloads.and_then(|workloads| self.add(workloads, share, totals)) {
            totals.so_far.skipped.push((file, error));
        }
    }

    fn alone(
        mut self,
        title: Option<&str>,
        asks: &[&str],
        workload: Workload,
    ) -> Result<Comparison> {
        let title = title.unwrap_or(&workload.file).into();
        let mut totals = Totals::new(self.names(asks)?);
        self.add(vec![workload], [0.0, 1.0], &mut totals)?;
        totals.conclude(title)
    }

    /// The names of the strategies, each once. By default they are those for these questions.
    fn names(&self, asks: &[&str]) -> Result<Vec<String>> {
        let mut given: Vec<_> = self.strategies.iter().map(|name| name.trim()).collect();
        if given.is_empty() {
            given.extend(self.registry.usual_strategies(asks));
        }
        let (mut names, mut has_own_estimate) = (Vec::new(), false);
        for name in given {
            let finder = self.registry.finder(name)?;
            has_own_estimate |= finder.guide() == Some(Guide::Own);
            let name = finder.choice.name().to_owned();
            if !names.contains(&name) {
                names.push(name);
            }
        }
        if self.registry.estimate.is_some() && !has_own_estimate {
            names.push(Finder::WITH_OWN_ESTIMATE.into());
        }
        Ok(names)
    }

    /// Adds the workloads of one file, or none of them. They are a `share` of the work, after what is `done`.
    fn add(
        &mut self,
        workloads: Vec<Workload>,
        [mut done, share]: [f64; 2],
        totals: &mut Totals,
    ) -> Result<()> {
        if workloads.iter().all(|workload| workload.len() == 0) {
            let help = "a problem needs an INPUT with a case in it, and a scenario a row";
            return Err(Error::new("there is nothing to compare").help(help));
        }
        totals.so_far.budget = self.budget;
        let (share, mut all) = (share / workloads.len() as f64, Vec::new());
        for workload in &workloads {
            let (budget, patience) = (self.budget.mul_f64(share), self.budget);
            let trial =
                Trial { registry: self.registry, workload, runs: self.runs, budget, patience };
            all.push(trial.run(&totals.strategies, |name| {
                let place = workload.map.as_deref().unwrap_or(&workload.file);
                (self.progress)(done, &format!("{name} on {place}"));
                done += share / totals.strategies.len() as f64;
            })?);
        }
        workloads.iter().zip(all).for_each(|(workload, results)| totals.add(workload, results));
        Ok(())
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
