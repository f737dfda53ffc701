//! The review as one self-contained web page.

use serde_json::json;

use super::{Judgement, Mark, describe};
use crate::game::{Point, Size};
use crate::record::{Record, Replayed};

pub fn page(record: &Record, replayed: &Replayed, judgements: &[Judgement]) -> String {
    let point = |point: Point| json!({"x": point.x(), "y": point.y(), "name": point.to_string()});
    let entry = |judgement: &Judgement| {
        json!({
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
        "width": size.width(),
        "height": size.height(),
        "moves": judgements.iter().map(entry).collect::<Vec<_>>(),
    });
    // With no `<` in it, a name cannot close the script; and the page only ever shows names as text.
    include_str!("page.html").replace("/*DATA*/null", &data.to_string().replace('<', "\\u003c"))
}
