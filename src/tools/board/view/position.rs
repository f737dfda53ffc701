//! What stands on the board, and what a click on it does.

use serde_json::{Value, json};

use crate::game::opening::Due;
use crate::game::{Game, Point, Rows};
use crate::record::Record;
use crate::tools::board::json::{At, Word, points};
use crate::tools::board::table::{Mode, Table};

pub fn position(game: &Game, rows: Rows) -> Value {
    let given = game.start().stones().map(|(point, color)| (point, color, None));
    let played = game.moves().iter().enumerate();
    let played = played.filter_map(|(place, made)| Some((made.point()?, game.mover(place), Some(place + 1))));
    let stone = |(point, color, number): (Point, _, _)| json!({"x": point.x(), "y": point.y(), "color": Word(color), "number": number});
    let foul = |(point, foul): (Point, _)| json!({"x": point.x(), "y": point.y(), "foul": Word(foul)});
    json!({
        "grid": {"width": game.size().width(), "height": game.size().height(), "rows": Word(rows)},
        "rule": Word(game.rule()),
        "turn": Word(game.turn()),
        "stones": given.chain(played).map(stone).collect::<Vec<_>>(),
        "last": game.moves().last().and_then(|made| made.point()).map(At),
        "winningLine": game.winning_line().map(points),
        "forbidden": game.forbidden_points().into_iter().map(foul).collect::<Vec<_>>(),
        "text": text(game, rows),
    })
}

/// The moves as players exchange them, or SGF if there are stones that no move laid.
fn text(game: &Game, rows: Rows) -> String {
    if !game.start().is_initial() || game.moves().is_empty() {
        return Record::from(game).to_sgf().replace('\n', "");
    }
    let names: Vec<String> = game.moves().iter().map(|made| made.name(rows, game.size())).collect();
    names.join(if game.is_plain() { "" } else { " " })
}

/// Null if a click does nothing and there are no offers to show.
pub fn input(table: &Table) -> Value {
    let turn = Word(table.study.game().turn());
    let anywhere = json!({"lays": turn, "only": null, "fenced": false, "offers": []});
    let contest = match (&table.mode, &table.contest) {
        (Mode::Play, Some(contest)) if contest.outcome().is_none() && !table.is_looking_back() => contest,
        (Mode::Study, _) if !table.study.is_over() => return anywhere,
        (Mode::SetUp(_), _) => return anywhere,
        _ => return Value::Null,
    };
    let is_open = contest.awaits_person();
    let Some(opening) = contest.opening_under_way() else {
        return if is_open { anywhere } else { Value::Null };
    };
    json!({
        "lays": (is_open && matches!(opening.due(), Some(Due::Stone { .. } | Due::Pick))).then_some(turn),
        "only": if is_open { points(&opening.allowed_points()) } else { Vec::new() },
        "fenced": is_open && matches!(opening.due(), Some(Due::Stone { within: Some(_) })),
        "offers": points(opening.offers()),
    })
}
