//! Output templates. One made only of text, names and `table` is written directly, which is
//! thirty times faster than interpreting it; any other goes to minijinja.

use std::collections::BTreeMap;

use minijinja::{Environment, Value as Jinja};

use super::jinja::{self, Capped, ENVIRONMENT};
use super::printer::Block;
use super::tags::{Insertions, tags};
use super::{Printer, TableStyle, Value, unknown};
use crate::error::{Error, Result};
use crate::limits;

/// A compiled template. It knows each name by its index in the list it was compiled with; a name
/// may have one dot in it, as `board.rows` does.
pub(crate) struct Template {
    form: Form,
    used: Vec<(String, usize)>,
}

enum Form {
    Direct(Vec<Part>),
    Jinja(Box<Environment<'static>>, Insertions),
}

enum Part {
    Text(Block),
    Name(usize),
    Table(usize, TableStyle),
}

const NAME: &str = "template";

impl Template {
    pub(crate) fn compile(source: &str, names: &[String]) -> Result<Self> {
        limits::TEMPLATE_BYTES.check(source.len())?;
        match direct(source, names)? {
            Some(parts) => {
                let used = parts.iter().filter_map(|part| match part {
                    Part::Name(index) | Part::Table(index, _) => {
                        Some((names[*index].clone(), *index))
                    }
                    Part::Text(_) => None,
                });
                Ok(Self { used: used.collect(), form: Form::Direct(parts) })
            }
            None => Self::interpreted(source, names),
        }
    }

    fn interpreted(source: &str, names: &[String]) -> Result<Self> {
        for (at, code) in tags(source) {
            jinja::check_calls(code)
                .and_then(|()| check_tables(code))
                .map_err(|error| error.shifted(at))?;
        }
        let mut environment = ENVIRONMENT.clone();
        let (adjusted, insertions) = Insertions::adjust(source);
        environment
            .add_template_owned(NAME, adjusted)
            .map_err(|e| insertions.locate(jinja::fault(&e)))?;
        let template = environment.get_template(NAME).map_err(|e| jinja::fault(&e))?;
        let codes: Vec<&str> = tags(source).map(|(_, code)| code).collect();
        let mut mentioned: Vec<String> = template.undeclared_variables(true).into_iter().collect();
        mentioned.extend(
            names
                .iter()
                .filter(|name| {
                    codes
                        .iter()
                        .any(|code| code.contains(name.as_str()) && jinja::mentions(code, name))
                })
                .cloned(),
        );
        mentioned.sort();
        mentioned.dedup();
        let mut used = Vec::new();
        for path in &mentioned {
            let within = |outer: &str, inner: &str| {
                inner
                    .strip_prefix(outer)
                    .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
            };
            let before = used.len();
            let meant = names
                .iter()
                .enumerate()
                .filter(|(_, name)| within(name, path) || within(path, name));
            used.extend(meant.map(|(index, name)| (name.clone(), index)));
            if used.len() == before && !jinja::is_global(path) {
                let error = unknown("name", path, names.iter().map(String::as_str));
                let root = path.split('.').next().unwrap_or(path);
                let found = tags(source).find_map(|(start, code)| {
                    let mut words = jinja::words(code).into_iter();
                    words
                        .find(|&(at, word)| word == root && code[at..].starts_with(path))
                        .map(|(at, _)| start + at)
                });
                return Err(found
                    .into_iter()
                    .fold(error, |error, at| error.at(at..at + path.len())));
            }
        }
        Ok(Self { form: Form::Jinja(Box::new(environment), insertions), used })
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
            Form::Direct(parts) => parts.iter().try_for_each(|part| part.print(&value, out)),
            Form::Jinja(environment, insertions) => {
                self.interpret(environment, &value, out).map_err(|error| insertions.locate(error))
            }
        };
        match printed {
            Ok(()) => out.text.push(b'\n'),
            Err(_) => out.take_back(start),
        }
        printed
    }

    fn interpret(
        &self,
        environment: &Environment,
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
        let rendered = environment.get_template(NAME).and_then(|template| {
            template
                .render_captured_to(Jinja::from_pairs(scope), Capped(&mut out.text, 0))
                .map(drop)
        });
        rendered.map_err(|error| jinja::fault(&error))
    }
}

impl Part {
    fn texts(text: &str) -> impl Iterator<Item = Self> {
        text.as_bytes().chunks(16).filter_map(Block::new).map(Self::Text)
    }

