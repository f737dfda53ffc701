//! The words that lead a person through an opening.

use serde_json::json;

use super::panel::{Prompt, capitalised};
use crate::game::Color;
use crate::game::opening::{Due, Opening, Step};
use crate::tools::board::contest::Contest;
use crate::tools::board::json::Word;
use crate::tools::board::terms::Opponent;

pub fn opening_step(contest: &Contest, opening: &Opening, news: &str) -> Prompt {
    let (task, advice) = match opening.due() {
        Some(Due::Stone { within }) => {
            let place = match within {
                Some(1) => "on the centre".to_owned(),
                Some(side) => format!("in the central {side}×{side}"),
                None => "anywhere".to_owned(),
            };
            let advice = "Keep the position even: your opponent may take either colour.";
            (format!("lay a {} stone {place}", opening.game().turn()), advice)
        }
        Some(Due::Count) => (
            "name the number of fifth moves".to_owned(),
            "Black must offer that many, and white keeps one. More is better for white, but your opponent may swap.",
        ),
        Some(Due::Offer) => (
            format!("offer fifth move {} of {}", opening.offers().len() + 1, opening.offers_wanted()),
            "White will keep the one that is worst for black. Mirror images count as one.",
        ),
        Some(Due::Pick) => (
            "keep one of the fifth moves".to_owned(),
            "Click the one that suits white best. The others are lifted.",
        ),
        Some(Due::Choice { .. }) | None => {
            let advice = if opening.game().turn() == Color::Black {
                "The next stone is black."
            } else {
                "The next stone is white."
            };
            ("choose your colour".to_owned(), advice)
        }
    };
    let title = match contest.terms().opponent.0 {
        Opponent::Person => format!("{}: {task}", contest.name(opening.actor())),
        _ => capitalised(&task),
    };
    let choices = opening.legal_steps().into_iter().filter(|step| !matches!(step, Step::Point(_)));
    choices.fold(Prompt::new(title, format!("{news} {advice}").trim_start()), |prompt, step| {
        prompt.with(&label(contest, step), json!({"type": "choose", "step": Word(step)}), false)
    })
}

/// The words on the button for a step that the actor could take.
pub fn label(contest: &Contest, step: Step) -> String {
    match step {
        Step::Take(color) if color == contest.color_of(contest.actor()) => format!("Stay {color}"),
        Step::Take(color) => format!("Swap to {color}"),
        Step::TwoMore => "Lay two more".to_owned(),
        Step::TenOffers => "Offer ten fifth moves".to_owned(),
        Step::Count(_) | Step::Point(_) => step.to_string(),
    }
}

/// The choices that the computer made in its last turn, or between two people the last choice.
pub fn last_choices(contest: &Contest, opening: &Opening) -> Vec<String> {
    let (steps, game) = (opening.steps(), opening.game());
    let mut told = Vec::new();
    for (place, &step) in steps.iter().enumerate().rev() {
        let Ok(before) =
            Opening::from_steps(opening.opening_rule(), game.rule(), game.size(), &steps[..place])
        else {
            break;
        };
        let actor = before.actor();
        if actor == contest.actor() {
            break;
        }
        let deed = match step {
            Step::Point(_) => continue,
            Step::Take(color) if color == before.color_of(actor) => format!("stayed {color}"),
            Step::Take(color) => format!("swapped to {color}"),
            Step::TwoMore => "chose to lay two more stones".to_owned(),
            Step::TenOffers => "chose to offer ten fifth moves".to_owned(),
            Step::Count(1) => "asked for 1 fifth move".to_owned(),
            Step::Count(count) => format!("asked for {count} fifth moves"),
        };
        told.insert(0, format!("{} {deed}.", contest.name(actor)));
    }
    told
}
