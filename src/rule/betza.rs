//! Betza's notation for pieces, as docs/pieces.md specifies it. What is not implemented is
//! refused by name, never skipped.

use std::ops::Range;
use std::sync::Arc;

use super::turns::TurnLetter;
use super::{Angles, Bent, Gait, Line, LineKind, Mode, Need, PieceRule, Ray};
use crate::base::{Error, Result, limits, quoted};
use crate::geometry::{Offset, Symmetry};

/// A vector as the notation has it: x to the right, y forward.
type Vector = (i64, i64);

pub(super) fn parse(notation: &str) -> Result<Vec<PieceRule>> {
    let mut rules = Vec::new();
    let mut at = 0;
    while at < notation.len() {
        let is_bent = notation[at..].trim_start_matches(['m', 'c']).starts_with('[');
        let rule = if is_bent { read_bent(notation, at) } else { read_plain(notation, at) }?;
        at += rule.name.len();
        rules.push(rule);
    }
    Ok(rules)
}

/// A rule that is called by its own `text`, which has all its directions.
fn named_rule(text: &str, rays: Vec<Ray>, mode: Mode) -> PieceRule {
    let plain = PieceRule::new(text, Arc::new(rays));
    PieceRule { symmetry: Symmetry::None, mode, square_only: true, ..plain }
}

fn mode(moves: bool, captures: bool) -> Mode {
    match (moves, captures) {
        (true, false) => Mode::Move,
        (false, true) => Mode::Capture,
        _ => Mode::Both,
    }
}

fn read_plain(notation: &str, start: usize) -> Result<PieceRule> {
    let term = BetzaTerm::read(notation, start)?;
    let rule = named_rule(&notation[start..term.end], term.rays(notation)?, term.mode);
    Ok(match term.curve {
        Some(at) => rule.following(term.ride(notation, at)?),
        None => rule,
    })
}

/// Legs in brackets, joined by `?` where the move may end and by `-` where it may not.
fn read_bent(notation: &str, start: usize) -> Result<PieceRule> {
    let open = start + notation[start..].find('[').unwrap_or(0);
    let close = notation[open..].find(']').map(|at| open + at);
    let close = close.ok_or_else(|| fault(open, "this bracket is never closed"))?;
    let (mut legs, mut at) = (Vec::new(), open + 1);
    let (mut turns, mut rays_before) = (Vec::new(), Vec::new());
    for text in notation[at..close].split(['?', '-']) {
        let (first, end) = (at, at + text.len());
        let (mut terms, mut own_turns) = (Vec::new(), Vec::new());
        while at < end {
            let mut term = BetzaTerm::read(&notation[..end], at)?;
            if let Some(at) = term.curve {
                return Err(fault(at, "a leg must be straight, so it cannot have `q` or `z`"));
            }
            // The letters of a later leg are turns, so it has its rays in every direction.
            let letters =
                if legs.is_empty() { at..at } else { std::mem::take(&mut term.directions) };
            let rays = term.rays(&notation[..end])?;
            if !legs.is_empty() {
                add_turns(&notation[..=close], letters, [&rays_before, &rays], &mut own_turns)?;
            }
            terms.push(named_rule(&notation[at..term.end], rays, term.mode));
            at = term.end;
        }
        turns.extend((!legs.is_empty()).then_some(own_turns));
        rays_before = terms.iter().filter_map(|term| term.rule.rays()).flatten().collect();
        if terms.is_empty() {
            let help = "write it as in `[F?R]` or `[W-F]`";
            return Err(fault(at, "a leg is missing here").help(help));
        }
        let leg = PieceRule::leg(text, &terms, notation[end..].starts_with('?'));
        legs.push(leg.map_err(|error| error.at(first..end))?);
        at += 1;
    }
    let bent = Bent::new(legs, Angles::Lettered(turns)).map_err(|error| error.at(open..at))?;
    let has = |letter: char| notation[start..open].contains(letter);
    Ok(named_rule(&notation[start..at], Vec::new(), mode(has('m'), has('c'))).bending(bent))
}

