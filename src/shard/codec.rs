//! One game as a string of bits: a move by its [rank](Ranking), and a score by how far it is from the last one.

use anyhow::{Context, Result, ensure};

use super::bits::{BitReader, BitWriter};
use super::played::{Label, OUTCOMES, PlayedGame, Turn};
use super::ranking::Ranking;
use crate::eval::Score;
use crate::game::{Color, Outcome, Point, Rule, Size};

/// The orders of the codes, each suited to the usual size of its numbers.
mod order {
    pub const SMALL: u32 = 0;
    pub const SIDE: u32 = 4;
    pub const OPENING_LENGTH: u32 = 3;
    pub const GAME_LENGTH: u32 = 5;
    pub const CHOSEN_MOVE: u32 = 0;
    pub const RANDOM_MOVE: u32 = 4;
    pub const TAG: u32 = 3;
}

/// A turn begins with one of these tags, or with a greater one that gives the change of the score.
const UNSEARCHED: u32 = 0;
const EXPLORING: u32 = 1;
const FIRST_CHANGE: u32 = 2;

/// The grade of every proven or likely win. Estimates have lesser ones.
const WON: i32 = 51;

/// Scores are kept as grades, which lie closest together where the game is even.
fn score_of(grade: i32) -> Score {
    match grade {
        WON.. => Score::LIKELY_WIN,
        ..0 => -score_of(-grade),
        _ => Score::estimate(12 * grade + grade.pow(3) / 64),
    }
}

fn grade_of(score: Score) -> i32 {
    let size = score.max(-score);
    let nearest = (0..WON)
        .min_by_key(|&grade| score_of(grade).units().abs_diff(size.units()))
        .filter(|_| size.is_estimate());
    nearest.unwrap_or(WON) * score.units().signum()
}

/// The game's number is written as its step from `previous`.
pub fn encode(game: &PlayedGame, previous: u32, out: &mut BitWriter) {
    out.number(game.number.wrapping_sub(previous), order::SMALL);
    out.number(game.rule.number().into(), order::SMALL);
    out.number((game.size.width() - Size::MIN) as u32, order::SIDE);
    out.number(fold(game.size.height() as i32 - game.size.width() as i32), order::SMALL);
    out.number(game.outcome.half_points(Color::Black).into(), order::SMALL);
    out.number(game.opening.len() as u32, order::OPENING_LENGTH);
    out.number(game.turns.len() as u32, order::GAME_LENGTH);
    let (mut ranking, mut expected) = (Ranking::new(game.size), 0);
    for &stone in &game.opening {
        out.number(ranking.rank(stone), order::RANDOM_MOVE);
        ranking.play(stone);
    }
    for turn in &game.turns {
        if turn.explores() {
            out.number(EXPLORING, order::TAG);
            out.number(ranking.rank(turn.played), order::RANDOM_MOVE);
        }
        let grade = turn.label.map(|label| grade_of(label.score));
        out.number(grade.map_or(UNSEARCHED, |grade| FIRST_CHANGE + fold(grade - expected)), order::TAG);
        out.number(ranking.rank(turn.label.map_or(turn.played, |label| label.best)), order::CHOSEN_MOVE);
        expected = -grade.unwrap_or(expected);
        ranking.play(turn.played);
    }
}

/// A game whose moves are still ranks. Finding their points is nearly all the work of reading a game.
pub struct RankedGame {
    pub number: u32,
    pub rule: Rule,
    pub size: Size,
    outcome: Outcome,
    opening: Vec<u32>,
    turns: Vec<RankedTurn>,
}

struct RankedTurn {
    explored: Option<u32>,
    best: u32,
    grade: Option<i32>,
}

impl RankedGame {
    pub(crate) fn read(bits: &mut BitReader, previous: u32) -> Result<RankedGame> {
        let number = previous.wrapping_add(bits.number(order::SMALL)?);
        let rule = Rule::from_number(bits.number(order::SMALL)?.into()).context("its rule is unknown")?;
        let width = Size::MIN.saturating_add(bits.number(order::SIDE)? as usize);
        let size =
            Size::new(width, width.saturating_add_signed(unfold(bits.number(order::SMALL)?) as isize))?;
        let outcome = *OUTCOMES.get(bits.number(order::SMALL)? as usize).context("its result is unknown")?;
        let (stones, turns) = (bits.number(order::OPENING_LENGTH)?, bits.number(order::GAME_LENGTH)?);
        ensure!(stones.saturating_add(turns) as usize <= size.area(), "it has more moves than points");

        let opening = (0..stones).map(|_| bits.number(order::RANDOM_MOVE)).collect::<Result<_>>()?;
        let mut expected = 0;
        let turns = (0..turns).map(|_| read_turn(bits, &mut expected)).collect::<Result<_>>()?;
        Ok(RankedGame { number, rule, size, outcome, opening, turns })
    }

    pub fn decode(&self) -> Result<PlayedGame> {
        let &RankedGame { number, rule, size, outcome, .. } = self;
        let turns = Vec::with_capacity(self.turns.len());
        let mut game = PlayedGame { number, rule, size, outcome, opening: Vec::new(), turns };
        let mut ranking = Ranking::new(size);
        for &rank in &self.opening {
            let stone = point_of(rank, &ranking)?;
            game.opening.push(stone);
            ranking.play(stone);
        }
        for turn in &self.turns {
            let best = point_of(turn.best, &ranking)?;
            let played = turn.explored.map_or(Ok(best), |rank| point_of(rank, &ranking))?;
            game.turns
                .push(Turn { played, label: turn.grade.map(|grade| Label { best, score: score_of(grade) }) });
            ranking.play(played);
        }
        Ok(game)
    }
}

/// `expected` is the grade that the last score implies for this mover, and is left so for the next.
fn read_turn(bits: &mut BitReader, expected: &mut i32) -> Result<RankedTurn> {
    let (mut tag, mut explored) = (bits.number(order::TAG)?, None);
    if tag == EXPLORING {
        explored = Some(bits.number(order::RANDOM_MOVE)?);
        tag = bits.number(order::TAG)?;
    }
    let grade = tag.checked_sub(FIRST_CHANGE).map(|change| expected.saturating_add(unfold(change)));
    ensure!(grade.is_none_or(|grade| (-WON..=WON).contains(&grade)), "a score is out of range");
    *expected = -grade.unwrap_or(*expected);
    Ok(RankedTurn { explored, best: bits.number(order::CHOSEN_MOVE)?, grade })
}

fn point_of(rank: u32, ranking: &Ranking) -> Result<Point> {
    ranking.point(rank).context("a move is on no empty point")
}

/// 0, -1, 1, -2 and so on, as 0, 1, 2, 3.
fn fold(number: i32) -> u32 {
    (number << 1 ^ number >> 31) as u32
}

fn unfold(number: u32) -> i32 {
    (number >> 1) as i32 ^ -((number & 1) as i32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grade_keeps_the_winning_chance_to_about_a_point() {
        for score in (-3000..=3000).map(Score::estimate) {
            let kept = score_of(grade_of(score));
            assert!(
                kept.is_estimate() && (kept.chance() - score.chance()).abs() < 0.012,
                "{score} became {kept}"
            );
        }
        assert_eq!(score_of(grade_of(Score::loss_in(8))), -Score::LIKELY_WIN);
        assert!((-WON..=WON).all(|grade| grade_of(score_of(grade)) == grade));
    }
}
