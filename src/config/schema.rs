//! The JSON Schema (draft 7) of a config, from the tables of keys and the plugins' own types.

use serde_json::{Map, Value, json};

use super::board::named_legend::NamedLegend;
use super::board::spec::WRAPS;
use super::input::grammar::CASES;
use super::keys::{self, Keys, form, properties, property};
use super::pieces::catalog::CORNERS;
use super::pieces::rules::{MODES, STOPS, SYMMETRIES};
use super::queries::questions::{ALL_KEYS, BY_NAME, all_questions};
use super::{Plugin, Plugins};
use crate::ask::path::Accept;
use crate::ask::{Key, Setter};
use crate::board::Side;
use crate::geometry::{Lattice, Offset, Stagger};
use crate::input::Merge;
use crate::map::Format;
use crate::strategy::Finder;

/// `schema` with one more keyword. Each `json!` compiles to much code, and a call of this to little.
#[inline(never)]
fn with(mut schema: Value, keyword: &str, value: Value) -> Value {
    schema[keyword] = value;
    schema
}

fn of_type(name: &str) -> Value {
    with(Value::Null, "type", name.into())
}

fn of_types(names: &[&str]) -> Value {
    with(Value::Null, "type", names.into())
}

fn words(all: &[&str]) -> Value {
    with(Value::Null, "enum", all.into())
}

fn any_of(forms: Vec<Value>) -> Value {
    with(Value::Null, "anyOf", Value::Array(forms))
}

fn either(one: Value, other: Value) -> Value {
    any_of(vec![one, other])
}

fn matching(pattern: &str) -> Value {
    with(of_type("string"), "pattern", pattern.into())
}

fn list_of(item: Value, fewest: u8) -> Value {
    with(with(of_type("array"), "items", item), "minItems", fewest.into())
}

fn object(properties: Map<String, Value>, required: &[&str]) -> Value {
    json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
}

fn table(keys: Keys, required: &[&str]) -> Value {
    object(properties(keys, |_| true), required)
}

/// A table whose keys are the user's own.
fn table_of(value: Value) -> Value {
    with(of_type("object"), "additionalProperties", value)
}

fn query_table() -> Value {
    let properties = ALL_KEYS.iter().map(|key| {
        let form = match key.setter {
            Setter::Word(word, _) => words(&[word]),
            Setter::Written(name, _) | Setter::Hook(name) => form(name),
            Setter::Flag(_) => form("flag"),
            Setter::Count(_) | Setter::Chain => form("count"),
            Setter::Cost(_) | Setter::Weight | Setter::Estimate | Setter::Score => form("number"),
            Setter::Starts(_) | Setter::Cells(_) | Setter::CellsOrTile(..) | Setter::CellSet(_) => {
                form("cells")
            }
            Setter::Condition(_) => form("condition"),
            Setter::GraphFile(_) | Setter::Piece(_) => form("text"),
            Setter::Facing => form("direction"),
            Setter::Strategy => form("strategy"),
            Setter::For | Setter::Pieces(..) => form("texts"),
            Setter::Target => either(form("text"), form("place")),
            // One key has both meanings.
            Setter::Place | Setter::Additions => table_of(either(form("cells"), form("count"))),
        };
        property(key.name, key.about, form)
    });
    object(properties.collect(), &["ask"])
}

fn names<N: AsRef<str>, T>(options: &[(N, T)]) -> Value {
    words(&Vec::from_iter(options.iter().map(|(name, _)| name.as_ref())))
}

fn one_or_more(one: Value) -> Value {
    either(one.clone(), with(of_type("array"), "items", one))
}

