//! An engine with whatever it starts. None of them outlives us, even if we are killed.

#[cfg(unix)]
pub use unix::ProcessGroup;
#[cfg(windows)]
pub use windows::ProcessGroup;

#[cfg(unix)]
mod unix {
    use std::io::{self, Write};
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    /// Reads the engine's process number, waits for the pipe from us to close, and kills. Its own process
    /// group is not enough, since a program such as `timeout` starts another. A daemon that has left both
    /// the group and the tree is spared: Wine's server may be serving other engines too.
    const WATCHDOG: &str = r#"
        children() {
          if [ -r /proc/self/status ]; then
            grep -l "^PPid:[[:space:]]*$1\$" /proc/[0-9]*/status | cut -d/ -f3
          else
            pgrep -P "$1"
          fi
        }
        end() {
          for child in $(children "$1"); do end "$child"; done
          kill -s KILL -- "-$1" "$1"
        }
        trap '' HUP INT TERM
        read -r engine && { read -r _; end "$engine"; }
        kill -s KILL 0
    "#;

    pub struct ProcessGroup {
        pub child: Child,
        watchdog: Child,
        /// The child and its descendants, looked up once.
        members: Vec<u32>,
    }

    impl ProcessGroup {
        pub fn spawn(command: &mut Command) -> io::Result<ProcessGroup> {
            let mut watchdog = Command::new("/bin/sh");
            watchdog.args(["-c", WATCHDOG]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
            let mut watchdog = watchdog.process_group(0).spawn()?;
            let child = command.process_group(watchdog.id() as i32).spawn().inspect_err(|_| {
                watchdog.wait().ok();
            })?;
            let mut group = ProcessGroup { child, watchdog, members: Vec::new() };
            if let Some(pipe) = &mut group.watchdog.stdin {
                pipe.write_all(format!("{}\n", group.child.id()).as_bytes())?;
            }
            Ok(group)
        }

        /// The sum of the members' peaks, on Linux.
        pub fn peak_memory(&mut self) -> Option<u64> {
            if self.members.is_empty() {
                self.members = with_descendants(self.child.id());
            }
            let peaks = self.members.iter().filter_map(|&member| status_field(member, "VmHWM:"));
            peaks.reduce(|sum, kib| sum + kib).map(|kib| kib * 1024)
        }
    }

    impl Drop for ProcessGroup {
        fn drop(&mut self) {
            // Waiting closes the pipe first.
            self.watchdog.wait().ok();
            self.child.kill().ok();
            self.child.wait().ok();
        }
    }

    fn status_field(process: u32, key: &str) -> Option<u64> {
        let status = std::fs::read(format!("/proc/{process}/status")).ok()?;
        let value = |line: &str| line.strip_prefix(key)?.split_whitespace().next()?.parse().ok();
        String::from_utf8_lossy(&status).lines().find_map(value)
    }

    fn with_descendants(root: u32) -> Vec<u32> {
        let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
        let processes = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
        let mut others: Vec<(u32, u64)> =
            processes.filter_map(|process| Some((process, status_field(process, "PPid:")?))).collect();
        let (mut members, mut next) = (vec![root], 0);
        while let Some(&member) = members.get(next) {
            let children = others.extract_if(.., |&mut (_, parent)| parent == u64::from(member));
            members.extend(children.map(|(process, _)| process));
            next += 1;
        }
        members
    }
}

#[cfg(windows)]
mod windows {
    use std::io;
    use std::os::windows::io::AsRawHandle;
    use std::process::{Child, Command};

    use win32job::{ExtendedLimitInfo, Job};

    pub struct ProcessGroup {
        pub child: Child,
        /// Kills its processes when our handle to it closes.
        _job: Job,
    }

    impl ProcessGroup {
        pub fn spawn(command: &mut Command) -> io::Result<ProcessGroup> {
            let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
            let child = command.spawn()?;
            // This fails for a child that has already exited, which its first request will show.
            let _ = job.assign_process(child.as_raw_handle() as isize);
            Ok(ProcessGroup { child, _job: job })
        }

        /// Of the first process alone.
        pub fn peak_memory(&mut self) -> Option<u64> {
            let counters =
                win32job::utils::get_process_memory_info(self.child.as_raw_handle() as isize).ok()?;
            Some(counters.peak_working_set_size as u64)
        }
    }

    impl Drop for ProcessGroup {
        fn drop(&mut self) {
            self.child.kill().ok();
            self.child.wait().ok();
        }
    }
}
