//! Lets a program hear how far a long search has got, on whichever thread that runs.

use std::sync::OnceLock;

/// It is told a count and what is counted; and `None` when the search that it last heard of is over.
pub(crate) type Listener = fn(Option<(u64, &'static str)>);

static LISTENER: OnceLock<Listener> = OnceLock::new();

/// A process has one listener, which is the first.
pub(crate) fn listen(listener: Listener) {
    _ = LISTENER.set(listener);
}

pub(crate) fn report(progress: Option<(u64, &'static str)>) {
    LISTENER.get().iter().for_each(|listener| listener(progress));
}
