//! Which strategy does a job: the one that the user named, or `auto`'s pick.

pub(super) mod choice;
pub(super) mod forecast;
