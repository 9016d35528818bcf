//! The answer to `attacks` and to `safe`.

use std::sync::Arc;

use crate::ask::{Answer, Ask, Ends, Field, Found, Markings, Shade, Shading, fields};
use crate::base::Bits;
use crate::geometry::Node;
use crate::text::Value;

fields!(AttacksField {
    Count = "count": Number => "{} cell(s)",
    Cells = "cells": Cells,
    Mask = "mask": Grid,
});

pub(super) static ATTACKS: Ask = Ask::new("attacks", AttacksField::ALL, Ends::NoMover);

pub(super) static SAFE: Ask = Ask { name: "safe", ..ATTACKS };

#[derive(Clone, Default)]
pub(crate) struct AttacksAnswer {
    pub(super) is_safe: bool,
    pub(super) count: u64,
    /// They are in reading order, and valid only if `listed`.
    pub(super) cells: Vec<Node>,
    pub(super) listed: bool,
    /// The same cells, on a dense board.
    pub(crate) mask: Option<Arc<Bits>>,
    /// The cells that `on` gave.
    pub(super) chosen: Vec<Node>,
}

impl AttacksAnswer {
    fn shade(&self) -> Shade {
        if self.is_safe { Shade::Safe } else { Shade::Attacked }
    }
}

impl Found for AttacksAnswer {
    fn value(&self, field: Field, answer: &Answer) -> Value {
        match AttacksField::of(field) {
            AttacksField::Count => Value::whole(self.count),
            AttacksField::Cells if self.listed => answer.cell_list(&self.cells),
            AttacksField::Cells => Value::None,
            AttacksField::Mask => self.mask.clone().map_or(Value::None, |mask| {
                Value::table(answer.shape, move |index| Some(mask.get(index).into()))
            }),
        }
    }

    fn markings(&self, _: &Answer) -> Markings<'_> {
        Markings { shading: Some(self), shaded: self.count, ..Markings::default() }
    }
}

impl Shading for AttacksAnswer {
    fn each(&self, visit: &mut dyn FnMut(Node, Shade)) {
        match &self.mask {
            Some(mask) => mask.iter().for_each(|at| visit(Node::at(at), self.shade())),
            None if self.listed => self.cells.iter().for_each(|&cell| visit(cell, self.shade())),
            None => {}
        }
    }

    fn at(&self, cell: Node) -> Option<Shade> {
        self.mask.as_ref()?.get(cell.index()).then(|| self.shade())
    }
}
