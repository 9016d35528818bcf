//! Output templates. One made only of text, names and `table` is written directly, which is
//! thirty times faster than interpreting it; any other goes to minijinja.

use std::collections::BTreeMap;

use minijinja::Value as Jinja;
use minijinja::machinery::Instruction;

use super::jinja::{JinjaProgram, check_text, fault, print_table};
use super::printer::PaddedText;
use super::{Printer, TableStyle, Value, unknown};
use crate::base::Result;

/// A compiled template. It knows each name by its index in the list it was compiled with; a name
/// may have one dot in it, as `board.rows` does.
pub(crate) struct Template {
    form: Renderer,
    used: Vec<(String, usize)>,
}

enum Renderer {
    Direct(Vec<TemplatePart>),
    Jinja(JinjaProgram),
}

enum TemplatePart {
    Text(PaddedText),
    Name(usize),
    Table(usize, TableStyle),
}

impl Template {
    pub(crate) fn compile(source: &str, names: &[String]) -> Result<Self> {
        let program = JinjaProgram::template(source)?;
        let Some(parts) = direct(&program, names)? else {
            return Self::interpreted(program, names);
        };
        let used = parts.iter().filter_map(|part| match *part {
            TemplatePart::Name(at) | TemplatePart::Table(at, _) => Some((names[at].clone(), at)),
            TemplatePart::Text(_) => None,
        });
        Ok(Self { used: used.collect(), form: Renderer::Direct(parts) })
    }

    fn interpreted(program: JinjaProgram, names: &[String]) -> Result<Self> {
        program.check_calls()?;
        let within = |outer: &str, inner: &str| {
            inner.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        let mut used = Vec::new();
        for (path, has_own_meaning) in program.reads() {
            let before = used.len();
            let all = names.iter().zip(0..);
            let meant = all.filter(|(name, _)| within(name, &path) || within(&path, name));
            used.extend(meant.map(|(name, index)| (name.clone(), index)));
            if used.len() == before && !has_own_meaning {
                let error = unknown("name", &path, names.iter().map(String::as_str));
                return Err(program.blame(&path, error));
            }
        }
        used.sort_unstable();
        used.dedup();
        Ok(Self { form: Renderer::Jinja(program), used })
    }

    /// The indices of the names it mentions.
    pub(crate) fn names(&self) -> impl Iterator<Item = usize> {
        self.used.iter().map(|&(_, index)| index)
    }

    /// Prints the text and a newline. If it fails, its unwritten text is taken back.
    #[inline]
    pub(crate) fn print(&self, value: impl Fn(usize) -> Value, out: &mut Printer) -> Result<()> {
        let start = out.mark();
        let printed = match &self.form {
            Renderer::Direct(parts) => parts.iter().try_for_each(|part| part.print(&value, out)),
            Renderer::Jinja(program) => self.interpret(program, &value, out),
        };
        match printed {
            Ok(()) => out.text.push(b'\n'),
            Err(_) => out.take_back(start),
        }
        printed
    }

    fn interpret(
        &self,
        program: &JinjaProgram,
        value: &dyn Fn(usize) -> Value,
        out: &mut Printer,
    ) -> Result<()> {
        let mut scope = BTreeMap::new();
        let mut groups: BTreeMap<&str, BTreeMap<&str, Jinja>> = BTreeMap::new();
        for (name, index) in &self.used {
            let (map, key) = match name.split_once('.') {
                Some((group, key)) => (groups.entry(group).or_default(), key),
                None => (&mut scope, name.as_str()),
            };
            map.insert(key, value(*index).into());
        }
        scope.extend(groups.into_iter().map(|(group, map)| (group, Jinja::from_pairs(map))));
        out.put(program.run(Jinja::from_pairs(scope))?.text.as_bytes());
        Ok(())
    }
}

impl TemplatePart {
    #[inline]
    fn print(&self, value: &impl Fn(usize) -> Value, out: &mut Printer) -> Result<()> {
        match self {
            Self::Text(block) => out.put_block(block),
            Self::Name(index) => match value(*index) {
                Value::Number(number) => out.number(number),
                Value::Word(word) => out.put_block(&word),
                Value::Text(text) => out.put(text.as_bytes()),
                other => {
                    let other = Jinja::from(other);
                    check_text(&other).map_err(fault)?;
                    out.put(other.to_string().as_bytes());
                }
            },
            Self::Table(index, style) => match value(*index) {
                Value::Table(table) => style.print(&*table, out)?,
                other => print_table(&other.into(), style, out).map_err(fault)?,
            },
        }
        Ok(())
    }
}

/// The template as parts, if it only prints text and known names, perhaps through `table`.
fn direct(program: &JinjaProgram, names: &[String]) -> Result<Option<Vec<TemplatePart>>> {
    use Instruction::{ApplyFilter, Emit, EmitRaw, GetAttr, LoadConst, Lookup};
    let (instructions, mut parts) = (program.instructions(), Vec::new());
    for tag in instructions.split_inclusive(|instruction| matches!(instruction, Emit | EmitRaw(_)))
    {
        let (name, rest) = match tag {
            [EmitRaw(text)] => {
                let blocks = text.as_bytes().chunks(16).filter_map(PaddedText::new);
                parts.extend(blocks.map(TemplatePart::Text));
                continue;
            }
            [Lookup(group), GetAttr(key), rest @ .., Emit] => (format!("{group}.{key}"), rest),
            [Lookup(name), rest @ .., Emit] => ((*name).to_owned(), rest),
            _ => return Ok(None),
        };
        let Some(index) = names.iter().position(|known| *known == name) else { return Ok(None) };
        let literal = |argument: &&Instruction| {
            if let LoadConst(value) = argument { Some(value.clone()) } else { None }
        };
        parts.push(match rest {
            [] => TemplatePart::Name(index),
            [arguments @ .., ApplyFilter("table", Some(count), _)]
                if usize::from(*count) == arguments.len() + 1
                    && let Some(arguments) =
                        arguments.iter().map(literal).collect::<Option<Vec<_>>>() =>
            {
                TemplatePart::Table(index, program.table_style(&arguments)?)
            }
            _ => return Ok(None),
        });
    }
    Ok(Some(parts))
}

#[cfg(test)]
mod tests {
    use minijinja::{Environment, UndefinedBehavior};
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::base::{Cause, Error, Number};

