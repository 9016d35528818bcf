//! The answer to `graph`.

use std::sync::Arc;

use crate::ask::regions::Partition;
use crate::ask::{Answer, Ask, Ends, Field, Found, Markings, Shade, Shading, fields};
use crate::base::Cost;
use crate::geometry::Node;
use crate::text::Value;

fields!(GraphField {
    Nodes = "nodes": Number => "{} node(s)",
    Edges = "edges": Number => "{} edge(s)",
    Components = "components": Number => "{} component(s)",
    Diameter = "diameter": Number => "diameter {}",
    Chokepoints = "chokepoints": Cells => "{} chokepoint(s)",
});

pub(super) static GRAPH: Ask = Ask::new("graph", GraphField::ALL, Ends::Everywhere);

#[derive(Clone, Default)]
pub(crate) struct GraphAnswer {
    pub(crate) nodes: u64,
    pub(crate) edges: u64,
    pub(super) components: u64,
    pub(super) diameter: Option<Cost>,
    pub(super) chokepoints: Vec<Node>,
    pub(crate) dot: Option<String>,
    /// The components, if a picture shows several: as regions, or else as each node in reading order
    /// with the number of its own.
    pub(super) regions: Option<Arc<Partition>>,
    pub(super) numbered: Vec<(Node, u32)>,
    /// The edges, if a picture has room for them.
    pub(super) drawn_edges: Vec<(Node, Node)>,
}

impl Found for GraphAnswer {
    fn value(&self, field: Field, answer: &Answer) -> Value {
        match GraphField::of(field) {
            GraphField::Nodes => Value::whole(self.nodes),
            GraphField::Edges => Value::whole(self.edges),
            GraphField::Components => Value::whole(self.components),
            GraphField::Diameter => answer.number(self.diameter).into(),
            GraphField::Chokepoints => answer.cell_list(&self.chokepoints),
        }
    }

    fn markings(&self, _: &Answer) -> Markings<'_> {
        Markings {
            shading: Some(self.regions.as_ref().map_or(self, |regions| &**regions as &dyn Shading)),
            lists: vec![(&self.chokepoints, Shade::Chokepoint)],
            groups: Some((self.components, "component")),
            edges: &self.drawn_edges,
            is_global: true,
            ..Markings::default()
        }
    }
}

impl Shading for GraphAnswer {
    fn each(&self, visit: &mut dyn FnMut(Node, Shade)) {
        self.numbered.iter().for_each(|&(cell, number)| visit(cell, Shade::Group(number)));
    }

    fn at(&self, cell: Node) -> Option<Shade> {
        let place = self.numbered.binary_search_by_key(&cell, |&(cell, _)| cell).ok()?;
        Some(Shade::Group(self.numbered[place].1))
    }
}
