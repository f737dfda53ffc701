//! Everything that only the `sente` command needs.

mod arena;
mod board;
pub mod cli;
mod files;
mod jobs;
mod load;
mod opponents;
mod review;
mod say;
mod terminal;
mod train;
mod web;
