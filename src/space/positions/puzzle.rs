//! A puzzle, ready to search: from the key of one position to those of the next.

use rustc_hash::FxHashSet;

use super::classes::{Classes, PieceClass};
use super::dead_ends::differ_in_parity;
use super::estimates::{Guidance, Matcher, PositionEstimate};
use super::key_layout::KeyLayout;
use super::masked::{MaskedMoves, masked_moves};
use super::move_finder::MoveFinder;
use super::position::{CellId, Displacement, GONE, MoveList, NOBODY, PieceNumber, Position};
use super::puzzle_keys::PuzzleKeys;
use super::rulebook::Rulebook;
use super::stage::Stage;
use super::target::Destinations;
use super::walking::Walker;
use super::workbench::Workbench;
use crate::base::{Cost, Result, Scale};
use crate::space::hooked::{Aims, Setting};

/// On a board of up to so many cells, clearing them all is quicker than lifting each piece.
const FEW_CELLS: usize = 512;

/// What a question lets a search leave out.
#[derive(Clone, Copy, Default)]
pub(crate) struct Liberties {
    /// Positions that are proved never to reach the goal.
    pub(crate) drops_dead_ends: bool,
    /// The difference between pieces that nothing tells apart.
    pub(crate) merges_alike: bool,
    /// The steps that cost nothing and move nothing else.
    pub(crate) skips_walks: bool,
}

pub(crate) struct Puzzle<'a> {
    pub(super) rules: Rulebook<'a>,
    pub(super) classes: Vec<PieceClass>,
    pub(super) target: Destinations,
    pub(super) layout: KeyLayout,
    pub(crate) guidance: Guidance,
    pub(super) walker: Option<Walker>,
    movers: Vec<PieceNumber>,
    masked: Option<Box<dyn MaskedMoves>>,
    /// For each piece that might be held fast, the place of its class. It is empty if none is looked for.
    freezable: Vec<Option<usize>>,
    /// The key of the only position that is a goal, if there is just one.
    pub(super) sole_goal: Option<Vec<u64>>,
    /// Whether the start is a dead end that a search may drop.
    pub(crate) is_hopeless: bool,
}

impl<'a> Puzzle<'a> {
    pub(crate) fn new(
        stage: &'a Stage<'a>,
        (keys, aims): (&PuzzleKeys, &Aims),
        liberties: Liberties,
        setting: &dyn Setting,
    ) -> Result<Self> {
        let mut rules = Rulebook::new(stage, keys, aims, setting)?;
        let target = Destinations::new(&rules, keys.target.as_ref(), setting)?;
        let Classes { all: classes, actors, shares, is_hopeless } =
            Classes::new(&rules, &target, liberties.merges_alike, liberties.drops_dead_ends)?;
        rules.actors = actors;
        let is_unnamed =
            |walker: &Walker| target.anchors[rules.actor(walker.piece).member].is_none();
        let walker =
            liberties.skips_walks.then(|| Walker::find(&rules)).flatten().filter(is_unnamed);
        let layout = KeyLayout::new(&classes, stage.cells(), rules.of_goal.states());
        let mut puzzle = Self {
            guidance: Guidance::new(&rules, &classes, shares, target.covered)?,
            movers: (0..)
                .zip(&rules.actors)
                .filter(|(_, it)| it.duties.moves)
                .map(|(piece, _)| piece)
                .collect(),
            masked: masked_moves(&rules, &classes, &layout, walker.as_ref()),
            freezable: if liberties.drops_dead_ends {
                freezable(&rules, &classes)
            } else {
                Vec::new()
            },
            sole_goal: None,
            is_hopeless: liberties.drops_dead_ends && (is_hopeless || target.is_hopeless),
            layout,
            walker,
            rules,
            classes,
            target,
        };
        if liberties.drops_dead_ends && !puzzle.is_hopeless {
            puzzle.study_goal(keys.target.is_some());
        }
        Ok(puzzle)
    }

