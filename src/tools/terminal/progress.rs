//! One game as it is played: the moves, those taken back, and an end that the board does not show.

use crate::game::{Color, Game, IllegalMove, Move, Outcome};
use crate::tools::opponents::Fault;

/// How a side lost without a five against it.
pub enum Loss {
    Resignation,
    Forfeit(Fault),
}

pub struct Progress {
    game: Game,
    /// The moves taken back, the next to be made again last.
    undone: Vec<Move>,
    loss: Option<(Color, Loss)>,
}

impl Progress {
    pub fn new(game: Game) -> Progress {
        Progress { game, undone: Vec::new(), loss: None }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.game.refereed_outcome().or(self.loser().map(|loser| Outcome::Win(!loser)))
    }

    pub fn make(&mut self, next: Move) -> Result<(), IllegalMove> {
        self.game.make(next)?;
        self.undone.clear();
        Ok(())
    }

    pub fn lose(&mut self, loser: Color, loss: Loss) {
        self.loss = Some((loser, loss));
    }

    /// The side that has resigned or forfeited.
    pub fn loser(&self) -> Option<Color> {
        self.loss.as_ref().map(|&(loser, _)| loser)
    }

    pub fn is_resigned(&self) -> bool {
        matches!(self.loss, Some((_, Loss::Resignation)))
    }

    pub fn is_forfeited(&self) -> bool {
        matches!(self.loss, Some((_, Loss::Forfeit(_))))
    }

    /// Takes back so many moves of the people at the table, with the replies to them. A resignation counts
    /// as one. Returns whether anything changed.
    pub fn undo(&mut self, count: usize, is_human: impl Fn(Color) -> bool) -> bool {
        let resigned =
            self.loss.take_if(|(_, loss)| count > 0 && matches!(loss, Loss::Resignation)).is_some();
        let human_moves =
            (0..self.game.moves().len()).rev().filter(|&place| is_human(self.game.mover(place)));
        let Some(kept) = human_moves.take(count - usize::from(resigned)).last() else { return resigned };
        while self.game.moves().len() > kept {
            self.undone.extend(self.game.undo());
        }
        self.loss = None;
        true
    }

    /// The reverse of [`undo`](Progress::undo): the replies are the same as before.
    pub fn redo(&mut self, mut count: usize, is_human: impl Fn(Color) -> bool) -> bool {
        let before = self.undone.len();
        while count > 0
            && self.loss.is_none()
            && let Some(next) = self.undone.pop()
        {
            self.game.make(next).expect("it was legal in this position before");
            count -= usize::from(is_human(self.game.turn()));
        }
        self.undone.len() < before
    }

    /// Why a side lost, if the board does not show it.
    pub fn cause(&self) -> Option<String> {
        self.loss.as_ref().map(|(loser, loss)| match loss {
            Loss::Resignation => format!("{} resigns.", title(*loser)),
            Loss::Forfeit(fault) => format!("{} forfeits, {fault}.", title(*loser)),
        })
    }

    /// The outcome in words.
    pub fn verdict(&self) -> Option<String> {
        Some(match self.outcome()? {
            Outcome::Win(color) => format!("{} wins.", title(color)),
            Outcome::Draw if self.game.board().empty_points().next().is_some() => {
                "Draw: the move limit is reached.".to_owned()
            }
            Outcome::Draw => "Draw: the board is full.".to_owned(),
        })
    }
}

pub fn title(color: Color) -> &'static str {
    ["Black", "White"][color.index()]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::random_game;
    use crate::game::{Rule, Size};

    #[test]
    fn redo_reverses_undo_whoever_is_human() {
        let mut rng = fastrand::Rng::with_seed(5);
        for humans in [[true, false], [false, true], [true, true]].repeat(10) {
            let is_human = |color: Color| humans[color.index()];
            let game = random_game(&mut rng, Rule::Renju, Size::STANDARD, 12);
            let (mut progress, count) = (Progress::new(game.clone()), rng.usize(1..15));
            assert!(progress.undo(count, is_human) && is_human(progress.game().turn()));
            assert!(progress.redo(count, is_human) && !progress.redo(1, is_human));
            assert_eq!(progress.game(), &game);
        }
    }
}
