//! `moves`: where one move leads, and what it can capture.

use super::keys::{self, Key};
use super::mover::hooked_attacks::each_capture;
use super::{
    Answer, Ask, Ends, Family, Field, Found, Markings, MoverQuery, MoverQuestion, Question, Shade,
    fields,
};
use crate::base::{Bits, Error, Result, limits};
use crate::board::{Side, Sight};
use crate::geometry::Node;
use crate::rule::Heading;
use crate::space::hooked::{HookedMover, Role, Setting};
use crate::space::{GridView, Space};
use crate::text::Value;

fields!(MovesField {
    Cells = "cells": Cells => "{} quiet move(s)",
    Captures = "captures": Cells => "{} capture(s)",
});

static MOVES: Ask = Ask::new("moves", MovesField::ALL, Ends::Starts);

#[derive(Clone)]
pub(super) struct MovesQuestion;

/// Both lists are in reading order.
#[derive(Clone, Default)]
struct MovesAnswer {
    cells: Vec<Node>,
    captures: Vec<Node>,
}

impl Question for MovesQuestion {
    fn ask(&self) -> &'static Ask {
        &MOVES
    }

    fn keys(&self) -> Vec<Key> {
        [&keys::of_mover()[..], &[keys::FROM, keys::FACING], &keys::HOOKS].concat()
    }

    fn family(&self) -> Family<'_> {
        Family::Mover(self)
    }
}

impl MoverQuestion for MovesQuestion {
    fn check(&self, mover: &MoverQuery, answer: &mut Answer) -> Result<()> {
        let unheld = mover.start_cells.iter().find(|&&start| !mover.grid.can_land(start));
        answer.warning = unheld.map(|&start| mover.unheld_start(start));
        mover.require_start()
    }

    fn answer(&self, mover: &mut MoverQuery, answer: &mut Answer) -> Result<()> {
        answer.fill(|MovesAnswer { cells, captures }, _| {
            let MoverQuery { grid, side, setting, avoided, query, .. } = *mover;
            cells.clear();
            captures.clear();
            if query.fields.has(MovesField::Cells) {
                quiet_moves(mover, cells)?;
            }
            if query.fields.has(MovesField::Captures) {
                each_target(mover, &mut |node| {
                    if !avoided.forbids(node) {
                        captures.extend(taken(grid, side, setting, node));
                    }
                })?;
            }
            limits::tidy(cells).and(limits::tidy(captures))
        })
    }
}

impl Found for MovesAnswer {
    fn value(&self, field: Field, answer: &Answer) -> Value {
        match MovesField::of(field) {
            MovesField::Cells => answer.cell_list(&self.cells),
            MovesField::Captures => answer.cell_list(&self.captures),
        }
    }

    fn markings(&self, _: &Answer) -> Markings<'_> {
        let lists = vec![(&self.cells[..], Shade::Move), (&self.captures[..], Shade::Capture)];
        Markings { lists, ..Markings::default() }
    }
}

/// The pieces that a capture on `node` takes: all that it covers, if they are all enemies.
fn taken(grid: &GridView, side: Side, setting: Option<&dyn Setting>, node: Node) -> Vec<Node> {
    let (common, body) = (grid.common, &grid.pattern.body);
    let is_in_the_way = |&cell: &Node| {
        let piece @ (id, _) = (common.id(cell), common.tile(cell));
        let numbered = setting.and_then(|setting| setting.numbered(id));
        let stand_in = body.terrain.as_ref().and_then(|own| own.stand_in(piece, numbered, side));
        common.standing(cell).is_some() && stand_in.is_none()
    };
    let covered = body.footprint.cells(&common.shape, node).flatten();
    let pieces: Vec<Node> = covered.filter(is_in_the_way).collect();
    let is_enemy = |&cell: &Node| common.standing(cell).is_some_and(|piece| piece.side != side);
    let is_capture = grid.board().sight(node) == Sight::Piece && pieces.iter().all(is_enemy);
    if is_capture { pieces } else { Vec::new() }
}

