//! Lists of moves, as programs write them, `h8i7f10` with a game to a line, and as people type them.
//!
//! The hard part is where one game ends. A result ends it, and a heading or move number 1 begins the next. Failing
//! those, lines that use a point twice cannot be one game; and otherwise only their style tells.

mod content;
mod line;
mod title;
mod word;

use std::collections::HashSet;

use line::ListLine;
use title::headed_lines;
#[cfg(feature = "tools")]
pub(crate) use title::move_lines;
use word::ListEnding;

use super::error::{RecordDoubt, RecordError, Result};
use super::flat_tree::NodeId;
use super::limits::MAX_LINE;
use super::notes::NoteKind;
use super::options::ReadOptions;
use super::record::Record;
use crate::game::{Color, Move, Outcome, Rows, Size};

pub(super) fn games(text: &str, options: &ReadOptions) -> impl Iterator<Item = Result<Record>> {
    let size = options.size.unwrap_or(Size::STANDARD);
    let lines = headed_lines(text)
        .map(move |(content, is_headed)| ListLine::parse(content, is_headed, options.rows, size));
    let mut lines = lines.filter(|line: &Result<ListLine>| !line.as_ref().is_ok_and(ListLine::says_nothing));
    let mut joins_lines = options.joins_lines;
    std::iter::from_fn(move || {
        let first = lines.next()?;
        Some(first.and_then(|first| {
            let (run, doubt) = gather(first, lines.clone(), &mut joins_lines)?;
            lines.by_ref().take(run.len() - 1).for_each(drop);
            game(&run, doubt, options)
        }))
    })
}

/// The lines of the game that begins with `first`. Once a line has been a game of its own, every line is.
fn gather(
    first: ListLine,
    rest: impl Iterator<Item = Result<ListLine>> + Clone,
    joins_lines: &mut Option<bool>,
) -> Result<(Vec<ListLine>, Option<RecordDoubt>)> {
    let (mut run, mut doubt) = (vec![first], None);
    if *joins_lines != Some(false) {
        let repeat = extend_run(&mut run, rest.clone(), joins_lines.is_some())?;
        if joins_lines.is_none() {
            let length;
            (length, doubt) = lines_of_game(&run, repeat);
            if length == 1 && (repeat.is_some() || run.len() > 1) {
                *joins_lines = Some(false);
            }
            run.truncate(length);
        }
    }
    // The result and a last comment may each have a line of their own.
    run.extend(
        rest.skip(run.len() - 1).take(2).map_while(Result::ok).take_while(|line| line.moves.is_empty()),
    );
    Ok((run, doubt))
}

/// Adds the lines that could go on with the game. If it stops at one that uses a point again, that
/// line's number is returned.
fn extend_run(
    run: &mut Vec<ListLine>,
    lines: impl Iterator<Item = Result<ListLine>>,
    must_join: bool,
) -> Result<Option<usize>> {
    let points = |line: &ListLine| line.moves.iter().filter_map(|(_, made)| made.point()).collect::<Vec<_>>();
    let mut used: HashSet<_> = points(&run[0]).into_iter().collect();
    let (mut is_column, mut moves) = (run[0].moves.len() <= 1, run[0].moves.len());
    for line in lines {
        if run[run.len() - 1].ending.is_some() {
            break;
        }
        // Below a whole game on one line, a bad line is blamed on the next game.
        if line.is_err() && run[0].runs_together && !must_join {
            break;
        }
        let line = line?;
        if line.is_headed || line.numbered == Some(1) && moves > 1 {
            break;
        }
        is_column &= line.moves.len() <= 1;
        // Where the lines are surely one game, a repeat is a slip, which replaying it will report.
        let is_sure = must_join || is_column || is_numbered_on(run, &line);
        if !is_sure && points(&line).iter().any(|point| used.contains(point)) {
            return Ok(Some(line.number));
        }
        moves += line.moves.len();
        if moves.max(run.len()) > MAX_LINE {
            return Err(RecordError::too_large(MAX_LINE, "moves in one line of play").on_line(line.number));
        }
        used.extend(points(&line));
        run.push(line);
    }
    Ok(None)
}

/// Whether the number before a line counts the moves above it, singly or in pairs. In a numbered list of
/// games it counts those.
fn is_numbered_on(above: &[ListLine], line: &ListLine) -> bool {
    let moves: usize = above.iter().map(|line| line.moves.len()).sum();
    let fits = |number| number == moves + 1 || moves.is_multiple_of(2) && number == moves / 2 + 1;
    line.numbered.is_some_and(fits) && above[0].moves.first() != line.moves.first()
}

