//! The game on show in the forms that other people and programs take.

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::link::{game_link, position_link};
use super::message::Message;
use super::table::Table;
use super::workbook::Workbook;
use crate::game::Rows;
use crate::record::{Format, WriteOptions};

/// The formats that are written besides SGF, by their endings.
#[derive(Clone, Copy, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum FileEnding {
    Psq,
    Lib,
    Sav,
    Txt,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Shared {
    /// A file's name without its ending.
    stem: String,
    svg: String,
    /// These two are fragments. A game can be too large for one.
    position_link: String,
    game_link: Option<String>,
}

impl Shared {
    pub(super) fn of(workbook: &mut Workbook, rows: Rows) -> Shared {
        let game = workbook.table.shown_game();
        Shared {
            stem: workbook.table.file_stem(),
            svg: game.to_svg(rows),
            position_link: position_link(&game),
            game_link: game_link(&workbook.saved()),
        }
    }
}

/// The file, and a notice of what its format cannot hold.
pub fn saved_as(table: &Table, ending: FileEnding) -> Result<Vec<Message>> {
    let (format, ending) = match ending {
        FileEnding::Psq => (Format::Psq, "psq"),
        FileEnding::Lib => (Format::RenLib, "lib"),
        FileEnding::Sav => (Format::Sav, "sav"),
        FileEnding::Txt => (Format::List, "txt"),
    };
    let (record, name) = (table.study.record(), format!("{}.{ending}", table.file_stem()));
    let base64 = BASE64_STANDARD.encode(record.write(format, &WriteOptions::default())?);
    let losses = record.losses(format).join(", ");
    let notice = Message::Notice { text: format!("{name} lacks what its format cannot hold: {losses}.") };
    let download = Message::DownloadBytes { name, base64 };
    Ok(if losses.is_empty() { vec![download] } else { vec![download, notice] })
}
