//! The kinds of work that the engine does for a table, and what comes of them.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::contest::{Act, Contest};
use super::json::{At, ColorName};
use super::reviewed::Judged;
use super::terms::Opponent;
use crate::engine::Level;
use crate::game::opening::{Opening, Step};
use crate::game::{Color, Game, Setup};

#[derive(Clone, PartialEq)]
pub enum Task {
    Analyse {
        setup: Setup,
        lines: usize,
    },
    /// The computer's turn. There is an `opening` only while one is under way.
    Play {
        setup: Setup,
        opening: Option<Opening>,
        level: Level,
        time: Duration,
    },
    Hint {
        setup: Setup,
        opening: Option<Opening>,
    },
    Review {
        game: Game,
        prescribed: usize,
    },
    Solve(Game),
    /// The attacker's turn in a win that was proven after the first `proven_at` moves.
    FollowProof {
        game: Game,
        proven_at: usize,
    },
}

impl Task {
    pub fn in_game(contest: &Contest, wants_hint: bool) -> Option<Task> {
        let (setup, opening) = (contest.game().setup(), contest.opening_under_way().cloned());
        // Only full strength is given its time by the user. The other levels stop far sooner, except in an opening.
        let time = |level| {
            Duration::from_secs(if level == Level::FULL { contest.terms().seconds.into() } else { 2 })
        };
        match contest.terms().opponent.0 {
            _ if contest.outcome().is_some() => None,
            _ if contest.awaits_person() => wants_hint.then_some(Task::Hint { setup, opening }),
            Opponent::Computer(level) => Some(Task::Play { setup, opening, level, time: time(level) }),
            Opponent::Proof => {
                Some(Task::FollowProof { game: contest.game().clone(), proven_at: contest.given().len() })
            }
            Opponent::Person | Opponent::Nobody => None,
        }
    }
}

pub enum Finding {
    Analysis(Analysis),
    /// The computer's turn, which in an opening can be several steps.
    Acts(Vec<Act>),
    Hint(Option<Step>),
    /// The move at this place of the line under review.
    Judged(usize, Judged),
    Reviewed,
    Solution(Solution),
    Failure,
}

#[derive(Clone, Serialize)]
pub struct Analysis {
    pub depth: u32,
    pub nodes: u64,
    pub lines: Vec<Candidate>,
    /// Whether the search has ended by itself.
    pub done: bool,
}

/// One of the best moves, for the side to move.
#[derive(Clone, Serialize)]
pub struct Candidate {
    pub moves: Vec<At>,
    pub chance: f32,
    pub verdict: String,
    /// The verdict in the few letters that fit on a stone.
    pub brief: String,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Solution {
    Win {
        #[serde(with = "ColorName")]
        winner: Color,
        line: Vec<At>,
    },
    NoWin,
    Unknown,
}

impl Solution {
    pub fn winner(&self) -> Option<Color> {
        match self {
            Solution::Win { winner, .. } => Some(*winner),
            Solution::NoWin | Solution::Unknown => None,
        }
    }
}
