//! What `sente review` prints about one game.

use serde_json::{Value, json};

use super::json;
use crate::game::{Color, Rows, Size};
use crate::record::printable;
use crate::study::{Document, Judgement, LoadedGame, Mark, ReviewSummary};
use crate::tools::say::say;

/// `skipped` is how many moves at the game's start are not judged.
pub fn print(game: &LoadedGame, skipped: usize, judgements: &[Judgement], rows: Rows) {
    let LoadedGame { record, replayed, .. } = game;
    let size = replayed.game.size();
    let from =
        if skipped > 0 { format!(", from move {}, after the opening", skipped + 1) } else { String::new() };
    say!("Judged in {} on {size}{from}", replayed.game.rule());
    say!("{:>4} {:6} {:4} {:>11}  {:16} mark", "move", "side", "", "chance", "alternative");
    judgements.iter().for_each(|judgement| say!("{}", row(judgement, rows, size).trim_end()));
    say!("Result: {}", replayed.describe(rows));
    if !record.left_out.is_empty() {
        say!("Left out of the annotated record: {}", record.left_out.join(", "));
    }
    for color in Color::BOTH {
        let name = printable(&record.names[color.index()]);
        let name = if name.is_empty() { name } else { format!(" ({name})") };
        say!("Summary for {color}{name}: {}", ReviewSummary::of(judgements, color));
    }
}

fn row(judgement: &Judgement, rows: Rows, size: Size) -> String {
    let Judgement { place, color, made, score, alternative, mark } = judgement;
    let other = alternative
        .as_ref()
        .map(|line| format!("{:4}{}", rows.name(size, line.first_move()), line.score().describe()));
    let advice = mark
        .zip(alternative.as_ref())
        .map(|(mark, line)| format!("{:11} better: {}", mark.name(), rows.names(size, line.moves(), " ")));
    let (other, advice) = (other.unwrap_or_default(), advice.unwrap_or_default());
    format!(
        "{:4} {color:6} {:4} {:>11}  {other:16} {advice}",
        place + 1,
        made.name(rows, size),
        score.describe()
    )
}

pub fn to_json(input: &Document, game: &LoadedGame, judgements: &[Judgement], rows: Rows) -> Value {
    let LoadedGame { record, replayed, number, .. } = game;
    let size = replayed.game.size();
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
        let summary = ReviewSummary::of(judgements, color);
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
        "file": input.path().map(|path| path.display().to_string()),
        "game": number,
        "rule": replayed.game.rule(),
        "size": size,
        "rows": rows,
        "result": replayed.outcome().map(|outcome| outcome.to_string()),
        "moves": judgements.iter().map(entry).collect::<Value>(),
        "summary": {"black": black, "white": white},
    })
}
