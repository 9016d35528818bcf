//! Output templates. One made only of text, names and `table` is written directly, which is
//! thirty times faster than interpreting it; any other goes to minijinja.

use std::collections::BTreeMap;

use minijinja::Value as Jinja;
use minijinja::machinery::Instruction;

use super::jinja::{JinjaProgram, check_text, fault, print_table};
use super::printer::PaddedText;
use super::{Printer, TableStyle, Value, unknown};
use crate::base::{Number, Result};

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
            Self::Name(index) => match &value(*index) {
                // A copy of the whole value would wait for the stores that have just made it.
                &Value::Number(Number::Whole(number)) => out.number(Number::Whole(number)),
                Value::Number(number) => out.number(*number),
                Value::Word(word) => out.put_block(word),
                Value::Text(text) => out.put(text.as_bytes()),
                other => {
                    let other = Jinja::from(other.clone());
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
