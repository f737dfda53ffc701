//! The `sente` command, run as its users run it. The stand-in engines are shell scripts, hence Unix only.
#![cfg(unix)]

mod analysis;
mod board;
mod book;
mod book_gui;
mod client;
mod files;
mod guests;
mod matches;
mod network;
mod playing;
mod proofs;
mod records;
mod scarcity;
mod scripts;
mod support;
mod training;