    const NAMES: [&str; 9] =
        ["n", "board.rows", "half", "tiny", "word", "nothing", "cell", "grid", "rows"];

    fn value(index: usize) -> Value {
        // It has more entries than a table formats one by one.
        let shape = crate::geometry::Shape::square(14, 300);
        let ramp = Value::table(shape, |at| (at % 7 != 3).then_some((at * 37 % 9001) as i64));
        match index {
            0 => Value::whole(-12),
            1 => Value::whole(8),
            2 => Value::Number(Number::Real(0.5)),
            3 => Value::Number(Number::Real(1234.0625)),
            4 => Value::text("e4"),
            5 => Value::None,
            6 => Value::Cell { numbers: [0, 2, 3], parts: 2 },
            7 => ramp,
            _ => Value::List(ramp.items()),
        }
    }

    fn printed(template: Result<Template>) -> Option<String> {
        let mut out = Printer::new(None);
        template.ok()?.print(value, &mut out).ok()?;
        String::from_utf8(out.text).ok()
    }

    fn joined(parts: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
        prop::collection::vec(parts, 0..5).prop_map(|parts| parts.concat())
    }

    fn plain_part() -> impl Strategy<Value = String> {
        const ARGUMENTS: [&str; 11] = [
            "",
            "(sep=007)",
            "(sep='}}')",
            "(sep=\"\\t\", none='')",
            "(none=0x10)",
            "(',', 3)",
            "(width=20, align='center')",
            "(width=1_0, align=\"left\",)",
            "(sep=1.50)",
            "(sep=true)",
            "(sep='a' 'b')",
        ];
        const TEXTS: [&str; 7] =
            ["a { b } ", "\n", "\r\n ", "{# x #}", "{%\traw\t%}{{ n }}{% endraw %}", " é ", "}}"];
        prop_oneof![
            select(&TEXTS[..]).prop_map(String::from),
            (select(&NAMES[..7]), select(&["", "-", "+"][..]))
                .prop_map(|(name, trim)| format!("{{{{{trim} {name} {trim}}}}}")),
            (select(&["grid", "cell", "word"][..]), select(&ARGUMENTS[..]))
                .prop_map(|(name, arguments)| format!("{{{{ {name}|table{arguments} }}}}")),
        ]
    }

