//! A judge's input: where its cases end, the grammar of one case, and what a case has read.

mod framing;
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
mod grammar;
mod merge;
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
mod record;
mod written_item;

pub use framing::Cases;
pub(crate) use framing::Framing;
pub(crate) use grammar::{Derived, Grammar, ItemType, ReadItem, is_name, is_reserved};
pub(crate) use merge::Merge;
#[cfg(feature = "cli")]
pub(crate) use record::ItemValue;
pub(crate) use record::Record;
pub(crate) use written_item::WrittenItem;
