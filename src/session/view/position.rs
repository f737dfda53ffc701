//! What stands on the board, and what a click on it does.

use serde::Serialize;
use ts_rs::TS;

use crate::game::{Act, Color, Due, Game, Point, Rows, Rule};
use crate::record::Record;
use crate::session::link::position_link;
use crate::session::table::{Mode, Table};

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PositionView {
    grid: GridView,
    rule: Rule,
    turn: Color,
    stones: Vec<StoneView>,
    last: Option<Point>,
    winning_line: Option<Vec<Point>>,
    /// Each with the name of its foul.
    forbidden: Vec<PointLabel>,
    /// The moves as players exchange them, or SGF if there are stones that no move laid.
    text: String,
    /// The same as the fragment of an address.
    link: String,
}

#[derive(Serialize, TS)]
struct GridView {
    width: usize,
    height: usize,
    rows: Rows,
}

#[derive(Serialize, TS)]
struct StoneView {
    x: usize,
    y: usize,
    color: Color,
    number: Option<usize>,
}

#[derive(Clone, PartialEq, Serialize, TS)]
pub struct PointLabel {
    x: usize,
    y: usize,
    text: String,
}

impl PointLabel {
    pub fn new((point, text): (Point, impl ToString)) -> PointLabel {
        PointLabel { x: point.x(), y: point.y(), text: text.to_string() }
    }
}

impl PositionView {
    pub fn of(game: &Game, rows: Rows) -> PositionView {
        let stone = |point: Point, color, number| StoneView { x: point.x(), y: point.y(), color, number };
        let given = game.start().stones().map(|(point, color)| stone(point, color, None));
        let played = game.moves().iter().enumerate();
        let played =
            played.filter_map(|(place, made)| Some(stone(made.point()?, game.mover(place), Some(place + 1))));
        let has_list = game.start().is_initial() && !game.moves().is_empty();
        PositionView {
            grid: GridView { width: game.size().width(), height: game.size().height(), rows },
            rule: game.rule(),
            turn: game.turn(),
            stones: given.chain(played).collect(),
            last: game.moves().last().and_then(|made| made.point()),
            winning_line: game.winning_line().map(<[Point]>::to_vec),
            forbidden: game.forbidden_points().into_iter().map(PointLabel::new).collect(),
            text: if has_list { game.move_list(rows) } else { Record::from(game).to_sgf().replace('\n', "") },
            link: position_link(game),
        }
    }
}

/// What a click on the board does.
#[derive(Serialize, TS)]
pub struct InputView {
    /// The stone that it lays, if it lays one.
    lays: Option<Color>,
    /// The points that may be clicked, if not every free one.
    only: Option<Vec<Point>>,
    /// Whether those are a square to outline.
    fenced: bool,
    offers: Vec<Point>,
}

impl InputView {
    /// There is none if a click does nothing and there are no offers to show.
    pub fn of(table: &Table) -> Option<InputView> {
        let turn = table.study.game().turn();
        let anywhere = InputView { lays: Some(turn), only: None, fenced: false, offers: Vec::new() };
        let live = match (&table.mode, &table.live) {
            (Mode::Play, Some(live)) if live.play.ending().is_none() && !table.is_looking_back() => live,
            (Mode::Study, _) if !table.study.is_over() => return Some(anywhere),
            (Mode::SetUp(_), _) => return Some(anywhere),
            _ => return None,
        };
        let is_open = live.awaits_person();
        let Some(due) = live.play.due() else { return is_open.then_some(anywhere) };
        Some(InputView {
            lays: (is_open && matches!(due, Due::Stone { .. } | Due::Pick)).then_some(turn),
            only: Some(
                live.play.legal_acts().into_iter().filter(|_| is_open).filter_map(Act::point).collect(),
            ),
            fenced: is_open && matches!(due, Due::Stone { within: Some(_) }),
            offers: live.play.offers().to_vec(),
        })
    }
}
