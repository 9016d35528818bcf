//! A template or an expression, compiled by minijinja and checked against the names it may use.

use std::collections::BTreeMap;

use minijinja::machinery::{
    CodeGenerator, Instruction, Instructions, eval, make_string_output, parse, parse_expr,
};
use minijinja::{AutoEscape, Value as Jinja, tests};

use super::environment::ENVIRONMENT;
use super::faults::fault;
use super::filters::table_style;
use super::instrument::{each, with_checks};
use super::numerals::restore;
use super::tokens::{JinjaTokens, syntax};
use super::values::ours;
use crate::base::{Error, Result, limits};
use crate::text::{TableStyle, Value, lookup, unknown};

const COMMON_FILTERS: [&str; 9] =
    ["table", "join", "int", "length", "mod", "default", "sum", "min", "max"];

/// The instructions as minijinja compiled them, and with our checks among them.
struct Bytecode<'a> {
    plain: Instructions<'a>,
    checked: Instructions<'a>,
}

self_cell::self_cell!(
    struct OwnedCode {
        owner: String,
        #[covariant]
        dependent: Bytecode,
    }
);

pub(crate) struct JinjaProgram {
    code: OwnedCode,
    is_expression: bool,
}

/// What a run of a program gave.
pub(crate) struct Rendered {
    pub(crate) text: String,
    /// Only an expression has a value.
    pub(crate) value: Jinja,
}

impl JinjaProgram {
    pub(crate) fn template(source: &str) -> Result<Self> {
        limits::TEMPLATE_BYTES.check(source.len())?;
        Self::compile(source, false)
    }

    pub(crate) fn expression(source: &str) -> Result<Self> {
        limits::TAG_BYTES.check(source.len()).map_err(|error| error.at(0..source.len()))?;
        Self::compile(source, true)
    }

    fn compile(source: &str, is_expression: bool) -> Result<Self> {
        let (tokens, mut source) = (JinjaTokens::of(source, is_expression), source.to_owned());
        tokens.check_tags()?;
        // The keys of `table` are in any letter case, and this moves nothing else.
        tokens.none_arguments().into_iter().for_each(|span| source.replace_range(span, "NONE"));
        let mut numerals = tokens.numerals_at_risk();
        for numeral in &mut numerals {
            numeral.hide(&mut source)?;
        }
        let code = OwnedCode::try_new(source, |source| {
            let mut generator = CodeGenerator::new("", source);
            if is_expression {
                generator.compile_expr(&parse_expr(source)?);
            } else {
                generator.compile_stmt(&parse(source, "", syntax())?);
            }
            let (mut plain, _) = generator.finish();
            restore(&mut plain, source, &numerals);
            Ok(Bytecode { checked: with_checks(&plain, is_expression), plain })
        });
        Ok(Self { code: code.map_err(fault)?, is_expression })
    }

    pub(crate) fn instructions(&self) -> Vec<&Instruction<'_>> {
        each(&self.code.borrow_dependent().plain).collect()
    }

    /// Marks `error` at the first place that spells `path`.
    pub(crate) fn blame(&self, path: &str, error: Error) -> Error {
        let found = JinjaTokens::of(self.code.borrow_owner(), self.is_expression).find(path);
        found.into_iter().fold(error, Error::at)
    }

    /// Refuses unknown filters and tests, and mistakes in the literal arguments of `table`.
    /// minijinja would notice them only on reaching them.
    pub(crate) fn check_calls(&self) -> Result<()> {
        let (state, instructions) = (ENVIRONMENT.empty_state(), self.instructions());
        for (at, instruction) in instructions.iter().enumerate() {
            match **instruction {
                Instruction::ApplyFilter(name, ..) if !tests::is_filter(&state, name) => {
                    return Err(self.blame(name, unknown("filter", name, COMMON_FILTERS)));
                }
                Instruction::PerformTest(name, ..) if !tests::is_test(&state, name) => {
                    return Err(self.blame(name, unknown("test", name, [])));
                }
                Instruction::ApplyFilter("table", ..)
                    if let Some(Instruction::LoadConst(named)) = instructions[..at].last()
                        && named.is_kwargs() =>
                {
                    self.table_style(std::slice::from_ref(named))?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The style that the literal `arguments` of a `table` give.
    pub(crate) fn table_style(&self, arguments: &[Jinja]) -> Result<TableStyle> {
        table_style(arguments).map_err(|error| {
            let named = arguments.last().filter(|last| last.is_kwargs());
            let keys = named.and_then(|named| named.try_iter().ok()).into_iter().flatten();
            let mut keys = keys.map(|key| key.to_string());
            let stray = keys.find(|key| lookup("", key, &TableStyle::KEYS).is_err());
            self.blame(stray.as_deref().unwrap_or("table"), fault(error))
        })
    }

    /// Each name that it reads, with the attributes that follow it, as in `way.cost`; and whether
    /// the program or the environment can itself give that name a meaning.
    pub(crate) fn reads(&self) -> Vec<(String, bool)> {
        use Instruction::{BuildMacro, CallFunction, GetAttr, Lookup, PushLoop, StoreLocal};
        let instructions = self.instructions();
        let has_own_meaning = |name: &str| {
            let defines = |instruction: &&Instruction| match **instruction {
                StoreLocal(local) => local == name,
                PushLoop(_) => name == "loop",
                BuildMacro(..) => name == "caller",
                _ => false,
            };
            instructions.iter().any(defines)
                || ENVIRONMENT.globals().any(|(global, _)| global == name)
        };
        let read = |at: usize| {
            let (Lookup(name) | CallFunction(name, _)) = *instructions[at] else { return None };
            let attributes = instructions[at + 1..].iter().map_while(|next| match **next {
                GetAttr(attribute) => Some(attribute),
                _ => None,
            });
            let path: Vec<&str> = [name].into_iter().chain(attributes).collect();
            Some((path.join("."), has_own_meaning(name)))
        };
        (0..instructions.len()).filter_map(read).collect()
    }

    /// The value of an expression whose names are `a0`, `a1` and so on. Its errors mark nothing.
    pub(crate) fn call(&self, arguments: Vec<Value>) -> Result<Value> {
        let named = (0..).zip(arguments).map(|(at, value)| (format!("a{at}"), Jinja::from(value)));
        ours(self.run(Jinja::from_pairs(named)).map_err(Error::unmarked)?.value)
    }

    pub(crate) fn run(&self, scope: Jinja) -> Result<Rendered> {
        let (code, blocks, mut text) =
            (&self.code.borrow_dependent().checked, BTreeMap::new(), String::new());
        let mut out = make_string_output(&mut text);
        let (value, _) =
            eval(&ENVIRONMENT, code, scope, &blocks, &mut out, AutoEscape::None).map_err(fault)?;
        limits::OUTPUT_BYTES.check(text.len())?;
        Ok(Rendered { text, value: value.unwrap_or_default() })
    }
}
