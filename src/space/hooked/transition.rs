//! All the hooks that bear on one rule, as one program.

use rustc_hash::FxHashMap;

use super::inputs::{FACING, STATE, TURN, VARIABLES};
use super::packing::Packing;
use crate::base::Cost;
use crate::formula::{Code, FailedOperation, Operand, Program, deciding_operands};

/// The most values of one fact about a cell that a table tells apart.
const MOST_CLASSES: u64 = 256;

/// The places of a move's [results](Composed::results).
pub(super) const IS_ALLOWED: usize = 0;
pub(super) const COST: usize = 1;
pub(super) const AFTER: usize = 2;
pub(super) const BEFORE: usize = 3;
/// The new value of each variable that may change is from here on.
pub(super) const NEW_VALUES: usize = 4;
/// A transition's program has the first result as its condition, and the rest as its outputs.
const FIRST_OUTPUT: usize = IS_ALLOWED + 1;

/// A transition as code, before it is laid out. Costs and times are in ticks.
pub(super) struct Composed {
    pub(super) is_allowed: Operand,
    /// Whether the tile on `there` would let the move end there, and so lets a slide cross.
    pub(super) passes: Operand,
    pub(super) cost: Operand,
    pub(super) after: Operand,
    pub(super) before: Operand,
    /// The value of each variable before the move, and after it.
    pub(super) values: Vec<[Operand; 2]>,
}

impl Composed {
    /// Everything that a search sees of the move.
    pub(super) fn results(&self) -> Vec<Operand> {
        let changed = self.values.iter().filter(|[old, new]| old != new).map(|[_, new]| *new);
        [self.is_allowed, self.cost, self.after, self.before].into_iter().chain(changed).collect()
    }
}

/// What an allowed move does.
#[derive(Clone, Copy)]
pub(crate) struct Effect {
    pub(crate) state: u64,
    pub(crate) cost: Cost,
    /// It sets out no earlier than this, and must arrive earlier than that.
    pub(super) after: Cost,
    pub(super) before: Cost,
}

/// A number for all that a move's effect depends on, besides the state.
pub(super) enum Classifier {
    /// It depends on nothing else.
    Same,
    Program(Program),
    /// It depends on too much.
    Lacking,
}

pub(super) struct Transition {
    pub(super) program: Program,
    /// Only the part of the program that gives the new state, unless that is most of it. A search can then
    /// see that it has no use for a move before asking whether it is allowed, or what it costs.
    pub(super) preview: Option<Program>,
    /// If the new state follows from the old one alone: a number that is the same for moves that agree on it.
    pub(super) change_id: Option<usize>,
    /// The register of each variable that may change, in the order of the program's outputs.
    pub(super) changed: Vec<usize>,
    /// Its [results](Composed::results), and then the old value of each of those variables.
    pub(super) operands: Vec<Operand>,
    /// `None` if every tile can be crossed.
    pub(super) passes: Option<Program>,
    /// A bit for each input that it depends on.
    pub(super) reads: u64,
    pub(super) classifier: Classifier,
}

/// The different ways in which transitions change the variables.
pub(super) type Changes = FxHashMap<Vec<[Operand; 2]>, usize>;

fn id_among(changes: &mut Changes, values: &[[Operand; 2]]) -> usize {
    let count = changes.len();
    *changes.entry(values.to_vec()).or_insert(count)
}

impl Transition {
    pub(super) fn new(code: &mut Code, composed: &Composed, changes: &mut Changes) -> Self {
        let results = composed.results();
        let changed = composed.values.iter().zip(VARIABLES..).filter(|([old, new], _)| old != new);
        let is_timed =
            composed.after != Operand::Known(0) || composed.before != Operand::Known(i64::MAX);
        let deciding = deciding_operands(code, &results, STATE, MOST_CLASSES);
        let crossing = Some(composed.passes).filter(|&passes| passes != Operand::TRUE);
        let program = Program::new(code, results[IS_ALLOWED], &results[FIRST_OUTPUT..]);
        let new_values = &results[NEW_VALUES..];
        let outputs = [&[Operand::Known(0); NEW_VALUES - FIRST_OUTPUT], new_values].concat();
        let preview = Program::new(code, Operand::TRUE, &outputs);
        let is_by_state = new_values.iter().all(|&value| code.facts(value).reads & !STATE == 0);
        Self {
            preview: (is_by_state || program.len() >= 2 * preview.len()).then_some(preview),
            change_id: is_by_state.then(|| id_among(changes, &composed.values)),
            program,
            operands: results
                .iter()
                .copied()
                .chain(changed.clone().map(|([old, _], _)| *old))
                .collect(),
            changed: changed.map(|(_, input)| input).collect(),
            passes: crossing.map(|passes| Program::new(code, passes, &[])),
            reads: results.iter().chain(&crossing).fold(0, |all, &one| all | code.facts(one).reads),
            classifier: match deciding {
                Some(all) if !is_timed => classifier(code, &all),
                _ => Classifier::Lacking,
            },
        }
    }

    pub(super) fn changes_state(&self) -> bool {
        !self.changed.is_empty()
    }

    pub(super) fn reads_facing(&self) -> bool {
        self.reads & (1 << FACING | 1 << TURN) != 0
    }

    /// The effect on `state`, the facing aside, if `program` allows the move. That is one of its own,
    /// and the inputs must be in `registers`.
    #[inline(always)]
    pub(super) fn apply(
        &self,
        program: &Program,
        code: &Code,
        packing: &Packing,
        mut state: u64,
        registers: &mut [i64],
    ) -> Result<Option<Effect>, FailedOperation> {
        if !program.run(code, registers)? {
            return Ok(None);
        }
        let output = |place: usize| program.output(place - FIRST_OUTPUT, registers);
        for (index, &input) in self.changed.iter().enumerate() {
            state = packing.changed(state, input, registers[input], output(NEW_VALUES + index));
        }
        let ticks = |place| Cost(output(place) as u64);
        Ok(Some(Effect { state, cost: ticks(COST), after: ticks(AFTER), before: ticks(BEFORE) }))
    }
}

fn classifier(code: &mut Code, deciding: &[Operand]) -> Classifier {
    if deciding.len() > 7 {
        return Classifier::Lacking;
    }
    // Each fact has a byte of its own.
    let mut class = Operand::Known(0);
    for &operand in deciding {
        let digit = code.minus(operand, Operand::Known(code.bounds(operand).least));
        let shifted = code.times(class, Operand::Known(MOST_CLASSES as i64));
        class = code.plus(shifted, digit);
    }
    match deciding {
        [] => Classifier::Same,
        _ => Classifier::Program(Program::new(code, Operand::TRUE, &[class])),
    }
}
