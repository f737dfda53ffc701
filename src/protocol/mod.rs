//! The Gomocup protocol. `docs/protocol.md` is its manual.
//!
//! Bytes become `lines`, which the `reader` makes into each `command`. These wait in the `inbox` until `dispatch`
//! carries them out on the `interpreter`, with the help of `opening` and `yixin`. A `database` is optional.

mod command;
mod database;
mod dispatch;
mod inbox;
mod info;
mod interpreter;
mod lines;
mod manager_settings;
mod notation;
mod opening;
mod output;
mod reader;
mod stones;
#[cfg(test)]
mod tests;
mod yixin;

use std::io::{BufReader, Write, stdin, stdout};
use std::process::ExitCode;

#[cfg(feature = "tools")]
pub use {
    database::{Action, Advice, DatabaseCommand, Gui},
    lines::{LineEnd, LineReader},
    notation::{act_word, excerpt, opening_command, pair, parse_act, parse_pair},
};

pub use database::Database;

use crate::engine::{Engine, ballast};

const HELP: &str = "\
pbrain-sente: a Gomoku, Renju and Caro engine that speaks the Gomocup protocol on stdin and stdout.

Add it to a manager such as Piskvork, or try:
  printf 'START 15\\nTURN 7,7\\n' | pbrain-sente

  --help     print this
  --version  print the version

Other arguments are ignored. RUST_LOG=debug logs to stderr.
To play a game or run a match, see `sente --help`.";

/// The whole of `pbrain-sente`.
pub fn main() -> ExitCode {
    let asked_for =
        |flags: [&str; 2]| std::env::args_os().any(|argument| flags.iter().any(|flag| argument == *flag));
    let text = if asked_for(["--help", "-h"]) {
        HELP
    } else if asked_for(["--version", "-V"]) {
        concat!("pbrain-sente ", env!("CARGO_PKG_VERSION"))
    } else {
        return serve(Engine::new(), || None);
    };
    let Err(error) = writeln!(stdout(), "{text}") else { return ExitCode::SUCCESS };
    eprintln!("error: cannot write to standard output: {error}");
    ExitCode::FAILURE
}

/// Speaks the protocol on stdin and stdout until it is told to end.
// Each caller's closure gives it a copy of this function. In a shared one the optimiser would build in the only
// `Database` that there is, and so link SQLite into `pbrain-sente`.
pub fn serve(engine: Engine, database: impl FnOnce() -> Option<Box<dyn Database>>) -> ExitCode {
    let database = database();
    // Piskvork reads stderr as if it were stdout, and a stray line there loses the game.
    let _ = env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("off")).try_init();
    std::panic::set_hook(Box::new(|panic| log::error!("{panic}")));
    // The inbox has a thread however little room there is.
    let _ballast = ballast();
    let mut commands = reader::Commands::new(BufReader::new(stdin()));
    commands.has_database = database.is_some();
    let mut interpreter = interpreter::Interpreter::new(engine, inbox::Inbox::open(commands), stdout());
    interpreter.database = database;
    interpreter.run();
    // The book finishes its writing as it closes.
    interpreter.database = None;
    // Handing a large table back page by page would only delay the exit.
    std::mem::forget(interpreter);
    ExitCode::SUCCESS
}
