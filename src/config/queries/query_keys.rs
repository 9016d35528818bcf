//! The keys of [query]. One declaration gives a key its parser, its errors and its schema.

use std::sync::LazyLock;

use serde_json::{Value, json};

use crate::ask::{Ask, Query};
use crate::base::error::Result;
use crate::board::Side;
use crate::config::board::legend::ENDS;
use crate::config::pieces::catalog::Catalog;
use crate::config::scalar::Scalar;
use crate::geometry::Node;
use crate::input::Record;
use crate::scene::Attackers;
use crate::strategy::Weight;
use crate::text::SpannedValue;

const ATTACKERS: [(&str, Attackers); 3] =
    [("white", Some(Side::White)), ("black", Some(Side::Black)), ("all", None)];

pub(crate) struct QueryKey {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    /// Whether a question takes the key.
    pub(super) is_for: fn(Ask) -> bool,
    pub(crate) form: ValueSchema,
    pub(crate) reading: Setter,
}

/// What a value looks like, for the schema.
pub(crate) enum ValueSchema {
    /// One of the schema's definitions.
    Defined(&'static str),
    Own(Value),
}

type SetFixed = Box<dyn Fn(&SpannedValue, &mut Catalog, &mut Query) -> Result<()> + Send + Sync>;
pub(super) type SetNumber = fn(&Scalar, &Record, &mut Query) -> Result<()>;
pub(super) type CellList = fn(&mut Query) -> &mut Vec<Node>;

/// A list of cells in a query, and whether "border" and "anywhere" are only the open ones there.
pub(super) type CellsTarget = (CellList, bool);

/// How a value gets into a query.
pub(crate) enum Setter {
    /// It is the same for every case.
    Fixed(SetFixed),
    /// It may be an expression.
    Number(SetNumber),
    Cells(CellsTarget),
    /// Cells, or the name of the tile that they hold.
    CellsOrTile(CellsTarget),
    Until,
    Facing,
    Strategy,
    /// The file that a graph is written to.
    DotFile,
}

fn fixed(
    form: ValueSchema,
    set: impl Fn(&SpannedValue, &mut Catalog, &mut Query) -> Result<()> + Send + Sync + 'static,
) -> (ValueSchema, Setter) {
    (form, Setter::Fixed(Box::new(set)))
}

/// One of `options`, which errors call `what`.
fn choice<T: Clone + Sync>(
    what: &'static str,
    options: &'static [(&str, T)],
    set: fn(&mut Query, T),
) -> (ValueSchema, Setter) {
    let names: Vec<&str> = options.iter().map(|(name, _)| *name).collect();
    fixed(ValueSchema::Own(json!({ "enum": names })), move |value, _, query| {
        value.choice(what, options).map(|chosen| set(query, chosen))
    })
}

fn key(
    name: &'static str,
    about: &'static str,
    is_for: fn(Ask) -> bool,
    (form, reading): (ValueSchema, Setter),
) -> QueryKey {
    QueryKey { name, about, is_for, form, reading }
}

pub(crate) static QUERY_KEYS: LazyLock<Vec<QueryKey>> = LazyLock::new(|| {
    use ValueSchema::Defined;
    let (any, is_path) = (|_| true, |ask| ask == Ask::Path);
    let count = |set| (Defined("count"), Setter::Number(set));
    let number = |set| (Defined("number"), Setter::Number(set));
    let cells = |list, only_open| (Defined("cells"), Setter::Cells((list, only_open)));
    vec![
        key(
            "ask",
            "The question.",
            any,
            choice("question", &Ask::NAMES, |query, ask| query.ask = ask),
        ),
        key("name", "A name for the answer.", any, fixed(Defined("text"), set_name)),
        key("fields", "The only fields to work out.", any, fixed(Defined("fields"), set_fields)),
        key("strategy", "How to search.", any, (Defined("strategy"), Setter::Strategy)),
        key(
            "weight",
            "How many times dearer than the cheapest astar-weighted's path may be.",
            any,
            number(set_weight),
        ),
        key(
            "limit",
            "The most cells that a search may look at.",
            any,
            count(|limit, record, query| {
                limit.at_least(0, record).map(|limit| query.limit = Some(limit))
            }),
        ),
        key(
            "attackers",
            "Whose attacks count.",
            any,
            choice("value of `attackers`", &ATTACKERS, |query, side| query.attackers = Some(side)),
        ),
        key(
            "on",
            "The only cells to report, or the tile that they hold.",
            |ask| !ask.has_mover(),
            (
                Defined("cells"),
                Setter::CellsOrTile((|query| query.on.get_or_insert_default(), false)),
            ),
        ),
        key(
            "piece",
            "The piece that moves. By default the one standing on `from`.",
            Ask::has_mover,
            fixed(Defined("text"), set_piece),
        ),
        key(
            "side",
            "The mover's side.",
            Ask::has_mover,
            choice("side", &Side::NAMES, |query, side| query.side = Some(side)),
        ),
        key(
            "avoid",
            "\"attacks\" forbids landing on attacked cells.",
            Ask::has_mover,
            choice("value of `avoid`", &[("attacks", ())], |query, ()| query.avoids = true),
        ),
        key(
            "halt",
            "\"attacks\" lets an attacked cell be entered, but left only if it is a start.",
            Ask::has_mover,
            choice("value of `halt`", &[("attacks", ())], |query, ()| query.halts = true),
        ),
        key(
            "exempt",
            "The ends that are allowed even if attacked.",
            Ask::has_mover,
            fixed(Defined("ends"), set_exempt),
        ),
        key(
            "from",
            "The starts. By default those marked.",
            |ask| ask.has_mover() && ask != Ask::Graph,
            cells(|query| query.from.get_or_insert_default(), true),
        ),
        key(
            "toward",
            "In place of `from`: the cells that each cost is to the nearest of.",
            |ask| ask == Ask::Distances,
            cells(|query| query.from.get_or_insert_default(), true),
        ),
        key(
            "to",
            "The goals. By default those marked.",
            Ask::has_goals,
            cells(|query| query.to.get_or_insert_default(), false),
        ),
        key(
            "until",
            "A formula: a goal counts only when it holds.",
            Ask::has_goals,
            (Defined("condition"), Setter::Until),
        ),
        key(
            "facing",
            "The way that the mover faces at the start: \"up\" or the like, or an offset.",
            |ask| ask.has_mover() && ask != Ask::Graph,
            (Defined("direction"), Setter::Facing),
        ),
        key(
            "combine",
            "Whether a path costs the sum of its moves, or as much as the dearest.",
            Ask::searches,
            choice("value of `combine`", &[("sum", false), ("max", true)], |query, max| {
                query.aims.takes_max = max
            }),
        ),
        key(
            "ties",
            "\"first\" fixes the choice among equally cheap paths.",
            is_path,
            choice("value of `ties`", &[("first", ())], |query, ()| query.first_tie = true),
        ),
        key(
            "near",
            "End within this many rows and columns of a goal.",
            is_path,
            count(|near, record, query| near.at_least(0, record).map(|near| query.near = near)),
        ),
        key(
            "closest",
            "If no goal can be reached, get as close as possible.",
            is_path,
            fixed(Defined("flag"), |flag, _, query| flag.flag().map(|flag| query.closest = flag)),
        ),
        key(
            "within",
            "The greatest cost to reach.",
            |ask| ask == Ask::Distances,
            number(set_within),
        ),
        key(
            "dot",
            "A file to write the graph to, for Graphviz.",
            |ask| ask == Ask::Graph,
            (Defined("text"), Setter::DotFile),
        ),
    ]
});

/// Whether the question `ask` takes the key `name`.
pub(crate) fn takes(ask: Ask, name: &str) -> bool {
    QUERY_KEYS.iter().any(|key| key.name == name && (key.is_for)(ask))
}

fn set_name(name: &SpannedValue, _: &mut Catalog, query: &mut Query) -> Result<()> {
    query.name = Some(name.text()?.into());
    Ok(())
}

fn set_piece(name: &SpannedValue, catalog: &mut Catalog, query: &mut Query) -> Result<()> {
    query.piece = Some(catalog.id(name.text()?.trim(), name)?);
    Ok(())
}

fn set_fields(fields: &SpannedValue, _: &mut Catalog, query: &mut Query) -> Result<()> {
    let known: Vec<_> = query.ask.fields().iter().map(|&field| (field.name(), field)).collect();
    let fields = fields.items().iter().map(|field| field.choice("field", &known));
    (query.fields, query.fields_explicit) = (fields.collect::<Result<_>>()?, true);
    Ok(())
}

fn set_exempt(ends: &SpannedValue, _: &mut Catalog, query: &mut Query) -> Result<()> {
    let ends = ends.items().iter().map(|end| end.choice("end", &ENDS));
    let ends = ends.collect::<Result<Vec<_>>>()?;
    (query.exempt_starts, query.exempt_goals) = (ends.contains(&true), ends.contains(&false));
    Ok(())
}

fn set_weight(scalar: &Scalar, record: &Record, query: &mut Query) -> Result<()> {
    let weight = Weight::try_from(scalar.number(record)?.real());
    query.weight = weight.map_err(|message| scalar.item.error(message))?.0;
    Ok(())
}

fn set_within(scalar: &Scalar, record: &Record, query: &mut Query) -> Result<()> {
    query.within = Some(scalar.price(record)?);
    Ok(())
}
