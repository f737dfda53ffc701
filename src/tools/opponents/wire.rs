//! The lines that a manager sends, and what it makes of those that come back.

use super::Fault;
use crate::game::{Act, Color, Due, Game, OpeningRule, Point, Size};
use crate::play::Play;
use crate::protocol::{act_word, opening_command, pair, parse_act, parse_pair};
use crate::record::printable;

/// The opening rule, while it still governs what is asked.
pub fn rule_in_force(play: &Play) -> Option<OpeningRule> {
    play.opening_rule().filter(|_| play.due().is_some())
}

/// The acts of a line, if it is a reply to the request for this turn.
pub fn parse_reply(play: &Play, line: &str) -> Option<Result<Vec<Act>, Fault>> {
    let stone = |word: &str| {
        let (x, y) = parse_pair(word)?;
        let point = play.game().size().point(x, y);
        Some(point.map(Act::Point).ok_or_else(|| Fault::Illegal(format!("{x},{y} is off the board"))))
    };
    let words = line.split_whitespace();
    match rule_in_force(play) {
        None => Some(stone(line)?.map(|act| vec![act])),
        Some(OpeningRule::Swap2) if line.eq_ignore_ascii_case("SWAP") => {
            Some(Ok(vec![Act::Take(Color::Black)]))
        }
        // In swap2 the number of stones implies the choice.
        Some(OpeningRule::Swap2) => {
            let choice = match (play.due(), words.clone().count()) {
                (Some(Due::Choice { .. }), 1) => Some(Act::Take(Color::White)),
                (Some(Due::Choice { .. }), 2) => Some(Act::TwoMore),
                _ => None,
            };
            choice.map(|act| Some(Ok(act))).into_iter().chain(words.map(stone)).collect()
        }
        Some(_) => words.map(|word| stone(word).or_else(|| parse_act(word).ok().map(Ok))).collect(),
    }
}

pub fn start(size: Size) -> String {
    if size.is_square() {
        format!("START {}", size.width())
    } else {
        format!("RECTSTART {},{}", size.width(), size.height())
    }
}

/// The whole position, for the side to move.
pub fn board(game: &Game) -> Vec<String> {
    block("BOARD", owned_rows(game))
}

/// The opening so far. Swap2 has only its stones, as bare points, though some engines need the rows of `BOARD`.
pub fn opening(rule: OpeningRule, play: &Play, with_owners: bool) -> Vec<String> {
    let acts =
        play.acts().map(|(_, act)| act).filter(|act| rule != OpeningRule::Swap2 || act.point().is_some());
    let name = opening_command(rule);
    if with_owners { block(name, owned_rows(play.game())) } else { block(name, acts.map(act_word)) }
}

/// Whether an engine can be asked about this position. The protocol names no colours: an engine counts the stones,
/// and is black if both sides have as many, and white if it has one fewer. Only in renju does it need to know.
pub fn can_tell(game: &Game) -> bool {
    let [black, white] = Color::BOTH.map(|color| stones_of(game, color).len());
    !game.rule().has_fouls(Color::Black) || black == white + usize::from(game.turn() == Color::White)
}

/// Any set-up stones, and then the rest in the order of play.
fn stones_of(game: &Game, color: Color) -> Vec<Point> {
    let points = game.start().stones().map(|(point, _)| point).chain(game.placed().iter().copied());
    points.filter(|&point| game.stone(point) == Some(color)).collect()
}

/// Many engines replay the rows as a game, so the owners take turns as far as the stones allow, and the
/// opponent has the last.
fn owned_rows(game: &Game) -> impl Iterator<Item = String> {
    let [own, other] = [game.turn(), !game.turn()].map(|color| stones_of(game, color));
    let row = |stones: &[Point], age: usize, owner| {
        Some(format!("{},{owner}", pair(*stones.iter().nth_back(age)?)))
    };
    let ages = (0..own.len().max(other.len())).rev();
    ages.flat_map(move |age| [row(&own, age, 1), row(&other, age, 2)]).flatten()
}

fn block(name: &str, rows: impl Iterator<Item = String>) -> Vec<String> {
    [name.to_owned()].into_iter().chain(rows).chain(["DONE".to_owned()]).collect()
}

/// The rest of a line that starts with this word, in any letter case.
pub fn after<'a>(word: &str, line: &'a str) -> Option<&'a str> {
    let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    first.eq_ignore_ascii_case(word).then(|| rest.trim_start())
}

/// Whether the line is only meant for a log.
pub fn is_remark(line: &str) -> bool {
    after("MESSAGE", line).or(after("DEBUG", line)).is_some()
}

pub fn is_complaint(line: &str) -> bool {
    after("ERROR", line).or(after("UNKNOWN", line)).is_some()
}

/// The name and version in an answer to `ABOUT`.
pub fn parse_about(line: &str) -> Option<String> {
    let value = |key: &str| Some(line.split_once(key)?.1.split_once('"')?.0);
    let about = format!("{} {}", value("name=\"")?, value("version=\"").unwrap_or_default());
    Some(printable(&about.chars().take(60).collect::<String>()))
}
