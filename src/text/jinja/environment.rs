//! The one environment: strict, fuelled, and with our filters and checks.

use std::sync::LazyLock;

use minijinja::{Environment, UndefinedBehavior};

use super::{calculation, checks, filters, operands};
use crate::base::limits;

pub(super) static ENVIRONMENT: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_fuel(Some(limits::TEMPLATE_WORK.most));
    environment.set_recursion_limit(limits::TEMPLATE_RECURSION.most as usize);
    environment.set_debug(true);
    filters::add_to(&mut environment);
    calculation::add_to(&mut environment);
    operands::add_to(&mut environment);
    checks::add_to(&mut environment);
    environment
});
