//! A piece's diagram. The engine itself makes the moves, on a small board, so any rule is drawn
//! as it really behaves.

use super::typeset::{self, BLUE, BOLD, CYAN, DIM, Glyph, PLAIN, RED, REVERSED, glyph};
use super::view::{BoundingBox, Room, View};
use crate::base::{Budget, Dice, Result, printable};
use crate::board::{PieceId, Side, Sight, Standing, Storage, Tile, TileId};
use crate::config::FoundPiece;
use crate::geometry::{Cell, Lattice, Node, Offset, Shape};
use crate::rule::{Gait, Heading, Lines, Need, Pattern, WalkedRule};

/// So many boards of random walls are tried, for the moves that a diagram may miss.
const CROWDS: usize = 100;
/// On each of those, a way back is sought for so many moves.
const TRIED_RETURNS: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    Piece,
    Both,
    Move,
    Capture,
    Blocker,
    Nothing,
}

impl Mark {
    pub(super) const KEY: [(Self, &str); 5] = [
        (Self::Piece, "the piece"),
        (Self::Both, "moves or captures"),
        (Self::Move, "only moves"),
        (Self::Capture, "only captures"),
        (Self::Blocker, "a blocker"),
    ];

    fn glyph(self) -> Glyph {
        match self {
            Self::Piece => glyph("@", REVERSED),
            Self::Both => glyph("*", CYAN),
            Self::Move => glyph("o", BLUE),
            Self::Capture => glyph("x", RED),
            Self::Blocker => glyph("#", PLAIN),
            Self::Nothing => glyph(".", DIM),
        }
    }
}

/// A board with the piece at its centre, which is numbered 0 so that the axes read as offsets.
struct Demonstration<'a> {
    pattern: &'a Pattern,
    shape: Shape,
    centre: Cell,
}

pub(crate) struct Diagram {
    pub(crate) name: String,
    pub(super) pattern: Pattern,
    pub(super) view: View,
    /// Each board's heading, and its marks.
    pub(super) boards: Vec<(&'static str, Vec<Mark>)>,
    /// The quiet moves that were seen, on those and on crowded boards.
    pub(super) landings: Vec<Offset>,
    /// Whether a quiet move was seen that has no move back. Only a piece with walked rules is tried.
    pub(super) has_one_way_move: bool,
}

impl Diagram {
    pub(crate) fn of(found: &FoundPiece) -> Result<Self> {
        let (piece, lattice) = (&found.piece, found.lattice);
        let pattern = Pattern::compile(piece, Side::White, lattice, &[])?;
        let radius = radius(&pattern, lattice);
        let (side, is_cubic) = (2 * radius + 1, lattice == Lattice::Cubic);
        // From the centre of a square, a line would bounce back along itself.
        let mut lines = pattern.walked_rules.iter().filter_map(WalkedRule::lines);
        let cols = if lines.any(|lines| lines.bounces > 0) { side + radius } else { side };
        let shape = Shape::sized(lattice, [if is_cubic { side } else { 1 }, side, cols]);
        let shape = Shape { origin: -radius, ..shape };
        let centre = Cell::cubic(if is_cubic { radius } else { 0 }, radius, radius);
        let trial = Demonstration { pattern: &pattern, shape, centre };

        let alone = trial.marks(&[])?;
        let blockers = trial.blockers(&trial.landings(&alone));
        let mut boards = vec![("On an empty board", alone)];
        if !blockers.is_empty() {
            // A hopper has nothing to show alone.
            boards.retain(|(_, marks)| {
                marks.iter().filter(|&&mark| mark != Mark::Nothing).count() > 1
            });
            boards.push(("Among blockers", trial.marks(&blockers)?));
        }
        let room = Room { layers: side, rows: side, cols, whole: cols };
        let view = View::new(shape, room, BoundingBox::default());
        let mut landings =
            Vec::from_iter(boards.iter().flat_map(|(_, marks)| trial.landings(marks)));
        // Where bent moves and rules in Rust land can be known only by trying them.
        let mut has_one_way_move = false;
        if pattern.movers().next().is_some() {
            landings.extend(trial.landings_in_crowds()?);
            has_one_way_move = !pattern.is_reversible() && trial.finds_one_way_move()?;
        }
        Ok(Self { name: piece.name.to_string(), pattern, view, boards, landings, has_one_way_move })
    }

