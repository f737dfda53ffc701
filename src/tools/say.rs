//! Printing to standard output.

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
