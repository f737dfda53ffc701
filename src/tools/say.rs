//! Printing that outlasts a reader who has gone.

/// `println!`, except that a closed pipe ends the program quietly rather than with a panic.
macro_rules! say {
    ($($argument:tt)*) => {{
        use std::io::Write;
        if writeln!(std::io::stdout(), $($argument)*).is_err() {
            std::process::exit(1);
        }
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
