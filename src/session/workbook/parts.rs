//! A workbook as a host keeps it: in named parts, so that a step through the moves rewrites only a small one.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::{Sheet, Workbook};
use crate::record::counted;
use crate::session::command::TableId;
use crate::session::message::RecentGame;
use crate::session::stored::{TableState, read, write};
use crate::session::table::Table;

/// The name of the part that every workbook has, and that [`recent_games`] reads.
pub const HEAD: &str = "json";
/// Of the user's own games, and again of those that were only viewed.
const RECENT_GAMES: usize = 100;

/// By name. The names suit the ending of a file.
pub type Parts = BTreeMap<String, String>;

/// All but the head, in the order in which they are written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Collection,
    History,
    Record(usize),
}

impl Part {
    fn name(self) -> String {
        match self {
            Part::Collection => "games".to_owned(),
            Part::History => "undo".to_owned(),
            Part::Record(1) => "sgf".to_owned(),
            Part::Record(game) => format!("{game}.sgf"),
        }
    }
}

/// It is written last, and says which other parts count.
#[derive(Serialize, Deserialize)]
struct Head {
    #[serde(flatten)]
    listing: Listing,
    #[serde(flatten)]
    shown: TableState,
    file: Option<FileState>,
}

#[derive(Serialize, Deserialize)]
struct Listing {
    /// A blank workbook has none.
    title: Option<String>,
    #[serde(default)]
    is_only_viewed: bool,
}

#[derive(Serialize, Deserialize)]
struct FileState {
    game: usize,
    edited: Vec<(usize, TableState)>,
}

impl Workbook {
    /// The parts that have changed since they were last taken, in the order in which to write them.
    pub(in crate::session) fn take_unkept(&mut self) -> Vec<(String, String)> {
        let head = write(self.head());
        let content = |part| match part {
            Part::Collection => self.collection.as_ref().map(write),
            Part::History => Some(write(&self.history)),
            Part::Record(game) => self.sgf(game).map(str::to_owned),
        };
        let mut parts: Vec<_> =
            self.unkept.iter().filter_map(|&part| Some((part.name(), content(part)?))).collect();
        if !parts.is_empty() || head != self.kept_head {
            parts.push((HEAD.to_owned(), head.clone()));
        }
        self.unkept.clear();
        self.kept_head = head;
        parts
    }

    /// For when the host has none of it.
    pub(in crate::session) fn forget_what_is_kept(&mut self) {
        let records = self.sheets.keys().map(|&game| Part::Record(game));
        self.unkept = records.chain([Part::Collection, Part::History]).collect();
    }

    pub(in crate::session) fn restore(mut parts: Parts) -> Result<Workbook> {
        let mut take =
            |name: &str| parts.remove(name).with_context(|| format!("its .{name} file is missing"));
        let Head { listing, shown, file } = read(&take(HEAD)?)?;
        let collection = file.is_some().then(|| read(&take(&Part::Collection.name())?)).transpose()?;
        let FileState { game, edited } =
            file.unwrap_or_else(|| FileState { game: 1, edited: vec![(1, shown.clone())] });
        let mut sheets = BTreeMap::new();
        for (game, state) in edited {
            sheets.insert(game, Sheet { sgf: take(&Part::Record(game).name())?, state });
        }
        // The games matter more than the way back from them, which the first version did not keep.
        let history = take(&Part::History.name()).and_then(|text| read(&text)).unwrap_or_default();

        let blank = Workbook::of(Table::default(), game, collection);
        let mut workbook = Workbook { sheets, history, is_only_viewed: listing.is_only_viewed, ..blank };
        workbook.table = Table::restore(workbook.sgf(game).context("its game is missing")?, shown)?;
        workbook.unkept.clear();
        Ok(workbook)
    }

    fn head(&mut self) -> Head {
        let title = (!self.is_blank()).then(|| match &self.collection {
            Some(collection) => format!("{:.80}, {}", collection.name, counted(collection.count(), "game")),
            None if self.table.is_blank() => format!("{} (more to undo or redo)", self.table.title()),
            None => self.table.title(),
        });
        let edited = self.sheets.iter().map(|(&game, sheet)| (game, sheet.state.clone()));
        Head {
            listing: Listing { title, is_only_viewed: self.is_only_viewed },
            shown: self.table.state(),
            file: self.collection.is_some().then(|| FileState { game: self.game, edited: edited.collect() }),
        }
    }
}

/// The list of recent games, from each workbook's number, time of writing and head, the latest first. Games that were
/// only viewed have a limit of their own, so they never push the user's own out.
pub fn recent_games(heads: impl Iterator<Item = (TableId, u64, String)>) -> Vec<RecentGame> {
    let (mut own, mut viewed) = (0, 0);
    let listed = heads.filter_map(|(table, saved_at, head)| {
        let Listing { title, is_only_viewed } = read(&head).ok()?;
        let (title, count) = (title?, if is_only_viewed { &mut viewed } else { &mut own });
        *count += 1;
        (*count <= RECENT_GAMES).then_some(RecentGame { table, title, saved_at })
    });
    listed.collect()
}
