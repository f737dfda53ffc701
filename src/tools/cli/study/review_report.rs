//! What `sente review` prints about one game.

use serde_json::{Value, json};

use super::json;
use crate::game::{Color, Rows};
use crate::record::printable;
use crate::study::{Document, Judgement, LoadedGame, Mark, ReviewSummary};
use crate::tools::say::say;

pub struct ReviewReport<'a> {
    pub input: &'a Document,
    pub game: &'a LoadedGame,
    /// How many moves at its start are not judged.
    pub skipped: usize,
    pub judgements: &'a [Judgement],
    pub rows: Rows,
}

impl ReviewReport<'_> {
    pub fn print(&self) {
        let LoadedGame { record, replayed, .. } = self.game;
        let from = if self.skipped > 0 {
            format!(", from move {}, after the opening", self.skipped + 1)
        } else {
            String::new()
        };
        say!("Judged in {} on {}{from}", replayed.game.rule(), replayed.game.size());
        say!("{:>4} {:6} {:4} {:>11}  {:16} mark", "move", "side", "", "chance", "alternative");
        self.judgements.iter().for_each(|judgement| say!("{}", self.row(judgement).trim_end()));
        say!("Result: {}", replayed.describe(self.rows));
        if !record.left_out.is_empty() {
            say!("Left out of the annotated record: {}", record.left_out.join(", "));
        }
        for color in Color::BOTH {
            let name = printable(&record.names[color.index()]);
            let name = if name.is_empty() { name } else { format!(" ({name})") };
            say!("Summary for {color}{name}: {}", ReviewSummary::of(self.judgements, color));
        }
    }

    fn row(&self, judgement: &Judgement) -> String {
        let Judgement { place, color, made, score, alternative, mark } = judgement;
        let (rows, size) = (self.rows, self.game.replayed.game.size());
        let other = alternative
            .as_ref()
            .map(|line| format!("{:4}{}", rows.name(size, line.first_move()), line.score().describe()));
        let advice = mark.zip(alternative.as_ref()).map(|(mark, line)| {
            format!("{:11} better: {}", mark.name(), rows.names(size, line.moves(), " "))
        });
        let (other, advice) = (other.unwrap_or_default(), advice.unwrap_or_default());
        format!(
            "{:4} {color:6} {:4} {:>11}  {other:16} {advice}",
            place + 1,
            made.name(rows, size),
            score.describe()
        )
    }

    pub fn json(&self) -> Value {
        let LoadedGame { record, replayed, number, .. } = self.game;
        let (rows, size) = (self.rows, replayed.game.size());
        let entry = |judgement: &Judgement| {
            let mut object = json::rated_move(judgement.made.name(rows, size), judgement.score);
            object["number"] = json!(judgement.place + 1);
            object["color"] = json!(judgement.color);
            object["mark"] = json!(judgement.mark.map(Mark::name));
            object["alternative"] =
                json!(judgement.alternative.as_ref().map(|line| json::line(line, rows, size)));
            object
        };
        let [black, white] = Color::BOTH.map(|color| {
            let summary = ReviewSummary::of(self.judgements, color);
            json!({
                "name": record.names[color.index()],
                "moves": summary.moves,
                "blunders": summary.blunders,
                "missed_wins": summary.missed_wins,
                "mean_chance_lost": json::chance(summary.mean_chance_lost),
                "worst_move": summary.worst_move,
            })
        });
        json!({
            "file": self.input.path().map(|path| path.display().to_string()),
            "game": number,
            "rule": replayed.game.rule(),
            "size": size,
            "rows": rows,
            "result": replayed.outcome().map(|outcome| outcome.to_string()),
            "moves": self.judgements.iter().map(entry).collect::<Value>(),
            "summary": {"black": black, "white": white},
        })
    }
}
