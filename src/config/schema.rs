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

fn object(properties: Map<String, Value>, required: &[&str]) -> Value {
    json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
}

fn table(keys: Keys, required: &[&str]) -> Value {
    object(properties(keys, |_| true), required)
}

/// A table whose keys are the user's own.
fn table_of(value: Value) -> Value {
    json!({ "type": "object", "additionalProperties": value })
}

fn query_table() -> Value {
    let properties = ALL_KEYS.iter().map(|key| {
        let form = match key.setter {
            Setter::Word(word, _) => json!({ "enum": [word] }),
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
            Setter::Target => json!({ "anyOf": [form("text"), form("place")] }),
            // One key has both meanings.
            Setter::Place | Setter::Additions => {
                table_of(json!({ "anyOf": [form("cells"), form("count")] }))
            }
        };
        property(key.name, key.about, form)
    });
    object(properties.collect(), &["ask"])
}

fn names<N: AsRef<str>, T>(options: &[(N, T)]) -> Value {
    json!({ "enum": options.iter().map(|(name, _)| name.as_ref()).collect::<Vec<_>>() })
}

fn one_or_more(one: Value) -> Value {
    json!({ "anyOf": [one, { "type": "array", "items": one }] })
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
    properties.insert(tag.into(), json!({ "enum": [name], "description": plugin.about }));
    let required: Vec<_> =
        own["required"].as_array().into_iter().flatten().cloned().chain([tag.into()]).collect();
    json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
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
        let forms = json!([{ keyword: listed }, { "type": "string", "pattern": pattern }]);
        entries.insert("anyOf".into(), forms);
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
        let fields = all_questions().flat_map(|question| question.ask().fields);
        let mut fields: Vec<&str> = fields.map(|field| field.name).collect();
        fields.sort_unstable();
        fields.dedup();
        let numbers = json!({ "type": "array", "items": { "type": ["integer", "string"] }, "minItems": 2, "maxItems": 3 });
        let signed = json!({ "type": ["number", "string"] });
        let interval = json!({ "type": "array", "items": signed, "minItems": 2, "maxItems": 2 });
        let tiles_or = |other| table_of(json!({ "anyOf": [form(other), table(keys::TILE, &[])] }));
        let mut directions = table_of(form("text"));
        directions["propertyNames"] = names(&Offset::NAMES);
        let mut schema = table(keys::TOP, &[]);
        schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
        schema["title"] = "wazir config".into();
        schema["definitions"] = json!({
            "text": { "type": "string" },
            "texts": one_or_more(form("text")),
            "flag": { "type": "boolean" },
            "number": { "type": ["number", "string"], "minimum": 0 },
            "count": { "type": ["integer", "string"], "minimum": 0 },
            "cells": one_or_more(json!({ "anyOf": [form("text"), numbers] })),
            "size": { "anyOf": [form("count"), numbers] },
            "origin": { "enum": [0, 1] },
            "wrap": one_or_more(names(&WRAPS)),
            "lattice": names(&Lattice::NAMES),
            "stagger": names(&Stagger::NAMES),
            "format": names(&Format::NAMES),
            "merge": names(&Merge::NAMES),
            "side": names(&Side::NAMES),
            "ends": one_or_more(names(&Key::ENDS)),
            "legend": { "anyOf": [names(&NamedLegend::NAMES), tiles_or("texts")] },
            "terrain": tiles_or("number"),
            "place": table_of(form("cells")),
            "board": { "anyOf": boards },
            "symmetry": names(&SYMMETRIES),
            "mode": names(&MODES),
            "corners": names(&CORNERS),
            "moves": one_or_more(json!({ "anyOf": moves })),
            "names": directions,
            "pieces": table_of(form("moves")),
            "legs": { "type": "array", "items": form("moves"), "minItems": 2 },
            "stops": names(&STOPS),
            "whole": { "type": ["integer", "string"] },
            "wholes": one_or_more(form("whole")),
            "condition": { "type": ["string", "boolean"] },
            "assignments": table_of(json!({ "type": ["integer", "string", "boolean", "array"] })),
            "direction": { "anyOf": [form("text"), numbers] },
            "state": table_of(table(keys::VARIABLE, &[])),
            "fields": one_or_more(json!({ "enum": fields })),
            "strategy": { "anyOf": [{ "enum": strategies }, { "type": "string", "pattern": "^.+(:[^:=]+=[^:]*)+$" }] },
            "queries": one_or_more(query_table()),
            "cases": { "anyOf": [names(&CASES), table(keys::UNTIL, &["until"])] },
            "bounds": table_of(json!({ "anyOf": [signed, interval] })),
            "input": table(keys::INPUT, &["read"]),
            "output": table(keys::OUTPUT, &["text"]),
        });
        schema["definitions"]["values"] =
            table_of(json!({ "type": ["number", "string", "boolean", "array"] }));
        schema["definitions"]["fences"] = table(keys::FENCES, &[]);
        schema["definitions"]["ask"] = names(&BY_NAME);
        schema["definitions"]["attackers"] = names(&Key::ATTACKERS);
        schema["definitions"]["combine"] = names(&Key::COMBINATIONS);
        schema["definitions"]["accept"] = names(&Accept::NAMES);
        schema["definitions"]["tolerance"] = json!({ "type": "number", "minimum": 0 });
        allow_any_case(&mut schema);
        schema
    }
}
