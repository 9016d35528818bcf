//! Says what keeps a piece from a move that is known to be illegal.

use crate::ask::mover::mover_query::MoverQuery;
use crate::base::{Cost, Result};
use crate::board::Sight;
use crate::geometry::{Cell, Footprint, Node, Offset};
use crate::rule::{Gait, Heading, Need, PricedRay, Ray};
use crate::space::hooked::{AttemptedMove, JUMP};
use crate::space::{GridView, Move};

/// A longer slide is not searched for its obstacle.
const LONGEST_WALK: u64 = 10_000;

/// How a route gives a move.
#[derive(Clone, Copy)]
pub(super) enum Wanted<'a> {
    Named(&'a str),
    To(Node),
}

/// A piece at one node of a route, which has cost so much.
pub(super) struct Stuck<'a> {
    pub(super) mover: &'a MoverQuery<'a>,
    pub(super) node: Node,
    pub(super) cost: Cost,
}

impl Stuck<'_> {
    /// Every move that fits has failed, so the obstacle to any one of them will do.
    pub(super) fn obstacle(&self, wanted: Wanted) -> Result<Option<String>> {
        let (grid, here) = (self.mover.grid, self.here());
        if grid.is_halted(here) {
            return Ok(Some("the piece is attacked there, so it must halt".into()));
        }
        for stay in &grid.pattern.stays {
            let is_wanted = match wanted {
                Wanted::Named(name) => name == name_of(grid, stay),
                Wanted::To(cell) => cell == here,
            };
            let (by, length) = (stay.ray.by, (stay.ray.by != Offset::ZERO).into());
            let attempt = AttemptedMove { to: None, by, length, listed: Some(stay.listed) };
            if is_wanted && let Some(hook) = self.refusing_hook(attempt)? {
                return Ok(Some(hook));
            }
        }
        if let Wanted::To(cell) = wanted
            && let Some(bar) = bar_to_landing(grid, cell)
        {
            return Ok(Some(bar));
        }
        for priced in &grid.pattern.quiet_rays {
            if let Some(obstacle) = self.obstacle_along(priced, wanted)? {
                return Ok(Some(obstacle));
            }
        }
        for step in self.moves_but_for_hooks(wanted)? {
            if let Some(hook) = self.refusing_hook(self.attempt_of(step))? {
                return Ok(Some(hook));
            }
        }
        Ok(None)
    }

    fn here(&self) -> Node {
        self.mover.cell(self.node)
    }

    /// The first thing in the way of a leap, a slide or a glide, if the wanted move lies along it.
    fn obstacle_along(&self, priced: &PricedRay, wanted: Wanted) -> Result<Option<String>> {
        let (grid, ray) = (self.mover.grid, &priced.ray);
        let (shape, mut at) = (grid.shape(), grid.cell(self.here()));
        let steps = match wanted {
            Wanted::Named(name) => (name == name_of(grid, priced)).then_some(1),
            Wanted::To(cell) => shape.steps_between(at, ray.by, shape.cell(cell)),
        };
        let steps = steps.filter(|&steps| steps <= ray.range.min(LONGEST_WALK));
        let (Some(steps), Gait::Slide | Gait::Glide) = (steps, ray.gait) else { return Ok(None) };
        for length in 1..=steps {
            let Some(next) = shape.step(at, ray.by) else {
                return Ok(Some("it would leave the board".into()));
            };
            if ray.is_fenced(grid.board(), shape.node(at)) {
                return Ok(Some("a fence is in the way".into()));
            }
            let cell = shape.node(next);
            let lands = length == steps && ray.gait == Gait::Slide;
            let bar = if lands { bar_to_landing(grid, cell) } else { bar_to_passing(grid, cell) };
            if let Some(bar) = bar.or_else(|| bar_beside(grid, ray, at)) {
                return Ok(Some(bar));
            }
            let listed = lands.then_some(priced.listed);
            let attempt = AttemptedMove { to: Some(cell), by: ray.by, length, listed };
            if let Some(hook) = self.refusing_hook(attempt)? {
                return Ok(Some(hook));
            }
            at = next;
        }
        Ok(None)
    }

    fn moves_but_for_hooks(&self, wanted: Wanted) -> Result<Vec<Move>> {
        let (grid, here, mut moves) = (self.mover.grid, self.here(), Vec::new());
        match wanted {
            Wanted::To(cell) => grid.moves_between([here, cell], &mut moves)?,
            Wanted::Named(name) => {
                grid.all_moves(here, Heading::Forward, &mut grid.standard_budget(), &mut moves)?;
                moves.retain(|&step| {
                    grid.names_of(here, step).is_ok_and(|all| all.iter().any(|own| ***own == *name))
                });
            }
        }
        Ok(moves)
    }

    fn attempt_of(&self, step: Move) -> AttemptedMove {
        let grid = self.mover.grid;
        let (shape, from, to) = (grid.shape(), grid.cell(self.here()), grid.cell(step.to));
        let mut rays = grid.pattern.quiet_rays.iter().filter(|priced| priced.listed == step.listed);
        let along = |PricedRay { ray, .. }: &PricedRay| {
            let steps = shape.steps_between(from, ray.by, to).filter(|&steps| steps <= ray.range);
            steps.map(|steps| (ray.by, steps))
        };
        let (by, length) = if step.listed == JUMP {
            (Offset::ZERO, 0)
        } else {
            rays.find_map(along).unwrap_or((shape.offset(from, to), 1))
        };
        AttemptedMove { to: Some(step.to), by, length, listed: Some(step.listed) }
    }

    fn refusing_hook(&self, attempt: AttemptedMove) -> Result<Option<String>> {
        let MoverQuery { grid, states, setting, side, .. } = *self.mover;
        let Some((states, setting)) = states.zip(setting) else { return Ok(None) };
        let from = states.origin(self.node, self.cost);
        states.mover.refusing_hook((grid.pattern, side), (grid.common, setting), from, attempt)
    }
}