    #[inline]
    fn print(&self, value: &impl Fn(usize) -> Value, out: &mut Printer) -> Result<()> {
        match self {
            Self::Text(block) => out.put_block(block),
            Self::Name(index) => match value(*index) {
                Value::Number(number) => out.number(number),
                Value::Word(word) => out.put_block(&word),
                Value::Text(text) => out.put(text.as_bytes()),
                other => out.put(Jinja::from(other).to_string().as_bytes()),
            },
            Self::Table(index, style) => match value(*index) {
                Value::Table(table) => style.print(&*table, out)?,
                other => {
                    jinja::print_rows(&other.into(), style, out).map_err(|e| jinja::fault(&e))?
                }
            },
        }
        Ok(())
    }
}

/// The template as parts, if every tag in it is a known name, perhaps with `table`.
fn direct(source: &str, names: &[String]) -> Result<Option<Vec<Part>>> {
    if source.contains("{%") || source.contains("{#") {
        return Ok(None);
    }
    let mut parts = Vec::new();
    let mut done = 0;
    for (at, code) in tags(source) {
        let (name, filter) = code.split_once('|').unwrap_or((code, ""));
        let index = names.iter().position(|known| known == name.trim());
        let (Some(index), true) = (index, at + code.len() < source.len()) else { return Ok(None) };
        parts.extend(Part::texts(&source[done..at - 2]));
        done = at + code.len() + 2;
        if name == code {
            parts.push(Part::Name(index));
            continue;
        }
        let words = jinja::words(filter);
        match table_call(&words).map_err(|error| error.shifted(at + name.len() + 1))? {
            Some((style, len)) if len == words.len() => parts.push(Part::Table(index, style)),
            _ => return Ok(None),
        }
    }
    parts.extend(Part::texts(&source[done..]));
    Ok(Some(parts))
}

/// Refuses mistakes in the literal arguments of each `table` in a tag.
fn check_tables(code: &str) -> Result<()> {
    let words = jinja::words(code);
    (1..words.len())
        .filter(|&at| words[at - 1].1 == "|")
        .try_for_each(|at| table_call(&words[at..]).map(drop))
}

/// The style and the number of words of a leading `table(...)` whose arguments are all named
/// and literal.
fn table_call(words: &[(usize, &str)]) -> Result<Option<(TableStyle, usize)>> {
    let mut style = TableStyle::default();
    let mut rest = match words {
        [(_, "table"), (_, "("), rest @ ..] => rest,
        [(_, "table"), ..] => return Ok(Some((style, 1))),
        _ => return Ok(None),
    };
    while let [(start, key), (_, "="), (at, value), (_, next @ ("," | ")")), after @ ..] = rest {
        let quoted =
            ['\'', '"'].iter().find_map(|&quote| value.strip_prefix(quote)?.strip_suffix(quote));
        let literal = quoted
            .filter(|text| !text.contains('\\'))
            .or(value.parse::<u64>().ok().map(|_| *value));
        let Some(literal) = literal else { break };
        style.set(key, literal).map_err(|error: Error| error.at(*start..at + value.len()))?;
        rest = after;
        if *next == ")" {
            return Ok(Some((style, words.len() - rest.len())));
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::cost::Number;
    use crate::text::Table;

    struct Ramp;

    impl Table for Ramp {
        fn size(&self) -> (Option<usize>, usize, usize) {
            (None, 70, 300)
        }

        fn get(&self, index: usize) -> Option<Number> {
            (index % 7 != 3).then_some(Number::Whole((index * 37 % 9001) as i64))
        }
    }

    #[test]
    fn the_direct_writer_prints_what_minijinja_prints() {
        let names = ["n", "board.rows", "half", "word", "nothing", "cell", "grid", "rows"]
            .map(String::from);
        let ramp: Arc<dyn Table> = Arc::new(Ramp);
        let value = |index: usize| match index {
            0 => Value::whole(-12),
            1 => Value::whole(8),
            2 => Value::Number(Number::Real(0.5)),
            3 => Value::text("e4"),
            4 => Value::None,
            5 => Value::Cell { numbers: [0, 2, 3], parts: 2 },
            6 => Value::Table(Arc::clone(&ramp)),
            _ => Value::nested(&ramp),
        };
        let printed = |template: Template| {
            let mut out = Printer::new(None);
            template.print(value, &mut out).unwrap();
            String::from_utf8(out.text).unwrap()
        };
        for source in [
            "",
            "a { b } {{n}}{{ board.rows }}\n{{ half }} {{ word }} {{ nothing }} {{ cell }}\n",
            "{{ grid | table }}\n\n",
            "{{ grid|table(sep='}}', width=5, align=\"left\", none='') }}",
            "{{ grid | table(width=20, align='center') }}",
        ] {
            let direct = Template::compile(source, &names).unwrap();
            assert!(matches!(direct.form, Form::Direct(_)), "{source}");
            let slow = Template::interpreted(&source.replace("grid", "rows"), &names).unwrap();
            assert_eq!(printed(direct), printed(slow), "{source}");
        }
    }
}
