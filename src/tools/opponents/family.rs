//! Makes sure that neither an engine nor anything that it starts outlives us, even if we are killed.

#[cfg(unix)]
pub use unix::Family;
#[cfg(windows)]
pub use windows::Family;

#[cfg(unix)]
mod unix {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    /// A process group whose leader waits for a pipe from us to close, and then kills the group.
    pub struct Family(Child);

    impl Family {
        pub fn spawn(command: &mut Command) -> io::Result<(Family, Child)> {
            let mut leader = Command::new("/bin/sh");
            leader
                .args(["-c", "read -r _; kill -s KILL 0"])
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .stderr(Stdio::null());
            let family = Family(leader.process_group(0).spawn()?);
            let child = command.process_group(family.0.id() as i32).spawn()?;
            Ok((family, child))
        }

        /// In bytes, where the system tells.
        pub fn peak_memory(child: &Child) -> Option<u64> {
            let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
            let kib = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
            Some(kib?.parse::<u64>().ok()? * 1024)
        }
    }

    impl Drop for Family {
        fn drop(&mut self) {
            // Waiting closes the pipe first.
            let _ = self.0.wait();
        }
    }
}

#[cfg(windows)]
mod windows {
    use std::io;
    use std::os::windows::io::AsRawHandle;
    use std::process::{Child, Command};

    use win32job::{ExtendedLimitInfo, Job};

    /// A job object that kills its processes when our handle to it closes.
    pub struct Family {
        _job: Job,
    }

    impl Family {
        pub fn spawn(command: &mut Command) -> io::Result<(Family, Child)> {
            let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
            let child = command.spawn()?;
            // This fails for a child that has already exited, which its first request will show.
            let _ = job.assign_process(child.as_raw_handle() as isize);
            Ok((Family { _job: job }, child))
        }

        pub fn peak_memory(child: &Child) -> Option<u64> {
            let counters = win32job::utils::get_process_memory_info(child.as_raw_handle() as isize).ok()?;
            Some(counters.peak_working_set_size as u64)
        }
    }
}