fn name_of<'a>(grid: &GridView<'a>, priced: &PricedRay) -> &'a str {
    grid.pattern.names.of(priced.listed, priced.ray.by)
}

fn bar_to_landing(grid: &GridView, cell: Node) -> Option<String> {
    if grid.board().sight(cell) == Sight::Open && grid.is_banned(cell) {
        return Some(format!("{} is attacked", grid.shape().label(cell)));
    }
    what_fills(grid, cell)
}

fn bar_to_passing(grid: &GridView, cell: Node) -> Option<String> {
    if grid.board().sight(cell).is_clear() { None } else { what_fills(grid, cell) }
}

/// What blocks a leg or a corner of the step from `at`.
fn bar_beside(grid: &GridView, ray: &Ray, at: Cell) -> Option<String> {
    let (shape, guard) = (grid.shape(), &ray.guard);
    let is_clear = |by| grid.board().sight_at(shape.step(at, by)).is_clear();
    if guard.permits(|_, by| is_clear(by).into()) & 1 == 1 {
        return None;
    }
    let needed = guard.0.iter().filter(|(_, need)| *need != Need::Blocked);
    let mut cells = needed.filter_map(|&(by, _)| shape.step(at, by));
    let blocker = cells.find_map(|cell| bar_to_passing(grid, shape.node(cell)))?;
    Some(format!("{blocker}, and the piece must pass it"))
}

/// `None` if the piece finds the cell open.
fn what_fills(grid: &GridView, cell: Node) -> Option<String> {
    let (place, sight) = (grid.shape().label(cell), grid.board().sight(cell));
    let what = match sight {
        Sight::Open => return None,
        _ if grid.pattern.body.footprint != Footprint::ONE => {
            "has no room for a piece of this size"
        }
        Sight::Pit => "is a pit",
        Sight::Piece => "holds a piece",
        Sight::Wall | Sight::Outside if grid.common.sight(cell) == sight => "is a wall",
        Sight::Wall | Sight::Outside => "is a wall to this piece",
    };
    Some(format!("{place} {what}"))
}
