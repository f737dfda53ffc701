//! Everything that only the `sente` command needs.

mod arena;
mod board;
mod book;
pub mod cli;
mod files;
mod jobs;
mod load;
mod opponents;
mod prompt;
mod proving;
mod random_opening;
mod review_page;
mod say;
mod terminal;
mod train;
mod web;
