//! The review of one line of a study, as the graph shows it and the store keeps it.

use serde::{Deserialize, Serialize};

use crate::game::{Move, Point};
use crate::study::Judgement;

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
    pub better: Vec<Point>,
    /// The prospects with the better line.
    pub verdict: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Reviewed {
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
        let judged = self.judged.iter().take(self.moves.len()).enumerate();
        judged.filter_map(|(place, judged)| Some((place, judged.as_ref()?.mistake.as_ref()?)))
    }

    pub fn note(&mut self, judgement: &Judgement) {
        let mistake = judgement.mark.zip(judgement.alternative.as_ref()).map(|(mark, better)| Mistake {
            name: mark.name().to_owned(),
            better: better.moves().to_vec(),
            verdict: better.score().describe(),
        });
        if let Some(slot) = self.judged.get_mut(judgement.place) {
            *slot = Some(Judged {
                black_chance: judgement.black_chance(),
                verdict: judgement.score.describe(),
                mistake,
            });
        }
    }
}
