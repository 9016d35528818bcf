//! The time. In a browser, where `std::time::Instant::now` panics, it is the page's clock.

pub(crate) use web_time::Instant;
