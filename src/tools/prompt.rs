//! Questions that are answered by a line of standard input.

use std::io::{BufReader, IsTerminal, Stdin, Write, stdin, stdout};
use std::path::Path;
use std::sync::{LazyLock, Mutex};

use crate::protocol::{LineEnd, LineReader};
use crate::record::narrow;
use crate::tools::say::{check_output, remark, say};

pub const MAX_LINE_BYTES: usize = 4096;

/// There is one standard input, and its reader remembers where the last line ended.
static INPUT: LazyLock<Mutex<LineReader<BufReader<Stdin>>>> =
    LazyLock::new(|| Mutex::new(LineReader::new(BufReader::new(stdin()), MAX_LINE_BYTES)));

/// Asks, and returns the answer, or `None` at the end of the input.
pub fn ask(prompt: &str) -> Option<String> {
    let is_typed = stdin().is_terminal() && stdout().is_terminal();
    if is_typed {
        check_output(write!(stdout(), "{prompt} ").and_then(|()| stdout().flush()));
    } else {
        say!("{prompt}");
    }
    let line = answer();
    if line.is_none() && is_typed {
        say!();
    }
    line
}

fn answer() -> Option<String> {
    let line = INPUT.lock().ok()?.read().ok()??;
    // An overlong line must not pass for its own beginning.
    Some(if line.end == LineEnd::TooLong { "(an overlong line)" } else { line.text() }.to_owned())
}

/// Asks on standard error, where the question is seen even if the command's output goes to a file.
pub fn may_replace(path: &Path) -> bool {
    confirm_replacing(path, |question| {
        remark!("{question}");
        answer()
    })
}

/// [`may_replace`] through another way of asking.
pub fn confirm_replacing(path: &Path, ask: impl FnOnce(&str) -> Option<String>) -> bool {
    let answer = ask(&format!("{} exists. Replace it? [y/N]", path.display())).unwrap_or_default();
    matches!(answer.trim().chars().map(narrow).collect::<String>().to_lowercase().as_str(), "y" | "yes")
}
