//! `sente board`: the host of a [`Session`](crate::session::Session) for each tab.
//!
//! The `server` serves the files in `page/` and a socket. The `host` feeds the session the events from there, and
//! provides it with the `store`, the `book` and an `engine_thread`. A `secret` and `private` files keep other
//! users out.

mod book;
mod engine_thread;
mod host;
mod private;
mod secret;
mod server;
mod store;

pub use book::BookFile;
pub use host::Common;
pub use secret::Secret;
pub use server::{listen, serve};
pub use store::Store;
