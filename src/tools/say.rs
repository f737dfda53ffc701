//! Printing that outlasts a reader who has gone, and a full disk.

use std::io::{self, ErrorKind};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

static HAS_FAILED: AtomicBool = AtomicBool::new(false);
static HAS_WORK_TO_SAVE: AtomicBool = AtomicBool::new(false);

/// `println!`, except that a failure goes to [`check_output`] rather than a panic.
macro_rules! say {
    ($($argument:tt)*) => {{
        use std::io::Write;
        $crate::tools::say::check_output(writeln!(std::io::stdout(), $($argument)*))
    }};
}
pub(crate) use say;

/// `eprintln!`, except that the work goes on if nobody is listening, as after a terminal has closed.
macro_rules! remark {
    ($($argument:tt)*) => {{
        use std::io::Write;
        writeln!(std::io::stderr(), $($argument)*).ok();
    }};
}
pub(crate) use remark;

/// A failed write to standard output ends the program, with a message unless a pipe was merely closed.
pub fn check_output(written: io::Result<()>) {
    let Err(error) = written else { return };
    if !HAS_FAILED.swap(true, Relaxed) && error.kind() != ErrorKind::BrokenPipe {
        remark!("error: cannot write to standard output: {error}");
    }
    if !HAS_WORK_TO_SAVE.load(Relaxed) {
        std::process::exit(1);
    }
}

/// For a command with a file to write: from now on a failure of standard output only sets the exit status.
pub fn outlast_output() {
    HAS_WORK_TO_SAVE.store(true, Relaxed);
}

pub fn has_output_failed() -> bool {
    HAS_FAILED.load(Relaxed)
}
