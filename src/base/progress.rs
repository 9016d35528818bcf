//! Lets a program hear how far a long search has got, on whichever thread that runs.

use std::sync::OnceLock;

type Listener = fn(Option<(u64, &'static str)>);

static LISTENER: OnceLock<Listener> = OnceLock::new();

/// Has `listener` hear how far each long count or puzzle has got. It is told a number and what that counts,
/// and `None` when the search is over. A process has one listener, which is the first.
pub fn listen(listener: fn(Option<(u64, &'static str)>)) {
    _ = LISTENER.set(listener);
}

pub(crate) fn report(progress: Option<(u64, &'static str)>) {
    if let Some(listener) = LISTENER.get() {
        listener(progress);
    }
}