    /// Looks for proofs that the start is a dead end, and for a goal that is only one position.
    fn study_goal(&mut self, has_target: bool) {
        let (rules, start) = (&self.rules, self.start_anchors());
        self.is_hopeless =
            self.guidance.of(&PositionEstimate::Matched, &start, &mut Matcher::default()).is_none();
        let covered =
            rules.actors.iter().map(|it| rules.kinds[it.kind].offsets.len()).sum::<usize>();
        let may_shrink = self.classes.iter().any(|class| class.may_leave);
        self.is_hopeless |=
            self.target.covered.is_some_and(|it| it > covered || it < covered && !may_shrink);
        let is_pinned = |class: &PieceClass| class.ends().len() == class.pieces.len();
        if self.is_hopeless || !has_target || may_shrink || !self.classes.iter().all(is_pinned) {
            return;
        }
        let mut end = Vec::from_iter(self.classes.iter().flat_map(PieceClass::ends));
        let cells = (0..).zip(&end).flat_map(|(piece, &anchor)| rules.kind_of(piece).cells(anchor));
        self.is_hopeless = cells.collect::<FxHashSet<_>>().len() < covered
            || differ_in_parity(rules, &self.classes, [&start, &end]);
        if rules.of_goal.states() == 1 && !rules.of_goal.has_until() && self.walker.is_none() {
            let mut key = vec![0; self.words()];
            self.sole_goal = self.layout.pack(&mut end, 0, &mut key).then_some(key);
        }
    }

    #[inline(always)]
    pub(crate) fn words(&self) -> usize {
        self.layout.words()
    }

    pub(crate) fn scale(&self) -> Scale {
        self.rules.scale
    }

    pub(crate) fn workbench(&self) -> Workbench {
        Workbench::new(&self.rules, self.words())
    }

    fn start_anchors(&self) -> Vec<CellId> {
        self.rules
            .actors
            .iter()
            .map(|actor| self.rules.stage.lineup.members[actor.member].anchor)
            .collect()
    }

    /// The key of the start, for each state that the variables may start in. No walker has moved.
    pub(super) fn start_keys(&self) -> Result<Vec<Vec<u64>>> {
        let key = |state| {
            let mut key = vec![0; self.words()];
            self.layout.pack(&mut self.start_anchors(), state, &mut key);
            key
        };
        Ok(self.rules.of_goal.start_states()?.into_iter().map(key).collect())
    }

    /// The key that a search has for the position on the bench.
    pub(super) fn searched_key(&self, bench: &mut Workbench) -> Vec<u64> {
        let (state, mut key) = (bench.look_ahead(None), bench.key.clone());
        if let Some(walker) = &self.walker {
            bench.after[usize::from(walker.piece)] = self.find_region(walker, bench);
            self.layout.pack(&mut bench.after, state, &mut key);
        }
        key
    }

    /// Puts the position with this `key` on the bench.
    #[inline(always)]
    pub(crate) fn load(&self, key: &[u64], bench: &mut Workbench) {
        bench.position.state = self.layout.unpack(key, &mut bench.position.at);
        if let [word] = *key {
            bench.key[0] = word
        } else {
            bench.key.copy_from_slice(key)
        }
        bench.finder.is_shown = false;
    }

    /// Fills in the owner of each cell, for the position on the bench.
    #[inline(always)]
    fn cover_board(&self, Workbench { position, covered, .. }: &mut Workbench) {
        let Position { at, owner, .. } = position;
        if owner.len() <= FEW_CELLS {
            owner.fill(NOBODY);
        } else {
            (0..)
                .zip(&*covered)
                .for_each(|(piece, &anchor)| self.cover(piece, anchor, NOBODY, owner));
            covered.copy_from_slice(at);
        }
        (0..).zip(&*at).for_each(|(piece, &anchor)| self.cover(piece, anchor, piece, owner));
    }

    /// Finds where the walker can go in the position on the bench, and gives the first such cell.
    pub(super) fn find_region(&self, walker: &Walker, bench: &mut Workbench) -> CellId {
        self.cover_board(bench);
        let Position { at, owner, .. } = &bench.position;
        walker.flood(at[usize::from(walker.piece)], owner, &mut bench.region)
    }