fn quiet_moves(mover: &mut MoverQuery, cells: &mut Vec<Node>) -> Result<()> {
    let (grid, mut list_moves, mut moves) = (mover.grid, mover.space.move_lister(), Vec::new());
    let leaps = grid.pattern.quiet_rays.iter().filter(|priced| priced.ray.is_leap()).count();
    // With very many starts, a bit for each cell is quicker than a search of their list, or a sort.
    let many = grid
        .node_count()
        .filter(|&cells| mover.states.is_none() && mover.starts.len() > cells / 64);
    let [mut are_starts, mut are_ends] = [(); 2].map(|()| many.map(Bits::none));
    if let Some(bits) = &mut are_starts {
        mover.starts.iter().for_each(|start| bits.set(start.index(), true));
    }
    for &from in mover.starts {
        if mover.states.is_some() {
            // A condition may end a ray anywhere, so only the limit can tell that one is endless.
            list_moves(from, &mut mover.budget, &mut moves)?;
        } else {
            for priced in &grid.pattern.quiet_rays {
                if priced.ray.is_infinite(grid.board(), grid.cell(from), &mut mover.budget)? {
                    let message = "the answer is infinite: the piece slides along an endless ray";
                    let help = "give the board a size, or ask only for `captures`";
                    return Err(Error::new(message).help(help));
                }
            }
            // A slide may stop at another start, whose own slide goes on from there.
            let is_start = &mut |to: Node| {
                let is_start = are_starts.as_ref().map_or_else(
                    || mover.starts.binary_search(&to).is_ok(),
                    |bits| bits.get(to.index()),
                );
                cells.extend(is_start.then_some(to));
                is_start
            };
            grid.uncovered_moves(from, Heading::Forward, &mut mover.budget, is_start, &mut moves)?;
        }
        mover.budget.spend(leaps as u64)?;
        let ends = moves.drain(..).map(|step| mover.cell(step.to));
        cells.extend(ends.filter(|&to| mover.may_end(to)));
        if let Some(bits) = &mut are_ends {
            cells.drain(..).for_each(|cell| bits.set(cell.index(), true));
        }
        limits::tidy_if_long(cells)?;
    }
    cells.extend(are_ends.iter().flat_map(Bits::iter).map(Node::at));
    Ok(())
}

/// Calls `visit` with each cell at which a capturing move from a start would end.
fn each_target(mover: &mut MoverQuery, visit: &mut dyn FnMut(Node)) -> Result<()> {
    let (grid, board) = (mover.grid, mover.grid.board());
    // A pass over the board is quicker than following every line from very many starts.
    if mover.starts.len() as u64 > board.shape.cells().isqrt() && !board.has_pieces() {
        return Ok(());
    }
    if let Some(setting) = mover.setting
        && mover.states.is_some()
    {
        if !board.has_pieces() {
            return Ok(());
        }
        let (boards, piece) = ((grid.scene, grid.common), (grid.pattern, mover.side));
        let aims = &mover.query.mover.aims;
        let capturer = HookedMover::new(boards, piece, Role::Capturing, aims, setting)?;
        let mut cells: Vec<Node> = mover.starts.iter().map(|&start| mover.cell(start)).collect();
        cells.sort_unstable();
        cells.dedup();
        return each_capture(&capturer, &cells, false, &mut mover.budget, visit);
    }
    for start in mover.starts.iter().map(|&from| grid.cell(from)) {
        for ray in &grid.pattern.captures {
            let blocker = ray.last_blocker(board, start, Heading::Forward, &mut mover.budget)?;
            blocker.into_iter().for_each(|cell| visit(board.shape.node(cell)));
        }
        for rule in grid.pattern.capturers() {
            rule.walk(board, start, &mut mover.budget, &mut |node, sight| {
                if sight == Sight::Piece {
                    visit(node);
                }
            })?;
        }
    }
    Ok(())
}
