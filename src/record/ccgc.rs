//! The records of China's computer games contest: `{[C5][black][white][先手胜][date place][event];B(H,8);W(H,9)}`.
//! Rows count from the bottom, and the contest plays with renju's forbidden moves.

use super::error::{RecordError, Result};
use super::options::ReadOptions;
use super::record::Record;
use super::text::{excerpt, line_ends, narrow};
use crate::game::{Color, Outcome, Rows, Rule, Size};

/// Where the next game begins.
pub(super) fn find_start(text: &str) -> Option<usize> {
    let is_start =
        |at: &usize| text[at + 1..].trim_start().get(..4).is_some_and(|tag| tag.eq_ignore_ascii_case("[C5]"));
    text.match_indices('{').map(|(at, _)| at).find(is_start)
}

pub(super) fn games(text: &str, options: &ReadOptions) -> impl Iterator<Item = Result<Record>> {
    let (mut rest, mut line) = (text, 1);
    std::iter::from_fn(move || {
        let (passed, from_start) = rest.split_at(find_start(rest)?);
        line += line_ends(passed.as_bytes());
        let (fields, after) = header(&from_start[1..]);
        let Some((moves, after)) = after.split_once('}') else {
            return Some(Err(RecordError::cut_short("the game's closing brace").on_line(line)));
        };
        line += line_ends(&from_start.as_bytes()[..from_start.len() - after.len() - moves.len()]);
        let game = game(fields, moves, line, options);
        (rest, line) = (after, line + line_ends(moves.as_bytes()));
        Some(game)
    })
}

/// The fields in brackets, empty where they are missing, and the rest.
fn header(mut text: &str) -> ([&str; 6], &str) {
    let mut fields = [""; 6];
    for slot in &mut fields {
        if let Some((field, rest)) = text.trim_start().strip_prefix('[').and_then(|rest| rest.split_once(']'))
        {
            (*slot, text) = (field.trim(), rest);
        }
    }
    (fields, text)
}

fn game(fields: [&str; 6], moves: &str, mut line: usize, options: &ReadOptions) -> Result<Record> {
    let [_, black, white, result, occasion, event] = fields;
    let mut record = Record {
        rule: options.rule.or(Some(Rule::Renju)),
        size: options.size.or(Some(Size::STANDARD)),
        names: [black, white].map(str::to_owned),
        result: outcome(result),
        ..Record::default()
    };
    if record.result.is_none() {
        record.result_text = result.to_owned();
    }
    let place = occasion.trim_start_matches(|c: char| c.is_ascii_digit() || " .-/:".contains(c));
    record.add_property("DT", &occasion[..occasion.len() - place.len()].trim().replace(['.', '/'], "-"));
    record.add_property("PC", place);
    record.add_property("EV", event);
    for node in moves.split([';', '；']) {
        let (number, own_line) = (record.next_number(), line + line_ends(node.trim_end().as_bytes()));
        line += line_ends(node.as_bytes());
        let node: String = node.chars().map(narrow).filter(|c| !c.is_whitespace()).collect();
        if !node.is_empty() {
            play(&mut record, &node.to_ascii_uppercase())
                .map_err(|error| error.on_line(own_line).at_move(number))?;
        }
    }
    Ok(record)
}

/// A move may be followed by its program's opinion of it, as in `B(H,8)MARK[1]`.
fn play(record: &mut Record, node: &str) -> Result<()> {
    let read = || {
        let (color, rest) = node.split_once('(')?;
        let color = Color::BOTH[["B", "W"].iter().position(|&letter| letter == color)?];
        let (point, mark) = rest.split_once(')')?;
        let is_mark = mark.starts_with("MARK[") && mark.find(']') == Some(mark.len() - 1);
        (mark.is_empty() || is_mark).then(|| (color, point.replacen(',', "", 1), is_mark))
    };
    let (color, point, is_marked) = read()
        .ok_or_else(|| RecordError::bad_value(format!("{:?} is not a move such as B(H,8)", excerpt(node))))?;
    let turn = Color::BOTH[(record.next_number() - 1) % 2];
    if color != turn {
        return Err(RecordError::bad_value(format!("it is {turn}'s turn")));
    }
    if is_marked {
        record.leave_out("the programs' marks on their moves");
    }
    let point = Rows::Bottom.parse(record.board_size(), &point).map_err(RecordError::bad_value)?;
    record.push(point.into()).map(drop)
}

fn outcome(words: &str) -> Option<Outcome> {
    match words.replace('勝', "胜").replace('後', "后").as_str() {
        "先手胜" | "黑胜" => Some(Outcome::Win(Color::Black)),
        "后手胜" | "白胜" => Some(Outcome::Win(Color::White)),
        "平局" | "和棋" | "和局" | "平" | "和" => Some(Outcome::Draw),
        _ => None,
    }
}