/// Adds a term's rays, the second of `rays`, to `turns` under each turn that its `letters` name.
/// `notation` ends at the term's closing bracket.
fn add_turns(
    notation: &str,
    letters: Range<usize>,
    [before, own]: [&[Ray]; 2],
    turns: &mut Vec<(TurnLetter, Vec<Ray>)>,
) -> Result<()> {
    let written = if letters.is_empty() { "f" } else { &notation[letters.clone()] };
    for (at, letter) in (letters.start..).zip(written.chars()) {
        let refusal = |why: &str| {
            let inside = notation.rsplit('[').next().unwrap_or_default().trim_end_matches(']');
            let legs: Vec<_> = inside.split(['?', '-']).collect();
            let ends = if inside.contains('?') { "" } else { ", ends = \"last\"" };
            fault(at, format!("after another leg, directions are turns from it, and `{letter}` {why}"))
                .help(format!(
                    "turns are f, b, s, l and r; to keep to the board's directions, write \
                     `{{ rule = \"bent\", legs = {legs:?}, angle = {}, symmetry = \"none\"{ends} }}`",
                    TurnLetter::least_angle(before, own)
                ))
        };
        for &turn in TurnLetter::of(letter).ok_or_else(|| refusal("is no turn"))? {
            if turn.pairs(before, own).is_empty() && !before.is_empty() {
                return Err(refusal("is a right angle, which these two legs never make"));
            }
            match turns.iter_mut().find(|(known, _)| *known == turn) {
                Some((_, rays)) => rays.extend_from_slice(own),
                None => turns.push((turn, own.to_vec())),
            }
        }
    }
    Ok(())
}

struct BetzaTerm {
    mode: Mode,
    directions: Range<usize>,
    /// The place of the term's `n`, `j`, `p` or `g`.
    manner: Option<usize>,
    /// The place of its `q` or `z`.
    curve: Option<usize>,
    /// The long and short legs of the atom, or of each that a shorthand stands for.
    atoms: Vec<Vector>,
    range: Option<u64>,
    end: usize,
}

fn fault(at: usize, message: impl Into<String>) -> Error {
    Error::new(message).at(at..at + 1)
}

/// An atom's vectors, and whether it rides unless told otherwise.
fn atom(letter: char) -> Option<(&'static [Vector], bool)> {
    let atoms: &[Vector] = match letter {
        'W' | 'R' => &[(1, 0)],
        'F' | 'B' => &[(1, 1)],
        'K' | 'Q' => &[(1, 0), (1, 1)],
        'D' => &[(2, 0)],
        'H' => &[(3, 0)],
        'A' => &[(2, 2)],
        'G' => &[(3, 3)],
        'N' => &[(2, 1)],
        'C' | 'L' => &[(3, 1)],
        'Z' | 'J' => &[(3, 2)],
        _ => return None,
    };
    Some((atoms, matches!(letter, 'R' | 'B' | 'Q')))
}

/// The error for a letter that the core lacks, with what it means in other dialects.
fn refuse(at: usize, letter: char, after: &str) -> Error {
    let bent = "write the legs in brackets, as in `[W-F]` or `[F?R]`";
    let (meaning, help) = match letter {
        'i' => ("initial moves", "drop the term: a search has no history"),
        'e' => ("en passant", "drop the letter: a search has no history"),
        'o' => ("wrapping moves", "set `wrap` under [board]"),
        'a' => ("moves of several legs", bent),
        'y' => ("legs that switch between leaping and riding", bent),
        '[' => ("a bent move", "only `m` or `c` may stand before it, and its legs cannot be bent"),
        'd' => ("capturing friends", "use `attacks`, which counts defended pieces"),
        't' if after.starts_with('[') => {
            ("a bent rider", "join the legs with `?`: `t[FR]` is `[F?R]`")
        }
        't' => ("tame pieces", "drop the letter: no piece is royal here"),
        'O' => ("castling", "drop the term"),
        'U' => ("the universal leaper", "portals join any two cells"),
        '@' => ("drops", "drop the term"),
        _ => {
            let letter = quoted(letter.encode_utf8(&mut [0; 4]));
            return fault(at, format!("unknown Betza letter {letter}")).help(
                "atoms are W F D A N H G C L Z J K R B Q and (4,1), after any of f b l r v s h m c n j p g q z",
            );
        }
    };
    let here = if letter == '[' { " here" } else { "" };
    fault(at, format!("Betza `{letter}` ({meaning}) is not supported{here}")).help(help)
}