    /// Gives the cells of `piece` at `anchor` to `holder`.
    #[inline(always)]
    fn cover(
        &self,
        piece: PieceNumber,
        anchor: CellId,
        holder: PieceNumber,
        owner: &mut [PieceNumber],
    ) {
        if anchor != GONE {
            self.rules
                .kind_of(piece)
                .cells(anchor)
                .iter()
                .for_each(|&cell| owner[usize::from(cell)] = holder);
        }
    }

    /// Lists every move of the position on the bench, one step at a time and dead ends included.
    #[inline(always)]
    pub(super) fn find_moves(&self, bench: &mut Workbench) -> Result<()> {
        self.cover_board(bench);
        let Workbench { position, found, finder: buffers, .. } = bench;
        found.clear();
        let mut finder = MoveFinder { rules: &self.rules, position, buffers, found };
        for &piece in self.movers.iter().filter(|&&piece| position.at[usize::from(piece)] != GONE) {
            finder.move_piece(piece)?;
        }
        Ok(())
    }

    /// Lists the moves that touch another piece, from every cell that the walker can reach.
    fn find_contacts(&self, walker: &Walker, bench: &mut Workbench) -> Result<()> {
        self.find_region(walker, bench);
        let Workbench { position, found, finder: buffers, region, .. } = bench;
        let (piece, rules) = (walker.piece, &self.rules);
        let start = position.at[usize::from(piece)];
        position.owner[usize::from(start)] = NOBODY;
        found.clear();
        for table in &rules.repertoires[rules.actor(piece).kind].rays {
            for &cell in region.cells() {
                let ahead = position.owner.get(usize::from(table.strides[usize::from(cell)].to));
                if table.captures || ahead.is_some_and(|&owner| owner != NOBODY) {
                    (position.at[usize::from(piece)], position.owner[usize::from(cell)]) =
                        (cell, piece);
                    MoveFinder { rules, position, buffers, found }.follow_any(piece, table)?;
                    position.owner[usize::from(cell)] = NOBODY;
                }
            }
        }
        (position.at[usize::from(piece)], position.owner[usize::from(start)]) = (start, piece);
        Ok(())
    }

    /// Lists the moves that a search makes from the position on the bench, and the key after each.
    #[inline(always)]
    pub(crate) fn expand(&self, bench: &mut Workbench) -> Result<()> {
        let Some(masked) = &self.masked else { return self.expand_by_rules(bench) };
        masked.expand(&self.layout, bench);
        Ok(())
    }

    #[inline(never)]
    fn expand_by_rules(&self, bench: &mut Workbench) -> Result<()> {
        match &self.walker {
            Some(walker) => self.find_contacts(walker, bench)?,
            None => self.find_moves(bench)?,
        }
        let (words, mut kept) = (self.words(), 0);
        bench.keys.resize(bench.found.moves.len() * words, 0);
        for place in 0..bench.found.moves.len() {
            let needs_look = self.walker.is_some() || !self.freezable.is_empty();
            if needs_look
                && !bench.found.moves[place].others.is_empty()
                && !self.try_out(place, bench)
            {
                continue;
            }
            let Workbench { position, found: MoveList { moves, others }, key, keys, after, .. } =
                bench;
            let made = (&moves[place], &others[..]);
            let is_live = if words == 1 {
                let mut word = [key[0]];
                let is_live = self.layout.advance(made, &position.at, after, &mut word);
                keys[kept] = word[0];
                is_live
            } else {
                let next = &mut keys[kept * words..][..words];
                next.copy_from_slice(key);
                self.layout.advance(made, &position.at, after, next)
            };
            if is_live && kept < place {
                moves.swap(kept, place);
            }
            kept += usize::from(is_live);
        }
        bench.found.moves.truncate(kept);
        bench.keys.truncate(kept * words);
        Ok(())
    }

