//! `moves` over positions: every move that can be made first.

use super::told::moves_value;
use crate::ask::keys::{self, Key};
use crate::ask::puzzle_query::{PuzzleQuery, PuzzleQuestion};
use crate::ask::{Answer, Ask, Ends, Family, Field, Found, Markings, Question, fields};
use crate::base::Result;
use crate::space::positions::PlayedMove;
use crate::text::Value;

fields!(FirstMovesField {
    Moves = "moves": Records => "{} move(s)",
});

static FIRST_MOVES: Ask = Ask::new("moves", FirstMovesField::ALL, Ends::Position);

#[derive(Clone)]
pub(super) struct FirstMoves;

impl Question for FirstMoves {
    fn ask(&self) -> &'static Ask {
        &FIRST_MOVES
    }

    fn keys(&self) -> Vec<Key> {
        keys::of_puzzle()
    }

    fn family(&self) -> Family<'_> {
        Family::Puzzle(self)
    }
}

impl PuzzleQuestion for FirstMoves {
    fn answer(&self, puzzle: &mut PuzzleQuery, answer: &mut Answer) -> Result<()> {
        answer.found = Box::new(FirstMovesAnswer(puzzle.space.puzzle.first_moves()?));
        Ok(())
    }
}

#[derive(Clone)]
struct FirstMovesAnswer(Vec<PlayedMove>);

impl Found for FirstMovesAnswer {
    fn value(&self, field: Field, answer: &Answer) -> Value {
        match FirstMovesField::of(field) {
            FirstMovesField::Moves => moves_value(&self.0, &answer.shape),
        }
    }

    fn markings(&self, _: &Answer) -> Markings<'_> {
        Markings { choices: &self.0, ..Markings::default() }
    }
}