impl BetzaTerm {
    fn read(notation: &str, start: usize) -> Result<Self> {
        let (mut moves, mut captures) = (false, false);
        let (mut directions, mut manner, mut curve) = (start..start, None, None);
        for (offset, letter) in notation[start..].char_indices() {
            let at = start + offset;
            match letter {
                'm' => moves = true,
                'c' => captures = true,
                'n' | 'j' | 'p' | 'g' if manner.is_some() => {
                    return Err(fault(at, "a term takes only one of n, j, p and g"));
                }
                'n' | 'j' | 'p' | 'g' => manner = Some(at),
                'q' | 'z' if curve.is_some() => {
                    return Err(fault(at, "a term takes only one of q and z"));
                }
                'q' | 'z' => curve = Some(at),
                'f' | 'b' | 'l' | 'r' | 'v' | 's' | 'h' => {
                    if directions.is_empty() {
                        directions.start = at;
                    } else if directions.end != at {
                        return Err(fault(at, "direction letters must stand together"));
                    }
                    directions.end = at + 1;
                }
                _ => {
                    let (atoms, rides, len) = match atom(letter) {
                        Some((atoms, rides)) => (atoms.to_vec(), rides, 1),
                        None if letter == '(' => {
                            read_leap(notation, at).map(|(leap, len)| (vec![leap], false, len))?
                        }
                        None => {
                            return Err(refuse(at, letter, &notation[at + letter.len_utf8()..]));
                        }
                    };
                    let (range, end) =
                        read_range(notation, at..at + len, rides || curve.is_some())?;
                    let mode = mode(moves, captures);
                    return Ok(Self { mode, directions, manner, curve, atoms, range, end });
                }
            }
        }
        Err(Error::new("these modifiers have no atom after them").at(start..notation.len()))
    }

