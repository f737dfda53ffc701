//! The prompts of a game.

use serde_json::json;

use super::opening::{label, last_choices, opening_step};
use super::panel::Prompt;
use crate::game::opening::Step;
use crate::game::{Move, Outcome, Rows};
use crate::tools::board::contest::Contest;
use crate::tools::board::table::{Question, Table};
use crate::tools::board::terms::Opponent;

pub fn in_game(table: &Table, contest: &Contest, rows: Rows) -> Prompt {
    if table.is_looking_back() {
        let title = format!("Move {} of {}", table.study.cursor().len(), contest.game().moves().len());
        return Prompt::new(title, "You are looking back. To try other moves, choose Study.")
            .primary("Back to the game", "resume");
    }
    if let Some(outcome) = contest.outcome() {
        return ended(contest, outcome);
    }
    let news = news(contest, rows);
    if !contest.awaits_person() {
        return Prompt::new("Sente is thinking…", news).busy();
    }
    let mut prompt = match contest.opening_under_way() {
        Some(opening) => opening_step(contest, opening, &news),
        None if contest.terms().opponent.0 == Opponent::Person => {
            Prompt::new(format!("{:?} to move", contest.game().turn()), news)
        }
        None => Prompt::new("Your move", news),
    };
    match table.question {
        Some(Question::Hint(None)) => prompt.busy = true,
        Some(Question::Hint(Some(step))) => {
            let hint = match step {
                Step::Point(point) => rows.name(contest.game().size(), point),
                _ => label(contest, step).to_lowercase(),
            };
            prompt.detail = format!("{}\nSente suggests: {hint}.", prompt.detail).trim_start().to_owned();
        }
        _ => {}
    }
    prompt
}

fn ended(contest: &Contest, outcome: Outcome) -> Prompt {
    let title = match outcome {
        Outcome::Draw => "A draw".to_owned(),
        Outcome::Win(color) if !contest.is_person(contest.seat_of(!color)) => "You win!".to_owned(),
        Outcome::Win(color) => format!("{} wins", contest.name(contest.seat_of(color))),
    };
    let detail = match (contest.resigner(), contest.game().winning_line()) {
        (Some(color), _) => format!("{color:?} resigned."),
        (_, Some(line)) => format!("{} in a row, after {} moves.", line.len(), contest.game().moves().len()),
        _ if contest.game().outcome().is_some() => "The board is full.".to_owned(),
        _ => "As in tournaments, a renju game ends when 25 points are left.".to_owned(),
    };
    let mut prompt = Prompt::new(title, detail);
    if !contest.game().moves().is_empty() {
        prompt = prompt.primary("Review the game", "review");
    }
    if contest.given().is_empty() && contest.game().start().is_initial() {
        prompt.with("Play again", json!({"type": "newGame", "terms": contest.terms()}), false)
    } else {
        prompt.button("Try again", "retry")
    }
}

/// What has just happened, as far as the board does not show it.
fn news(contest: &Contest, rows: Rows) -> String {
    let game = contest.game();
    let mut news = Vec::new();
    if let Some(opening) = contest.opening().filter(|_| contest.moves().len() < 2) {
        news.extend(last_choices(contest, opening));
    }
    let last_mover = contest.seat_of(!game.turn());
    match contest.moves().last() {
        Some(Move::Pass) => news.push(format!("{} passed.", contest.name(last_mover))),
        Some(made) if !contest.is_person(last_mover) => {
            news.push(format!("{} played {}.", contest.name(last_mover), made.name(rows, game.size())));
        }
        None if contest.opening().is_none() && game.setup().is_initial() && contest.awaits_person() => {
            news.push("Click a point to play. New has other opponents, rules and openings.".to_owned());
        }
        _ => {}
    }
    news.join(" ")
}
