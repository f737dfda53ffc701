//! Somebody else's result. It is shown as theirs, and has no say in Sente's values or moves.

use serde::{Deserialize, Serialize};

use super::analysis::Value;
use crate::eval::Score;

/// The fields are those of a record in Yixin's database, so that one comes out of the book as it went in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opinion {
    /// About the move that led here: `w` wins, `l` loses, `d` draws. Other characters are only shown.
    pub label: u8,
    /// For the side to move. Beyond 29,500 either way it is a five in 30,000 plies less its size.
    pub score: i16,
    pub depth: i16,
    /// 0 for no score, 1 for an upper bound, 2 for a lower one, or [`Opinion::EXACT`].
    pub bound: u8,
    /// The name of the file that it came from, or of whoever gave it.
    pub source: String,
}

impl Opinion {
    pub const NO_LABEL: u8 = 0xff;
    pub const EXACT: u8 = 3;
    /// The source of one that the user typed in, which is no more a proof than any other.
    pub const TYPED: &str = "an edit in Yixin-Board";

    pub fn from_value(value: Value, source: &str) -> Opinion {
        let label = match value.score {
            score if score.is_loss() => b'w',
            score if score.is_win() => b'l',
            _ => Opinion::NO_LABEL,
        };
        let (score, depth) = (value.score.units() as i16, value.depth.min(999) as i16);
        Opinion { label, score, depth, bound: Opinion::EXACT, source: source.to_owned() }
    }

    /// Reads a label that states a value, as `export` and Rapfi write them: `W9`, `L8` or `62%`, perhaps in brackets.
    pub(super) fn from_label(text: &str, source: &str) -> Option<Opinion> {
        let text = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(text);
        let number =
            |digits: &str, most: u16| digits.parse().ok().filter(|number| (1..=most).contains(number));
        let score = match (text.strip_suffix('%'), text.split_at_checked(1)?) {
            (Some(digits), _) => {
                let chance = f32::from(number(digits, 99)?) / 100.0;
                Score::estimate((Score::PER_LOGIT as f32 * (1.0 / chance - 1.0).ln()).round() as i32)
            }
            (_, ("W", digits)) => Score::loss_in(usize::from(number(digits, 400)?) - 1),
            (_, ("L", digits)) => Score::win_in(usize::from(number(digits, 400)?) - 1),
            _ => return None,
        };
        Some(Opinion::from_value(Value { score, depth: 0, nodes: 0 }, source))
    }

    /// Whether it claims a win, a loss or a draw.
    pub fn is_result(&self) -> bool {
        b"wld".contains(&self.label.to_ascii_lowercase())
    }

    /// Of a win or a loss whose score tells it, counting the move that led here.
    pub fn plies_to_five(&self) -> Option<i32> {
        let size = match self.label.to_ascii_lowercase() {
            b'w' => -i32::from(self.score),
            b'l' => i32::from(self.score),
            _ => return None,
        };
        (29_501..=30_000).contains(&size).then_some(30_001 - size)
    }

    /// What it says of the move that led here, to the side that made it: `win in 9`, `loss`, `62%` or its label.
    pub fn verdict(&self) -> Option<String> {
        let plies = self.plies_to_five().map(|plies| format!(" in {plies}")).unwrap_or_default();
        match self.label.to_ascii_lowercase() {
            b'w' => Some(format!("win{plies}")),
            b'l' => Some(format!("loss{plies}")),
            b'd' => Some("draw".to_owned()),
            _ if self.label.is_ascii_graphic() => Some(char::from(self.label).to_string()),
            _ if self.bound != Opinion::EXACT => None,
            _ => Some(format!("{:.0}%", (100.0 * self.chance()).clamp(1.0, 99.0))),
        }
    }

    /// The winning chance that it gives the move that led here.
    pub(super) fn chance(&self) -> f32 {
        match self.label.to_ascii_lowercase() {
            b'w' => 1.0,
            b'l' => 0.0,
            _ => Score::estimate(-i32::from(self.score)).chance(),
        }
    }

    /// What the user typed comes first, then a label that a person chose, a result, and a score by its depth.
    pub(super) fn outranks(&self, other: &Opinion) -> bool {
        let rank = |opinion: &Opinion| {
            let is_chosen = opinion.label.is_ascii_graphic() && !opinion.is_result();
            (
                opinion.source == Opinion::TYPED,
                is_chosen,
                opinion.is_result(),
                opinion.bound != 0,
                opinion.depth,
            )
        };
        rank(self) > rank(other)
    }
}
