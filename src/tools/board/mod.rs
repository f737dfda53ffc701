//! `sente board`: the host of a [`Session`](crate::session::Session) for each tab.
//!
//! The `server` serves the files in `page/` and a socket. The `driver` feeds the session the events from there and carries
//! out its effects, with the `store`, the `book` and an `engine_thread`. A `secret` and `private` files keep other
//! users out.

mod book;
mod driver;
mod engine_thread;
mod private;
mod secret;
mod server;
mod store;

pub use book::BookFile;
pub use driver::Host;
pub use secret::Secret;
pub use server::{listen, serve};
pub use store::Store;
