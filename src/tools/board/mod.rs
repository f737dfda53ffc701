//! The board in the browser.
//!
//! Each tab opens one socket to the [`server`] and gets a [`session`], which holds its [`table`]: the game and
//! what is being done with it. The tab sends a [`command`] for each thing that the user does, and draws the
//! [`view`] that comes back, so the page in `page/` knows no rules. After every change the [`agenda`] names the
//! one [`task`] that the table needs of the engine, the [`thinker`] has its [`mind`] carry that out on another
//! thread, and the table is written to the [`store`].

mod agenda;
mod command;
mod contest;
mod draft;
mod json;
mod mind;
mod reviewed;
mod server;
mod session;
mod settings;
mod source;
mod store;
mod study;
mod table;
mod table_state;
mod task;
mod terms;
mod thinker;
mod view;

pub use server::{listen, serve};
pub use session::Shared;
pub use source::Source;
pub use store::Store;
