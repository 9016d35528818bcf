//! [output]: the templates, and what each name in them stands for.

use super::answer_form::AnswerForm;
use super::leniency::Leniency;
use crate::ask::{Field, Fields};
use crate::base::{Error, Result, quoted};
use crate::config::{QuerySpec, keys};
use crate::input::Grammar;
use crate::text::{SpannedValue, Template};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TemplateName {
    Read(usize),
    Case,
    Rows,
    Cols,
    Open,
    /// A field of the query with this index.
    Field(usize, Field),
    /// The answers of the query with this index, which has a `for`.
    Items(usize),
}

pub(crate) struct Output {
    pub(crate) text: (Template, SpannedValue),
    pub(crate) otherwise: Option<(Template, SpannedValue)>,
    pub(crate) variables: Vec<TemplateName>,
    /// For each query, the fields whose names are words of the templates.
    worded: Vec<Fields>,
    pub(crate) answer_form: Option<AnswerForm>,
    pub(crate) leniency: Leniency,
}

impl Output {
    pub(crate) fn compile(
        table: &SpannedValue,
        input: &Grammar,
        queries: &[QuerySpec],
    ) -> Result<Self> {
        let board = [
            ("case", TemplateName::Case),
            ("board.rows", TemplateName::Rows),
            ("board.cols", TemplateName::Cols),
            ("board.open", TemplateName::Open),
        ];
        let mut named: Vec<(String, TemplateName)> =
            board.map(|(name, variable)| (name.into(), variable)).into();
        for (index, QuerySpec { query, loops, table, .. }) in queries.iter().enumerate() {
            if !loops.is_empty() {
                if query.name.is_none() && queries.len() == 1 {
                    let help = "give it a `name`, which is then the list of its answers";
                    return Err(table
                        .error("the template cannot see a query with `for`")
                        .help(help));
                }
                named.extend(
                    query.name.iter().map(|name| (name.to_string(), TemplateName::Items(index))),
                );
                continue;
            }
            let own = query.name.iter().map(|name| format!("{name}."));
            for prefix in own.chain((queries.len() == 1).then(String::new)) {
                named.extend(query.ask.each_field().map(|(field, spec)| {
                    (format!("{prefix}{}", spec.name), TemplateName::Field(index, field))
                }));
            }
        }
        let root = |name: &str| name.split('.').next().unwrap_or(name).to_owned();
        let is_taken = |name: &str| {
            input.names.slot(name).is_some_and(|slot| !input.names.is_looped(slot))
                || queries.iter().any(|spec| spec.query.name.as_deref() == Some(name))
        };
        // A field gives way to the user's own name, so that a new field breaks no config.
        named.retain(|(name, variable)| {
            !(matches!(variable, TemplateName::Field(..)) && is_taken(name))
        });
        for (index, spec) in queries.iter().enumerate() {
            let Some(name) = spec.query.name.as_deref() else { continue };
            let is_rival = |(other, variable): &(String, TemplateName)| {
                root(other) == name
                    && !matches!(variable, TemplateName::Field(query, _) | TemplateName::Items(query) if *query == index)
            };
            if named.iter().any(is_rival) {
                let message =
                    format!("{} already names something else in the template", quoted(name));
                return Err(spec.table.require("name", "")?.error(message));
            }
        }
        let values =
            input.names.iter().enumerate().filter(|&(slot, _)| !input.names.is_looped(slot));
        for (slot, name) in values.clone() {
            if named.iter().any(|(other, _)| root(other) == name) {
                let message = format!("the template's own `{name}` would hide this `{name}`");
                return Err(input.blame(slot, Error::new(message).help("choose another name")));
            }
        }
        let read = values.filter(|&(slot, name)| input.names.slot(name) == Some(slot));
        named.extend(read.map(|(slot, name)| (name.into(), TemplateName::Read(slot))));
        let (names, variables): (Vec<_>, _) = named.into_iter().unzip();
        let compile = |item: &SpannedValue| {
            let template = Template::compile(item.text()?, &names);
            Ok((template.map_err(|error| item.blame(offer_items(error, queries)))?, item.clone()))
        };
        let example = "`text = \"{{ cost }}\"`, or another template";
        let text = compile(table.table(keys::OUTPUT)?.require("text", example)?)?;
        let otherwise = table.read("else", compile)?;
        let leniency = Leniency::compile(table)?;
        let words = ["text", "else"].map(|key| table.get(key).and_then(SpannedValue::as_text));
        let words = words.map(Option::unwrap_or_default).join(" ");
        let worded = |spec: &QuerySpec| {
            if spec.loops.is_empty() { Fields::default() } else { spec.query.ask.fields_in(&words) }
        };
        let worded = queries.iter().map(worded).collect();
        let output = Self { text, otherwise, variables, worded, answer_form: None, leniency };
        let answer_form = AnswerForm::compile(table, input, queries, |query| output.fields(query))?;
        Ok(Self { answer_form, ..output })
    }

    pub(crate) fn mentioned(&self) -> impl Iterator<Item = TemplateName> {
        let templates = self.otherwise.iter().chain([&self.text]);
        templates.flat_map(|(template, _)| template.names()).map(|index| self.variables[index])
    }

    pub(crate) fn counts_open(&self) -> bool {
        self.mentioned().any(|variable| variable == TemplateName::Open)
    }

    /// Whether the templates mention a query that has a `for`.
    pub(crate) fn lists(&self, query: usize) -> bool {
        self.mentioned().any(|variable| variable == TemplateName::Items(query))
    }

    pub(crate) fn uses(&self, query: usize) -> bool {
        self.lists(query) || self.fields(query) != Fields::default()
    }

    /// The fields of a query that the templates mention.
    pub(crate) fn fields(&self, query: usize) -> Fields {
        if self.lists(query) {
            return self.worded[query];
        }
        let own = |variable| match variable {
            TemplateName::Field(index, field) if index == query => Some(field),
            _ => None,
        };
        self.mentioned().filter_map(own).collect()
    }
}

/// Says how to reach a field of a query with `for`, if `error` is about one.
fn offer_items(error: Error, queries: &[QuerySpec]) -> Error {
    let way = queries.iter().filter(|spec| !spec.loops.is_empty()).find_map(|spec| {
        let name = spec.query.name.as_deref()?;
        let mut fields = spec.query.ask.each_field().map(|(_, field)| field.name);
        let field = fields.find(|field| error.message().contains(&format!("`{field}`")))?;
        Some(format!("{{% for item in {name} %}}{{{{ item.{field} }}}}{{% endfor %}}"))
    });
    match way {
        Some(way) => error.help(format!("a query with `for` is a list of answers: write `{way}`")),
        None => error,
    }
}