    /// Whether a `step` of so many cells leads from the centre to beyond the board.
    pub(super) fn is_too_long(&self, step: u64) -> bool {
        step > self.view.shape.rows as u64 / 2
    }

    pub(super) fn has(&self, mark: Mark) -> bool {
        self.boards.iter().any(|(_, marks)| marks.contains(&mark))
    }

    pub(super) fn text(&self) -> String {
        let (pattern, mut text) =
            (&self.pattern, format!("{}\n", glyph(printable(&self.name), BOLD)));
        for (heading, marks) in &self.boards {
            let glyphs: Vec<_> = marks.iter().map(|mark| mark.glyph()).collect();
            text += &format!("\n{heading}:\n{}", typeset::board(&self.view, &glyphs, None));
        }
        let used = Mark::KEY.into_iter().filter(|&(mark, _)| self.has(mark));
        let key = typeset::key(used.map(|(mark, meaning)| (mark.glyph(), meaning.to_owned())));
        let is_cut = pattern.rays().any(|ray| self.is_too_long(ray.by.longest()))
            || pattern.walked_rules.iter().any(|rule| self.is_too_long(rule.longest_step()));
        let note = if is_cut { "(some moves are too long to draw)\n" } else { "" };
        let caveat = if !pattern.has_conditions {
            ""
        } else if pattern.varying.is_empty() {
            "(drawn as if every condition held)\n"
        } else {
            "(drawn as if every condition held, and without the moves that formulas steer)\n"
        };
        format!("{text}\n{key}{note}{caveat}")
    }
}

/// Enough to show each leap and a few steps of each slide, as far as a terminal allows.
fn radius(pattern: &Pattern, lattice: Lattice) -> i64 {
    let (least, most) = if lattice == Lattice::Cubic { (1, 3) } else { (2, 8) };
    let of_rays = pattern.rays().filter(|ray| ray.by.longest() <= most).map(|ray| {
        let endless = if ray.gait == Gait::Slide { 3 } else { 4 };
        ray.by.longest().saturating_mul(if ray.range > most { endless } else { ray.range })
    });
    let of_walked = pattern.walked_rules.iter().map(|rule| rule.reach(lattice).unwrap_or(5));
    of_rays.chain(of_walked).max().unwrap_or(0).clamp(least, most) as i64
}

impl Demonstration<'_> {
    /// What the piece can do to each cell, with walls at `blockers`.
    fn marks(&self, blockers: &[Node]) -> Result<Vec<Mark>> {
        let mut board = Storage::default();
        board.fill(self.shape, TileId::FLOOR)?;
        let enemy = Tile::standing(Standing { piece: PieceId(0), side: Side::Black });
        let enemy = board.palette.push(enemy);
        let mut marks = vec![Mark::Nothing; self.shape.cells() as usize];
        for &node in blockers {
            board.replace(node, TileId::WALL, Sight::Wall);
            marks[node.index()] = Mark::Blocker;
        }
        self.land(&board, self.centre, Sight::Open, &mut |node| marks[node.index()] = Mark::Move)?;
        marks[self.shape.node(self.centre).index()] = Mark::Piece;
        for (index, mark) in marks.iter_mut().enumerate() {
            if matches!(mark, Mark::Nothing | Mark::Move) {
                let (target, taken) =
                    (Node::at(index), if *mark == Mark::Move { Mark::Both } else { Mark::Capture });
                board.replace(target, enemy, Sight::Piece);
                self.land(&board, self.centre, Sight::Piece, &mut |_| *mark = taken)?;
                board.replace(target, TileId::FLOOR, Sight::Open);
            }
        }
        Ok(marks)
    }

