//! Fills a problem's template with the answers of a session.

use std::io::Write;

use super::Session;
use crate::ask::Status;
use crate::base::{Error, Result};
use crate::config::TemplateName;
use crate::text::{Printer, Value};

impl Session {
    /// Writes the template of a config that reads no input, and gives any warning about it.
    pub(crate) fn print_only_case(&mut self, output: &mut dyn Write) -> Result<Option<Error>> {
        let mut out = Printer::new(Some(output));
        self.print(1, &mut out)?;
        out.flush()?;
        Ok(out.warning)
    }

    /// Prints the template for the answers at hand.
    #[inline]
    pub(crate) fn print(&mut self, case: u64, out: &mut Printer) -> Result<()> {
        self.take_back_placed();
        let Some(output) = &self.plan.output else { return Ok(()) };
        let unfound =
            self.answers.iter().map(|answer| answer.status).find(|&status| status != Status::Found);
        let otherwise = if unfound.is_some() { output.otherwise.as_ref() } else { None };
        let (template, item) = otherwise.unwrap_or(&output.text);
        let board = &self.binder.scene.board;
        let side =
            |side: i64| if board.shape.is_unbounded() { Value::None } else { Value::whole(side) };
        let value = |index: usize| match output.variables[index] {
            TemplateName::Field(query, field) => self.answers[query].get(field),
            TemplateName::Items(query) => self.answers[query].records(),
            TemplateName::Case => Value::whole(case),
            TemplateName::Read(slot) => self.record.value(slot),
            TemplateName::Rows => side(board.shape.rows),
            TemplateName::Cols => side(board.shape.cols),
            TemplateName::Open => board.open_count().map_or(Value::None, Value::whole),
        };
        template.print(value, out).map_err(|error| match (unfound, otherwise) {
            (Some(status), None) => item.blame(error.help(format!(
                "the status here is `{}`: add `else = \"-1\"`, or another template, under [output]",
                status.name()
            ))),
            _ => item.blame(error),
        })
    }
}
