//! Everything that the page shows.

mod position;
mod prompt;
mod review;
mod tree;

use serde::Serialize;
use ts_rs::TS;

use super::command::TableId;
use super::history::Direction;
use super::settings::Settings;
use super::table::{Mode, Question};
use super::task::Analysis;
use super::workbook::Workbook;
use crate::game::{Color, NamedOpening, Point};
pub use position::PointLabel;
use position::{InputView, PositionView};
use prompt::Prompt;
use review::ReviewView;
use tree::TreeView;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct View {
    #[serde(flatten)]
    tab: TabView,
    #[ts(type = r#""play" | "study" | "setup""#)]
    mode: &'static str,
    names: [String; 2],
    /// The colour of the player who is waited for. In an opening that need not be the next stone's.
    to_act: Option<Color>,
    caption: String,
    /// The name of a renju opening.
    opening: Option<String>,
    position: PositionView,
    input: Option<InputView>,
    prompt: Option<Prompt>,
    /// The commands whose buttons are greyed.
    refused: Vec<&'static str>,
    hint: Option<Point>,
    tree: TreeView,
    review: Option<ReviewView>,
    analysis: Option<Analysis>,
    /// There is one only for a file of several games.
    file: Option<FileView>,
    settings: Settings,
}

/// What the session knows beyond its workbook.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct TabView {
    pub table: TableId,
    /// Whether it is a copy of what another tab has open.
    pub is_copy: bool,
    /// How many of this page's commands it reflects.
    pub handled: usize,
    /// What a click on this view names in its command, as `answers`.
    pub revision: usize,
}

#[derive(Serialize, TS)]
struct FileView {
    name: String,
    game: usize,
    games: usize,
}

impl View {
    pub(super) fn of(
        workbook: &Workbook,
        tab: TabView,
        settings: Settings,
        analysis: Option<Analysis>,
    ) -> View {
        let table = &workbook.table;
        let game = table.shown_game();
        let mode = match table.mode {
            Mode::Play => "play",
            Mode::Study => "study",
            Mode::SetUp(_) => "setup",
        };
        let file = workbook.file().map(|(file, game)| FileView {
            name: file.name.clone(),
            game,
            games: file.count(),
        });
        View {
            tab,
            mode,
            names: table.playing().map_or_else(|| table.study.record().names.clone(), |live| live.names()),
            to_act: match table.playing() {
                Some(live) => live.play.ending().is_none().then(|| live.play.color_of(live.play.actor())),
                None => game.outcome().is_none().then(|| game.turn()),
            },
            caption: format!("{} {}", game.rule(), game.size()).replace('x', "×"),
            opening: NamedOpening::of_game(&game).map(|opening| opening.to_string()),
            position: PositionView::of(&game, settings.rows),
            input: InputView::of(table),
            prompt: Prompt::of(table, settings.rows),
            refused: refused(workbook),
            hint: match table.question {
                Some(Question::Hint(Some(act))) => act.point(),
                _ => None,
            },
            tree: TreeView::of(table),
            review: ReviewView::of(table, settings.rows),
            analysis,
            file,
            settings,
        }
    }
}

fn refused(workbook: &Workbook) -> Vec<&'static str> {
    let table = &workbook.table;
    let (study, live) = (&table.study, table.playing());
    let allowed = [
        ("undo", workbook.can_go(Direction::Undo)),
        ("redo", workbook.can_go(Direction::Redo)),
        ("takeBack", live.is_some_and(|live| live.play.can_undo(live.people()))),
        ("hint", live.is_some_and(|live| live.awaits_person())),
        ("resign", live.is_some_and(|live| live.play.ending().is_none())),
        ("pass", live.map_or(!study.is_over(), |live| live.awaits_person() && live.play.due().is_none())),
        ("review", study.line_end().made().is_some() && table.review_under_way().is_none()),
        ("solve", !study.is_over()),
        ("playFromHere", !study.is_over()),
        ("mainLine", study.fork().is_some()),
        ("promote", study.can_promote()),
        ("delete", !study.cursor().is_empty()),
    ];
    allowed.into_iter().filter(|(_, is_allowed)| !is_allowed).map(|(command, _)| command).collect()
}
