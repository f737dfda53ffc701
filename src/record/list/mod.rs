//! Lists of moves, as programs write them, `h8i7f10` with a game to a line, and as people type them.
//!
//! The hard part is where one game ends. A result ends it, and move number 1 begins the next. Failing
//! those, lines that use a point twice cannot be one game; and otherwise only their style tells.

mod line;

use std::collections::HashSet;

pub(super) use line::move_lines;
use line::{Ending, Line};

use super::error::{RecordDoubt, RecordError, Result};
use super::limits::MAX_LINE;
use super::model::Record;
use super::options::ReadOptions;
use crate::game::{Color, Move, Outcome, Rows, Size};

pub(super) fn games(text: &str, options: &ReadOptions) -> impl Iterator<Item = Result<Record>> {
    let size = options.size.unwrap_or(Size::STANDARD);
    let mut lines = move_lines(text).map(move |(number, text)| Line::parse(number, text, options.rows, size));
    let mut joins_lines = options.joins_lines;
    std::iter::from_fn(move || {
        let mut run = match lines.next()? {
            Ok(first) => vec![first],
            Err(error) => return Some(Err(error)),
        };
        let mut doubt = None;
        if joins_lines != Some(false) {
            let has_repeat = match extend_run(&mut run, lines.clone(), joins_lines.is_some()) {
                Ok(has_repeat) => has_repeat,
                Err(error) => return Some(Err(error)),
            };
            if joins_lines.is_none() {
                let length;
                (length, doubt) = lines_of_game(&run, has_repeat);
                if length == 1 && (has_repeat || run.len() > 1) {
                    joins_lines = Some(false);
                }
                run.truncate(length);
            }
            lines.by_ref().take(run.len() - 1).for_each(drop);
        }
        Some(game(&run, doubt, options))
    })
}

/// Adds the lines that could go on with the game. Returns whether it stopped at one that uses a point again.
fn extend_run(
    run: &mut Vec<Line>,
    lines: impl Iterator<Item = Result<Line>>,
    must_join: bool,
) -> Result<bool> {
    let points = |line: &Line| line.moves.iter().filter_map(|(_, made)| made.point()).collect::<Vec<_>>();
    let mut used: HashSet<_> = points(&run[0]).into_iter().collect();
    let (mut is_column, mut moves) = (run[0].moves.len() <= 1, run[0].moves.len());
    for line in lines {
        let last = &run[run.len() - 1];
        if last.ending.is_some() {
            break;
        }
        let line = line?;
        if line.numbered == Some(1) && moves > 1 {
            break;
        }
        is_column &= line.moves.len() <= 1;
        // Where the lines are surely one game, a repeat is a slip, which replaying it will report.
        let is_sure = must_join || is_column || is_numbered_on(&run[0], &line);
        if !is_sure && points(&line).iter().any(|point| used.contains(point)) {
            return Ok(true);
        }
        moves += line.moves.len().max(1);
        if moves > MAX_LINE {
            return Err(RecordError::too_large(MAX_LINE, "moves in one line of play").on_line(line.number));
        }
        used.extend(points(&line));
        run.push(line);
    }
    Ok(false)
}

/// Whether the number before a line counts moves. In a numbered list of games, it counts those.
fn is_numbered_on(first: &Line, line: &Line) -> bool {
    line.numbered.is_some() && !line.runs_together && first.moves.first() != line.moves.first()
}

/// How many lines of a run make its first game.
fn lines_of_game(run: &[Line], has_repeat: bool) -> (usize, Option<RecordDoubt>) {
    let runs_together = run.iter().any(|line| line.runs_together);
    let rest = || run[1..].iter().filter(|line| !line.moves.is_empty());
    if has_repeat {
        // Games that are wrapped over lines have a blank line between them.
        let paragraph = run.chunk_by(|above, below| above.number + 1 == below.number).next().unwrap_or(run);
        let is_wrapped = paragraph.len() > 1 && paragraph.len() < run.len() && !runs_together;
        return if is_wrapped { (paragraph.len(), Some(RecordDoubt::JoinedLines)) } else { (1, None) };
    }
    let is_column = run.iter().all(|line| line.moves.len() <= 1);
    if is_column || rest().all(|line| is_numbered_on(&run[0], line)) {
        (run.len(), None)
    } else if runs_together {
        (1, Some(RecordDoubt::SeparateLines))
    } else {
        (run.len(), Some(RecordDoubt::JoinedLines))
    }
}

fn game(lines: &[Line], doubt: Option<RecordDoubt>, options: &ReadOptions) -> Result<Record> {
    let moves =
        || lines.iter().flat_map(|line| line.moves.iter().map(|&(color, made)| (line.number, color, made)));
    let first = moves().next().and_then(|(_, color, _)| color).unwrap_or(Color::Black);
    let mut record = Record { rule: options.rule, size: options.size, first, ..Record::default() };
    record.doubts.extend(doubt);
    let (mut turn, mut follows_color) = (first, true);
    for (line, color, made) in moves() {
        let number = record.next_number();
        let fault = |cause: String| Err(RecordError::bad_value(cause).on_line(line).at_move(number));
        match color {
            Some(_) if !follows_color && moves().next().is_some_and(|(_, color, _)| color.is_some()) => {
                return fault("the stones are listed by colour, not in the order of play".to_owned());
            }
            Some(color) if color != turn => return fault(format!("it is {turn}'s turn")),
            _ => record.push(made).map_err(|error| error.on_line(line))?,
        };
        (turn, follows_color) = (!turn, color.is_some());
    }
    record.result = lines.iter().find_map(|line| line.ending).and_then(|ending| match ending {
        Ending::Stated(result) => result,
        Ending::Resignation => Some(Outcome::Win(!turn)),
    });
    Ok(record)
}

pub(super) fn write(moves: &[Move], rows: Rows, size: Size) -> String {
    let separator = if moves.contains(&Move::Pass) { " " } else { "" };
    moves.iter().map(|made| made.name(rows, size)).collect::<Vec<_>>().join(separator) + "\n"
}
