//! The words that lead a person through an opening.

use super::Prompt;
use crate::game::{Act, Color, Due, Seat};
use crate::record::{capitalised, counted};
use crate::session::command::Command;
use crate::session::game_options::Opponent;
use crate::session::live_game::LiveGame;

pub fn opening_step(live: &LiveGame, due: Due, news: &str) -> Prompt {
    let (play, turn) = (&live.play, live.game().turn());
    let task = match due {
        Due::Stone { within: Some(1) } => format!("lay a {turn} stone on the centre"),
        Due::Stone { within: Some(side) } => format!("lay a {turn} stone in the central {side}×{side}"),
        Due::Stone { within: None } => format!("lay a {turn} stone anywhere"),
        Due::Choice { .. } => "choose your colour".to_owned(),
        Due::Count => "name the number of fifth moves".to_owned(),
        Due::Offer => format!("offer fifth move {} of {}", play.offers().len() + 1, play.offers_wanted()),
        Due::Pick => "keep one of the fifth moves".to_owned(),
    };
    let advice = match due {
        Due::Stone { .. } => "Keep the position even: your opponent may take either colour.",
        Due::Choice { .. } => &format!("The next stone is {turn}."),
        Due::Count => {
            "Black must offer that many, and white keeps one. More is better for white, but your opponent may swap."
        }
        Due::Offer => "White will keep the one that is worst for black. Mirror images count as one.",
        Due::Pick => "Click the one that suits white best. The others are lifted.",
    };
    let title = match live.terms.opponent {
        Opponent::Person => format!("{}: {task}", live.name(play.actor())),
        _ => capitalised(task),
    };
    let choices = play.legal_acts().into_iter().filter(|act| act.point().is_none());
    choices.fold(Prompt::new(title, format!("{news} {advice}").trim_start()), |prompt, step| {
        prompt.button(&label(live, step), Command::Choose { step })
    })
}

/// The words on the button for something that the actor could do.
pub fn label(live: &LiveGame, act: Act) -> String {
    match act {
        Act::Take(color) if color == live.play.color_of(live.play.actor()) => format!("Stay {color}"),
        Act::Take(color) => format!("Swap to {color}"),
        Act::TwoMore => "Lay two more".to_owned(),
        Act::TenOffers => "Offer ten fifth moves".to_owned(),
        _ => act.to_string(),
    }
}

/// The choices that the other seat has made since the actor last did anything.
pub fn last_choices(live: &LiveGame) -> Vec<String> {
    let (mut told, mut black) = (Vec::new(), Seat::First);
    for (seat, act) in live.play.acts() {
        let deed = match act {
            Act::Take(color) => {
                let before = std::mem::replace(&mut black, if color == Color::Black { seat } else { !seat });
                Some(format!("{} {color}", if before == black { "stayed" } else { "swapped to" }))
            }
            Act::TwoMore => Some("chose to lay two more stones".to_owned()),
            Act::TenOffers => Some("chose to offer ten fifth moves".to_owned()),
            Act::Count(count) => Some(format!("asked for {}", counted(count, "fifth move"))),
            Act::Point(_) | Act::Pass => None,
        };
        told.extend(deed.map(|deed| format!("{} {deed}.", live.name(seat))));
        if seat == live.play.actor() {
            told.clear();
        }
    }
    told
}
