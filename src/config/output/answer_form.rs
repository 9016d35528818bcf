//! `read` and `accept` under [output]: where a contestant's answer to one case has its route, and which
//! routes are right.

use crate::ask::path::{Accept, PathField, PathQuestion, RouteSpelling};
use crate::ask::{Ends, Family, Field, Fields};
use crate::base::{Error, Result};
use crate::config::queries::spec::QuerySpec;
use crate::formula::{Expression, Provenance};
use crate::input::{Grammar, WrittenItem};
use crate::text::SpannedValue;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum AnswerType {
    Integer,
    Word,
    Cell,
    Square,
    Moves,
}

const TYPES: [(&str, AnswerType); 5] = [
    ("int", AnswerType::Integer),
    ("word", AnswerType::Word),
    ("cell", AnswerType::Cell),
    ("square", AnswerType::Square),
    ("moves", AnswerType::Moves),
];

/// What follows the route is left to the template, so only what leads up to it is kept. A count's
/// names are those of the input, and then those of the items before it.
pub(crate) struct AnswerForm {
    pub(crate) item: SpannedValue,
    /// The type and the count of each item before the route.
    pub(crate) before: Vec<(AnswerType, Option<Expression>)>,
    pub(crate) spelling: RouteSpelling,
    pub(crate) count: Option<Expression>,
    /// The query whose path the route is.
    pub(crate) query: usize,
    pub(crate) accept: Accept,
}

impl AnswerForm {
    /// `table` is [output]. `printed` gives the fields of a query that the templates mention.
    pub(crate) fn compile(
        table: &SpannedValue,
        input: &Grammar,
        queries: &[QuerySpec],
        printed: impl Fn(usize) -> Fields,
    ) -> Result<Option<Self>> {
        let accept =
            table.read("accept", |item| item.choice("value of `accept`", &Accept::NAMES))?;
        let accept = accept.unwrap_or(Accept::Cheapest);
        let Some(read) = table.get("read") else {
            let Some(item) = table.get("accept") else { return Ok(None) };
            let error =
                item.error("`accept` needs `read`, which says where an answer has its route");
            return Err(error.help("add `read = \"n route:moves*n\"`, or the like"));
        };
        let (mut names, mut items) = (input.names.clone(), Vec::new());
        for item in WrittenItem::all(read.text()?) {
            let compiled =
                item.kind(&TYPES).and_then(|kind| Ok((kind, item.count(&names, names.len())?)));
            let (kind, count) = compiled.map_err(|error| read.blame(item.mark(error)))?;
            let fault = match (item.name, kind) {
                ("route", AnswerType::Integer | AnswerType::Word) => {
                    Some("the type of `route` is `moves`, `cell` or `square`")
                }
                ("route", _) if names.slot("route") >= Some(input.names.len()) => {
                    Some("an answer can have only one `route`")
                }
                (name, AnswerType::Moves) if name != "route" => Some("only `route` can be `moves`"),
                _ => None,
            };
            fault.map_or(Ok(()), |fault| Err(read.blame(item.mark(Error::new(fault)))))?;
            names.add(item.name, Provenance::Read);
            items.push((kind, count));
        }
        let place = names.iter().skip(input.names.len()).position(|name| name == "route");
        let Some((kind, count)) = place.and_then(|place| items.drain(place..).next()) else {
            let error = read.error("`read` under [output] needs an item called `route`");
            return Err(error.help("write `n route:moves*n`, or `n route:cell*n`"));
        };
        let spelling = match kind {
            AnswerType::Moves => RouteSpelling::Names,
            AnswerType::Square => RouteSpelling::Squares,
            AnswerType::Cell | AnswerType::Integer | AnswerType::Word => RouteSpelling::Cells,
        };
        let query = route_query(queries, printed, accept).map_err(|error| read.blame(error))?;
        Ok(Some(Self { item: read.clone(), before: items, spelling, count, query, accept }))
    }
}

/// The one query whose path is printed.
fn route_query(
    queries: &[QuerySpec],
    printed: impl Fn(usize) -> Fields,
    accept: Accept,
) -> Result<usize> {
    let path = |index: usize| {
        queries[index].question.own::<PathQuestion>().filter(|_| queries[index].loops.is_empty())
    };
    let is_printed = |&index: &usize| {
        let is_tour =
            queries[index].query.ask.ends == Ends::Tour && queries[index].loops.is_empty();
        // A tour's first fields are those of a path.
        (path(index).is_some() || is_tour)
            && printed(index).any([PathField::Cells, PathField::Names])
    };
    let [index] = (0..queries.len()).filter(is_printed).collect::<Vec<_>>()[..] else {
        if queries.iter().any(|spec| matches!(spec.question.family(), Family::Puzzle(_))) {
            return Err(Error::new("a route cannot be judged in a query with `movers`").help(
                "remove `read`; to compare the moves as text, fix them with `ties = \"first\"`",
            ));
        }
        return Err(Error::new(
            "`text` must print the `names` or the `cells` of exactly one path or tour",
        )
        .help("where an answer has no route, remove `read`"));
    };
    let varies = |field| {
        Fields::from_iter(PathField::OF_ROUTE).has(field)
            || accept == Accept::Any && field == PathField::Cost.into()
    };
    let uses_route =
        |&(query, field): &(usize, Option<Field>)| query == index && field.is_some_and(varies);
    if path(index).is_some_and(|path| path.closest) {
        Err(Error::new("a route cannot be judged under `closest`"))
    } else if queries.iter().flat_map(|spec| &spec.needs).any(uses_route) {
        Err(Error::new("a route cannot be judged if a later query depends on it"))
    } else {
        Ok(index)
    }
}
