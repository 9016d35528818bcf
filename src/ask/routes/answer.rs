//! The answer to `routes`.

use crate::ask::{Answer, Ask, Ends, Field, Found, Markings, fields};
use crate::geometry::Node;
use crate::text::Value;

fields!(RoutesField {
    Status = "status": Text,
    Cost = "cost": Number => "cost {}",
    Routes = "routes": Number => "{} cheapest route(s)",
    Covered = "covered": Number => "{} cell(s) covered",
});

pub(super) static ROUTES: Ask = Ask {
    on_request: &["covered"],
    searches: true,
    ..Ask::new("routes", RoutesField::ALL, Ends::StartsAndGoals)
};

#[derive(Clone, Default)]
pub(super) struct RoutesAnswer {
    /// The count in decimal digits, since it may be of any size.
    pub(super) routes: String,
    pub(super) covered: u64,
    /// One of the routes, for a picture.
    pub(super) sample: Vec<Node>,
}

impl Found for RoutesAnswer {
    fn value(&self, field: Field, answer: &Answer) -> Value {
        match RoutesField::of(field) {
            RoutesField::Status => Value::text(answer.status.name()),
            RoutesField::Cost => answer.number(answer.cost).into(),
            RoutesField::Routes => Value::Count(self.routes.as_str().into()),
            RoutesField::Covered => Value::whole(self.covered),
        }
    }

    fn routes(&self) -> Option<&str> {
        Some(&self.routes)
    }

    fn markings(&self, _: &Answer) -> Markings<'_> {
        Markings { path: &self.sample, ..Markings::default() }
    }
}
