//! The review of one line of a study.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::json::{self, At};
use super::study::Study;
use crate::game::Move;

/// What the engine thinks of one move.
#[derive(Clone, Serialize, Deserialize)]
pub struct Judged {
    pub black_chance: f32,
    /// The mover's prospects, in words.
    pub verdict: String,
    pub mistake: Option<Mistake>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Mistake {
    pub name: String,
    pub better: Vec<At>,
    /// The prospects with the better line.
    pub verdict: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Reviewed {
    #[serde(with = "json::moves")]
    pub moves: Vec<Move>,
    /// How many of the moves were an opening's, for which nobody is blamed.
    pub prescribed: usize,
    /// One for each move.
    pub judged: Vec<Option<Judged>>,
    pub is_done: bool,
}

impl Reviewed {
    pub fn new(moves: Vec<Move>, prescribed: usize) -> Reviewed {
        Reviewed { judged: vec![None; moves.len()], moves, prescribed, is_done: false }
    }

    /// Each with the place of its move, from 0.
    pub fn mistakes(&self) -> impl Iterator<Item = (usize, &Mistake)> {
        let mistake =
            |(place, judged): (usize, _)| Some((place, Option::<&Judged>::from(judged)?.mistake.as_ref()?));
        self.judged.iter().enumerate().take(self.moves.len()).filter_map(mistake)
    }

    /// Marks each mistake in the record, with the better line as a variation, so that a saved game has them.
    pub fn finish(&mut self, study: &mut Study) -> Result<()> {
        self.is_done = true;
        for (place, mistake) in self.mistakes() {
            study.write_on(&self.moves[..=place])?.set_mistake(true);
            let mut line = self.moves[..place].to_vec();
            line.extend(mistake.better.iter().map(|&At(point)| Move::Stone(point)));
            let Some(branch) = line.get(..=place).filter(|branch| study.find(branch).is_none()) else {
                continue;
            };
            study.add(&line)?;
            study.write_on(branch)?.set_comment(&format!("Better: {}", mistake.verdict));
        }
        Ok(())
    }
}
