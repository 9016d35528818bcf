//! A piece is a list of rules.

use std::sync::Arc;

use super::{Angles, Bent, Body, Corners, Hooks, PieceRule, Ray, Rule, betza};
use crate::base::{Error, LIBRARIES, Price, Result, debug_as, limits};
use crate::geometry::{Offset, Symmetry};
use crate::text::{Source, SpannedValue, unknown};

/// A piece: the moves it has, on any board.
#[derive(Clone)]
pub struct Piece {
    pub(crate) name: String,
    pub(crate) rules: Vec<PieceRule>,
    /// The `cost` and the hooks of its own long form, which also govern a portal's jump.
    pub(crate) jump_factor: Price,
    pub(crate) jump_hooks: Option<Arc<Hooks>>,
    pub(crate) body: Body,
    /// How many parts its offsets were written with, if a library has any for it.
    pub(crate) offset_parts: Option<usize>,
}

debug_as!(Piece, "Piece", |piece| name: piece.name);

impl Piece {
    pub(crate) fn new(name: &str, rules: Vec<PieceRule>) -> Self {
        Self {
            name: name.into(),
            rules,
            jump_factor: Price::ONE,
            jump_hooks: None,
            body: Body::default(),
            offset_parts: None,
        }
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
        Self::new("piece", vec![PieceRule::new("move", Arc::new(rule))])
    }

    /// A piece with just these rays, at a cost of 1. They are not turned, but for black.
    pub fn from_rays(rays: impl IntoIterator<Item = Ray>) -> Self {
        let rule = PieceRule::new("move", Arc::new(Vec::from_iter(rays)));
        Self::new("piece", vec![PieceRule { symmetry: Symmetry::None, ..rule }])
    }

    /// A piece that makes its `legs` one after another, as one move, turning by one of `angles` in
    /// degrees; with none, by any. It may end on any leg if `ends_anywhere`, and else only on the last.
    ///
    /// # Errors
    /// If there are fewer than two legs, or one has more than plain leaps and slides.
    pub fn bent(legs: &[Self], angles: &[u8], ends_anywhere: bool) -> Result<Self> {
        let legs = legs.iter().map(|leg| PieceRule::leg(&leg.name, &leg.rules, ends_anywhere));
        let listed = Angles::Listed(angles.iter().map(|&angle| angle.into()).collect());
        let angles = if angles.is_empty() { Angles::Any } else { listed };
        let bent = Bent::new(legs.collect::<Result<_>>()?, angles)?;
        let plain =
            PieceRule { symmetry: Symmetry::None, ..PieceRule::new("bent", Arc::new(Vec::new())) };
        Ok(Self::new("piece", vec![plain.bending(bent)]))
    }

    /// A piece with the moves of both.
    #[must_use]
    pub fn and(mut self, other: &Self) -> Self {
        self.rules.extend_from_slice(&other.rules);
        self.offset_parts = self.offset_parts.or(other.offset_parts);
        self
    }

    /// The same piece, with each move `factor` times as dear.
    ///
    /// # Errors
    /// If `factor` is negative, not finite or too large.
    pub fn costing(mut self, factor: f64) -> Result<Self> {
        let factor = Price::of_float(factor)?;
        self.jump_factor = self.jump_factor.times(factor)?;
        for rule in &mut self.rules {
            rule.cost = rule.cost.times(factor)?;
        }
        Ok(self)
    }

    /// True only if the two attack alike, as a piece and its clone do, or two of one name.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        let is_same = |(a, b): (&PieceRule, &PieceRule)| {
            let rays = |each: &PieceRule| {
                let is_plain =
                    each.hooks.is_empty() && each.varying.is_none() && each.is_straight();
                if is_plain { each.rule.rays() } else { None }
            };
            let has_same_rule =
                Arc::ptr_eq(&a.rule, &b.rule) || rays(a).is_some() && rays(a) == rays(b);
            has_same_rule && (a.symmetry, a.mode, a.corners) == (b.symmetry, b.mode, b.corners)
        };
        let terrain = |piece: &Self| piece.body.terrain.as_ref().map(Arc::as_ptr);
        self.rules.len() == other.rules.len()
            && self.body.footprint == other.body.footprint
            && terrain(self) == terrain(other)
            && self.rules.iter().zip(&other.rules).all(is_same)
    }

    /// Looks `name` up exactly, then as Betza, then ignoring case. `others` are only suggested.
    pub(crate) fn resolve(name: &str, others: &[&str]) -> Result<Self> {
        if let Some(piece) = Self::built_in(name) {
            return Ok(piece);
        }
        Self::betza(name).or_else(|error| {
            // Betza has a capital or a bracket in every term, and seldom three small letters after the last.
            let is_word = name.chars().rev().take_while(|c| c.is_lowercase()).count() >= 3
                || name.chars().all(|c| !c.is_uppercase() && c != '(');
            let known = others.iter().copied().chain(Self::BUILT_IN.map(|(name, ..)| name));
            Self::built_in(&name.to_lowercase()).ok_or_else(|| {
                if is_word { point_to_library(name, unknown("piece", name, known)) } else { error }
            })
        })
    }

    pub(crate) fn betza(notation: &str) -> Result<Self> {
        limits::TAG_BYTES.check(notation.len()).map_err(|error| error.context("Betza notation"))?;
        Ok(Self::new(notation, betza::parse(notation)?))
    }

    pub(crate) fn built_in(name: &str) -> Option<Self> {
        let &(_, notation, _) = Self::BUILT_IN.iter().find(|entry| entry.0 == name)?;
        let (straight, diagonal) = (Offset::new(0, 1), Offset::new(1, 1));
        let rule = |ray| PieceRule::new(name, Arc::new(vec![ray]));
        let rules = match (notation, name) {
            (Some(notation), _) => {
                let terms = betza::parse(notation).ok()?.into_iter();
                terms.map(|term| PieceRule { name: name.into(), ..term }).collect()
            }
            (None, "wazir") => vec![rule(Ray::leap(straight))],
            (None, "rook") => vec![rule(Ray::slide(straight, None))],
            (None, _) => {
                let mut diagonal = rule(Ray::leap(diagonal));
                diagonal.cost = Price::SQRT2;
                diagonal.corners = Corners::Never;
                diagonal.square_only = true;
                vec![rule(Ray::leap(straight)), diagonal]
            }
        };
        Some(Self::new(name, rules))
    }
}

/// Adds to the error for an unknown piece where a bundled library has it.
fn point_to_library(name: &str, error: Error) -> Error {
    let defines = |(path, text): &&(&str, &str)| {
        let top = Source::of(path, text).and_then(SpannedValue::parse);
        let has_piece = |all: &SpannedValue| all.get(&name.to_lowercase()).is_some();
        top.is_ok_and(|top| top.get("pieces").is_some_and(has_piece))
    };
    LIBRARIES.iter().find(defines).into_iter().fold(error, |error, (path, _)| {
        error.help(format!(
            "it is in the library {path}: in a config write `include = [\"{path}\"]`, after \
             `wazir piece` add `--config {path}`, in Rust call `Registry::piece`, and in Python \
             give `Piece` a `library`"
        ))
    })
}
