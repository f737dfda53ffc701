//! Piskvork's `.psq`, which Gomocup's archives are in: a header, `x,y,time` from 1, the names, and status lines.

use std::time::Duration;

use super::error::{RecordDoubt, RecordError, Result};
use super::options::ReadOptions;
use super::record::Record;
use super::text::{numbered_lines, printable, rule_implied_by};
use crate::game::{Color, Outcome, Point, Size};

const HEADER: &str = "Piskvorky";
/// Piskvork takes a name without this for a program to start.
const PERSON: &str = "homo-";
const UNKNOWN_NAME: &str = "?";
/// In bytes. A longer one is cut when it is written.
const LONGEST_NAME: usize = 250;

pub(super) fn is_header(line: &str) -> bool {
    let after_word =
        line.split_at_checked(HEADER.len()).filter(|(word, _)| word.eq_ignore_ascii_case(HEADER));
    after_word.is_some_and(|(_, rest)| rest.trim_start().starts_with(|c: char| c.is_ascii_digit()))
}

pub(super) fn games(text: &str, options: &ReadOptions) -> impl Iterator<Item = Result<Record>> {
    let mut lines = numbered_lines(text).peekable();
    std::iter::from_fn(move || {
        let header = lines.find(|(_, line)| is_header(line))?;
        Some(game(header, std::iter::from_fn(|| lines.next_if(|(_, line)| !is_header(line))), options))
    })
}

fn game<'a>(
    (number, header): (usize, &str),
    lines: impl Iterator<Item = (usize, &'a str)>,
    options: &ReadOptions,
) -> Result<Record> {
    let mut fields = header[HEADER.len()..].split(',').map(str::trim);
    let size = fields.next().unwrap_or_default().parse();
    let size = size.map_err(|cause| RecordError::bad_value(cause).on_line(number))?;
    let mut record = Record { size: Some(size), rule: options.rule, ..Record::default() };
    // The names, and status lines that differ from writer to writer.
    let mut trailer: Vec<(usize, &str)> = Vec::new();
    let (mut timed_moves, mut untimed_line, mut last_line) = (0, None, number);
    for (number, line) in lines {
        last_line = number;
        let move_number = record.next_number();
        let place = |error: RecordError, line| error.on_line(line).at_move(move_number);
        match trailer.first() {
            None if looks_like_move(line) => {
                push_move(&mut record, line, 1).map_err(|error| place(error, number))?;
                if line.split(',').count() > 2 {
                    timed_moves += 1;
                } else {
                    untimed_line = Some(number);
                }
            }
            Some(&(gap, _)) if line.split(',').count() == 3 && read_move(line, 1).is_ok() => {
                return Err(place(
                    RecordError::bad_value("this is not a move x,y,time, yet more moves follow"),
                    gap,
                ));
            }
            _ if trailer.len() < 4 => trailer.push((number, line)),
            _ => {}
        }
    }
    // Cut after `10,1`, a file would end in another move than `10,12,500`.
    let moves = record.next_number() - 1;
    if untimed_line == Some(last_line) && timed_moves > 0 && timed_moves == moves - 1 {
        return Err(RecordError::cut_short("the last move's time").on_line(last_line).at_move(moves));
    }
    let is_status = |&(_, line): &(usize, &str)| line.parse::<i64>().is_ok();
    let is_negative = |&(_, line): &(usize, &str)| line.parse::<i64>().is_ok_and(i64::is_negative);
    // A name can be a number too, if the status follows the two names. A negative number is always the status.
    let names = if trailer.get(2).is_some_and(is_status) && !trailer[..2].iter().any(is_negative) {
        2
    } else {
        trailer.iter().position(is_status).unwrap_or(trailer.len())
    };
    for (slot, &(_, name)) in record.names.iter_mut().zip(&trailer[..names]) {
        *slot = Some(name.strip_prefix(PERSON).unwrap_or(name))
            .filter(|&name| name != UNKNOWN_NAME)
            .unwrap_or("")
            .into();
    }
    // The header's last field says which of the two began.
    if fields.nth(1) == Some("1") {
        record.names.reverse();
    }
    if let Some((seat, league)) = trailer.get(names + 1).and_then(|(_, line)| line.split_once(',')) {
        record.rule = record.rule.or_else(|| rule_implied_by(league));
        read_result(&mut record, seat.trim(), options);
    }
    Ok(record)
}