/// A plugin's table: its own parameters, `tag` set to its name, the engine's `shared` keys, and those
/// `hooks` that are not its own parameters.
fn plugin<T: ?Sized>(
    (name, plugin): &(String, Plugin<T>),
    tag: &str,
    shared: &Map<String, Value>,
    hooks: &Map<String, Value>,
) -> Value {
    let mut own = plugin.schema();
    allow_expressions(&mut own);
    let mut properties = own["properties"].as_object().cloned().unwrap_or_default();
    properties.extend(shared.clone());
    for (key, hook) in hooks {
        properties.entry(key).or_insert(hook.clone());
    }
    properties
        .insert(tag.into(), with(words(&[name]), "description", plugin.about.as_str().into()));
    let required = own["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
    object(properties, &Vec::from_iter(required.chain([tag])))
}

/// Lets a string stand wherever a number may, and drops null, which TOML lacks.
fn allow_expressions(schema: &mut Value) {
    if schema.get("minItems").is_some() && schema["items"]["type"] == "integer" {
        // An offset, which may also be one formula.
        schema["type"] = json!(["array", "string"]);
    }
    if let Some(given) = schema.get("type").filter(|given| !given.is_object()) {
        let mut types = given.as_array().cloned().unwrap_or_else(|| vec![given.clone()]);
        types.retain(|name| name != "null");
        if types.iter().any(|name| name == "integer" || name == "number")
            && !types.contains(&"string".into())
        {
            types.push("string".into());
            schema.as_object_mut().map(|schema| schema.remove("format"));
        }
        schema["type"] = types.into();
    }
    match schema {
        Value::Object(entries) => entries.values_mut().for_each(allow_expressions),
        Value::Array(items) => items.iter_mut().for_each(allow_expressions),
        _ => {}
    }
}

/// Lets each word that `schema` lists be in any letter case, as the parser does. The lists stay, since
/// editors complete from them.
fn allow_any_case(schema: &mut Value) {
    match schema {
        Value::Object(entries) => entries.values_mut().for_each(allow_any_case),
        Value::Array(items) => items.iter_mut().for_each(allow_any_case),
        _ => {}
    }
    // A plugin's enum is a list of words, unless they have descriptions. Each is then a `const`.
    let is_word =
        schema.get("const").is_some_and(Value::is_string) && schema.get("description").is_some();
    let keyword = if is_word { "const" } else { "enum" };
    let Some(listed) = schema.get(keyword).cloned() else { return };
    let words = listed.as_array().map_or(std::slice::from_ref(&listed), Vec::as_slice);
    let words: Vec<String> = words.iter().filter_map(Value::as_str).map(in_any_case).collect();
    if !words.is_empty()
        && let Some(entries) = schema.as_object_mut()
    {
        let pattern = format!(r"^\s*({})\s*$", words.join("|"));
        entries.shift_remove(keyword);
        let forms = vec![with(Value::Null, keyword, listed), matching(&pattern)];
        entries.insert("anyOf".into(), Value::Array(forms));
    }
}

/// A regular expression for `word`. A schema's have no flag to ignore case.
fn in_any_case(word: &str) -> String {
    let either = |c: char| match c {
        _ if c.is_ascii_alphabetic() => {
            format!("[{}{}]", c.to_ascii_lowercase(), c.to_ascii_uppercase())
        }
        _ if r"\^$.|?*+()[]{}".contains(c) => format!(r"\{c}"),
        _ => c.to_string(),
    };
    word.chars().map(either).collect()
}

/// The form of each kind of value, given the forms that `boards` and `moves` can take.
fn definitions(boards: Vec<Value>, moves: Vec<Value>, strategies: &[&str]) -> Map<String, Value> {
    let fields = all_questions().flat_map(|question| question.ask().fields);
    let mut fields: Vec<&str> = fields.map(|field| field.name).collect();
    fields.sort_unstable();
    fields.dedup();
    let whole = || of_types(&["integer", "string"]);
    let signed = || of_types(&["number", "string"]);
    let numbers = || with(list_of(whole(), 2), "maxItems", 3.into());
    let interval = with(list_of(signed(), 2), "maxItems", 2.into());
    let tiles_or = |other| table_of(either(form(other), table(keys::TILE, &[])));
    let mut all = Map::new();
    let mut define = |name: &str, form: Value| _ = all.insert(name.into(), form);
    define("text", of_type("string"));
    define("texts", one_or_more(form("text")));
    define("flag", of_type("boolean"));
    define("number", with(signed(), "minimum", 0.into()));
    define("count", with(whole(), "minimum", 0.into()));
    define("cells", one_or_more(either(form("text"), numbers())));
    define("size", either(form("count"), numbers()));
    define("origin", json!({ "enum": [0, 1] }));
    define("wrap", one_or_more(names(&WRAPS)));
    define("lattice", names(&Lattice::NAMES));
    define("stagger", names(&Stagger::NAMES));
    define("format", names(&Format::NAMES));
    define("merge", names(&Merge::NAMES));
    define("side", names(&Side::NAMES));
    define("ends", one_or_more(names(&Key::ENDS)));
    define("legend", either(names(&NamedLegend::NAMES), tiles_or("texts")));
    define("terrain", tiles_or("number"));
    define("place", table_of(form("cells")));
    define("board", any_of(boards));
    define("symmetry", names(&SYMMETRIES));
    define("mode", names(&MODES));
    define("corners", names(&CORNERS));
    define("moves", one_or_more(any_of(moves)));
    define("names", with(table_of(form("text")), "propertyNames", names(&Offset::NAMES)));
    define("pieces", table_of(form("moves")));
    define("legs", list_of(form("moves"), 2));
    define("stops", names(&STOPS));
    define("whole", whole());
    define("wholes", one_or_more(form("whole")));
    define("condition", of_types(&["string", "boolean"]));
    define("assignments", table_of(of_types(&["integer", "string", "boolean", "array"])));
    define("direction", either(form("text"), numbers()));
    define("state", table_of(table(keys::VARIABLE, &[])));
    define("fields", one_or_more(words(&fields)));
    define("strategy", either(words(strategies), matching("^.+(:[^:=]+=[^:]*)+$")));
    define("queries", one_or_more(query_table()));
    define("cases", either(names(&CASES), table(keys::UNTIL, &["until"])));
    define("bounds", table_of(either(signed(), interval)));
    define("input", table(keys::INPUT, &["read"]));
    define("output", table(keys::OUTPUT, &["text"]));
    define("values", table_of(of_types(&["number", "string", "boolean", "array"])));
    define("fences", table(keys::FENCES, &[]));
    define("ask", names(&BY_NAME));
    define("attackers", names(&Key::ATTACKERS));
    define("combine", names(&Key::COMBINATIONS));
    define("accept", names(&Accept::NAMES));
    define("tolerance", with(of_type("number"), "minimum", 0.into()));
    all
}

impl Plugins {
    pub(crate) fn schema(&self) -> Value {
        let of_rules = properties(keys::RULE, |_| true);
        let beside_kind = properties(keys::BOARD, |key| keys::BESIDE_KIND.contains(&key));
        let mut plain_board = table(keys::BOARD, &[]);
        plain_board["properties"].as_object_mut().map(|properties| properties.shift_remove("kind"));
        let kinds =
            self.boards.iter().map(|board| plugin(board, "kind", &beside_kind, &Map::new()));
        let boards: Vec<_> = [plain_board].into_iter().chain(kinds).collect();
        let hooks = properties(keys::HOOKS, |_| true);
        let mut moves = vec![form("text"), table(keys::PIECE, &["moves"])];
        moves.extend(self.rules.iter().map(|rule| plugin(rule, "rule", &of_rules, &hooks)));
        let mut strategies = vec![Finder::AUTO];
        strategies.extend(self.strategies.iter().map(|named| &*named.name));
        let mut schema = table(keys::TOP, &[]);
        schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
        schema["title"] = "wazir config".into();
        schema["definitions"] = definitions(boards, moves, &strategies).into();
        allow_any_case(&mut schema);
        schema
    }
}
