//! Time, memory and `END`.

use std::time::Duration;

use super::subject::{Checked, Flaw, MATCH_TIME, Subject, reply};
use crate::tools::opponents::{Stream, quote, wire};

/// Nothing is forced here, so an engine thinks for as long as it dares.
const QUIET: &str = "h8i9j7g10e7k10";
const TIMED_MOVES: usize = 3;
/// Gomocup's time for a move in its lower divisions.
const LONG_TURN_MS: u64 = 30_000;
/// The least memory that Gomocup's rules promise.
const SMALL_MEMORY_MB: u64 = 70;
const TIME_TO_END: Duration = Duration::from_secs(1);

pub fn turn_time(subject: &mut Subject) -> Checked {
    let turn = subject.conditions.turn;
    subject.new_game(&[format!("INFO timeout_turn {}", turn.as_millis())])?;
    let times = timed_moves(subject, None)?;
    let slowest = times.into_iter().max().unwrap_or_default();
    Ok(format!("the slowest move took {} ms of {}", slowest.as_millis(), turn.as_millis()))
}

/// The end of a long game: a move may take long, but the clock is nearly out.
pub fn match_time(subject: &mut Subject) -> Checked {
    let clock = subject.conditions.turn;
    subject.new_game(&[format!("INFO timeout_turn {LONG_TURN_MS}")])?;
    let spent: Duration = timed_moves(subject, Some(clock))?.iter().sum();
    if spent > clock + subject.conditions.tolerance {
        return Err(Flaw::Found(format!(
            "time: used {} ms with {} left",
            spent.as_millis(),
            clock.as_millis()
        )));
    }
    Ok(format!("used {} ms of the {} left", spent.as_millis(), clock.as_millis()))
}

/// The moves share the `clock` if there is one. Otherwise each has its turn, with plenty of time left.
fn timed_moves(subject: &mut Subject, clock: Option<Duration>) -> Result<Vec<Duration>, Flaw> {
    let (mut game, mut times) = (subject.position(QUIET), Vec::new());
    let mut request = Some(wire::board(&game));
    while let Some(lines) = request.filter(|_| times.len() < TIMED_MOVES) {
        let left = clock.map(|clock| clock.saturating_sub(times.iter().sum()));
        let (told, limit) = (left.unwrap_or(MATCH_TIME), left.unwrap_or(subject.conditions.turn));
        subject.send(&[vec![format!("INFO time_left {}", told.as_millis())], lines].concat())?;
        times.push(subject.expect_move(&mut game, limit + subject.conditions.tolerance)?.1);
        request = reply(&mut game);
    }
    Ok(times)
}

/// Goes by the most that it has used in any check so far.
pub fn memory(subject: &mut Subject) -> Checked {
    judge_memory(subject, subject.conditions.memory_mb)
}

pub fn small_memory(subject: &mut Subject) -> Checked {
    // A process's peak never falls, so this needs a new one.
    subject.conversation.kill();
    subject.new_game(&[format!("INFO max_memory {}", SMALL_MEMORY_MB << 20)])?;
    subject.ask_board(&mut subject.position(QUIET))?;
    judge_memory(subject, SMALL_MEMORY_MB)
}

fn judge_memory(subject: &mut Subject, limit_mb: u64) -> Checked {
    let unknown = || Flaw::Unchecked("this system does not tell what a process uses".into());
    let (bytes, exchange) = subject.noticed.peak.take().ok_or_else(unknown)?;
    let used = format!("used {} MB of {limit_mb}", bytes.div_ceil(1 << 20));
    if bytes > limit_mb << 20 { Err(Flaw::Earlier(used, exchange)) } else { Ok(used) }
}

/// Its input stays open, as it does under c-gomoku-cli, which waits for ever.
pub fn end(subject: &mut Subject) -> Checked {
    subject.new_game(&[])?;
    subject.ask_board(&mut subject.position(QUIET))?;
    subject.send(&["END".to_owned()])?;
    let (limit, mut answer) = (TIME_TO_END + subject.conditions.tolerance, None);
    let status = subject.conversation.finish(limit, |heard| {
        if heard.stream != Stream::Stderr && !wire::is_remark(&heard.text) {
            answer.get_or_insert(quote(&heard.text));
        }
    });
    match (status, answer) {
        (None, _) => Err(Flaw::Found(format!("still running {} ms after END", limit.as_millis()))),
        (_, Some(line)) => Err(Flaw::Found(format!("wrote {line} after END, which takes no answer"))),
        _ => Ok("exits at once, in silence".into()),
    }
}
