//! Holds Ctrl-C and its like back while there is something to clear up.

#[cfg(unix)]
pub(super) use self::unix::{held_back, is_pending};

#[cfg(unix)]
mod unix {
    use std::io;
    use std::sync::atomic::Ordering::SeqCst;
    use std::sync::atomic::{AtomicBool, AtomicUsize};
    use std::sync::{Arc, LazyLock};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    use signal_hook::{flag, low_level};

    struct Flags {
        /// Whether nothing needs clearing up, so that a signal can have its usual effect.
        is_idle: Arc<AtomicBool>,
        /// The signal that has come, or zero.
        signal: Arc<AtomicUsize>,
    }

    /// A handler cannot be taken away again, so the process has one set of them.
    static FLAGS: LazyLock<io::Result<Flags>> = LazyLock::new(|| {
        let (is_idle, signal) = (Arc::new(AtomicBool::new(true)), Arc::default());
        for number in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
            flag::register_conditional_default(number, Arc::clone(&is_idle))?;
            flag::register_usize(number, Arc::clone(&signal), number as usize)?;
        }
        // With a handler, a write past `ulimit -f` fails like any other, and does not end the process.
        flag::register(SIGXFSZ, Arc::default())?;
        Ok(Flags { is_idle, signal })
    });

    /// Does `work`. A signal that comes meanwhile ends the process only afterwards.
    pub(in crate::cli) fn held_back<T>(work: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
        let flags = FLAGS.as_ref().map_err(io::Error::kind)?;
        flags.is_idle.store(false, SeqCst);
        let outcome = work();
        flags.is_idle.store(true, SeqCst);
        if is_pending() {
            low_level::emulate_default_handler(flags.signal.load(SeqCst) as i32)?;
        }
        outcome
    }

    /// Whether a signal is being held back, so that the work should end soon.
    pub(in crate::cli) fn is_pending() -> bool {
        FLAGS.as_ref().is_ok_and(|flags| flags.signal.load(SeqCst) != 0)
    }
}

#[cfg(not(unix))]
pub(super) fn held_back<T>(work: impl FnOnce() -> std::io::Result<T>) -> std::io::Result<T> {
    work()
}

#[cfg(not(unix))]
pub(super) fn is_pending() -> bool {
    false
}
