//! A puzzle's `target`, as the anchors that each piece may end at.

use std::sync::Arc;

use super::position::{CellId, GONE};
use super::puzzle_keys::PuzzleTarget;
use super::rulebook::Rulebook;
use crate::base::Result;
use crate::geometry::Node;
use crate::space::hooked::Setting;

/// What a target asks of the pieces.
#[derive(Default)]
pub(super) struct Destinations {
    /// For each member of the lineup that it names, whether each anchor will do.
    pub(super) anchors: Vec<Option<Arc<[bool]>>>,
    /// How many cells the actors must cover, if the target is a map.
    pub(super) covered: Option<usize>,
    /// Whether a piece that never moves is in the wrong place.
    pub(super) is_hopeless: bool,
    /// The cells to mark in a picture.
    pub(super) marked: Vec<Node>,
}

/// The anchors that would do for a kind of piece, before one more demand and after it.
struct Narrowing {
    kind: usize,
    before: Option<Arc<[bool]>>,
    after: Arc<[bool]>,
}

impl Destinations {
    pub(super) fn new(
        rules: &Rulebook,
        target: Option<&PuzzleTarget>,
        setting: &dyn Setting,
    ) -> Result<Self> {
        let (stage, lineup) = (rules.stage, &rules.stage.lineup);
        let mut own = Self { anchors: vec![None; lineup.members.len()], ..Self::default() };
        match target {
            None => {}
            Some(PuzzleTarget::Map(map)) => {
                for (place, symbol) in lineup.symbols.iter().enumerate() {
                    let cells =
                        Vec::from_iter(map.symbols.iter().map(|it| it.as_ref() == Some(symbol)));
                    own.confine(rules, |member| lineup.members[member].symbol == place, &cells);
                }
                let fixtures = lineup.members.iter().filter(|member| member.duties.is_fixture());
                let fixed: usize = fixtures.map(|member| member.cells.len()).sum();
                own.covered = Some(map.symbols.iter().flatten().count().saturating_sub(fixed));
            }
            Some(PuzzleTarget::Cells(entries)) => {
                for (choosers, listed) in entries {
                    let (chosen, mut cells) =
                        (lineup.chosen(choosers, setting)?, vec![false; stage.cells()]);
                    listed.iter().for_each(|cell| cells[cell.index()] = true);
                    own.confine(rules, |member| chosen[member], &cells);
                    own.marked.extend(listed);
                }
            }
        }
        Ok(own)
    }

    /// Asks that each member that `is_chosen` lie wholly on `cells`.
    fn confine(&mut self, rules: &Rulebook, is_chosen: impl Fn(usize) -> bool, cells: &[bool]) {
        let are_all_in = |covered: &[CellId]| {
            covered.iter().all(|&cell| cell != GONE && cells[usize::from(cell)])
        };
        let mut members = rules.stage.lineup.members.iter().enumerate();
        self.is_hopeless |= members
            .any(|(at, it)| is_chosen(at) && it.duties.is_fixture() && !are_all_in(&it.cells));
        // Pieces that are alike share one list.
        let mut made = Vec::<Narrowing>::new();
        for actor in rules.actors.iter().filter(|actor| is_chosen(actor.member)) {
            let before = self.anchors[actor.member].take();
            let known = made.iter().position(|it| it.kind == actor.kind && it.before == before);
            let place = known.unwrap_or_else(|| {
                let will_do = |anchor: usize| {
                    before.as_ref().is_none_or(|before| before[anchor])
                        && are_all_in(rules.kinds[actor.kind].cells(anchor as CellId))
                };
                let after = (0..cells.len()).map(will_do).collect();
                made.push(Narrowing { kind: actor.kind, before: before.clone(), after });
                made.len() - 1
            });
            self.anchors[actor.member] = Some(Arc::clone(&made[place].after));
        }
    }

    /// Whether the target holds with the actors at these anchors.
    pub(super) fn are_reached(&self, rules: &Rulebook, at: &[CellId]) -> bool {
        let standing = || rules.actors.iter().zip(at).filter(|&(_, &anchor)| anchor != GONE);
        let covered =
            || standing().map(|(it, _)| rules.kinds[it.kind].offsets.len()).sum::<usize>();
        standing().all(|(actor, &anchor)| {
            self.anchors[actor.member].as_ref().is_none_or(|wanted| wanted[usize::from(anchor)])
        }) && self.covered.is_none_or(|wanted| covered() == wanted)
            && !self.is_hopeless
    }
}