    fn rays(&self, notation: &str) -> Result<Vec<Ray>> {
        if self.atoms.len() > 1 && !self.directions.is_empty() {
            let message = "K and Q take no directions, since dialects disagree on them";
            return Err(fault(self.directions.start, message).help("write `fWfF` or `fRfB`"));
        }
        let mut rays = Vec::new();
        for &(long, short) in &self.atoms {
            let images = |(x, y): Vector| [(x * long, y * short), (x * short, y * long)];
            let mut vectors = [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(images).concat();
            vectors.sort_unstable();
            vectors.dedup();
            for vector in vectors {
                if selects(notation, self.directions.clone(), vector)? {
                    rays.push(self.ray(notation, vector)?);
                }
            }
        }
        Ok(rays)
    }

    /// The ride of a term whose `q` or `z` is `at` this place.
    fn ride(&self, notation: &str, at: usize) -> Result<Line> {
        if let Some(other) = self.manner.or(self.directions.clone().next()) {
            let error = fault(other, "a term with `q` or `z` takes no modifier but `m` and `c`");
            return Err(
                error.help("to keep to some directions, write a `ride` with `symmetry = \"none\"`")
            );
        }
        let mut compass = Vec::from_iter(self.rays(notation)?.iter().map(|ray| ray.by));
        // Each half of the compass is sorted by which way one direction turns to reach another.
        let half = |by: &Offset| *by < Offset::ZERO;
        compass.sort_by(|a, b| half(a).cmp(&half(b)).then((a.row * b.col).cmp(&(a.col * b.row))));
        let (count, len) =
            (compass.len(), if notation.as_bytes()[at] == b'q' { compass.len() } else { 2 });
        let cycle = |first, turn| {
            Vec::from_iter((0..len).map(|leap| compass[(first + leap * turn) % count]))
        };
        let cycles = (0..count).flat_map(|first| [1, count - 1].map(|turn| cycle(first, turn)));
        Ok(Line::new(LineKind::Ride(cycles.collect()), self.range))
    }

    fn ray(&self, notation: &str, (x, y): Vector) -> Result<Ray> {
        let by = Offset::new(-y, x);
        let slide = Ray::slide(by, self.range);
        let Some(at) = self.manner else { return Ok(slide) };
        match (notation.as_bytes()[at], by.longest()) {
            (b'n', 1) => {
                Err(fault(at, "`n` needs a leap with a square to block, which W and F lack"))
            }
            (b'n', long) => limits::MOVES.check(long).map(|()| slide.via(squares_between(by))),
            (b'j', 2) => Ok(slide.needing(squares_between(by), Need::Blocked)),
            (b'j', 1) if self.range != Some(1) => {
                Err(fault(at, "Betza `j` on a rider (skipping the first square) is not supported"))
            }
            (b'j', _) => Err(fault(at, "`j` applies only to D, A and N")),
            (manner, _) if self.range == Some(1) => {
                let (manner, [_, rows, cols]) = (char::from(manner), by.parts().map(i64::abs));
                let help = match (rows.max(cols), rows.min(cols)) {
                    (2, 0) => format!("to jump a neighbour, write `jD` or `{manner}W2`"),
                    (2, 2) => format!("to jump a neighbour, write `jA` or `{manner}F2`"),
                    (2, 1) => format!(
                        "to jump a neighbour, write `jN`; to hop along a line of leaps, `{manner}NN`"
                    ),
                    _ => format!("give it a range, as in `{manner}W2` or `{manner}R`"),
                };
                Err(fault(at, "a hopper needs a range of at least 2").help(help))
            }
            (b'p', _) => Ok(Ray::new(by, Gait::HopAny, self.range)),
            _ => Ok(Ray::new(by, Gait::HopNext, self.range)),
        }
    }
}

/// The long and short legs of an atom such as `(4,1)` that begins `at` this place, and its length.
fn read_leap(notation: &str, at: usize) -> Result<(Vector, usize)> {
    let (inside, _) = notation[at + 1..]
        .split_once(')')
        .ok_or_else(|| fault(at, "this bracket is never closed"))?;
    let part = |text: &str| text.trim().parse::<u32>().ok().map(i64::from);
    let parts = inside
        .split_once(',')
        .and_then(|(a, b)| part(a).zip(part(b)))
        .filter(|&parts| parts != (0, 0));
    let span = at..at + inside.len() + 2;
    let Some((a, b)) = parts else {
        let error = Error::new("a leap is two whole numbers, which are not negative or both zero");
        return Err(error
            .help("write `(4,1)`, with letters such as `f` for its directions")
            .at(span));
    };
    limits::OFFSET.check(a.max(b)).map_err(|error| error.at(span.clone()))?;
    Ok(((a.max(b), a.min(b)), span.len()))
}

/// The range that follows the `atom`, and where the term ends.
fn read_range(notation: &str, atom: Range<usize>, rides: bool) -> Result<(Option<u64>, usize)> {
    let (rest, at) = (&notation[atom.end..], atom.end - 1);
    let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
    if rest.starts_with(&notation[atom.clone()]) {
        return Ok((None, atom.end + atom.len()));
    }
    let range = match digits {
        0 => u64::from(!rides),
        _ => rest[..digits]
            .parse()
            .map_err(|_| fault(at + 1, "this range is too large; 0 means no limit"))?,
    };
    Ok(((range > 0).then_some(range), at + 1 + digits))
}

/// The squares that a lame leaper passes: straight along the long axis, then diagonally.
fn squares_between(by: Offset) -> impl Iterator<Item = Offset> {
    let long = by.longest() as i64;
    let part = move |part: i64, step: i64| part.signum() * (step - (long - part.abs())).max(0);
    (1..long).map(move |step| Offset::new(part(by.row, step), part(by.col, step)))
}

/// Whether the direction letters keep `vector`.
fn selects(notation: &str, letters: Range<usize>, (x, y): Vector) -> Result<bool> {
    let side = |letter: u8| match letter {
        b'f' => y > 0,
        b'b' => y < 0,
        b'l' => x < 0,
        b'r' => x > 0,
        b'v' => y != 0,
        _ => x != 0,
    };
    let upright = y.abs() > x.abs();
    let long_leg = |letter: u8| side(letter) && upright == matches!(letter, b'f' | b'b' | b'v');
    let (diagonal, oblique) = (x.abs() == y.abs(), x != 0 && y != 0 && x.abs() != y.abs());
    let mut kept = letters.is_empty();
    let mut at = letters.start;
    while at < letters.end {
        let (len, keeps) = match notation.as_bytes()[at..letters.end] {
            [b'h', turn @ (b'l' | b'r'), ..] if oblique => {
                (2, (upright == (x * y > 0)) == (turn == b'r'))
            }
            [half @ (b'f' | b'b' | b'l' | b'r'), b'h', ..] if oblique => (2, side(half)),
            [b'h', ..] => {
                return Err(fault(at, "`h` goes with f, b, l or r, and only on N, C and Z"));
            }
            [b'v' | b's', ..] if diagonal => {
                return Err(fault(at, "`v` and `s` mean nothing on a diagonal atom"));
            }
            [a @ (b'f' | b'b'), b @ (b'l' | b'r'), ..]
            | [a @ (b'l' | b'r'), b @ (b'f' | b'b'), ..]
                if diagonal =>
            {
                (2, side(a) && side(b))
            }
            [short @ (b'f' | b'b'), long @ (b'l' | b'r' | b's'), ..]
            | [short @ (b'l' | b'r'), long @ (b'f' | b'b' | b'v'), ..]
                if oblique =>
            {
                (2, side(short) && long_leg(long))
            }
            [letter, again, ..] if oblique && letter == again => (2, long_leg(letter)),
            [letter, ..] => (1, if oblique { long_leg(letter) } else { side(letter) }),
            [] => break,
        };
        kept |= keeps;
        at += len;
    }
    Ok(kept)
}
