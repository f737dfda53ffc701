//! A game that is being played on the board: who sits where, and how it is written into the record.

use anyhow::{Result, anyhow, ensure};

use super::game_options::{GameOptions, Opponent};
use crate::game::{Act, Color, Game, Move, Rows, Seat};
use crate::play::Play;
use crate::record::{RecordNode, capitalised};
use crate::solve::Proof;
use crate::study::Study;

#[derive(Clone)]
pub struct LiveGame {
    pub terms: GameOptions,
    pub play: Play,
    /// Whether the record is this game's own, rather than a study in which it is one more variation.
    pub owns_record: bool,
}

impl LiveGame {
    /// A game that goes on from `start`, which under an opening rule is the empty board.
    pub fn new(terms: GameOptions, start: Game, owns_record: bool) -> Result<LiveGame> {
        let play = match (terms.opening, terms.opponent) {
            (Some(opening), _) => Play::with_opening(opening, start.rule(), start.size())?,
            // The limit on a renju game's length does not bind a proof.
            (None, opponent) if opponent.is_proof() => Play::new(start).with_draw_limit(None),
            (None, _) => Play::new(start),
        };
        Ok(LiveGame { terms, play, owns_record })
    }

    pub fn game(&self) -> &Game {
        self.play.game()
    }

    /// The moves that both sides chose freely.
    pub fn free_moves(&self) -> &[Move] {
        &self.game().moves()[self.play.prescribed_moves()..]
    }

    /// The seats that people have.
    pub fn people(&self) -> &'static [Seat] {
        match (self.terms.opponent, self.terms.side) {
            (Opponent::Person, _) => &Seat::BOTH,
            (_, Color::Black) => &[Seat::First],
            (_, Color::White) => &[Seat::Second],
        }
    }

    pub fn is_person(&self, seat: Seat) -> bool {
        self.people().contains(&seat)
    }

    pub fn awaits_person(&self) -> bool {
        self.play.ending().is_none() && self.is_person(self.play.actor())
    }

    /// Whether this is an unfinished game against a file, which this proof can take up.
    pub fn goes_on_against(&self, proof: &Proof) -> bool {
        self.terms.opponent == Opponent::ProofFile
            && self.terms.side != proof.winner()
            && self.play.start() == proof.game()
            && self.play.ending().is_none()
            && (self.awaits_person() || proof.reply(self.game()).is_some())
    }

    pub fn name(&self, seat: Seat) -> String {
        match self.terms.opponent {
            Opponent::Computer(level) if !self.is_person(seat) => level.to_string(),
            opponent if opponent.is_proof() && !self.is_person(seat) => "The proof".into(),
            Opponent::Person if self.terms.opening.is_some() => format!("Player {}", seat.index() + 1),
            Opponent::Person => capitalised(self.play.color_of(seat)),
            _ => "You".into(),
        }
    }

    /// Black's, then white's.
    pub fn names(&self) -> [String; 2] {
        Color::BOTH.map(|color| self.name(self.play.seat_of(color)))
    }

    pub fn act(&mut self, act: Act, rows: Rows) -> Result<()> {
        self.play.act(act).map_err(|error| anyhow!(error.describe(act, rows, self.game().size())))
    }

    /// Against the computer it is the user who gives up, whoever is to act.
    pub fn resign(&mut self) -> Result<()> {
        let actor = self.play.actor();
        Ok(self.play.resign(if self.is_person(actor) { actor } else { !actor })?)
    }

    /// The game before the last thing that a person did.
    pub fn taken_back(&self) -> Result<LiveGame> {
        let mut earlier = self.clone();
        ensure!(earlier.play.undo(self.people()), "there is nothing to take back");
        Ok(earlier)
    }

    /// Puts the game into the record, and the cursor at its end.
    pub fn write_into(&self, study: &mut Study, rows: Rows) -> Result<()> {
        study.is_played = true;
        study.add(self.game().moves())?;
        if self.owns_record {
            study.edit().names = self.names();
            study.set_game(&self.play);
        }
        study.go_to(self.game().moves(), rows)?;
        if let Some(epilogue) = self.epilogue() {
            let comment = study.node().comment();
            let gap = if comment.is_empty() { "" } else { "\n" };
            study.comment(self.game().moves(), &format!("{comment}{gap}{epilogue}"))?;
        }
        Ok(())
    }

    /// The players and result of a variation that was played to its end. They are a comment on its last move, since SGF
    /// allows one header on the way to a move, and that is the game's.
    fn epilogue(&self) -> Option<String> {
        let ([black, white], given) = (self.names(), self.play.start().moves().len());
        let ending = self.play.ending().filter(|_| !self.owns_record && self.game().moves().len() > given)?;
        Some(format!("{black} – {white}, from move {}: {ending}", given + 1))
    }

    /// Removes this game's end, and its moves beyond the cursor as far as nothing was written or tried there.
    pub fn erase_after(&self, study: &mut Study) {
        let moves = self.game().moves();
        let comment = study.record().find(moves).map(RecordNode::comment).unwrap_or_default();
        if let Some((before, after)) = self.epilogue().and_then(|epilogue| comment.rsplit_once(&epilogue)) {
            study.edit().add_line(moves).set_comment([before.trim_end(), after].concat().trim_start());
        }
        for length in (study.cursor().len() + 1..=moves.len()).rev() {
            let line = &moves[..length];
            let is_bare = |node: RecordNode| node.first_child().is_none() && node.comment().is_empty();
            // In somebody's study, a bare move may have been there before this game.
            if self.owns_record && study.record().find(line).is_some_and(is_bare) {
                study.edit().remove_line(line);
            }
        }
    }
}
