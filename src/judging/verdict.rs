//! Why an output is wrong, and the comparison of tokens that most verdicts come of.

use std::fmt;

use crate::ask::path::Flaw;
use crate::base::quoted;
use crate::config::Leniency;
use crate::text::Tokens;

/// Where an output first goes wrong, and why.
pub(crate) struct Rejection {
    /// `None` if the input can have only one, or the fault comes after them all.
    case: Option<u64>,
    /// The line and the column, unless the output is empty.
    place: Option<[usize; 2]>,
    reason: String,
}

impl Rejection {
    pub(super) fn new(case: Option<u64>, Flaw { at, reason }: Flaw, output: &str) -> Self {
        if output.trim_ascii().is_empty() {
            let reason = format!("the output is empty: {reason}");
            return Self { case: None, place: None, reason };
        }
        let before = &output[..Tokens::new(output, at).offset()];
        let line = before.rsplit('\n').next().unwrap_or("");
        let place = [before.matches('\n').count() + 1, line.chars().count() + 1];
        Self { case, place: Some(place), reason }
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.case.map_or(Ok(()), |case| write!(f, "case {case}, "))?;
        self.place.map_or(Ok(()), |[line, column]| write!(f, "line {line}, column {column}: "))?;
        f.write_str(&self.reason)
    }
}

/// Reads from `output` as many tokens as `expected` has, until one differs.
pub(super) fn difference(expected: &str, output: &mut Tokens, leniency: Leniency) -> Option<Flaw> {
    expected.split_ascii_whitespace().find_map(|wanted| {
        let (at, found) = (output.offset(), output.next());
        let is_right = found.is_some_and(|found| leniency.allows(wanted, found));
        (!is_right).then(|| mismatch(at, wanted, found))
    })
}

/// Of two long tokens, such as rows of a map, it shows the parts that differ.
fn mismatch(at: usize, wanted: &str, found: Option<&str>) -> Flaw {
    let Some(found) = found else {
        return Flaw { at, reason: format!("expected {}, found nothing", quoted(wanted)) };
    };
    let same = wanted.bytes().zip(found.bytes()).take_while(|(a, b)| a == b).count();
    let skipped = if same > 40 { wanted.floor_char_boundary(same) } else { 0 };
    let [wanted, found] = [wanted, found].map(|token| match skipped {
        0 => quoted(token),
        _ => quoted(&format!("...{}", &token[skipped..])),
    });
    Flaw { at: at + skipped, reason: format!("expected {wanted}, found {found}") }
}
