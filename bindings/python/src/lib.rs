//! The extension module of the Python package `sente_gomoku`. Its doc comments are Python's docstrings, and its
//! types are declared in `python/sente_gomoku/_native.pyi`.

mod arguments;
mod arrays;
mod engine;
mod errors;
mod formats;
mod game;
mod names;
mod node;
mod record;
mod results;
mod shards;
mod solve;
mod watch;

/// The compiled part of sente_gomoku, which exports all of it that is meant for users.
#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        engine::{Engine, bench},
        formats::{dump_records, parse_records},
        game::Game,
        node::Node,
        record::Record,
        shards::{League, read_shards},
        solve::{Proof, solve, verify},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
