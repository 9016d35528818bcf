//! A piece is a list of movements.

use std::sync::Arc;

use super::{Corners, Hooks, Movement, Ray, Rule, betza};
use crate::cost::Ratio;
use crate::error::{Error, Result};
use crate::geometry::Offset;
use crate::limits;
use crate::text::unknown;

/// A piece: the moves it has, on any board.
#[derive(Clone)]
pub struct Piece {
    pub(crate) name: String,
    pub(crate) movements: Vec<Movement>,
    /// The `cost` and the hooks of its own long form, which also govern a portal's jump.
    pub(crate) jump_factor: Ratio,
    pub(crate) jump_hooks: Option<Arc<Hooks>>,
}

impl Piece {
    pub(crate) fn new(name: &str, movements: Vec<Movement>) -> Self {
        Self { name: name.into(), movements, jump_factor: Ratio::ONE, jump_hooks: None }
    }

    /// The built-in pieces: the name, the Betza notation if that says it all, and a description.
    pub(crate) const BUILT_IN: [(&str, Option<&str>, &str); 13] = [
        ("king", Some("K"), "one step in any of 8 directions"),
        ("queen", Some("Q"), "slides in any of 8 directions"),
        ("rook", None, "slides across edges or faces, on any lattice"),
        ("bishop", Some("B"), "slides diagonally"),
        ("knight", Some("N"), "leaps (2, 1)"),
        ("pawn", Some("fmWfcF"), "steps forward and captures diagonally forward"),
        ("wazir", None, "one step across an edge or a face, on any lattice"),
        ("ferz", Some("F"), "one step diagonally"),
        ("camel", Some("C"), "leaps (3, 1)"),
        ("zebra", Some("Z"), "leaps (3, 2)"),
        ("nightrider", Some("NN"), "repeats a knight's leap in a line"),
        (
            "grasshopper",
            Some("gQ"),
            "hops the first blocker on a queen's line, landing just beyond",
        ),
        ("octile", None, "8 steps; diagonals cost √2 and never cut corners"),
    ];

    /// A built-in piece such as `"knight"`, or Betza notation such as `"BN"`.
    ///
    /// # Errors
    /// If `name` is neither.
    pub fn named(name: &str) -> Result<Self> {
        Self::resolve(name, &[]).map_err(|error| error.within("piece", name))
    }

    /// A piece with one rule, in every rotation and mirror image, at a cost of 1.
    pub fn from_rule(rule: impl Rule + 'static) -> Self {
        Self::new("piece", vec![Movement::new("move", Arc::new(rule))])
    }

    /// Looks `name` up exactly, then as Betza, then ignoring case. `others` are only suggested.
    pub(crate) fn resolve(name: &str, others: &[&str]) -> Result<Self> {
        if let Some(piece) = Self::built_in(name) {
            return Ok(piece);
        }
        Self::betza(name).or_else(|error| {
            // Betza has a capital in every term, and seldom three small letters after the last.
            let is_word = name.chars().rev().take_while(|c| c.is_lowercase()).count() >= 3
                || name.chars().all(|c| !c.is_uppercase());
            let known = others.iter().copied().chain(Self::BUILT_IN.map(|(name, ..)| name));
            Self::built_in(&name.to_lowercase())
                .ok_or_else(|| if is_word { unknown("piece", name, known) } else { error })
        })
    }

    pub(crate) fn betza(notation: &str) -> Result<Self> {
        limits::TAG_BYTES
            .check(notation.len())
            .map_err(|error: Error| error.context("Betza notation"))?;
        Ok(Self::new(notation, betza::parse(notation)?))
    }

    pub(crate) fn built_in(name: &str) -> Option<Self> {
        let &(_, notation, _) = Self::BUILT_IN.iter().find(|entry| entry.0 == name)?;
        let (straight, diagonal) = (Offset::new(0, 1), Offset::new(1, 1));
        let movement = |ray| Movement::new(name, Arc::new(vec![ray]));
        let movements = match (notation, name) {
            (Some(notation), _) => betza::parse(notation)
                .ok()?
                .into_iter()
                .map(|term| Movement { name: name.into(), ..term })
                .collect(),
            (None, "wazir") => vec![movement(Ray::leap(straight))],
            (None, "rook") => vec![movement(Ray::slide(straight, None))],
            (None, _) => {
                let diagonal = movement(Ray::leap(diagonal));
                let diagonal = Movement {
                    cost: Ratio::SQRT2,
                    corners: Corners::Never,
                    square_only: true,
                    ..diagonal
                };
                vec![movement(Ray::leap(straight)), diagonal]
            }
        };
        Some(Self::new(name, movements))
    }
}