/// How many lines of a run make its first game.
fn lines_of_game(run: &[ListLine], repeat: Option<usize>) -> (usize, Option<RecordDoubt>) {
    let runs_together = run.iter().any(|line| line.runs_together);
    if let Some(repeat) = repeat {
        // Games that are wrapped over lines have a blank line between them.
        let paragraph = run.chunk_by(|above, below| above.number + 1 == below.number).next().unwrap_or(run);
        return match paragraph.len() {
            _ if runs_together || run.len() == 1 => (1, None),
            length
                if length > 1
                    && run[length - 1].number + 1 < run.get(length).map_or(repeat, |line| line.number) =>
            {
                (length, Some(RecordDoubt::JoinedLines))
            }
            _ => (1, Some(RecordDoubt::SeparateLines)),
        };
    }
    let is_column = run.iter().all(|line| line.moves.len() <= 1);
    let goes_on = |place: usize| run[place].moves.is_empty() || is_numbered_on(&run[..place], &run[place]);
    if is_column || (1..run.len()).all(goes_on) {
        (run.len(), None)
    } else if runs_together {
        (1, Some(RecordDoubt::SeparateLines))
    } else {
        (run.len(), Some(RecordDoubt::JoinedLines))
    }
}

fn game(lines: &[ListLine], doubt: Option<RecordDoubt>, options: &ReadOptions) -> Result<Record> {
    if let Some(fault) = lines.iter().find_map(|line| line.fault.clone()) {
        return Err(fault);
    }
    let moves =
        || lines.iter().flat_map(|line| line.moves.iter().map(|&(color, made)| (line.number, color, made)));
    let first = moves().next().and_then(|(_, color, _)| color).or(options.first).unwrap_or(Color::Black);
    check_numbers(lines, first)?;
    let mut record = Record { rule: options.rule, size: options.size, first, ..Record::default() };
    record.doubts.extend(doubt);
    let has_two_ways = options.run_together_rows.is_some_and(|rows| rows != options.rows);
    let is_spaced_with_pass = has_two_ways && matches!(lines, [line] if line.is_spaced_with_pass);
    record.doubts.extend(is_spaced_with_pass.then_some(RecordDoubt::SpacedPass));
    let is_mirrored = is_spaced_with_pass || has_two_ways && is_run_together(lines);
    let size = record.board_size();
    let (mut turn, mut follows_color) = (first, true);
    for (line, color, made) in moves() {
        let made = made
            .point()
            .filter(|_| is_mirrored)
            .map_or(made, |point| Rows::Bottom.orient(size, point).into());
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
    add_comments(&mut record, lines);
    record.result = lines.iter().find_map(|line| line.ending).and_then(|ending| match ending {
        ListEnding::Stated(result) => result,
        ListEnding::Resignation => Some(Outcome::Win(!turn)),
    });
    Ok(record)
}

/// Whether a game is in the managers' form, rather than spaced, numbered or one move to a line.
fn is_run_together(lines: &[ListLine]) -> bool {
    let lines: Vec<&ListLine> = lines.iter().filter(|line| !line.moves.is_empty()).collect();
    let runs_together = lines.iter().any(|line| line.runs_together);
    let is_numbered = lines.iter().any(|line| line.numbered.is_some());
    // The number of a whole game on one line counts games.
    let is_whole =
        if lines.len() == 1 { runs_together || !is_numbered } else { runs_together && !is_numbered };
    is_whole && !lines.iter().any(|line| line.is_typed)
}

/// Each goes to the move before it.
fn add_comments(record: &mut Record, lines: &[ListLine]) {
    let (nodes, mut above): (Vec<NodeId>, _) = (record.tree.ids().collect(), 0);
    for line in lines {
        for (before, comment) in &line.comments {
            record.notes.add(nodes[above + before], NoteKind::Comment, comment);
        }
        above += line.moves.len();
    }
}

/// The numbers count either moves or pairs, all through a game. Another is a mistyped point, or shows that a move
/// is missing. The one before the first move may count games.
fn check_numbers(lines: &[ListLine], first: Color) -> Result<()> {
    let (mut above, mut last) = (0, 1);
    let (mut counts_moves, mut counts_pairs, mut counts_from_black) = (true, true, first == Color::White);
    for line in lines {
        let leading = line.numbered.filter(|_| above > 0).map(|number| (0, number));
        for (place, number) in leading.into_iter().chain(line.numbers.iter().copied()) {
            let made = above + place;
            // Within a pair its number can only be repeated, as in `2. h7 2... j8`.
            let is_pair = |made: usize| number == made / 2 + 1 && (made.is_multiple_of(2) || number == last);
            counts_moves &= number == made + 1;
            counts_pairs &= is_pair(made);
            counts_from_black &= is_pair(made + 1);
            if !(counts_moves || counts_pairs || counts_from_black) {
                let cause = format!("{number} is neither a point nor the number of this move");
                return Err(RecordError::bad_value(cause).on_line(line.number).at_move(made + 1));
            }
            last = number;
        }
        above += line.moves.len();
    }
    Ok(())
}

pub(super) fn write(moves: &[Move], rows: Rows, size: Size) -> String {
    moves.iter().map(|made| made.name(rows, size)).collect::<String>() + "\n"
}
