//! A game, judged move by move.

mod page;

use std::time::Duration;

pub use page::page;

use crate::engine::Engine;
use crate::eval::Score;
use crate::game::{Color, Game, Point, Setup};
use crate::record::Record;
use crate::search::{Budget, Limits, Variation};

/// Stands in every file that a review writes.
pub const SIGNATURE: &str = "Reviewed by Sente";
/// The loss of winning chance that makes a move a blunder. Half of it will do if the move is proven to lose.
const BLUNDER: f32 = 0.2;

/// How long each position is searched.
#[derive(Clone, Copy)]
pub enum Effort {
    Time(Duration),
    Nodes(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Blunder,
    MissedWin,
}

impl Mark {
    pub fn name(self) -> &'static str {
        ["blunder", "missed win"][self as usize]
    }
}

/// Both scores are for the side that moved.
pub struct Judgement {
    pub color: Color,
    pub point: Point,
    pub score: Score,
    /// The best other move, if there was one worth naming.
    pub alternative: Option<(Point, Score)>,
    pub mark: Option<Mark>,
}

impl Judgement {
    pub fn black_chance(&self) -> f32 {
        if self.color == Color::Black { self.score } else { -self.score }.winning_chance()
    }
}

/// A winning chance, or the distance to a proven five.
pub fn describe(score: Score) -> String {
    match score.plies() {
        Some(plies) => format!("{} in {plies}", if score.is_win() { "win" } else { "loss" }),
        None => format!("{:.0}%", (100.0 * score.winning_chance()).clamp(1.0, 99.0)),
    }
}

/// Works from the last move back, so that what a later position proved is known in the earlier ones.
pub fn review(engine: &mut Engine, game: &Game, effort: Effort, mut on_move: impl FnMut()) -> Vec<Judgement> {
    let mut rate = |moves: &[Point], extra_lines: usize, times: u32| {
        let (time, nodes) = match effort {
            Effort::Time(time) => (Some(Budget::fixed(time * times)), None),
            Effort::Nodes(nodes) => (None, Some(nodes.saturating_mul(times.into()))),
        };
        let limits = Limits { time, nodes, extra_lines, wants_score: true, ..Limits::default() };
        engine
            .think(&Setup::empty(game.rule(), game.size()).after(moves), &limits, &mut ())
            .map_or(Vec::new(), |report| report.lines)
    };
    let for_previous_mover =
        |lines: &[Variation]| lines.first().map_or(Score::DRAW, |best| (-best.score).nearer(-1));
    let moves = game.placed();
    let mut after = match game.outcome() {
        Some(_) if game.winning_line().is_some() => Score::win_in(1),
        Some(_) => Score::DRAW,
        None => for_previous_mover(&rate(moves, 0, 1)),
    };
    let mut judgements = Vec::new();
    for (played, &point) in moves.iter().enumerate().rev() {
        let lines = rate(&moves[..played], 1, 1);
        let alternative =
            lines.iter().find(|line| line.moves[0] != point).map(|line| (line.moves[0], line.score));
        let proof = lines.iter().find(|line| line.moves[0] == point && line.score.plies().is_some());
        let mut score = proof.filter(|_| after.plies().is_none()).map_or(after, |line| line.score);
        // The move may win as well, only less obviously, so it gets a longer look before it is marked.
        if mark(score, alternative).is_some() && score.plies().is_none() && played + 1 < game.size().area() {
            score = for_previous_mover(&rate(&moves[..=played], 0, 4));
        }
        judgements.push(Judgement {
            color: Color::after(played),
            point,
            score,
            alternative,
            mark: mark(score, alternative),
        });
        after = (-alternative.map_or(score, |(_, other)| other.max(score))).nearer(-1);
        on_move();
    }
    judgements.reverse();
    judgements
}

fn mark(score: Score, alternative: Option<(Point, Score)>) -> Option<Mark> {
    let (_, other) = alternative?;
    if other.is_win() && score < Score::LIKELY_WIN {
        Some(Mark::MissedWin)
    } else {
        let bar = if score.is_loss() { BLUNDER / 2.0 } else { BLUNDER };
        (other.winning_chance() - score.winning_chance() >= bar).then_some(Mark::Blunder)
    }
}

/// Adds each judgement to the comment of its move.
pub fn annotate(record: &mut Record, judgements: &[Judgement]) {
    record.remark = format!("{}\n{SIGNATURE}", record.remark).trim_start().to_owned();
    for (entry, judgement) in record.moves.iter_mut().zip(judgements) {
        let mut lines =
            vec![entry.comment.clone(), format!("{}: {}", judgement.color, describe(judgement.score))];
        lines.extend(
            judgement
                .alternative
                .map(|(point, score)| format!("best alternative {point}: {}", describe(score))),
        );
        lines.extend(judgement.mark.map(|mark| mark.name().to_owned()));
        entry.comment = lines.join("\n").trim_start().to_owned();
        entry.is_bad = judgement.mark.is_some();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;
    use crate::game::testing::{game, points};

    #[test]
    fn a_proven_loss_is_a_blunder_at_half_the_usual_cost() {
        let with_chance =
            |chance: f32| Score::estimate(((chance / (1.0 - chance)).ln() * Score::CALIBRATED_SCALE) as i32);
        let judge = |score, other| mark(score, Some((Point::new(0, 0), with_chance(other))));
        assert_eq!([0.09, 0.11].map(|other| judge(Score::loss_in(8), other)), [None, Some(Mark::Blunder)]);
        assert_eq!([0.49, 0.51].map(|other| judge(with_chance(0.3), other)), [None, Some(Mark::Blunder)]);
    }

    #[test]
    fn an_ignored_three_is_a_blunder_and_an_unmade_four_a_missed_win() {
        let game = game(Rule::Freestyle, "c1h8d1i9e1j9o1g7f1b1g1");
        let judgements = review(&mut Engine::new(), &game, Effort::Nodes(10_000), || ());
        assert_eq!(judgements[5].mark, Some(Mark::Blunder));
        assert!(points("b1f1").contains(&judgements[5].alternative.unwrap().0));
        assert_eq!(
            (judgements[6].mark, judgements[6].alternative.unwrap().1),
            (Some(Mark::MissedWin), Score::win_in(3))
        );
        assert_eq!(
            (judgements[10].score, judgements[10].mark, judgements[10].black_chance()),
            (Score::win_in(1), None, 1.0)
        );
    }
}
