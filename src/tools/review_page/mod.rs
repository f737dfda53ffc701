//! The review as one self-contained web page.

use serde_json::{Value, json};

use crate::game::{Move, Rows};
use crate::record::{Record, Replayed};
use crate::search::Line;
use crate::study::{Judgement, Mark, ReviewSummary};
use crate::tools::web::{assets, self_contained};

/// The data has the form of `Review` in page.js.
pub fn page(record: &Record, replayed: &Replayed, judgements: &[Judgement], rows: Rows) -> String {
    let (game, size) = (&replayed.game, replayed.game.size());
    let moves = game.moves().iter().copied().chain(replayed.foul().map(Move::Stone));
    let entry = |(place, made): (usize, Move)| {
        let judgement = judgements.iter().find(|judgement| judgement.place == place);
        json!({
            "color": game.mover(place),
            "point": made,
            "verdict": judgement.map(|judgement| judgement.score.describe()).unwrap_or_default(),
            "blackChance": judgement.map(Judgement::black_chance),
            "alternative": judgement.and_then(|judgement| judgement.alternative.as_ref()).map(alternative),
            "mark": judgement.and_then(|judgement| judgement.mark).map(Mark::name),
        })
    };
    let setup = game.start().stones().map(|(at, color)| json!({"x": at.x(), "y": at.y(), "color": color}));
    let data = json!({
        "names": record.names,
        "summary": format!("{} {size}, {}\n{}", game.rule(), replayed.describe(rows), ReviewSummary::lines(judgements).join("\n")),
        "grid": {"width": size.width(), "height": size.height(), "rows": rows},
        "setup": setup.collect::<Value>(),
        "winningLine": game.winning_line(),
        "moves": moves.enumerate().map(entry).collect::<Value>(),
    });
    self_contained(include_str!("page.html"), assets!["page.css", "page.js"], &data)
}

fn alternative(line: &Line) -> Value {
    json!({"point": line.first_move(), "verdict": line.score().describe(), "line": line.moves()})
}
