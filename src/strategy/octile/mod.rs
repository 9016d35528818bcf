//! Strategies for the one pattern whose cheapest paths bend only at corners: eight steps, with
//! no corner cutting, on even ground.

mod graph;
mod hierarchy;
mod jps;
mod jump_landmarks;
mod jump_search;
mod jumps;
mod lanes;
mod linked_buckets;
mod subgoal;
mod survey;
mod transit;

pub(crate) use jps::Jps;
pub(crate) use subgoal::Subgoal;
pub(crate) use survey::SurveyCell;

use super::{Task, Unfit, require, require_grid, require_path};
use crate::base::{Cost, Feature, Features};
use crate::geometry::Node;
use crate::rule::{Corners, Ray};
use crate::space::{GridView, Space};

const SUPPORTED: Features = Features::of(&[Feature::Guards]);

/// A cell by its row and column, each one more than on the board, which is ringed with walls.
type RingedCell = [i32; 2];

/// The costs of an octile piece on a board that these strategies can serve.
#[derive(Clone, Copy, Default)]
struct Octile {
    straight: u64,
    diagonal: u64,
    cols: u64,
    /// No jump, or edge between corners, costs more.
    dearest: u64,
}

impl Octile {
    /// Recognises the pattern from its rays, whatever the piece is called.
    fn recognise<'a>(space: &'a dyn Space, task: &Task) -> Result<(Self, &'a GridView<'a>), Unfit> {
        const PIECE: &str =
            "it needs a piece with the eight steps of `octile`, which never cuts corners";
        require_path(task)?;
        let grid = require_grid(space, SUPPORTED)?;
        let shape = grid.shape();
        let mut costs = [[None; 3]; 3];
        for priced in &grid.pattern.quiet_rays {
            let (ray, by) = (&priced.ray, priced.ray.by);
            let is_step = ray.is_leap() && by.longest() == 1;
            require(is_step && *ray == Ray::leap(by).cornering(Corners::Never), PIECE)?;
            let cost = &mut costs[(by.row + 1) as usize][(by.col + 1) as usize];
            *cost = Some(cost.map_or(priced.cost, |cost| priced.cost.min(cost)));
        }
        let (straight, diagonal) = (costs[0][1], costs[0][0]);
        let sides = [diagonal, straight, diagonal];
        require(costs == [sides, [straight, None, straight], sides], PIECE)?;
        let terrain = grid.even_terrain().unwrap_or(Cost::ONE);
        let (straight, diagonal) = straight.zip(diagonal).ok_or(PIECE)?;
        let [straight, diagonal] =
            [straight, diagonal].map(|cost| grid.rounding.product(cost, terrain));
        let between = 0 < straight.0 && straight <= diagonal && diagonal <= straight.times(2);
        require(between, "it needs a diagonal step to cost from one to two straight steps")?;
        require(diagonal.times(shape.cells()).0 < 1 << 60, "the costs could overflow")?;
        require(task.single, "it needs one start and one goal")?;
        let padded = (shape.rows + 64) * (shape.cols + 64);
        require(padded <= 1 << 28, "the board is too long and thin")?;
        let (cols, dearest) = (shape.cols as u64, diagonal.0 * shape.rows.max(shape.cols) as u64);
        Ok((Self { straight: straight.0, diagonal: diagonal.0, cols, dearest }, grid))
    }

    /// The cost between two cells with nothing in the way.
    #[inline]
    fn distance(&self, from: RingedCell, to: RingedCell) -> u64 {
        let (rows, cols) = (u64::from(from[0].abs_diff(to[0])), u64::from(from[1].abs_diff(to[1])));
        rows.max(cols) * self.straight + rows.min(cols) * (self.diagonal - self.straight)
    }

    #[inline]
    fn point(&self, node: Node) -> RingedCell {
        [(node.0 / self.cols) as i32 + 1, (node.0 % self.cols) as i32 + 1]
    }

    #[inline]
    fn node(&self, [row, col]: RingedCell) -> Node {
        Node((row as u64 - 1) * self.cols + col as u64 - 1)
    }

    /// The cells that a path of this cost must at least have passed, for a query's `limit`.
    fn cells_passed(&self, cost: u64) -> u64 {
        cost / self.diagonal
    }

    /// Appends the cells of the path that goes from each of `bends` to the next, diagonally first.
    fn spell_out(&self, bends: &[RingedCell], path: &mut Vec<Node>) {
        let steps = |pair: &[RingedCell]| {
            pair[0][0].abs_diff(pair[1][0]).max(pair[0][1].abs_diff(pair[1][1]))
        };
        path.reserve(1 + bends.windows(2).map(steps).sum::<u32>() as usize);
        path.extend(bends.first().map(|&point| self.node(point)));
        for pair in bends.windows(2) {
            let [rows, cols] = [0, 1].map(|axis| i64::from(pair[1][axis] - pair[0][axis]));
            let (down, right) = (rows.signum() * self.cols as i64, cols.signum());
            let (first, [rows, cols]) = (self.node(pair[0]).0, [rows.abs(), cols.abs()]);
            let after = |steps: i64| steps.min(rows) * down + steps.min(cols) * right;
            let node = |steps| Node(first.wrapping_add_signed(after(steps)));
            path.extend((1..rows.max(cols) + 1).map(node));
        }
    }
}
