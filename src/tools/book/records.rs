//! The whole record of each game: the rows of `records`.

use anyhow::{Context, Result};
use rusqlite::Connection;

use super::notes::join;
use crate::game::{Game, Move, Symmetry};
use crate::record::Record;

pub(super) fn load(db: &Connection, game: u32) -> Result<String> {
    Ok(db.prepare_cached("SELECT sgf FROM records WHERE game = ?")?.query_row([game], |row| row.get(0))?)
}

/// The main line, up to the first move that breaks the rules.
pub(super) fn legal_part(record: &Record) -> Result<Game> {
    let mut game = record.root().game()?;
    let _ = record.moves().into_iter().try_for_each(|made| game.make(made));
    Ok(game)
}

pub(super) fn image(symmetry: Symmetry, moves: &[Move]) -> Vec<Move> {
    moves.iter().map(|made| made.point().map_or(Move::Pass, |point| symmetry.apply(point).into())).collect()
}

/// Two records of one game as one: the longer, with the other's variations, comments, labels and marks.
pub(super) fn joined(one: String, other: String) -> Result<String> {
    if one == other {
        return Ok(one);
    }
    let (longer, shorter) = if one.len() >= other.len() { (one, other) } else { (other, one) };
    let (mut record, more) = (Record::from_sgf(&longer)?, Record::from_sgf(&shorter)?);
    let (game, copy) = (legal_part(&record)?, legal_part(&more)?);
    let fits = |&symmetry: &Symmetry| {
        let is_there = |(point, color)| game.start().stone(symmetry.apply(point)) == Some(color);
        image(symmetry, copy.moves()) == game.moves() && copy.start().stones().all(is_there)
    };
    let symmetry =
        Symmetry::all(game.size()).find(fits).context("it is damaged: a game's record has other moves")?;
    join(&mut record.remark, &more.remark, "\n");
    for node in more.nodes() {
        let id = record.add_variation(&image(symmetry, &node.moves())).id();
        let mut comment = record.node(id).comment();
        join(&mut comment, &node.comment(), "\n");
        record.node_mut(id).set_comment(&comment);
        for (point, text) in node.labels().map(|(point, text)| (symmetry.apply(point), text)) {
            let known = record.node(id).labels().find(|&(labelled, _)| labelled == point);
            let mut label = known.map(|(_, text)| text.to_owned()).unwrap_or_default();
            join(&mut label, text, "/");
            record.node_mut(id).set_label(point, &label);
        }
        for point in node.marks() {
            record.node_mut(id).set_mark(symmetry.apply(point), true);
        }
    }
    Ok(record.to_sgf())
}
