//! The work that a table needs of the engine, and what it makes of the answers.

use std::time::Duration;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::book::SearchResult;
use super::game_options::Opponent;
use super::settings::Settings;
use super::table::{Mode, Question, Table};
use crate::engine::Level;
use crate::eval::Score;
use crate::game::{Act, Color, Game, Point, Rows};
use crate::play::Play;
use crate::solve::Proof;
use crate::study::{Comments, Judgement, annotate};

/// Only full strength is given its time by the user. The other levels stop far sooner, except in an opening.
const WEAKER_TURN: Duration = Duration::from_secs(4);
/// An answer that comes sooner seems to fall with the user's own stone, and is easily missed.
const LEAST_TURN: Duration = Duration::from_millis(300);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Job {
    /// Tells its findings from those of a job that has been given up.
    pub id: u64,
    pub(super) task: Box<Task>,
    pub(super) threads: usize,
}

impl Job {
    /// How long after the job's start the host should hold its result back.
    pub fn least_time(&self) -> Duration {
        if matches!(*self.task, Task::Play { .. } | Task::FollowProof(_) | Task::FollowProofFile(_)) {
            LEAST_TURN
        } else {
            Duration::ZERO
        }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Task {
    Analyse { game: Game, lines: usize },
    Play { play: Play, level: Level, time: Duration },
    Hint(Play),
    Review { game: Game, prescribed: usize },
    Solve(Game),
    // The attacker's turn in a win that was proven where the game began.
    FollowProof(Play),
    // The session holds that proof, and has looked the move up.
    FollowProofFile(Option<Point>),
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Finding {
    Analysis(Analysis),
    /// For the book, which wants it even if the job has been given up.
    #[serde(skip)]
    WorthKeeping(Box<SearchResult>),
    /// The computer's turn.
    Acts(Vec<Act>),
    Hint(Option<Act>),
    Judged(Judgement),
    Reviewed(Vec<Judgement>),
    Solved(Solved),
    NoProof,
    Failure,
}

#[derive(Clone, Default, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Analysis {
    pub depth: u32,
    pub nodes: u64,
    pub lines: Vec<Candidate>,
    /// Whether the search has ended by itself.
    pub done: bool,
    /// If lines from the book are deeper than the search is so far, the depth of the deepest.
    pub kept_depth: Option<u32>,
}

/// One of the best moves, for the side to move.
#[derive(Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Candidate {
    pub moves: Vec<Point>,
    #[ts(skip)]
    pub score: Score,
    pub chance: f32,
    pub verdict: String,
    /// The verdict in the few letters that fit on a stone.
    pub brief: String,
}

impl Candidate {
    pub fn new(moves: Vec<Point>, score: Score) -> Candidate {
        let verdict = score.describe();
        let brief = match score.plies() {
            Some(plies) => format!("{}{plies}", if score.is_win() { 'W' } else { 'L' }),
            None => verdict.clone(),
        };
        Candidate { moves, score, chance: score.winning_chance(), verdict, brief }
    }

    pub(super) fn is_proven(&self) -> bool {
        self.score.plies().is_some()
    }
}

/// The solver's answer, without its proof.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Solved {
    Win { winner: Color, line: Vec<Point> },
    NoWin,
    Unknown,
}

impl Table {
    /// What the engine should be doing. Analysis has no end, so it runs only while somebody can see it.
    pub fn task(&self, settings: Settings, is_hidden: bool, proof: Option<&Proof>) -> Option<Task> {
        let game = self.study.game();
        match (&self.mode, &self.question, self.review_under_way()) {
            (Mode::SetUp(_), ..) | (Mode::Play, Some(Question::NoProof), _) => None,
            (Mode::Play, question, _) => {
                let live = self.live.as_ref().filter(|live| live.play.ending().is_none())?;
                let play = live.play.clone();
                match live.terms.opponent {
                    _ if live.awaits_person() => {
                        matches!(question, Some(Question::Hint(None))).then_some(Task::Hint(play))
                    }
                    Opponent::Computer(level) => {
                        let time = if level == Level::FULL {
                            Duration::from_secs(live.terms.seconds.into())
                        } else {
                            WEAKER_TURN
                        };
                        Some(Task::Play { play, level, time })
                    }
                    Opponent::Proof => Some(Task::FollowProof(play)),
                    Opponent::ProofFile => {
                        Some(Task::FollowProofFile(proof.and_then(|proof| proof.reply(play.game()))))
                    }
                    Opponent::Person | Opponent::Nobody => None,
                }
            }
            (Mode::Study, Some(Question::Solve(None)), _) => Some(Task::Solve(game.clone())),
            (Mode::Study, _, Some(reviewed)) => Some(Task::Review {
                game: self.study.record().find(&reviewed.moves)?.game().ok()?,
                prescribed: reviewed.prescribed,
            }),
            (Mode::Study, _, None) => (settings.analyse && !is_hidden && !self.study.is_over())
                .then(|| Task::Analyse { game: game.clone(), lines: settings.lines }),
        }
    }

    /// Takes in what the engine has found for the current [`task`](Table::task).
    pub fn learn(&mut self, finding: Finding, rows: Rows) -> Result<()> {
        match (finding, &mut self.reviewed) {
            (Finding::Analysis(analysis), _) => self.analysis = Some(analysis),
            (Finding::Acts(acts), _) => {
                self.change_game(rows, |live| acts.into_iter().try_for_each(|act| live.act(act, rows)))?
            }
            (Finding::Hint(act), _) => self.question = act.map(|act| Question::Hint(Some(act))),
            (Finding::Solved(solved), _) => self.question = Some(Question::Solve(Some(solved))),
            (Finding::Judged(judgement), Some(reviewed)) => reviewed.note(&judgement),
            (Finding::Reviewed(judgements), Some(reviewed)) => {
                judgements.iter().for_each(|judgement| reviewed.note(judgement));
                reviewed.is_done = true;
                annotate(self.study.edit(), &reviewed.moves, &judgements, Comments::Mistakes, rows);
            }
            (Finding::Judged(_) | Finding::Reviewed(_), None) | (Finding::WorthKeeping(_), _) => {}
            (Finding::NoProof, _) => self.question = Some(Question::NoProof),
            (Finding::Failure, _) => {
                self.stop();
                bail!("the engine has failed in this position")
            }
        }
        Ok(())
    }
}
