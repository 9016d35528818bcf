//! Chess names for cells: files a to z, then aa, ab...; rank 1 is the bottom row.

use std::fmt;

use super::{Cell, Lattice, Node, Shape};
use crate::base::{Error, Result};

/// A square's file and rank, both from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Square {
    pub(crate) file: i64,
    pub(crate) rank: i64,
}

impl Square {
    pub(crate) fn parse(text: &[u8]) -> Option<Self> {
        let (letters, digits) = text.split_at(text.iter().position(u8::is_ascii_digit)?);
        let well_formed = (1..=3).contains(&letters.len())
            && letters.iter().all(u8::is_ascii_alphabetic)
            && digits.len() <= 10
            && digits.iter().all(u8::is_ascii_digit);
        well_formed.then(|| Self {
            file: letters.iter().fold(0, |file, &c| file * 26 + i64::from(c & 31)),
            rank: digits.iter().fold(0, |rank, &c| rank * 10 + i64::from(c - b'0')),
        })
    }

    pub(crate) fn locate(self, shape: &Shape) -> Result<Node> {
        if shape.is_unbounded() || shape.lattice == Lattice::Cubic {
            let message = format!("`{self}` names no cell on an unbounded or cubic board");
            let help = format!("write the cell as {}", shape.lattice.order());
            return Err(Error::new(message).help(help));
        }
        let cell = Cell::new(shape.rows - self.rank, self.file - 1);
        if !shape.contains(cell) {
            let last = Self { file: shape.cols, rank: shape.rows };
            let message = format!("`{self}` is off the board: expected a square from a1 to {last}");
            return Err(Error::new(message)
                .help("the letter is the column, the number the row from the bottom"));
        }
        Ok(shape.node(cell))
    }

    /// The square that `cell` is, on a flat and bounded board.
    pub(crate) fn of(shape: &Shape, cell: Cell) -> Self {
        Self { file: cell.col + 1, rank: shape.rows - cell.row }
    }

    /// The name of its file.
    pub(crate) fn letters(self) -> String {
        let mut letters = String::new();
        let mut file = self.file;
        while file > 0 {
            letters.insert(0, char::from(b'a' + ((file - 1) % 26) as u8));
            file = (file - 1) / 26;
        }
        letters
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.letters(), self.rank)
    }
}
