//! Playing a record through under the rules.

use super::error::{RecordDoubt, RecordError, RecordErrorKind, Result};
use super::record::{Record, RecordNode};
use super::sgf::{read_ending, write_ending};
use crate::game::{Color, Ending, Game, IllegalMove, Move, Outcome, Rule, Setup};

/// A line of a record, played through.
#[derive(Clone)]
pub struct Replayed {
    pub game: Game,
    pub ending: Option<Ending>,
}

impl Replayed {
    pub fn outcome(&self) -> Option<Outcome> {
        self.ending.map(Ending::outcome)
    }

    /// A forbidden last move, which lost the game and is not on its board.
    #[cfg(feature = "session")]
    pub fn foul(&self) -> Option<crate::game::Point> {
        match self.ending {
            Some(Ending::Foul(point, _)) => Some(point),
            _ => None,
        }
    }

    /// The result in words.
    #[cfg(feature = "session")]
    pub fn describe(&self, rows: crate::game::Rows) -> String {
        match self.ending {
            None => "unfinished".to_owned(),
            Some(Ending::Foul(point, foul)) => {
                format!("white wins, as black's {} is forbidden ({foul})", rows.name(self.game.size(), point))
            }
            Some(ending) if ending.is_on_board() => ending.outcome().to_string(),
            Some(ending) => format!("{}, as the record states", ending.outcome()),
        }
    }
}

impl Record {
    /// The game at the end of the main line. A last move that is forbidden in renju is no error: it lost
    /// the game, as [`outcome`](Record::outcome) tells, and is not on the board.
    pub fn game(&self) -> Result<Game> {
        Ok(self.replay()?.game)
    }

    /// How the main line ends. A winning line or a foul outranks the stated [`result`](Record::result),
    /// and that outranks the draw that Gomocup calls in renju when 25 points are left.
    pub fn outcome(&self) -> Result<Option<Outcome>> {
        Ok(self.replay()?.outcome())
    }

    /// The same with its reason, as far as the record tells it.
    pub fn ending(&self) -> Result<Option<Ending>> {
        Ok(self.replay()?.ending)
    }

    /// States the result, and with it a resignation, a loss on time or a forfeit.
    pub fn set_ending(&mut self, ending: Option<Ending>) {
        self.result = ending.map(Ending::outcome);
        self.result_text = ending.map(write_ending).unwrap_or_default();
    }

    /// If no rule is stated, another under which the main line would end otherwise than in freestyle.
    pub fn doubt_about_rule(&self) -> Option<RecordDoubt> {
        self.rule_doubt(&self.replay().ok()?)
    }

    pub(crate) fn replay(&self) -> Result<Replayed> {
        self.play(self.known_rule()?, &self.moves(), self.result)
    }

    /// Whether a record that states no rule, and was `replayed` as freestyle, ends otherwise under another.
    /// A rule that forbids an earlier move is ruled out by the record itself.
    pub(crate) fn rule_doubt(&self, replayed: &Replayed) -> Option<RecordDoubt> {
        let (moves, game) = (self.rule.is_none().then(|| self.moves())?, &replayed.game);
        // Every other rule has fewer wins than freestyle, and only renju has other ways to end.
        let may_differ = |&rule: &Rule| match game.winning_line() {
            Some(_) => rule != game.rule(),
            None => rule == Rule::Renju && !moves.is_empty(),
        };
        Rule::ALL.into_iter().filter(may_differ).find_map(|rule| {
            let outcome = self.play(rule, &moves, self.result).ok()?.outcome();
            (outcome != replayed.outcome()).then_some(RecordDoubt::Rule(rule, outcome))
        })
    }

    fn known_rule(&self) -> Result<Rule> {
        match (self.rule, &self.rule_name) {
            (None, Some(name)) => Err(RecordErrorKind::UnknownRule(name.clone()).into()),
            (rule, _) => Ok(rule.unwrap_or_default()),
        }
    }

    fn play(&self, rule: Rule, moves: &[Move], stated: Option<Outcome>) -> Result<Replayed> {
        let illegal = |made, cause| RecordError::from(RecordErrorKind::Illegal(made, cause));
        let mut start = Setup::new(rule, self.board_size());
        for &(point, color) in &self.stones {
            start.put(point, color).map_err(|cause| illegal(point.into(), cause))?;
        }
        start.set_turn(self.first);
        let mut game = Game::from_setup(start);
        for (number, &made) in (1..).zip(moves) {
            match (game.make(made), made) {
                (Ok(()), _) => {}
                // Some programs close a finished game with a pass.
                (Err(IllegalMove::GameOver), Move::Pass) => {}
                (Err(IllegalMove::Forbidden(foul)), Move::Stone(point)) if number == moves.len() => {
                    return Ok(Replayed { game, ending: Some(Ending::Foul(point, foul)) });
                }
                (Err(cause), _) => return Err(illegal(made, cause).at_move(number)),
            }
        }
        let on_board = game.ending(self.draw_limit.or(game.usual_draw_limit()));
        let is_settled = game.winning_line().is_some() || stated == on_board.map(Ending::outcome);
        let ending =
            match stated.filter(|_| !is_settled).map(|outcome| read_ending(outcome, &self.result_text)) {
                Some(Ending::Declared(Outcome::Win(Color::White))) if game.must_pass() => {
                    Some(Ending::NoLegalMove)
                }
                stated => stated.or(on_board),
            };
        Ok(Replayed { game, ending })
    }
}

impl RecordNode<'_> {
    /// The game that leads here. As with [`Record::game`], a forbidden last move is not on its board.
    pub fn game(self) -> Result<Game> {
        Ok(self.replay()?.game)
    }

    /// The outcome is the board's, since a stated result belongs to the main line's end.
    pub(crate) fn replay(self) -> Result<Replayed> {
        self.record.play(self.record.known_rule()?, &self.moves(), None)
    }
}
