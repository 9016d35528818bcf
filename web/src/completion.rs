//! The keys, or the words, that may stand at the cursor.
//!
//! A probe is put there, the parser of TOML says where in the config that lies, and the schema says what
//! belongs in such a place.

use serde::Serialize;
use serde_json::Value;
use toml::de::{DeTable, DeValue};
use wazir::Registry;

const PROBE: &str = "the-cursor-is-here";

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Completion {
    word: String,
    about: String,
    is_key: bool,
}

/// The keys of a table, and those of their values that are text.
type Entries = Vec<(String, Option<String>)>;

/// The way from the top of a config to the probe.
#[derive(Default)]
struct Way {
    /// The table at each step, and the key that is taken from it.
    steps: Vec<(Entries, String)>,
    /// Whether the probe is the last key, and not its value.
    is_key: bool,
}

impl Way {
    fn find(&mut self, table: &DeTable) -> bool {
        let entries = table.iter().map(|(key, value)| {
            (key.get_ref().to_string(), value.get_ref().as_str().map(String::from))
        });
        self.steps.push((entries.collect(), String::new()));
        let depth = self.steps.len() - 1;
        let is_found = table.iter().any(|(key, value)| {
            self.steps[depth].1 = key.get_ref().to_string();
            self.is_key = key.get_ref() == PROBE;
            self.is_key || self.find_in(value.get_ref())
        });
        if !is_found {
            self.steps.pop();
        }
        is_found
    }

    fn find_in(&mut self, value: &DeValue) -> bool {
        match value {
            DeValue::Table(table) => self.find(table),
            DeValue::Array(items) => items.iter().any(|item| self.find_in(item.get_ref())),
            other => other.as_str() == Some(PROBE),
        }
    }
}

/// For the word that would stand between the text `before` it and `after` it.
pub(crate) fn complete(registry: &Registry, before: &str, after: &str) -> Vec<Completion> {
    // What a half-typed line may still lack.
    let endings = ["", " = 0", "\"", "]", "]]", " = 0 }", "\" }", "\"]"];
    let texts = endings.map(|ending| format!("{before}{PROBE}{ending}{after}"));
    let parsed = texts.iter().map(|text| DeTable::parse_recoverable(text));
    let found = parsed.filter_map(|(top, errors)| {
        let mut way = Way::default();
        way.find(top.get_ref()).then_some((errors.len(), way))
    });
    let Some((_, way)) = found.min_by_key(|(errors, _)| *errors) else { return Vec::new() };
    let (schema, mut all) = (&registry.schema(), Vec::<Completion>::new());
    let mut add = |word: &str, described: &Value, is_key| {
        if all.iter().all(|known| known.word != word) {
            let about = described["description"].as_str().unwrap_or_default().into();
            all.push(Completion { word: word.into(), about, is_key });
        }
    };
    let mut forms = vec![schema];
    for (entries, key) in &way.steps {
        let given =
            |key: &str| entries.iter().find(|(own, _)| own == key).map(|(_, text)| text.as_deref());
        if key == PROBE {
            let is_chosen = |form: &&Value| {
                tag(schema, form).is_some_and(|(name, word)| given(name) == Some(Some(word)))
            };
            let chosen = forms.iter().copied().find(is_chosen);
            for form in chosen.map_or(forms.clone(), |form| vec![form]) {
                // Until a table has a form's tag, that is all that the form can offer.
                let tag = tag(schema, form).filter(|_| chosen.is_none());
                let is_offered = |key: &str| tag.is_none_or(|(name, _)| key == name);
                let keys = form["properties"].as_object().into_iter().flatten();
                keys.filter(|(key, _)| given(key).is_none() && is_offered(key))
                    .for_each(|(key, form)| add(key, form, true));
            }
        }
        let inner = forms
            .iter()
            .map(|form| form["properties"].get(key).unwrap_or(&form["additionalProperties"]));
        forms = inner.flat_map(|form| alternatives(schema, form)).collect();
    }
    if !way.is_key {
        forms.iter().flat_map(|form| words(form)).for_each(|word| add(word, &Value::Null, false));
    }
    all
}

/// The plain forms that a value of this `form`, or an item of it, may have.
fn alternatives<'a>(schema: &'a Value, form: &'a Value) -> Vec<&'a Value> {
    let named = form["$ref"].as_str().and_then(|path| schema.pointer(path.trim_start_matches('#')));
    let listed =
        ["anyOf", "allOf", "oneOf"].into_iter().filter_map(|key| form[key].as_array()).flatten();
    let inner = named.into_iter().chain(listed).chain(form.get("items"));
    [form].into_iter().chain(inner.flat_map(|form| alternatives(schema, form))).collect()
}

fn words(form: &Value) -> impl Iterator<Item = &str> {
    form["enum"].as_array().into_iter().flatten().chain([&form["const"]]).filter_map(Value::as_str)
}

/// The key, and its word, that sets a form apart from others, as `kind = "maze"` does.
fn tag<'a>(schema: &'a Value, form: &'a Value) -> Option<(&'a str, &'a str)> {
    form["required"].as_array()?.iter().filter_map(Value::as_str).find_map(|key| {
        let forms = alternatives(schema, &form["properties"][key]);
        let [only] = Vec::from_iter(forms.into_iter().flat_map(words))[..] else { return None };
        Some((key, only))
    })
}
