//! Playing a record through under the rules.

use super::error::{RecordDoubt, RecordError, RecordErrorKind, Result};
use super::model::{Record, RecordNode};
use crate::game::{Color, Game, IllegalMove, Move, Outcome, Point, Rows, Rule, Setup};

/// A line of a record, played through.
#[derive(Clone)]
pub(crate) struct Replayed {
    pub(crate) game: Game,
    pub(crate) outcome: Option<Outcome>,
    /// A forbidden last move, which lost the game and is not on its board.
    pub(crate) foul: Option<(Point, IllegalMove)>,
}

impl Replayed {
    /// The result in words.
    pub(crate) fn ending(&self, rows: Rows) -> String {
        let outcome = self.outcome.map_or("unfinished".to_owned(), |outcome| outcome.to_string());
        match self.foul {
            Some((point, foul)) => {
                format!("{outcome}, as black's {} is {foul}", rows.name(self.game.size(), point))
            }
            None if self.outcome != self.game.refereed_outcome() => {
                format!("{outcome}, as the record states")
            }
            None => outcome,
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
        Ok(self.replay()?.outcome)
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
            let outcome = self.play(rule, &moves, self.result).ok()?.outcome;
            (outcome != replayed.outcome).then_some(RecordDoubt::Rule(rule, outcome))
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
                (Err(foul @ IllegalMove::Forbidden(_)), Move::Stone(point)) if number == moves.len() => {
                    let outcome = Some(Outcome::Win(Color::White));
                    return Ok(Replayed { game, outcome, foul: Some((point, foul)) });
                }
                (Err(cause), _) => return Err(illegal(made, cause).at_move(number)),
            }
        }
        let on_board = game.refereed_outcome();
        let outcome = if game.winning_line().is_some() { on_board } else { stated.or(on_board) };
        Ok(Replayed { game, outcome, foul: None })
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
