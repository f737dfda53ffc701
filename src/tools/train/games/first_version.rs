//! A game as `sente-games 1` stores it: every move is the search's own choice, with its exact score.

use std::io::BufRead;

use anyhow::{Context, Result, ensure};

use super::take_bytes;
use crate::eval::Score;
use crate::game::{Game, Rule, Size};
use crate::shard::{OUTCOMES, PlayedGame, Turn};

/// The number, rule, width, height, outcome, and the counts of opening and searched moves.
const HEADER: usize = 12;

/// Reads the next game, or nothing if it is cut short.
pub fn decode(reader: &mut dyn BufRead) -> Result<Option<PlayedGame>> {
    let Some(header) = take_bytes(reader, HEADER)? else { return Ok(None) };
    let count = |at: usize| usize::from(u16::from_le_bytes([header[at], header[at + 1]]));
    let rule = Rule::from_number(header[4].into()).context("its rule is unknown")?;
    let size = Size::new(header[5].into(), header[6].into())?;
    let outcome = *OUTCOMES.get(usize::from(header[7])).context("its result is unknown")?;
    ensure!(count(8) + count(10) <= size.area(), "it has more moves than points");
    let Some(body) = take_bytes(reader, 2 * count(8) + 4 * count(10))? else { return Ok(None) };
    let (opening, turns) = body.split_at(2 * count(8));
    let point = |pair: &[u8]| size.point(pair[0].into(), pair[1].into()).context("a move is off the board");
    let turn = |entry: &[u8]| {
        Ok(Turn::searched(point(entry)?, Score::from_bits(u16::from_le_bytes([entry[2], entry[3]]))))
    };
    let game = PlayedGame {
        number: u32::from_le_bytes([header[0], header[1], header[2], header[3]]),
        rule,
        size,
        outcome,
        opening: opening.chunks(2).map(point).collect::<Result<_>>()?,
        turns: turns.chunks(4).map(turn).collect::<Result<_>>()?,
    };
    // There is no checksum, so the rules are the only check.
    let played = game.opening.iter().copied().chain(game.turns.iter().map(|turn| turn.played));
    Game::from_moves(rule, size, &played.collect::<Vec<_>>())?;
    Ok(Some(game))
}
