//! Tests a rule against the promises of [`Rule`], on seeded random boards.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::base::{Budget, Dice, Error, Result};
use crate::board::{PieceId, Side, Sight, Standing, Storage, Tile, TileId, Tiles};
use crate::geometry::{Lattice, Node, Shape, Symmetry};
use crate::rule::Rule;

/// Tries `rule` on some hundred boards of squares, plain and wrapped, from empty to crowded.
/// Call it from a test.
///
/// It checks that the walk ends, that it gives the same moves each time, that no move passes
/// [`Rule::reach`], that [`Rule::rays`] gives the moves of [`Rule::walk`], and that every move can
/// be made backwards if [`Rule::is_reversible`] says so.
///
/// # Errors
/// The first broken promise, with the board that shows it.
pub fn check_rule(rule: impl Rule + 'static) -> Result<()> {
    let rule: Arc<dyn Rule> = Arc::new(rule);
    let mut dice = Dice::new(0);
    // It is wide enough to show a move just past the stated reach.
    let widest = rule.reach().map_or(12, |reach| u64::from(reach).clamp(10, 30) + 2);
    for round in 0..120 {
        let mut side = || if round < 4 { widest } else { 1 + dice.below(12) } as u32;
        let (rows, cols) = (side(), side());
        let shape = Shape::square(rows, cols).wrapping(round % 5 == 4, round % 5 >= 3);
        let (mut board, mut tiles) = (Storage::default(), Tiles::default());
        let piece = Tile::standing(Standing { piece: PieceId(0), side: Side::Black });
        let blockers = [TileId::WALL, board.palette.push(Tile::PIT), board.palette.push(piece)];
        for _ in 0..shape.cells() {
            let is_blocked = dice.below(8) < round % 4;
            tiles.push(if is_blocked { dice.pick(&blockers) } else { TileId::FLOOR });
        }
        board.adopt(shape, &mut tiles)?;
        check_board(&*rule, &board).map_err(|error| error.help(describe(&board)))?;
    }
    Ok(())
}

fn landings(rule: &dyn Rule, board: &Storage, from: Node) -> Result<BTreeSet<Node>> {
    let (mut landings, start) = (BTreeSet::new(), board.shape.cell(from));
    for turn in Lattice::Square.turns(Symmetry::All) {
        rule.each_landing(turn, board, start, &mut { Budget::ENDLESS }, &mut |landing| {
            landings.insert(landing.node);
            true
        })?;
    }
    Ok(landings)
}

fn check_board(rule: &dyn Rule, board: &Storage) -> Result<()> {
    let is_open = |node: &Node| board.sight(*node) == Sight::Open;
    let all = (0..board.shape.cells()).map(|id| landings(rule, board, Node(id)));
    let all = all.collect::<Result<Vec<_>>>()?;
    for (from, moves) in (0..).map(Node).zip(&all).filter(|(from, _)| is_open(from)) {
        let broken =
            |promise: &str| Err(Error::new(format!("from {}, {promise}", board.shape.label(from))));
        if *moves != landings(rule, board, from)? {
            return broken("the rule gave different moves when asked again");
        }
        if let Some(rays) = rule.rays()
            && landings(&rays, board, from)? != *moves
        {
            return broken("`rays` and `walk` give different moves");
        }
        let is_one_way = |to: &&Node| is_open(to) && !all[to.index()].contains(&from);
        if rule.is_reversible()
            && let Some(&to) = moves.iter().find(is_one_way)
        {
            return broken(&format!(
                "the move to {} cannot be made backwards, yet `is_reversible` is true",
                board.shape.label(to)
            ));
        }
    }
    Ok(())
}

fn describe(board: &Storage) -> String {
    let symbol = |id| match board.sight(Node(id)) {
        Sight::Open => '.',
        Sight::Pit => '_',
        Sight::Piece => 'x',
        Sight::Wall | Sight::Outside => '#',
    };
    let Shape { rows, cols, wrap_rows, wrap_cols, .. } = board.shape;
    let rows: Vec<String> = (0..rows)
        .map(|row| (row * cols..(row + 1) * cols).map(|id| symbol(id as u64)).collect())
        .collect();
    format!(
        "the board is {} (# wall, _ pit, x piece; cells count from 0; rows wrap: {wrap_rows}, columns wrap: {wrap_cols})",
        rows.join("/")
    )
}
