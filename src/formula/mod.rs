//! Formulas: the one language in which a config writes numbers, tests and cells.
//!
//! ```text
//!                      +--evaluate--> Value                      what the case has fixed
//! text --parse--> Syntax
//!                      +--compile--> Code --lay out--> Program   what a move decides
//! ```
//!
//! Compiling checks names and types, turns every value into whole numbers, and folds in whatever
//! the case has fixed. Arithmetic cannot make it fail: a division by zero becomes an operation
//! that fails if a search comes to it.

mod analysis;
mod arithmetic;
mod arrangement;
mod attributes;
mod bounds;
mod case;
mod code;
mod compare;
mod compiler;
mod constants;
mod decimals;
mod distinct;
mod evaluation;
mod expression;
mod fixed;
mod gaps;
mod given;
mod lists;
mod names;
mod on_demand;
mod operation;
mod parser;
mod places;
mod program;
mod requirement;
mod sets;
mod sieve;
mod slots;
mod syntax;
mod term;
mod texts;
mod tokens;
mod written;
mod written_symbols;

pub(crate) use analysis::{Trend, Trends, deciding_operands, reads_only_tiles};
pub(crate) use arrangement::{Arrangement, SeenPosition};
pub(crate) use bounds::Bounds;
pub(crate) use case::{CaseValues, CellNumbers, ItemKind, Type, no_value_yet};
pub(crate) use code::{Code, FailedOperation, INPUTS, Operand, TableOfValues};
pub(crate) use compiler::Compiler;
pub(crate) use expression::{Expression, Outline};
pub(crate) use fixed::Evaluator;
pub(crate) use names::DIRECTIONS;
pub(crate) use operation::Fault;
pub(crate) use program::Program;
pub(crate) use requirement::Breach;
pub(crate) use sieve::Sieve;
pub(crate) use slots::{Names, Provenance};
pub(crate) use term::{Members, Term};
pub(crate) use written::{BUILT_IN, Formula};
pub(crate) use written_symbols::WrittenSymbol;

// Most files here need these too.
use decimals::Scaled;
use operation::Operation;
use syntax::{Comparator, Filter, Form, Function, Span, Syntax, Word};
use term::{CellTerm, ListTerm, TermKind};
