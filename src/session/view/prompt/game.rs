//! The prompts of a game.

use super::Prompt;
use super::opening::{label, last_choices, opening_step};
use crate::game::{Act, Ending, Move, Outcome, Rows};
use crate::record::capitalised;
use crate::session::command::Command;
use crate::session::game_options::Opponent;
use crate::session::live_game::LiveGame;
use crate::session::table::{Question, Table};

pub fn in_game(table: &Table, live: &LiveGame, rows: Rows) -> Prompt {
    if table.is_looking_back() {
        let title = format!("Move {} of {}", table.study.cursor().len(), live.game().moves().len());
        return Prompt::new(title, "You are looking back. To try other moves, choose Study.")
            .primary("Back to the game", Command::Resume);
    }
    if let Some(ending) = live.play.ending() {
        return ended(live, ending);
    }
    if matches!(table.question, Some(Question::NoProof)) {
        return match live.terms.opponent {
            Opponent::ProofFile => {
                Prompt::new("Open the proof to go on", "A .proof file is not stored with the game.")
            }
            _ => Prompt::new("The proof has no move here", "The solver has not found the win again."),
        };
    }
    let news = news(live, rows);
    let mut prompt = match live.play.due() {
        _ if !live.awaits_person() => return Prompt::new("Sente is thinking…", news).busy(),
        Some(due) => opening_step(live, due, &news),
        None if live.terms.opponent == Opponent::Person => {
            Prompt::new(format!("{:?} to move", live.game().turn()), news)
        }
        None => Prompt::new("Your move", news),
    };
    match table.question {
        Some(Question::Hint(None)) => prompt.busy = true,
        Some(Question::Hint(Some(act))) => {
            let hint = if let Act::Point(point) = act {
                rows.name(live.game().size(), point)
            } else {
                label(live, act).to_lowercase()
            };
            prompt.detail = format!("{}\nSente suggests: {hint}.", prompt.detail).trim_start().to_owned();
        }
        _ => {}
    }
    prompt
}

fn ended(live: &LiveGame, ending: Ending) -> Prompt {
    let (play, game) = (&live.play, live.game());
    let title = match ending.outcome() {
        Outcome::Draw => "A draw".to_owned(),
        Outcome::Win(color) if !live.is_person(play.seat_of(!color)) => "You win!".to_owned(),
        Outcome::Win(color) => format!("{} wins", live.name(play.seat_of(color))),
    };
    let detail = match (ending, game.winning_line()) {
        (_, Some(line)) => format!("{} in a row, after {} moves.", line.len(), game.moves().len()),
        (Ending::DrawLimit, _) => "As in tournaments, a renju game ends when 25 points are left.".to_owned(),
        (Ending::Resignation(loser), _) => format!("{loser:?} resigned."),
        _ => format!("{}.", capitalised(ending)),
    };
    let mut prompt = Prompt::new(title, detail);
    if !game.moves().is_empty() {
        prompt = prompt.primary("Review the game", Command::Review);
    }
    if play.start().moves().is_empty() && game.start().is_initial() && !live.terms.opponent.is_proof() {
        prompt.button("Play again", Command::NewGame { terms: live.terms })
    } else {
        prompt.button("Try again", Command::Retry)
    }
}

/// What has just happened, as far as the board does not show it.
fn news(live: &LiveGame, rows: Rows) -> String {
    let (game, moves) = (live.game(), live.free_moves());
    let mut news = if moves.len() < 2 { last_choices(live) } else { Vec::new() };
    let last_mover = live.play.seat_of(!game.turn());
    match moves.last() {
        Some(Move::Pass) => news.push(format!("{} passed.", live.name(last_mover))),
        Some(made) if !live.is_person(last_mover) => {
            news.push(format!("{} played {}.", live.name(last_mover), made.name(rows, game.size())));
        }
        None if live.terms.opening.is_none() && game.setup().is_initial() && live.awaits_person() => {
            news.push("Click a point to play. New has other opponents, rules and openings.".to_owned());
        }
        _ => {}
    }
    news.join(" ")
}