    /// Visits the ends of the quiet moves, or of the captures if `wanted` is a piece.
    fn land(
        &self,
        board: &Storage,
        from: Cell,
        wanted: Sight,
        visit: &mut dyn FnMut(Node),
    ) -> Result<()> {
        let (pattern, budget) = (self.pattern, &mut Budget::of(None, false));
        let (rays, walked): (Vec<_>, Vec<_>) = if wanted == Sight::Piece {
            (pattern.captures.iter().collect(), pattern.capturers().collect())
        } else {
            (pattern.quiet_rays.iter().map(|each| &each.ray).collect(), pattern.movers().collect())
        };
        let mut land = |node, sight| {
            if sight == wanted {
                visit(node);
            }
        };
        for ray in rays {
            ray.trace(board, from, Heading::Forward, budget, |node, sight| {
                land(node, sight);
                true
            })?;
        }
        walked.iter().try_for_each(|rule| rule.walk(board, from, budget, &mut land))
    }

    fn landings(&self, marks: &[Mark]) -> Vec<Offset> {
        let moves = (0..marks.len()).filter(|&at| matches!(marks[at], Mark::Move | Mark::Both));
        moves.map(|at| self.shape.offset(self.centre, self.shape.cell(Node::at(at)))).collect()
    }

    /// Gives `board` random walls, and returns the ends of the quiet moves from its centre.
    fn crowd(&self, board: &mut Storage, dice: &mut Dice) -> Result<Vec<Cell>> {
        board.fill(self.shape, TileId::FLOOR)?;
        for node in (0..self.shape.cells()).map(Node) {
            if node != self.shape.node(self.centre) && dice.percent(25) {
                board.replace(node, TileId::WALL, Sight::Wall);
            }
        }
        let mut ends = Vec::new();
        self.land(board, self.centre, Sight::Open, &mut |end| ends.push(self.shape.cell(end)))?;
        Ok(ends)
    }

    fn landings_in_crowds(&self) -> Result<Vec<Offset>> {
        let (mut board, mut dice, mut landings) = (Storage::default(), Dice::new(1), Vec::new());
        for _ in 0..CROWDS {
            let ends = self.crowd(&mut board, &mut dice)?;
            landings.extend(ends.into_iter().map(|end| self.shape.offset(self.centre, end)));
        }
        Ok(landings)
    }

    fn finds_one_way_move(&self) -> Result<bool> {
        let (mut board, mut dice) = (Storage::default(), Dice::new(1));
        let home = self.shape.node(self.centre);
        for _ in 0..CROWDS {
            let ends = self.crowd(&mut board, &mut dice)?;
            for place in dice.shuffled(ends.len()).take(TRIED_RETURNS) {
                let mut returns = false;
                self.land(&board, ends[place], Sight::Open, &mut |end| returns |= end == home)?;
                if !returns {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Blockers that bring out what an empty board hides; none for plain leaps and slides.
    fn blockers(&self, landings: &[Offset]) -> Vec<Node> {
        let mut offsets = Vec::new();
        for ray in self.pattern.rays() {
            // A screen for each hop, and something for each glide to stop at.
            let steps = match ray.gait {
                Gait::Slide | Gait::Stay => continue,
                Gait::Glide => ray.range.min(3),
                Gait::HopNext | Gait::HopAny => (ray.range - 1).min(2),
            };
            offsets.push(ray.by * steps as i64);
        }
        // One move is blocked, or let through, so that the others show the difference.
        let guard = self.pattern.rays().map(|ray| &ray.guard.0).find(|guard| !guard.is_empty());
        for (index, &(offset, need)) in guard.into_iter().flatten().enumerate() {
            offsets.extend((index == 0 || need != Need::Clear).then_some(offset));
        }
        let hops = self
            .pattern
            .walked_rules
            .iter()
            .filter_map(WalkedRule::lines)
            .filter(|lines| lines.is_hop());
        offsets.extend(hops.flat_map(Lines::sample_screens));
        if let Some(rule) =
            self.pattern.walked_rules.iter().find(|rule| !rule.lines().is_some_and(Lines::is_hop))
        {
            let nearest = landings.iter().copied().min_by_key(|offset| offset.longest());
            let first_step = rule.links().and_then(|links| links.first_step());
            offsets.push(first_step.or(nearest).unwrap_or(Offset::new(-1, 0)));
        }
        let cells = offsets.into_iter().filter_map(|offset| self.shape.step(self.centre, offset));
        cells.filter(|&cell| cell != self.centre).map(|cell| self.shape.node(cell)).collect()
    }
}
