//! `read` under [output]: where a contestant's answer to one case has its route.

use super::queries::QuerySpec;
use crate::error::{Error, Result};
use crate::input::{Grammar, WrittenItem};
use crate::query::{Ask, Field, Fields, RouteSpelling};
use crate::text::{Expression, SpannedValue};

/// The fields that differ between equally cheap paths.
const OF_ROUTE: [Field; 4] = [Field::Cells, Field::Names, Field::Steps, Field::States];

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
}

impl AnswerForm {
    /// `printed` gives the fields of a query that the templates mention.
    pub(super) fn compile(
        read: &SpannedValue,
        input: &Grammar,
        queries: &[QuerySpec],
        printed: impl Fn(usize) -> Fields,
    ) -> Result<Self> {
        let (mut names, mut items) = (input.names.clone(), Vec::new());
        for item in WrittenItem::all(read.text()?) {
            let compiled = item.kind(&TYPES).and_then(|kind| Ok((kind, item.count(&names)?)));
            let (kind, count) = compiled.map_err(|error| read.blame(item.mark(error)))?;
            let fault = match (item.name, kind) {
                ("route", AnswerType::Integer | AnswerType::Word) => {
                    Some("the type of `route` is `moves`, `cell` or `square`")
                }
                ("route", _) if names[input.names.len()..].contains(&"route".into()) => {
                    Some("an answer can have only one `route`")
                }
                (name, AnswerType::Moves) if name != "route" => Some("only `route` can be `moves`"),
                _ => None,
            };
            fault.map_or(Ok(()), |fault| Err(read.blame(item.mark(Error::new(fault)))))?;
            names.push(item.name.into());
            items.push((kind, count));
        }
        let place = names[input.names.len()..].iter().position(|name| name == "route");
        let (kind, count) =
            place.and_then(|place| items.drain(place..).next()).ok_or_else(|| {
                let error = Error::new("`read` under [output] needs an item called `route`");
                read.blame(error.help("write `n route:moves*n`, or `n route:cell*n`"))
            })?;
        let spelling = match kind {
            AnswerType::Moves => RouteSpelling::Names,
            AnswerType::Square => RouteSpelling::Squares,
            _ => RouteSpelling::Cells,
        };
        let query = route_query(queries, printed).map_err(|error| read.blame(error))?;
        Ok(Self { item: read.clone(), before: items, spelling, count, query })
    }
}

/// The one query whose path is printed.
fn route_query(queries: &[QuerySpec], printed: impl Fn(usize) -> Fields) -> Result<usize> {
    let is_printed = |&index: &usize| {
        queries[index].query.ask == Ask::Path && printed(index).any(&[Field::Cells, Field::Names])
    };
    let [index] = (0..queries.len()).filter(is_printed).collect::<Vec<_>>()[..] else {
        return Err(Error::new("`text` must print the `names` or the `cells` of exactly one path")
            .help("where an answer has no route, remove `read`"));
    };
    let uses_route = |&(query, field): &(usize, Option<Field>)| {
        query == index && field.is_some_and(|field| OF_ROUTE.contains(&field))
    };
    if queries[index].query.closest {
        Err(Error::new("a route cannot be judged under `closest`"))
    } else if queries.iter().flat_map(|spec| &spec.needs).any(uses_route) {
        Err(Error::new("a route cannot be judged if a later query depends on it"))
    } else {
        Ok(index)
    }
}
