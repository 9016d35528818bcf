//! Measures a piece on a board, which may be crowded at random.

use super::{Purpose, Session};
use crate::ask::Family;
use crate::ask::mobility::{MobilityQuestion, MoveCount};
use crate::base::{Dice, Result};
use crate::board::generated::Share;
use crate::board::{PieceId, Side, Sight, Standing, Tile};
use crate::config::Plan;
use crate::geometry::Shape;

/// Crowded boards are drawn until a mean's standard error is this small a part of it. Four such errors
/// are 2%.
const PRECISION: f64 = 0.005;
/// Whatever the error seems, the boards drawn have at least and at most so many cells in all.
const SAMPLED_CELLS: [u64; 2] = [200_000, 20_000_000];
const LEAST_BOARDS: usize = 4;

/// What a piece measures on one board.
pub(crate) struct Measurements {
    pub(crate) shape: Shape,
    /// How many cells it can stand on.
    pub(crate) cells: u64,
    /// The mean number of quiet moves, and of cells attacked.
    pub(crate) mobility: f64,
    pub(crate) attacks: f64,
    /// The share of those cells that its best start reaches, with no crowd.
    pub(crate) reach: f64,
}

fn mean(MoveCount { total, cells }: MoveCount) -> f64 {
    total as f64 / cells.max(1) as f64
}

impl Plan {
    /// Measures the piece of a plan that is [made for that](Plan::of_piece). Under a `crowd`, each other
    /// cell is a wall with that chance.
    pub(crate) fn measure_piece(&self, crowd: Option<Share>) -> Result<Measurements> {
        let mut session = Session::bound(self, Purpose::default())?;
        let reach = session.count(MobilityQuestion::Reach)?;
        // A wall is never attacked, so there a piece stands for one.
        let enemy = Tile::standing(Standing { piece: PieceId(0), side: Side::Black });
        let mut measure = |question, blocker| match crowd {
            Some(crowd) => session.expectation(question, crowd, blocker),
            None => session.count(question).map(mean),
        };
        Ok(Measurements {
            mobility: measure(MobilityQuestion::QuietMoves, Tile::WALL)?,
            attacks: measure(MobilityQuestion::Attacks, enemy)?,
            shape: session.shape(),
            cells: reach.cells,
            reach: mean(reach),
        })
    }
}

impl Session {
    fn count(&mut self, question: MobilityQuestion) -> Result<MoveCount> {
        self.answer_alone(0, false, None, Some(Family::Mover(&question)))?;
        self.check_finished(0)?;
        Ok(self.answers[0].found().copied().unwrap_or_default())
    }

    /// The mean over the cells of many boards, on which each open cell holds a `blocker` by chance.
    fn expectation(
        &mut self,
        question: MobilityQuestion,
        crowd: Share,
        blocker: Tile,
    ) -> Result<f64> {
        let (mut open, mut dice, mut boards) = (Vec::new(), Dice::new(1), Vec::new());
        self.binder
            .scene
            .board
            .each_where(|_, sight| sight == Sight::Open, |cell, _| open.push(cell));
        let [least, most] = SAMPLED_CELLS.map(|cells| cells as usize / open.len().max(1));
        loop {
            for _ in 0..least.max(LEAST_BOARDS) {
                let before = self.binder.scene.checkpoint();
                let blocker = self.binder.scene.add_tile(blocker);
                for &cell in open.iter().filter(|_| crowd.happens(&mut dice)) {
                    self.binder.scene.place(cell, blocker)?;
                }
                boards.push(self.count(question)?);
                self.binder.scene.restore(before);
            }
            let (mean, error) = ratio_estimate(&boards);
            if error <= PRECISION * mean || boards.len() >= most {
                return Ok(mean);
            }
        }
    }
}

/// The mean for a cell, and its standard error (Cochran, "Sampling Techniques", 1977, chapter 6).
fn ratio_estimate(boards: &[MoveCount]) -> (f64, f64) {
    let (total, cells) =
        (boards.iter().map(|it| it.total).sum(), boards.iter().map(|it| it.cells).sum());
    let mean = mean(MoveCount { total, cells });
    let misses =
        boards.iter().map(|board| (board.total as f64 - mean * board.cells as f64).powi(2));
    (mean, misses.sum::<f64>().sqrt() / cells.max(1) as f64)
}
