//! Yixin-Board's changes to a position's notes.

use anyhow::{Context, Result};

use super::{delete, replies};
use crate::game::Game;
use crate::protocol::Action;
use crate::record::counted;
use crate::tools::book::notes::Notes;
use crate::tools::book::{Book, Importer, Opinion};

/// What fits beside the bound in a record's 16 bits.
const DEPTHS: std::ops::RangeInclusive<i16> = i16::MIN / 4..=i16::MAX / 4;

/// Returns the replies.
pub fn apply(book: &Book, game: &Game, action: Action, say: &dyn Fn(String)) -> Result<Vec<String>> {
    let setup = game.setup();
    match action {
        Action::EditValue { label, score, depth } => {
            book.edit(&setup, |notes| notes.opinion = edited(notes.opinion.take(), label, score, depth))?;
            add_path(book, game)?;
            return replies::to_query(book, game, &Action::QueryValue);
        }
        Action::EditComment(comment) => {
            book.edit(&setup, |notes| notes.comment = comment.trim().to_owned())?;
            add_path(book, game)?;
        }
        Action::EditLabel(point, text) if text.is_empty() => {
            book.edit(&setup, |notes| _ = notes.labels.remove(&point))?;
        }
        Action::EditLabel(point, text) => {
            let mut after = game.clone();
            after.play(point).context("the label was not set")?;
            book.edit(&setup, |notes| _ = notes.labels.insert(point, text))?;
            add_path(book, &after)?;
        }
        Action::Delete => delete::remove(book, &[setup])?,
        Action::DeleteBelow(filter) => {
            let positions = delete::below(book, game, filter.parse()?)?;
            delete::remove(book, &positions)?;
            say(format!("deleted {}", counted(positions.len(), "position")));
            return replies::to_query(book, game, &Action::QueryMoves);
        }
        query => return replies::to_query(book, game, &query),
    }
    Ok(Vec::new())
}

fn edited(
    old: Option<Opinion>,
    label: Option<u8>,
    score: Option<i16>,
    depth: Option<i16>,
) -> Option<Opinion> {
    let blank =
        Opinion { label: Opinion::NO_LABEL, score: 0, depth: 0, bound: 0, source: Opinion::TYPED.to_owned() };
    let old = old.unwrap_or(blank.clone());
    let new = Opinion {
        label: match label {
            Some(known @ (b'W' | b'L' | b'D' | b'X')) => known.to_ascii_lowercase(),
            Some(0) => Opinion::NO_LABEL,
            other => other.unwrap_or(old.label),
        },
        score: score.unwrap_or(old.score),
        depth: depth.map_or(old.depth, |depth| depth.clamp(*DEPTHS.start(), *DEPTHS.end())),
        bound: if depth.is_some() { Opinion::EXACT } else { old.bound },
        source: Opinion::TYPED.to_owned(),
    };
    (new != blank).then_some(new)
}

/// Makes the game's moves known ones, so that the way to its notes shows on the board.
fn add_path(book: &Book, game: &Game) -> Result<()> {
    let (mut importer, mut game) = (Importer::new(book), game.clone());
    while !game.moves().is_empty() {
        importer.add_notes(&game.setup(), Notes::default())?;
        game.undo();
    }
    importer.commit()
}
