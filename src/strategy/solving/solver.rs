//! What a strategy for placements or for tours must be able to do.

use std::sync::Arc;

use num_bigint::BigUint;

use super::gauge::Gauge;
use crate::base::Result;
use crate::space::Space;
use crate::space::placements::Placements;
use crate::space::tours::Tours;
use crate::strategy::backtracking::BoardPick;
use crate::strategy::{AnyStrategy, BuiltIn, Dfs, Fit, Named, Searcher, Strategy, Task, Unfit};

/// A replay shows what each piece attacks, if there are no more spots than this.
const SPOTS_WITH_ATTACKS: usize = 1024;

/// A strategy for [`Placements`] or for [`Tours`].
pub trait Solver<Problem>: Send + Sync {
    /// # Errors
    /// The reason why it cannot solve this problem.
    fn fit(&self, problem: &Problem) -> Result<(), Unfit>;

    /// One of the best solutions, with how many there are if the problem wants a count; `None` if there is none.
    ///
    /// # Errors
    /// Any error of the [`Gauge`], or of the problem.
    fn solve(&self, problem: &Problem, gauge: &mut Gauge) -> Result<Option<Solutions>>;

    /// Roughly how many nanoseconds a problem that fits would take. `auto` begins with the solver that expects
    /// least, and never picks one that gives no figure. Infinity means that it cannot tell.
    fn effort(&self, problem: &Problem) -> Option<f64> {
        let _ = problem;
        None
    }
}

/// What a [`Solver`] has found.
#[derive(Clone, Debug)]
pub struct Solutions {
    pub(crate) one: Vec<u32>,
    pub(crate) ways: BigUint,
}

impl Solutions {
    /// `one` is the spots of a placement, or the nodes of a tour. There are so many `ways` as good, which
    /// matters only if the problem wants a count.
    pub fn new(one: Vec<u32>, ways: u128) -> Self {
        Self { one, ways: ways.into() }
    }
}

pub(crate) type PlacementSolver = dyn for<'a> Solver<Placements<'a>>;

/// The solvers of one name, as a strategy among those for paths.
#[derive(Clone, Default)]
pub(crate) struct Solvers {
    pub(crate) of_placements: Option<Arc<PlacementSolver>>,
    pub(crate) of_tours: Option<Arc<dyn Solver<Tours>>>,
}

impl Solvers {
    pub(crate) fn of_both<S: for<'a> Solver<Placements<'a>> + Solver<Tours> + 'static>(
        solver: S,
    ) -> AnyStrategy {
        let solver = Arc::new(solver);
        AnyStrategy::own(Self { of_placements: Some(solver.clone()), of_tours: Some(solver) })
    }

    pub(crate) fn placing(solver: impl for<'a> Solver<Placements<'a>> + 'static) -> Self {
        Self { of_placements: Some(Arc::new(solver)), of_tours: None }
    }

    pub(crate) fn touring(solver: impl Solver<Tours> + 'static) -> Self {
        Self { of_placements: None, of_tours: Some(Arc::new(solver)) }
    }
}

impl Strategy for Solvers {
    fn fit(&self, _: &dyn Space, _: &Task) -> Fit {
        Err("it finds no paths".into())
    }

    fn searcher(&self) -> Box<dyn Searcher> {
        Dfs.searcher()
    }
}

impl BuiltIn for Solvers {
    fn as_solvers(&self) -> Option<&dyn std::any::Any> {
        Some(self)
    }
}

impl Named {
    pub(crate) fn solvers(&self) -> Option<&Solvers> {
        self.strategy.built_in()?.as_solvers()?.downcast_ref()
    }

    /// Whether it is a strategy of the family that a question of this name has.
    pub(crate) fn serves(&self, ask: &str) -> bool {
        let solvers = self.solvers();
        match ask {
            Placements::ASK => solvers.is_some_and(|it| it.of_placements.is_some()),
            Tours::ASK => solvers.is_some_and(|it| it.of_tours.is_some()),
            _ => solvers.is_none(),
        }
    }
}

/// What the engine needs of a problem, to have it solved and to check the solution.
pub(crate) trait Solvable: Sized {
    /// The question's name.
    const ASK: &'static str;

    fn solver(among: &Solvers) -> Option<&dyn Solver<Self>>;

    fn worth_of_solution(&self, one: &[u32]) -> Result<Option<i128>>;

    fn is_counted(&self) -> bool;

    /// What one of its spots or nodes is on the board.
    fn pick(&self, taken: u32) -> BoardPick;
}

impl<'a> Solvable for Placements<'a> {
    const ASK: &'static str = "placements";

    fn solver(among: &Solvers) -> Option<&dyn Solver<Placements<'a>>> {
        among.of_placements.as_deref().map(|solver| solver as &dyn Solver<Self>)
    }

    fn worth_of_solution(&self, one: &[u32]) -> Result<Option<i128>> {
        self.worth(one)
    }

    fn is_counted(&self) -> bool {
        self.counts
    }

    fn pick(&self, spot: u32) -> BoardPick {
        let graph = self.graph;
        let attacked =
            if graph.len() <= SPOTS_WITH_ATTACKS { graph.attacked_cells(spot) } else { Vec::new() };
        BoardPick { cell: graph.cell(spot), kind: graph.kind(spot), attacked }
    }
}

impl Solvable for Tours {
    const ASK: &'static str = "tours";

    fn solver(among: &Solvers) -> Option<&dyn Solver<Self>> {
        among.of_tours.as_deref().map(|solver| solver as &dyn Solver<Self>)
    }

    fn worth_of_solution(&self, one: &[u32]) -> Result<Option<i128>> {
        Ok(self.worth(one))
    }

    fn is_counted(&self) -> bool {
        self.counts
    }

    fn pick(&self, node: u32) -> BoardPick {
        BoardPick { cell: self.cell_of(node), kind: 0, attacked: Vec::new() }
    }
}
