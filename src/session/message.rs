//! What the page is told.

use serde::Serialize;
use ts_rs::TS;

use super::command::TableId;
use super::explorer::ExplorerView;
use super::share::Shared;
use super::task::Analysis;
use super::view::View;

#[derive(Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Message {
    Welcome { max_bytes: usize, cores: usize },
    View(Box<View>),
    Analysis(Analysis),
    // Only a host that has a book sends it.
    Explorer(ExplorerView),
    Notice { text: String },
    // Why the store cannot be written. It holds until one comes without a cause.
    StoreFault { cause: Option<String> },
    // The game that is about to be left cannot be stored. It stays until the page answers.
    ConfirmLeaving,
    Refusal { text: String },
    Download { name: String, text: String },
    DownloadBytes { name: String, base64: String },
    Shared(Shared),
    Recent { games: Vec<RecentGame> },
    // Asks for the options of a game, since there is none to go on with.
    Ask,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct RecentGame {
    pub table: TableId,
    pub title: String,
    /// In seconds since 1970.
    pub saved_at: u64,
}
