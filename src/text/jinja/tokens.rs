//! What must be known of a program before it is parsed, and where its words are.

use std::ops::Range;

use minijinja::machinery::{Span, Token, tokenize};
use minijinja::syntax::SyntaxConfig;

use super::numerals::SpeltNumber;
use crate::base::{Result, limits};

pub(super) fn syntax() -> SyntaxConfig {
    SyntaxConfig::builder().keep_trailing_newline(true).build().unwrap_or_default()
}

pub(super) struct JinjaTokens<'a>(Vec<(Token<'a>, Range<usize>)>);

impl<'a> JinjaTokens<'a> {
    /// The tokens before any mistake, which the parser will report.
    pub(super) fn of(source: &'a str, is_expression: bool) -> Self {
        let tokens = tokenize(source, is_expression, syntax()).map_while(Result::ok);
        let span = |at: Span| at.start_offset as usize..at.end_offset as usize;
        Self(tokens.map(|(token, at)| (token, span(at))).collect())
    }

    /// A long chain of operators would overflow the compiler's stack.
    pub(super) fn check_tags(&self) -> Result<()> {
        let mut start = 0;
        for (token, Range { end, .. }) in &self.0 {
            match token {
                Token::VariableStart | Token::BlockStart | Token::TemplateData(_) => start = *end,
                Token::VariableEnd | Token::BlockEnd => {}
                _ => limits::TAG_BYTES.check(end - start).map_err(|error| error.at(start..*end))?,
            }
        }
        Ok(())
    }

    /// Where `none` names an argument of `table`. The parser would take it for the constant.
    pub(super) fn none_arguments(&self) -> Vec<Range<usize>> {
        let (mut brackets, mut found) = (Vec::new(), Vec::new());
        let token =
            |at: usize, by: isize| self.0.get(at.wrapping_add_signed(by)).map(|(token, _)| token);
        for (at, (each, span)) in self.0.iter().enumerate() {
            match each {
                Token::ParenOpen | Token::BracketOpen | Token::BraceOpen => {
                    brackets.push(matches!(token(at, -1), Some(Token::Ident("table" | "map"))));
                }
                Token::ParenClose | Token::BracketClose | Token::BraceClose => _ = brackets.pop(),
                Token::Ident("none")
                    if brackets.last() == Some(&true)
                        && matches!(token(at, 1), Some(Token::Assign)) =>
                {
                    found.push(span.clone());
                }
                _ => {}
            }
        }
        found
    }

    /// The numbers of a program in which some result might be a float. Whole ones are safe without that.
    pub(super) fn numerals_at_risk(&self) -> Vec<SpeltNumber> {
        let makes_floats =
            |token: &Token| matches!(token, Token::Float(_) | Token::Div | Token::Pow);
        if !self.0.iter().any(|(token, _)| makes_floats(token)) {
            return Vec::new();
        }
        let mut numerals = Vec::new();
        for (at, (token, span)) in self.0.iter().enumerate() {
            let value = match *token {
                Token::Int(whole) => whole.into(),
                Token::Float(real) => real.into(),
                _ => continue,
            };
            let is_attribute = matches!(self.0[..at].last(), Some((Token::Dot, _)));
            // A name in its place would run into the word that follows.
            let touches_word = matches!(
                self.0.get(at + 1), Some((Token::Ident(_), next)) if next.start == span.end
            );
            if !is_attribute && !touches_word {
                numerals.push(SpeltNumber { span: span.clone(), value });
            }
        }
        numerals
    }

    /// The first place that spells `path`, such as `way.cost`.
    pub(super) fn find(&self, path: &str) -> Option<Range<usize>> {
        let wanted: Vec<&str> = path.split('.').flat_map(|word| [".", word]).skip(1).collect();
        let spells = |((token, _), word): (&(Token, _), &&str)| match token {
            Token::Ident(name) => name == word,
            other => matches!(other, Token::Dot) && *word == ".",
        };
        let mut runs = self.0.windows(wanted.len());
        let run = runs.find(|run| run.iter().zip(&wanted).all(spells))?;
        Some(run.first()?.1.start..run.last()?.1.end)
    }
}
