//! Text in and out: decoding, TOML values, the judge-input reader, expressions and templates.

mod blanks;
mod decode;
mod foreign;
mod jinja;
mod numeric;
mod printer;
mod reader;
mod source;
mod spanned_value;
mod suggest;
mod table;
mod template;
mod tokens;
mod value;

pub(crate) use blanks::Blanks;
pub(crate) use decode::{decode, decode_leniently, read_file};
pub(crate) use foreign::foreign;
pub(crate) use jinja::JinjaProgram;
pub(crate) use numeric::Operator;
pub(crate) use printer::Printer;
pub use reader::Reader;
pub(crate) use reader::{InputSlice, as_text, offer_separators};
pub(crate) use source::Source;
pub(crate) use spanned_value::{Kind, SpannedValue};
pub(crate) use suggest::{lookup, unknown};
pub(crate) use table::TableStyle;
pub(crate) use template::Template;
pub(crate) use tokens::Tokens;
pub(crate) use value::{List, NamedValues, Row, Table, Value};
