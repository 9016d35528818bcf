//! Sees to it that a program, and whatever it has started, ends when we are done with it.

#[cfg(not(unix))]
pub(super) use self::other::Reaper;
#[cfg(unix)]
pub(super) use self::unix::Reaper;

#[cfg(unix)]
mod unix {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};
    use std::sync::Arc;
    use std::sync::atomic::Ordering::SeqCst;
    use std::sync::atomic::{AtomicBool, AtomicUsize};

    use rustix::process::{
        Pid, Signal, WaitId, WaitIdOptions, WaitOptions, kill_process, kill_process_group, waitid,
        waitpid,
    };
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::{flag, low_level};

    /// The program has a process group of its own, which one signal ends. So Ctrl-C does not reach it, and
    /// is held back here until that is done.
    pub(in crate::cli) struct Reaper {
        /// Whether no program runs, so that a signal can have its usual effect.
        is_idle: Arc<AtomicBool>,
        /// The signal that has come, or zero.
        signal: Arc<AtomicUsize>,
        /// The children that this process was started with, such as a shell's `tee`.
        spared: Vec<Pid>,
    }

    impl Reaper {
        pub(in crate::cli) fn new() -> io::Result<Self> {
            let (is_idle, signal) = (Arc::new(AtomicBool::new(true)), Arc::default());
            for number in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
                flag::register_conditional_default(number, Arc::clone(&is_idle))?;
                flag::register_usize(number, Arc::clone(&signal), number as usize)?;
            }
            // A process that leaves the group becomes our child once its parent is gone. Where that is
            // refused, the group is all that can be ended.
            #[cfg(target_os = "linux")]
            let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
            Ok(Self { is_idle, signal, spared: children() })
        }

        pub(in crate::cli) fn is_interrupted(&self) -> bool {
            self.signal.load(SeqCst) != 0
        }

        /// Starts `command`, and ends all that is left of it once `wait` returns.
        pub(in crate::cli) fn supervise<T>(
            &self,
            command: &mut Command,
            wait: impl FnOnce(&mut Child) -> io::Result<T>,
        ) -> io::Result<T> {
            self.is_idle.store(false, SeqCst);
            let waited = command.process_group(0).spawn().and_then(|mut child| {
                let waited = wait(&mut child);
                // Each of these fails only if there is nothing left to end.
                let _ = kill_process_group(Pid::from_child(&child), Signal::KILL);
                let _ = child.kill().and_then(|()| child.wait());
                self.end_orphans();
                waited
            });
            self.is_idle.store(true, SeqCst);
            if self.is_interrupted() {
                low_level::emulate_default_handler(self.signal.load(SeqCst) as i32)?;
            }
            waited
        }

        fn end_orphans(&self) {
            loop {
                let mut orphans = children();
                orphans.retain(|&pid| {
                    !self.spared.contains(&pid) && kill_process(pid, Signal::KILL).is_ok()
                });
                orphans.retain(|&pid| waitpid(Some(pid), WaitOptions::empty()).is_ok());
                if orphans.is_empty() {
                    return;
                }
            }
        }
    }

    /// This process's children, where the system has a /proc that tells.
    fn children() -> Vec<Pid> {
        // Nearly always there are none, which the kernel can say at once.
        let any = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        if waitid(WaitId::All, any).is_err() {
            return Vec::new();
        }
        let own = std::process::id().to_string();
        let child = |entry: std::fs::DirEntry| {
            let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
            let stat = std::fs::read(entry.path().join("stat")).ok()?;
            // The state and the parent follow the name, which is in brackets and may hold anything.
            let fields = stat.rsplit(|&byte| byte == b')').next()?;
            (fields.split(|&byte| byte == b' ').nth(2)? == own.as_bytes()).then_some(pid)
        };
        std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
    }
}

/// Ctrl-C reaches the program by itself here, and its children are not known.
#[cfg(not(unix))]
mod other {
    use std::io;
    use std::process::{Child, Command};

    pub(in crate::cli) struct Reaper;

    impl Reaper {
        pub(in crate::cli) fn new() -> io::Result<Self> {
            Ok(Self)
        }

        pub(in crate::cli) fn is_interrupted(&self) -> bool {
            false
        }

        pub(in crate::cli) fn supervise<T>(
            &self,
            command: &mut Command,
            wait: impl FnOnce(&mut Child) -> io::Result<T>,
        ) -> io::Result<T> {
            let mut child = command.spawn()?;
            let waited = wait(&mut child);
            // It fails only if there is nothing left to end.
            let _ = child.kill().and_then(|()| child.wait());
            waited
        }
    }
}
