//! A judge's input: where its cases end, the grammar of one case, and what a case has read.

mod framing;
mod grammar;
mod merge;
mod record;
mod written_item;

pub use framing::Cases;
pub(crate) use framing::Framing;
pub(crate) use grammar::{Derived, Grammar, ItemType, ReadItem, is_name, is_reserved};
pub(crate) use merge::Merge;
pub(crate) use record::{ItemValue, Record};
pub(crate) use written_item::WrittenItem;
