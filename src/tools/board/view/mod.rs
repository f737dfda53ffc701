//! What the page is told. `page/wire.js` gives each shape a type.

mod position;
mod prompt;
mod review;
mod tree;

use serde_json::{Value, json};

use super::json::{At, Word};
use super::settings::Settings;
use super::source::Source;
use super::store::TableId;
use super::table::{Mode, Question, Table};
use crate::game::opening::Step;
use crate::game::{Color, Game};

pub fn whole(
    table: &Table,
    id: TableId,
    handled: usize,
    source: Option<&Source>,
    settings: Settings,
) -> Value {
    let rows = settings.rows.0;
    let (mode, game) = match &table.mode {
        Mode::Play => ("play", table.study.game().clone()),
        Mode::Study => ("study", table.study.game().clone()),
        Mode::SetUp(draft) => ("setup", Game::from_setup(draft.setup())),
    };
    let hint = match table.question {
        Some(Question::Hint(Some(Step::Point(point)))) => Some(At(point)),
        _ => None,
    };
    let file = |source: &Source| json!({"name": source.name, "game": source.game, "games": source.games});
    json!({
        "table": id,
        "handled": handled,
        "mode": mode,
        "names": table.playing().map_or_else(|| table.study.record().names.clone(), |contest| contest.names()),
        "toAct": to_act(table, &game).map(Word),
        "caption": format!("{} {}", game.rule(), game.size()).replace('x', "×"),
        "position": position::position(&game, rows),
        "input": position::input(table),
        "prompt": prompt::prompt(table, rows),
        "refused": refused(table),
        "hint": hint,
        "tree": tree::tree(table),
        "review": review::review(table, rows),
        "analysis": table.analysis,
        "file": source.filter(|source| source.games > 1).map(file),
        "settings": settings,
    })
}

/// The colour of the player who is waited for. In an opening that need not be the next stone's.
fn to_act(table: &Table, shown: &Game) -> Option<Color> {
    match table.playing() {
        Some(contest) => contest.outcome().is_none().then(|| contest.color_of(contest.actor())),
        None => shown.outcome().is_none().then(|| shown.turn()),
    }
}

/// The commands whose buttons are greyed.
fn refused(table: &Table) -> Vec<&'static str> {
    let (study, contest) = (&table.study, table.playing());
    let awaits_person = contest.is_some_and(|contest| contest.awaits_person());
    let may_pass =
        contest.map_or(!study.is_over(), |contest| awaits_person && contest.opening_under_way().is_none());
    let allowed = [
        ("undo", contest.is_some_and(|contest| contest.undone().is_some())),
        ("hint", awaits_person),
        ("resign", contest.is_some_and(|contest| contest.outcome().is_none())),
        ("pass", may_pass),
        ("review", study.line_end().made().is_some() && table.review_under_way().is_none()),
        ("solve", !study.is_over()),
        ("playFromHere", !study.is_over()),
        ("mainLine", study.fork().is_some()),
        ("promote", study.fork().is_some()),
        ("delete", !study.cursor().is_empty()),
    ];
    allowed.into_iter().filter(|(_, is_allowed)| !is_allowed).map(|(command, _)| command).collect()
}

/// The record as a file to save, named after its players.
pub fn download(table: &Table) -> Value {
    let record = table.study.record();
    let words = record.names.iter().flat_map(|name| name.split(|c: char| !c.is_alphanumeric()));
    let stem = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    json!({"name": format!("{:.60}.sgf", if stem.is_empty() { "study" } else { &stem }), "text": record.to_sgf()})
}
