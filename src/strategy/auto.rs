//! `auto`: among the optimal strategies that fit, the one that expects to be fastest.

use super::{Guarantee, Named, SurveyCell, Task, Unfit};
use crate::space::Space;

/// The place of the choice among `candidates`. With `reasons`, that gets a line for each of them.
pub(super) fn choose<'a>(
    candidates: impl Iterator<Item = &'a Named>,
    space: &dyn Space,
    (task, survey): (&Task, &SurveyCell),
    mut reasons: Option<&mut String>,
) -> Option<usize> {
    let mut best: Option<(f64, usize)> = None;
    reasons.iter_mut().for_each(|reasons| reasons.clear());
    for (index, named) in candidates.enumerate() {
        let fit = named.fit(space, task);
        let is_prompt = !task.is_brief || named.strategy.works_on_demand();
        let effort = (fit == Ok(Guarantee::Optimal) && is_prompt)
            .then(|| named.strategy.surveyed_effort(space, task, survey))
            .flatten();
        if let Some(effort) = effort.filter(|&effort| best.is_none_or(|(least, _)| effort < least))
        {
            best = Some((effort, index));
        }
        if let Some(reasons) = &mut reasons {
            let verdict = match (fit, effort) {
                (Err(Unfit(reason)), _) => format!("does not fit: {reason}"),
                (_, Some(effort)) => {
                    format!("fits, and expects to take about {:.3} ms", effort / 1e6)
                }
                (Ok(Guarantee::Optimal), None) if !is_prompt => {
                    "fits, but the board changes too often to prepare for".into()
                }
                (Ok(Guarantee::Optimal), None) => "fits, but does not expect to be fastest".into(),
                (Ok(_), None) => "is not optimal".into(),
            };
            reasons.push_str(&format!("  {} {verdict}\n", named.name));
        }
    }
    best.map(|(_, index)| index)
}
