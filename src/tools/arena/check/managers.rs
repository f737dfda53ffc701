//! The ways in which managers start a game. `docs/protocol.md` describes them.

use std::time::Duration;

use super::subject::{Checked, Flaw, Subject, reply};
use crate::game::{Game, Rule, Size};
use crate::tools::opponents::{Fault, Heard, quote, wire};

const LF: &str = "\n";
const CRLF: &str = "\r\n";
/// Black has made two of the stones, so the engine is white.
const OPENING: &str = "h8i7f10";
/// What is allowed beyond twice the first move's time, so that a slow engine fails only the checks of time.
const SPARE_PATIENCE: Duration = Duration::from_secs(1);

fn lines(text: &str) -> Vec<String> {
    text.lines().map(String::from).collect()
}

fn twenty() -> Size {
    Size::new(20, 20).expect("20 is within the limits")
}

/// Settles the size for the other checks.
pub fn start(subject: &mut Subject) -> Checked {
    if let Err(flaw) = subject.start(subject.size) {
        let Flaw::Fault(Fault::Refusal(_)) = flaw else { return Err(flaw) };
        subject.size = twenty();
        subject.relaunch(LF)?;
        subject.start(subject.size)?;
    }
    Ok(format!("OK to {}", wire::start(subject.size)))
}

/// Settles the rule for the other checks, and how long they wait.
pub fn first_move(subject: &mut Subject) -> Checked {
    let mut refusal = String::new();
    for &rule in &subject.conditions.rules {
        subject.rule = rule;
        match subject.try_rule() {
            Ok(time) => {
                subject.patience = 2 * time + SPARE_PATIENCE + subject.conditions.tolerance;
                return Ok(format!("a legal move under {rule}"));
            }
            Err(Flaw::Unchecked(reason)) => refusal = reason,
            Err(flaw) => return Err(flaw),
        }
    }
    Err(Flaw::Found(format!("no move under any rule: {refusal}")))
}

pub fn size_20(subject: &mut Subject) -> Checked {
    if subject.rule != Rule::Freestyle {
        return Err(Flaw::Unchecked("only freestyle is played on it".into()));
    }
    subject.relaunch(LF)?;
    subject.start(twenty())?;
    subject.send(&subject.info("timeout_turn timeout_match max_memory rule"))?;
    let mut game = Game::new(subject.rule, twenty());
    // In the corner that a smaller board lacks.
    for (x, y) in [(19, 19), (17, 18), (18, 16)] {
        game.play(twenty().point(x, y).expect("it is on the board")).expect("it is empty");
    }
    subject.ask_board(&mut game)?;
    Ok("plays on 20x20, which the protocol requires".into())
}

/// Goes on with a `TURN`, as every manager does.
fn next_move(subject: &mut Subject, game: &mut Game) -> Result<Option<(Heard, Duration)>, Flaw> {
    reply(game).map(|request| subject.ask(game, request)).transpose()
}

pub fn piskvork(subject: &mut Subject) -> Checked {
    let info = subject.info("max_memory timeout_match timeout_turn game_type rule time_left folder");
    let mut game = subject.position("");
    subject.relaunch(CRLF)?;
    subject.start(subject.size)?;
    subject.send(&info)?;
    subject.ask(&mut game, lines("BEGIN"))?;
    next_move(subject, &mut game)?;

    // A drawn game is replayed in the same process, or in a new one if RESTART is unknown.
    subject.send(&lines("RESTART"))?;
    let is_answer = |line: &str| line.eq_ignore_ascii_case("OK") || wire::after("UNKNOWN", line).is_some();
    if wire::is_complaint(&subject.expect("RESTART", subject.time_to_start(), is_answer)?.0.text) {
        subject.relaunch(CRLF)?;
        subject.start(subject.size)?;
    }
    subject.send(&info)?;
    next_move(subject, &mut subject.position(""))?;
    Ok("CRLF; BEGIN, RESTART, and TURN as the first request".into())
}

pub fn gomocup_judge(subject: &mut Subject) -> Checked {
    let info = subject.info("timeout_turn timeout_match max_memory game_type rule folder time_left");
    for opening in [OPENING, ""] {
        let mut game = subject.position(opening);
        subject.relaunch(CRLF)?;
        subject.send(&[vec![wire::start(subject.size)], info.clone(), wire::board(&game)].concat())?;
        subject.expect_ok()?;
        subject.expect_move(&mut game, subject.time_to_start() + subject.patience)?;
        next_move(subject, &mut game)?;
    }
    Ok("everything at once with no wait for OK; BOARD with stones and with none".into())
}

pub fn c_gomoku_cli(subject: &mut Subject) -> Checked {
    let require_exact = |(heard, _): (Heard, Duration)| {
        if heard.is_bare && !heard.text.contains(|c: char| c.is_whitespace() || c.is_lowercase()) {
            return Ok(());
        }
        let wanted = "upper case, no spaces, and LF or CRLF at the end";
        Err(Flaw::Found(format!("{} would not be seen: it needs {wanted}", quote(&heard.text))))
    };
    subject.relaunch(LF)?;
    subject.send(&lines("ABOUT"))?;
    let (first, _) = subject.expect("ABOUT", subject.time_to_start(), |_| true)?;
    match wire::parse_about(&first.text) {
        Some(about) => subject.conversation.about = Some(about),
        None => subject.owes_about = !wire::is_complaint(&first.text),
    }
    require_exact(subject.start(subject.size)?)?;
    subject.send(&subject.info("rule timeout_turn timeout_match max_memory"))?;
    let mut game = subject.position(OPENING);
    require_exact(subject.ask_board(&mut game)?)?;
    next_move(subject, &mut game)?.map(require_exact).transpose()?;
    Ok("answers ABOUT, and writes OK and its moves exactly".into())
}

pub fn qpiskvork(subject: &mut Subject) -> Checked {
    let info = subject.info("timeout_match timeout_turn max_memory game_type rule time_left");
    let mut game = subject.position("");
    subject.relaunch(CRLF)?;
    subject.send(&[vec![wire::start(subject.size)], lines("ABOUT"), info, lines("BEGIN")].concat())?;
    subject.expect_ok()?;
    subject.owes_about = true;
    subject.expect_move(&mut game, subject.time_to_start() + subject.patience)?;
    next_move(subject, &mut game)?;
    Ok("START, ABOUT and BEGIN with no wait".into())
}

pub fn yixin_board(subject: &mut Subject) -> Checked {
    let (mut game, side) = (subject.position("h8"), subject.size.width());
    let opening = lines(&format!("yxshowinfo\nSTART {side} {side}"));
    let request = lines(&format!("start {side} {side}\nboard\n7,7,2\ndone"));
    subject.relaunch(LF)?;
    subject.send(&[opening, subject.info("timeout_turn timeout_match time_left"), request].concat())?;
    subject.expect_move(&mut game, subject.time_to_start() + subject.patience)?;
    Ok("lower case, and two numbers after START".into())
}

/// Of the same position twice, so that stones left over from the first game are found.
pub fn second_game(subject: &mut Subject) -> Checked {
    subject.relaunch(LF)?;
    for _ in 0..2 {
        let mut game = subject.position(OPENING);
        subject.start(subject.size)?;
        subject.send(&subject.info("rule timeout_turn timeout_match max_memory"))?;
        subject.ask_board(&mut game)?;
    }
    Ok("START again in the same process, as c-gomoku-cli sends it".into())
}
