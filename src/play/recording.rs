//! From a [`Play`] to a [`Record`] and back.

use super::Play;
use crate::game::{Ending, Game, Move};
use crate::record::{Record, RecordError, Replayed};

/// The fifth moves of an opening are offered after this many stones.
const STONES_BEFORE_OFFERS: usize = 4;

impl Play {
    /// The game of a record's main line, with its opening, draw limit and ending. An opening that no longer fits the
    /// main line is left out. Every move can be undone, except those that were prescribed without an opening rule.
    ///
    /// # Errors
    /// If the main line breaks the rules.
    pub fn from_record(record: &Record) -> Result<Play, RecordError> {
        let Replayed { game, ending } = record.replay()?;
        let fits = |opening: &Play| {
            let later = game.moves().strip_prefix(opening.game().moves());
            later.is_some_and(|later| later.is_empty() || opening.due().is_none())
        };
        let mut play = opening_of(record, &game).filter(fits).unwrap_or_else(|| {
            let mut start = game.clone();
            (record.prescribed_moves..game.moves().len()).for_each(|_| _ = start.undo());
            Play::new(start).with_draw_limit(None)
        });
        for &made in &game.moves()[play.game().moves().len()..] {
            play.act(made.into()).expect("the record has just been replayed");
        }
        // Players who have gone on past the limit were not bound by it.
        let limit = record.draw_limit.or(game.usual_draw_limit());
        let mut play = play.with_draw_limit(limit.filter(|&limit| game.setup().stone_count() <= limit));
        if let Some(ending) = ending {
            // It is refused if the board has ended the game already.
            _ = play.end(ending);
        }
        Ok(play)
    }

    /// A record of the game, without the players' names.
    pub fn to_record(&self) -> Record {
        let mut record = Record::default();
        self.write_into(&mut record);
        record
    }

    /// Makes this game the main line of a record, such as the one that it was loaded from. The rest of the record
    /// stays, but for moves that were taken back and have nothing written on them.
    pub fn write_into(&self, record: &mut Record) {
        let (game, mut moves) = (self.game(), self.game().moves().to_vec());
        if let Some(Ending::Foul(point, _)) = self.ending() {
            moves.push(Move::Stone(point));
        }
        record.end_after(&moves);
        record.rule = Some(game.rule());
        record.size = Some(game.size());
        record.stones = game.start().stones().collect();
        record.first = game.start().turn();
        self.write_header(record);
    }

    /// Writes the opening, the draw limit and the ending into a record that has the game's moves.
    pub(crate) fn write_header(&self, record: &mut Record) {
        let game = self.game();
        if let Some(earlier) = opening_of(record, game) {
            earlier.mark_offers(record, false);
        }
        self.mark_offers(record, true);
        record.set_ending(self.ending());
        record.prescribed_moves = self.prescribed_moves();
        record.opening = self.opening_rule().map(|rule| (rule, self.opening.acts.clone()));
        let is_usual = self.draw_limit() == game.usual_draw_limit();
        record.draw_limit = (!is_usual).then(|| self.draw_limit().unwrap_or(game.size().area()));
    }

    /// Marks show the offers in programs that know nothing of the opening rule.
    fn mark_offers(&self, record: &mut Record, is_marked: bool) {
        let before = self.game().moves().get(..STONES_BEFORE_OFFERS);
        if let Some(moves) = before.filter(|moves| record.find(moves).is_some()) {
            let mut node = record.add_line(moves);
            self.offers().iter().for_each(|&point| _ = node.set_mark(point, is_marked));
        }
    }
}

/// The record's opening, played as far as it went under the game's rule.
fn opening_of(record: &Record, game: &Game) -> Option<Play> {
    let (rule, acts) = record.opening.as_ref().filter(|_| game.start().is_initial())?;
    let mut play = Play::with_opening(*rule, game.rule(), game.size()).ok()?.with_draw_limit(None);
    for &act in acts {
        play.due()?;
        play.act(act).ok()?;
    }
    Some(play)
}
