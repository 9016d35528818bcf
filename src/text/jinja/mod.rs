//! The bridge to minijinja. Its own lexer and compiler read every template; we add
//! our values and filters, and checks that hold a program within the limits.

mod calculation;
mod checks;
mod environment;
mod faults;
mod filters;
mod holdings;
mod instrument;
mod membership;
mod numerals;
mod operands;
mod program;
mod tokens;
mod values;
mod watch;

pub(super) use faults::fault;
pub(super) use filters::print_table;
pub(super) use operands::check_text;
pub(crate) use program::JinjaProgram;
