//! Ending a game early when both engines agree on how it stands.

use std::str::FromStr;

use anyhow::{Context, Error, Result};
use serde::{Deserialize, Serialize};

use crate::game::{Color, Outcome};
use crate::tools::opponents::Thought;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Adjudication {
    pub win: Option<WinRule>,
    pub draw: Option<DrawRule>,
}

/// For `moves` moves each, one engine scores at least `score` and the other at most its negative.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WinRule {
    /// `None` asks for a forced win.
    score: Option<f64>,
    moves: u16,
}

/// For `moves` moves each, both score within `score` of zero, and there are at least `stones` stones.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct DrawRule {
    score: f64,
    moves: u16,
    stones: usize,
}

impl Adjudication {
    /// The agreed result with its grounds, given the thoughts behind the moves that led to `stones` stones.
    pub fn verdict(&self, thoughts: &[Thought], stones: usize, turn: Color) -> Option<(Outcome, String)> {
        // The scores, latest first, as the side that has just moved sees them.
        let agree = |moves: u16, holds: &dyn Fn(f64) -> bool| {
            let signs = [1.0, -1.0].into_iter().cycle();
            let scores = thoughts.iter().rev().zip(signs);
            let agreeing = scores.take_while(|(thought, sign)| {
                thought.score.as_ref().is_some_and(|score| holds(sign * score.value()))
            });
            agreeing.count() >= 2 * usize::from(moves)
        };
        let win = self.win.and_then(|WinRule { score, moves }| {
            let least = score.unwrap_or(f64::INFINITY);
            let leads = [(!turn, 1.0), (turn, -1.0)];
            let (winner, _) =
                leads.into_iter().find(|(_, sign)| agree(moves, &|score| sign * score >= least))?;
            Some((Outcome::Win(winner), format!("both engines saw a win for {winner}")))
        });
        let draw = self
            .draw
            .filter(|rule| stones >= rule.stones && agree(rule.moves, &|score| score.abs() <= rule.score));
        win.or(draw.map(|_| (Outcome::Draw, "both engines saw a draw".to_owned())))
    }
}

fn parse_score(text: &str) -> Option<f64> {
    text.parse().ok().filter(|score: &f64| score.is_finite() && *score >= 0.0)
}

fn parse_moves(text: &str) -> Option<u16> {
    text.parse().ok().filter(|&moves| moves > 0)
}

impl FromStr for WinRule {
    type Err = Error;

    fn from_str(text: &str) -> Result<WinRule> {
        let read = |(score, moves): (&str, &str)| {
            let score = match score.trim() {
                word if word.eq_ignore_ascii_case("mate") => None,
                number => Some(parse_score(number).filter(|&score| score > 0.0)?),
            };
            Some(WinRule { score, moves: parse_moves(moves.trim())? })
        };
        let rule = text.split_once(',').and_then(read);
        rule.context("give a score above 0, or `mate`, and a number of moves, such as 1000,3")
    }
}

impl FromStr for DrawRule {
    type Err = Error;

    fn from_str(text: &str) -> Result<DrawRule> {
        let fields: Vec<&str> = text.split(',').map(str::trim).collect();
        let read = || {
            let ([score, moves], [] | [_]) = fields.split_first_chunk()? else { return None };
            let stones = fields.get(2).map_or(Some(0), |stones| stones.parse().ok())?;
            Some(DrawRule { score: parse_score(score)?, moves: parse_moves(moves)?, stones })
        };
        read()
            .context("give a score, a number of moves and perhaps a least number of stones, such as 20,8,60")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The outcome after moves with these scores, of which black made the first.
    fn verdict(win: &str, draw: &str, scores: &str) -> Option<Outcome> {
        let thought = |score| {
            let mut thought = Thought::default();
            thought.hear(&format!("eval {score}"));
            thought
        };
        let thoughts: Vec<Thought> = scores.split(' ').map(thought).collect();
        let rules = Adjudication { win: win.parse().ok(), draw: draw.parse().ok() };
        Some(rules.verdict(&thoughts, thoughts.len(), Color::BOTH[thoughts.len() % 2])?.0)
    }

    #[test]
    fn a_win_needs_both_engines_on_every_one_of_the_last_moves() {
        assert_eq!(verdict("500,2", "", "500 -600 +M9 -M8"), Some(Outcome::Win(Color::Black)));
        assert_eq!(verdict("500,2", "", "0 700 -600 800 -900"), Some(Outcome::Win(Color::White)));
        assert_eq!(verdict("mate,1", "", "-M8 +M7"), Some(Outcome::Win(Color::White)));
        assert_eq!(verdict("mate,1", "", "-30000 +M7"), None);
        for scores in ["500 -600 700", "500 -499 700 -800", "900 900 900 900", "900 none 900 -900 900"] {
            assert_eq!(verdict("500,2", "", scores), None, "{scores}");
        }
    }

    #[test]
    fn a_draw_needs_level_scores_and_enough_stones() {
        assert_eq!(verdict("", "10,1", "300 10 -10"), Some(Outcome::Draw));
        assert_eq!(verdict("", "10,1,4", "300 10 -10"), None);
        assert_eq!(verdict("", "10,1", "0 0 11"), None);
        assert!(
            ["10", "10,0", "-1,2", "inf,2", "1,2,3,4"].iter().all(|bad| bad.parse::<DrawRule>().is_err())
        );
    }
}