    /// Makes a move and takes it back. Meanwhile it finds where a walker rests, unless it leads to a dead
    /// end. It says whether the move is worth keeping.
    #[inline(never)]
    fn try_out(&self, place: usize, bench: &mut Workbench) -> bool {
        let Workbench { position, found, after: before, next_region, frozen, .. } = bench;
        let made = &mut found.moves[place];
        let others = made.others(&found.others);
        if !others.iter().all(|&other| self.layout.allows(other)) {
            return false;
        }
        let moved = || [made.mover].into_iter().chain(others.iter().copied());
        before.copy_from_slice(&position.at);
        self.shift(moved(), position);
        let class_of =
            |piece: PieceNumber| Some(&self.classes[(*self.freezable.get(usize::from(piece))?)?]);
        let is_live =
            !others.iter().any(|it| it.to != GONE && frozen.doom(it.piece, position, class_of));
        let rests_at = self
            .walker
            .as_ref()
            .filter(|_| is_live)
            .map(|it| it.flood(made.mover.to, &position.owner, next_region));
        self.shift(
            moved().map(|it| Displacement { to: before[usize::from(it.piece)], ..it }),
            position,
        );
        made.rests_at = rests_at.unwrap_or(made.rests_at);
        is_live
    }

    #[inline(always)]
    fn shift(
        &self,
        moved: impl Iterator<Item = Displacement> + Clone,
        Position { at, owner, .. }: &mut Position,
    ) {
        moved.clone().for_each(|it| self.cover(it.piece, at[usize::from(it.piece)], NOBODY, owner));
        for Displacement { piece, to } in moved {
            at[usize::from(piece)] = to;
            self.cover(piece, to, piece, owner);
        }
    }

    /// Readies the goal's formulas for the position that the bench has just looked ahead to.
    fn show_after(&self, bench: &mut Workbench) {
        if self.rules.of_goal.reads_position {
            self.rules.show(&bench.after);
            self.rules.arrangement.set_mover(None);
            bench.finder.is_shown = false;
        }
    }

    /// Whether the position on the bench is a goal; or with a `place`, the one after that move.
    #[inline]
    pub(crate) fn is_goal(&self, place: Option<usize>, bench: &mut Workbench) -> Result<bool> {
        let state = bench.look_ahead(place);
        if !self.target.are_reached(&self.rules, &bench.after) {
            return Ok(false);
        }
        self.show_after(bench);
        self.rules.of_goal.is_done(state, &mut bench.goal_registers)
    }

    /// A cost that no way on is cheaper than, as for [`Self::is_goal`]; `None` if there is no way.
    #[inline(always)]
    pub(crate) fn estimate(
        &self,
        by: &PositionEstimate,
        place: Option<usize>,
        bench: &mut Workbench,
    ) -> Option<Cost> {
        bench.look_ahead(place);
        self.guidance.of(by, &bench.after, &mut bench.matcher)
    }

    /// The same after the move at this `place`, where it is `before` for the position on the bench.
    #[inline(always)]
    pub(crate) fn estimate_after(
        &self,
        by: &PositionEstimate,
        (place, before): (usize, Cost),
        bench: &mut Workbench,
    ) -> Option<Cost> {
        let made = &bench.found.moves[place];
        let shifted = match *made.others(&bench.found.others) {
            [] => Some(made.mover),
            [other] if !self.guidance.counts(made.mover.piece) => Some(other),
            _ => None,
        };
        let updated =
            shifted.and_then(|it| self.guidance.updated(by, before, &bench.position.at, it));
        updated.or_else(|| self.estimate(by, Some(place), bench))
    }

    /// The query's own `estimate` for the position on the bench.
    pub(super) fn own_estimate(&self, bench: &mut Workbench) -> Result<Cost> {
        let state = bench.look_ahead(None);
        self.show_after(bench);
        self.rules.of_goal.estimated(state, &mut bench.goal_registers)
    }
}

/// See [`Puzzle::freezable`].
fn freezable(rules: &Rulebook, classes: &[PieceClass]) -> Vec<Option<usize>> {
    let may_freeze = |class: &PieceClass| {
        let duties = rules.actors[class.pieces.start].duties;
        !duties.moves && !duties.may_leave() && class.graph.roaming.is_none()
    };
    if rules.chain != 1 || !classes.iter().any(|class| may_freeze(class) && class.errand.is_some())
    {
        return Vec::new();
    }
    let each = classes.iter().enumerate();
    each.flat_map(|(place, class)| {
        class.pieces.clone().map(move |_| may_freeze(class).then_some(place))
    })
    .collect()
}