/// Gomocup's referee names the winning seat, whose colour depends on the length of the opening, and that is
/// not stored. So the colour has to come from the file's name, `round_p1_p2_colour`, or from the board.
fn read_result(record: &mut Record, seat: &str, options: &ReadOptions) {
    let (stem, _) = options.name_parts();
    let fields: Option<Vec<u32>> = stem.split('_').map(|field| field.parse().ok()).collect();
    match (seat, fields.as_deref()) {
        ("0", _) => record.result = Some(Outcome::Draw),
        ("1" | "2", Some([_, _, _, 1])) => record.result = Some(Outcome::Win(Color::Black)),
        ("1" | "2", Some([_, _, _, 2])) => record.result = Some(Outcome::Win(Color::White)),
        ("1" | "2", _) => match record.outcome() {
            Ok(Some(Outcome::Win(winner))) => record.result = Some(Outcome::Win(winner)),
            _ => record.doubts.push(RecordDoubt::WinningSeat),
        },
        _ => {}
    }
}

/// A number and a comma, several numbers with no letter between, or three fields that end in two numbers: a move,
/// though perhaps a damaged one.
pub(super) fn looks_like_move(line: &str) -> bool {
    let numbers = line.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).count();
    let is_bare = !line.contains(|c: char| c.is_alphabetic() || c == '"');
    let is_number = |field: &str| field.trim().parse::<i64>().is_ok();
    let ends_like_move =
        |rest: &str| rest.split_once(',').is_some_and(|(y, time)| is_number(y) && is_number(time));
    is_bare && numbers > 1
        || line.split_once(',').is_some_and(|(x, rest)| is_number(x) || x.len() <= 2 && ends_like_move(rest))
}

/// Adds the move of a line `x,y,time`, whose coordinates count from `origin`.
pub(super) fn push_move(record: &mut Record, line: &str, origin: i32) -> Result<()> {
    let (point, time) = read_move(line, origin)?;
    record.push(point.into())?.set_time(time);
    Ok(())
}

fn read_move(line: &str, origin: i32) -> Result<(Point, Option<Duration>)> {
    let numbers: Option<Vec<i32>> =
        line.trim_end_matches(',').split(',').take(4).map(|field| field.trim().parse().ok()).collect();
    let Some([x, y, time @ ..]) = numbers.as_deref() else {
        return Err(RecordError::bad_value("this is not a move x,y,time"));
    };
    let point = Size::LARGEST.point(x.saturating_sub(origin), y.saturating_sub(origin));
    let point = point.ok_or_else(|| RecordError::bad_value(format!("{x},{y} is off the board")))?;
    // Zero is what is written where no time is known.
    let time = time.first().and_then(|&time| u64::try_from(time).ok()).filter(|&time| time > 0);
    Ok((point, time.map(Duration::from_millis)))
}

/// `points` are the main line's, after any set-up stones.
pub(super) fn write(record: &Record, points: &[Point]) -> String {
    let times =
        record.main_line().map(|node| node.time().unwrap_or_default().as_millis().min(i32::MAX as u128));
    let times = std::iter::repeat_n(0, record.stones.len()).chain(times);
    let mut lines = vec![format!("{HEADER} {}, 11:11, 0", record.board_size())];
    lines.extend(
        points.iter().zip(times).map(|(point, time)| format!("{},{},{time}", point.x() + 1, point.y() + 1)),
    );
    lines.extend(record.names.iter().map(|name| {
        match printable(&name[..name.floor_char_boundary(LONGEST_NAME)]) {
            name if name.is_empty() => format!("{PERSON}{UNKNOWN_NAME}"),
            name if is_program(&name) => name,
            name => format!("{PERSON}{name}"),
        }
    }));
    lines.join("\r\n") + "\r\n0\r\n"
}

/// The bare file name of an engine. Anything more, such as a path or arguments, must not become a command.
fn is_program(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let is_bare = name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
    let is_engine = name.starts_with("pbrain-") || name.ends_with(".exe") || name.ends_with(".zip");
    is_bare && is_engine && !is_header(&name)
}
