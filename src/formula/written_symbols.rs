//! Finds the strings that a formula compares with symbols, so that one which no cell can hold is noticed.

use super::texts::LetterCase;
use super::{Comparator, Filter, Form, Formula, Span, Syntax};
use crate::text::Operator;

/// A string that is of use only if it fits some symbol.
pub(crate) struct WrittenSymbol<'a> {
    pub(crate) text: &'a str,
    pub(crate) span: Span,
    /// Whether it may also be several symbols in a row, or a part of one, as in `in 'abc'`.
    pub(crate) may_be_run: bool,
    /// The letter case that the symbol is put in first.
    case: Option<LetterCase>,
}

/// How a part of a formula gives symbols.
#[derive(Clone, Copy, Default)]
struct SymbolOrigin {
    may_be_run: bool,
    case: Option<LetterCase>,
}

impl WrittenSymbol<'_> {
    /// `symbol` as this is compared with it.
    pub(crate) fn seen(&self, symbol: &str) -> String {
        self.case.map_or_else(|| symbol.into(), |case| case.of_all(symbol))
    }
}

impl Formula {
    /// `holds_symbols` says whether a name is that of a map, or of a set of symbols.
    pub(crate) fn written_symbols(
        &self,
        holds_symbols: &dyn Fn(&str) -> bool,
    ) -> Vec<WrittenSymbol<'_>> {
        let mut search = SymbolFinder { holds_symbols, found: Vec::new() };
        self.syntax.walk(&mut |part| search.visit(part));
        search.found
    }
}

struct SymbolFinder<'a, 'b> {
    holds_symbols: &'b dyn Fn(&str) -> bool,
    found: Vec<WrittenSymbol<'a>>,
}

impl<'a> SymbolFinder<'a, '_> {
    fn visit(&mut self, part: &'a Syntax) {
        use Comparator::{Equal, In, NotIn, Unequal};
        if let Form::Compare(operands, comparisons) = &part.form {
            for (pair, how) in operands.windows(2).zip(comparisons) {
                if matches!(how, Equal | Unequal | In | NotIn) {
                    // Unless it is given a list, `in` looks for one string inside another.
                    let is_search =
                        matches!(how, In | NotIn) && !matches!(pair[1].form, Form::List(_));
                    self.relate(&pair[0], &pair[1], is_search);
                }
            }
        } else if let Form::Arithmetic(Operator::Add | Operator::Subtract, both) = &part.form {
            self.relate(&both[0], &both[1], false);
        }
    }

    /// Notes the strings on either side, if the other gives symbols.
    fn relate(&mut self, left: &'a Syntax, right: &'a Syntax, is_search: bool) {
        for (symbols, strings) in [(left, right), (right, left)] {
            if let Some(source) = self.source_of(symbols) {
                let may_be_run = source.may_be_run || is_search;
                self.note(strings, SymbolOrigin { may_be_run, ..source });
            }
        }
    }

    fn source_of(&self, part: &Syntax) -> Option<SymbolOrigin> {
        if let Form::Attribute(_, word) = &part.form {
            return (word.text == "symbol").then(SymbolOrigin::default);
        }
        if let Some(name) = part.name() {
            return (self.holds_symbols)(name)
                .then_some(SymbolOrigin { may_be_run: true, case: None });
        }
        if let Form::Filter(inner, Filter::InCase(case)) = &part.form {
            return Some(SymbolOrigin { case: Some(*case), ..self.source_of(inner)? });
        }
        let source = outcomes(part).iter().find_map(|inner| self.source_of(inner))?;
        Some(SymbolOrigin { may_be_run: source.may_be_run || picks_a_char(part), ..source })
    }

    fn note(&mut self, part: &'a Syntax, SymbolOrigin { may_be_run, case }: SymbolOrigin) {
        if let Form::Text(text) = &part.form {
            self.found.push(WrittenSymbol { text, span: part.span.clone(), may_be_run, case });
        }
        let source = SymbolOrigin { may_be_run: may_be_run || picks_a_char(part), case };
        outcomes(part).iter().for_each(|inner| self.note(inner, source));
    }
}

/// Whether `part` may be one character of a string, as `'abc'[i]` is.
fn picks_a_char(part: &Syntax) -> bool {
    matches!(&part.form, Form::Index(both) if !matches!(both[0].form, Form::List(_)))
}

/// The parts whose values can come out in the value of `part`.
fn outcomes(part: &Syntax) -> &[Syntax] {
    let children = part.form.children();
    match part.form {
        Form::List(_) | Form::And(_) | Form::Or(_) | Form::Arithmetic(..) => children,
        Form::Index(_) => &children[..1],
        Form::If(_) => &children[1..],
        Form::None
        | Form::Number(_)
        | Form::Text(_)
        | Form::Name(_)
        | Form::Call(..)
        | Form::Attribute(..)
        | Form::Filter(..)
        | Form::Comprehension(..)
        | Form::Borrowed(..)
        | Form::IsNone(_)
        | Form::Not(_)
        | Form::Compare(..) => &[],
    }
}
