//! The legends that a config can give by name.

use crate::base::Result;
use crate::text::SpannedValue;

#[derive(Clone, Copy)]
pub(crate) enum NamedLegend {
    /// Every whole number is floor.
    Numbers,
    Army(&'static Army),
}

/// The pieces of a game. A symbol is White's, and its lower case is Black's.
pub(crate) struct Army {
    /// The bundled library that defines them, unless they are built in.
    pub(crate) library: Option<&'static str>,
    pub(crate) pieces: &'static [(&'static str, &'static str)],
}

pub(super) const CHESS: Army = Army {
    library: None,
    pieces: &[
        ("K", "king"),
        ("Q", "queen"),
        ("R", "rook"),
        ("B", "bishop"),
        ("N", "knight"),
        ("P", "pawn"),
    ],
};

/// Programs differ on the letters of the elephant and the horse, so each has two.
const XIANGQI: Army = Army {
    library: Some("pieces/xiangqi-board.toml"),
    pieces: &[
        ("K", "general"),
        ("A", "advisor"),
        ("B", "elephant"),
        ("E", "elephant"),
        ("N", "horse"),
        ("H", "horse"),
        ("R", "chariot"),
        ("C", "cannon"),
        ("P", "soldier"),
    ],
};

const SHOGI: Army = Army {
    library: Some("pieces/shogi.toml"),
    pieces: &[
        ("K", "king"),
        ("R", "rook"),
        ("B", "bishop"),
        ("G", "gold"),
        ("S", "silver"),
        ("N", "shogi_knight"),
        ("L", "lance"),
        ("P", "shogi_pawn"),
        ("+R", "dragon"),
        ("+B", "dragon_horse"),
        ("+S", "promoted_silver"),
        ("+N", "promoted_knight"),
        ("+L", "promoted_lance"),
        ("+P", "tokin"),
    ],
};

impl NamedLegend {
    pub(crate) const NAMES: [(&str, Self); 4] = [
        ("chess", Self::Army(&CHESS)),
        ("xiangqi", Self::Army(&XIANGQI)),
        ("shogi", Self::Army(&SHOGI)),
        ("numbers", Self::Numbers),
    ];

    /// The legend that `legend` names, unless it is a table.
    pub(crate) fn of(legend: &SpannedValue) -> Result<Option<Self>> {
        legend.as_text().map(|_| legend.choice("legend", &Self::NAMES)).transpose()
    }

    pub(crate) fn army(self) -> Option<&'static Army> {
        match self {
            Self::Army(army) => Some(army),
            Self::Numbers => None,
        }
    }
}
