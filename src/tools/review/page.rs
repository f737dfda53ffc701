//! The review as one self-contained web page.

use serde_json::json;

use super::{Judgement, Mark, describe};
use crate::game::{Point, Size};
use crate::record::{Record, Replayed};
use crate::tools::web::{assets, self_contained};

/// The data has the form of `Review` in page.js.
pub fn page(record: &Record, replayed: &Replayed, judgements: &[Judgement]) -> String {
    let point = |point: Point| json!({"x": point.x(), "y": point.y()});
    let entry = |judgement: &Judgement| {
        json!({
            "color": judgement.color.to_string(),
            "point": point(judgement.point),
            "verdict": describe(judgement.score),
            "blackChance": judgement.black_chance(),
            "alternative": judgement.alternative.map(|(other, score)| json!({"point": point(other), "verdict": describe(score)})),
            "mark": judgement.mark.map(Mark::name),
        })
    };
    let (game, size): (_, Size) = (&replayed.game, replayed.game.size());
    let data = json!({
        "names": record.names,
        "summary": format!("{} {size}, {}", game.rule(), replayed.ending()),
        "grid": {"width": size.width(), "height": size.height(), "rows": "top"},
        "winningLine": game.winning_line().map(|line| line.iter().copied().map(point).collect::<Vec<_>>()),
        "moves": judgements.iter().map(entry).collect::<Vec<_>>(),
    });
    self_contained(include_str!("page.html"), assets!["page.css", "page.js"], &data)
}
