//! Sees to it that a program, and whatever it has started, ends when we are done with it.

#[cfg(not(unix))]
pub(super) use self::other::Reaper;
#[cfg(unix)]
pub(super) use self::unix::Reaper;

#[cfg(unix)]
mod unix {
    use std::io::{self, Write};
    use std::os::unix::process::CommandExt;
    use std::process::{Child, ChildStdin, Command, Stdio};

    use rustix::process::{
        Pid, Signal, WaitId, WaitIdOptions, WaitOptions, kill_process, kill_process_group, waitid,
        waitpid,
    };

    use crate::cli::signals;

    /// Reads the number of each process group in turn, and ends the last when its input is closed.
    const WATCHDOG: &str = r#"exec 3<&0
        { while read -r next; do group=$next; done; [ "$group" ] && kill -s KILL -- "-$group"; } <&3 &"#;

    /// The program has a process group of its own, which one signal ends. So Ctrl-C does not reach it, and
    /// is held back until that is done.
    pub(in crate::cli) struct Reaper {
        /// SIGKILL cannot be held back. But it closes this pipe, and the process at the other end then
        /// ends the group.
        watchdog: Option<ChildStdin>,
        /// The children that this process was started with, such as a shell's `tee`.
        spared: Vec<Pid>,
    }

    impl Reaper {
        pub(in crate::cli) fn new() -> Self {
            // This comes first, or the watchdog would become our child. A test can run without one.
            let watchdog = start_watchdog().ok().flatten();
            // A process that leaves the group becomes our child once its parent is gone. Where that is
            // refused, the group is all that can be ended.
            #[cfg(target_os = "linux")]
            let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
            Self { watchdog, spared: children() }
        }

        /// Starts `command`, and ends all that is left of it once `wait` returns.
        pub(in crate::cli) fn supervise<T>(
            &self,
            command: &mut Command,
            wait: impl FnOnce(&mut Child) -> io::Result<T>,
        ) -> io::Result<T> {
            signals::held_back(|| {
                let mut child = command.process_group(0).spawn()?;
                self.tell_watchdog(&format!("{}\n", child.id()));
                let waited = wait(&mut child);
                // Each of these fails only if there is nothing left to end.
                let _ = kill_process_group(Pid::from_child(&child), Signal::KILL);
                // The group's number may now be given to a stranger.
                self.tell_watchdog("\n");
                let _ = child.kill().and_then(|()| child.wait());
                self.end_orphans();
                waited
            })
        }

        fn tell_watchdog(&self, line: &str) {
            if let Some(mut pipe) = self.watchdog.as_ref() {
                let _ = pipe.write_all(line.as_bytes());
            }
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

    /// The shell ends at once, and leaves the watchdog behind in a process group of its own.
    fn start_watchdog() -> io::Result<Option<ChildStdin>> {
        let mut command = Command::new("/bin/sh");
        command.args(["-c", WATCHDOG]).env_clear().process_group(0);
        let mut shell =
            command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        let pipe = shell.stdin.take();
        shell.wait().map(|_| pipe)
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
        pub(in crate::cli) fn new() -> Self {
            Self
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