    fn expression() -> impl Strategy<Value = String> {
        const LEAVES: [&str; 11] =
            ["n", "half", "word", "nothing", "cell", "2", "'ab'", "z", "ns.v", "range(3)", "ns"];
        const FORMS: [&str; 27] = [
            "A + B",
            "A ~ B",
            "A * 2",
            "A < B",
            "A <= B",
            "A > B",
            "A >= B",
            "0 < A < B",
            "[A, B]",
            "(A, B)",
            "{'k': A}",
            "A[1:]",
            "A or B",
            "A and B",
            "A if B else 1",
            "[A, B] | min",
            "[A, B] | sort | join('-')",
            "A | string | replace('a', 'xy')",
            "'%5s' | format(A)",
            "A | reverse | list",
            "A | zip(B) | list",
            "A is even",
            "A is lt(B)",
            "A | int",
            "dict(k=A)",
            "namespace(none=A).none",
            "range(7, -3, -4) | list",
        ];
        select(&LEAVES[..]).prop_map(String::from).prop_recursive(2, 8, 2, |inner| {
            (select(&FORMS[..]), inner.clone(), inner).prop_map(|(form, first, second)| {
                format!("({})", form.replace('A', &first).replace('B', &second))
            })
        })
    }

    fn statement() -> impl Strategy<Value = String> {
        const FORMS: [&str; 9] = [
            "{% if A %}B{% else %}<no>{% endif %}",
            "{% for z in [A, 1] %}B{{ loop.nextitem is defined }}{% else %}none{% endfor %}",
            "{% for z in range(4) if z > 0 %}B{% if A %}{% break %}{% endif %}{% endfor %}",
            "{% set z = A %}B{{ z }}",
            "{% set ns.v = (A) | string %}B{{ ns.v }}",
            "{% set z %}B{% endset %}{{ z | length }}",
            "{% macro m(z) %}B{% endmacro %}{{ m(A) }}",
            "{%\traw\t%}{% set a = b %}{%\tendraw %}B",
            "{% autoescape true %}<b>{{ '<' }}B{% endautoescape %}",
        ];
        expression().prop_map(|code| format!("{{{{ {code} }}}}")).prop_recursive(2, 6, 2, |inner| {
            (select(&FORMS[..]), expression(), joined(inner))
                .prop_map(|(form, code, body)| form.replace('A', &code).replace('B', &body))
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 500,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn the_direct_writer_prints_what_the_interpreter_prints(source in joined(plain_part())) {
            let names = NAMES.map(String::from);
            let direct = Template::compile(&source, &names).unwrap();
            prop_assert!(matches!(direct.form, Renderer::Direct(_)));
            let program = JinjaProgram::template(&source.replace("grid", "rows")).unwrap();
            prop_assert_eq!(printed(Ok(direct)), printed(Template::interpreted(program, &names)));
        }

        #[test]
        fn the_checks_change_no_result_that_minijinja_gives(body in statement()) {
            let source = format!("{{% set z = 1 %}}{{% set ns = namespace(v=3) %}}{body}.");
            let mut plain = Environment::new();
            plain.set_undefined_behavior(UndefinedBehavior::Strict);
            let scope = NAMES.iter().enumerate().map(|(index, name)| (*name, Jinja::from(value(index))));
            let expected = plain.render_str(&source, Jinja::from_pairs(scope)).ok();
            let mut out = Printer::new(None);
            let template = Template::compile(&source, &NAMES.map(String::from));
            let ours = template.and_then(|template| template.print(value, &mut out));
            // Only a null, or a string beside a number, may make an error of a result.
            let is_refused = |error: &Error| {
                error.is_because(&Cause::Null) && source.contains("nothing")
                    || error.message().contains("is a string")
            };
            if !ours.as_ref().is_err_and(is_refused) {
                let ours = ours.ok().and_then(|_| String::from_utf8(out.text).ok());
                prop_assert_eq!(ours, expected.map(|text| text + "\n"));
            }
        }
    }
}
