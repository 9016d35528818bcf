//! Judges an output that may have one of many routes. The route is found by `read` under [output], and
//! followed; the output must then be what the template prints for it.

use std::sync::Arc;

use super::verdict::difference;
use crate::ask::path::{Claim, Flaw, RouteSpelling};
use crate::base::{Cost, Error, Number, Result};
use crate::config::{AnswerForm, AnswerType, Leniency, Plan};
use crate::formula::Expression;
use crate::input::Framing;
use crate::run::{Purpose, Session};
use crate::strategy::Finder;
use crate::text::{Printer, Reader, Tokens, Value, as_text};

pub(super) struct RouteJudge<'a> {
    plan: &'a Plan,
    form: &'a AnswerForm,
    leniency: Leniency,
    session: Session,
    /// It is `auto`, since the query's own strategy need not be optimal.
    finder: Finder,
    output: Arc<str>,
}

impl<'a> RouteJudge<'a> {
    pub(super) fn new(
        plan: &'a Plan,
        form: &'a AnswerForm,
        leniency: Leniency,
        output: &str,
    ) -> Result<Self> {
        let session = Session::new(plan, Purpose { template: true, ..Purpose::default() })?;
        let finder = Finder::auto(&plan.0.strategies);
        Ok(Self { plan, form, leniency, session, finder, output: output.into() })
    }

    /// The first case that `output` answers wrongly, and how.
    pub(super) fn judge(
        &mut self,
        input: &str,
        output: &mut Tokens,
    ) -> Result<Option<(u64, Flaw)>> {
        let reader = &mut Reader::new(input.as_bytes());
        let mut framing =
            Framing::new(&self.plan.cases(), self.plan.0.input.separators_before(0), reader)?;
        while let Some(number) = framing.next(reader)? {
            let judged = self.solve(reader).and_then(|()| self.judge_case(number, output));
            let flaw = judged.map_err(|error| error.context(format_args!("case {number}")))?;
            if let Some(flaw) = flaw {
                return Ok(Some((number, flaw)));
            }
        }
        Framing::refuse_leftover(reader).map(|()| None)
    }

    fn solve(&mut self, reader: &mut Reader) -> Result<()> {
        self.session.read(reader)?;
        self.session.bind()?;
        for index in 0..self.session.queries() {
            if !self.session.bears_on_output(index) {
                continue;
            }
            self.session.answer(index, (index == self.form.query).then_some(&mut self.finder))?;
            self.session.check_finished(index)?;
        }
        Ok(())
    }

    fn printed(&mut self, case: u64) -> Result<Arc<str>> {
        let mut out = Printer::new(None);
        self.session.print(case, &mut out).map(|()| as_text(&out.text).into())
    }

    fn judge_case(&mut self, case: u64, output: &mut Tokens) -> Result<Option<Flaw>> {
        let (own, leniency) = (self.printed(case)?, self.leniency);
        let Some(least) = self.session.cost_if_found(self.form.query) else {
            return Ok(difference(&own, output, leniency));
        };
        let has_start = self.prints_start(&own, least)?;
        let plain_flaw = difference(&own, &mut { *output }, leniency);
        let Some(claim) = self.claim(&self.output, output.offset(), has_start, least) else {
            return Ok(difference(&own, output, leniency));
        };
        let start = claim.start;
        let Some(flaw) = self.session.adopt(self.form.query, claim)? else {
            return Ok(difference(&self.printed(case)?, output, leniency));
        };
        // A wrong word before the route, such as `NO`, says more than the route's own flaw.
        let is_word = |at| {
            Tokens::new(&self.output, at).next().is_some_and(|token| token.parse::<f64>().is_err())
        };
        Ok(plain_flaw.filter(|plain| plain.at < start && is_word(plain.at)).or(Some(flaw)))
    }

    /// Whether the template lists the start among a route's cells. Its `own` output shows that, and
    /// that `read` fits it.
    fn prints_start(&mut self, own: &Arc<str>, least: Cost) -> Result<bool> {
        let mut reason = "it ends too soon, or has no number where one is wanted".to_owned();
        let choices =
            if self.form.spelling == RouteSpelling::Names { &[false][..] } else { &[true, false] };
        for &has_start in choices {
            let Some(claim) = self.claim(own, 0, has_start, least) else { break };
            match self.session.adopt(self.form.query, claim)? {
                Some(flaw) if has_start == choices[0] => reason = flaw.reason,
                Some(_) => {}
                None => return Ok(has_start),
            }
        }
        let error = Error::new(format!("`read` does not fit what `text` prints: {reason}"));
        Err(self.form.item.blame(error.help("look at the output of `wazir solve`")))
    }

    /// The route of the answer that begins at the byte `at` of `text`, if it gets as far as one.
    fn claim(&self, text: &Arc<str>, at: usize, has_start: bool, least: Cost) -> Option<Claim> {
        let (mut tokens, mut values) = (Tokens::new(text, at), Vec::new());
        for (kind, count) in &self.form.before {
            let width =
                if *kind == AnswerType::Cell { self.session.shape().lattice.parts() } else { 1 };
            let repeats = count.as_ref().map_or(Some(1), |count| self.count(count, &values))?;
            let mut last = None;
            for _ in 0..repeats.saturating_mul(width as u64) {
                let token = tokens.next()?;
                if *kind == AnswerType::Integer && !self.leniency.is_number(token) {
                    return None;
                }
                last = token.parse::<i64>().ok();
            }
            values.push(last.map_or(Value::None, Value::whole));
        }
        let count = match &self.form.count {
            Some(count) => Some(self.count(count, &values)?),
            None => None,
        };
        Some(Claim {
            text: Arc::clone(text),
            start: tokens.offset(),
            spelling: self.form.spelling,
            has_start,
            count,
            least,
            accept: self.form.accept,
            ignores_case: self.leniency.ignores_case,
        })
    }

    /// The value of a count, given the `values` of the items before it.
    fn count(&self, count: &Expression, values: &[Value]) -> Option<u64> {
        let value = |slot: usize| match slot.checked_sub(self.plan.0.input.names.len()) {
            Some(item) => values[item].clone(),
            None => self.session.record().value(slot),
        };
        match count.evaluate(&self.session.record().outline, value) {
            Ok(Value::Number(Number::Whole(count))) => count.try_into().ok(),
            _ => None,
        }
    }
}
