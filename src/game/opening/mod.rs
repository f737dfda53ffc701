//! The openings that tournaments play to take away black's advantage: one player lays stones, and the
//! other may then choose a colour. `script.rs` spells out each rule, and [`Opening`] walks through it.

mod script;
mod step;
#[cfg(test)]
mod tests;

pub use script::OpeningRule;
pub use step::{Due, OpeningError, Seat, Step};

use super::{Color, Game, Mirrors, Point, Rule, Size};
use script::Script;

/// An opening under way. It ends when the colours are settled and only ordinary moves remain.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    opening_rule: OpeningRule,
    steps: Vec<Step>,
    /// The stages still to come.
    ahead: Script,
    game: Game,
    black: Seat,
    offers: Vec<Point>,
    offers_wanted: usize,
}

impl Opening {
    pub fn new(opening_rule: OpeningRule, rule: Rule, size: Size) -> Result<Opening, OpeningError> {
        if !opening_rule.suits(rule, size) {
            return Err(OpeningError::Unsuited);
        }
        Ok(Opening {
            opening_rule,
            steps: Vec::new(),
            ahead: opening_rule.script(),
            game: Game::new(rule, size),
            black: Seat::First,
            offers: Vec::new(),
            offers_wanted: 0,
        })
    }

    /// An opening is nothing but its steps, so a shorter list takes some back.
    pub fn from_steps(
        opening_rule: OpeningRule,
        rule: Rule,
        size: Size,
        steps: &[Step],
    ) -> Result<Opening, OpeningError> {
        let mut opening = Opening::new(opening_rule, rule, size)?;
        steps.iter().try_for_each(|&step| opening.apply(step))?;
        Ok(opening)
    }

    pub fn opening_rule(&self) -> OpeningRule {
        self.opening_rule
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The stones laid so far. Offers are not among them until one is kept.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The fifth moves offered so far. They stay listed after one is kept.
    pub fn offers(&self) -> &[Point] {
        &self.offers
    }

    /// How many fifth moves are to be offered in all, or 0 until that is settled.
    pub fn offers_wanted(&self) -> usize {
        self.offers_wanted
    }

    /// What must happen next, unless the opening is over.
    pub fn due(&self) -> Option<Due> {
        self.ahead.first().map(|&(_, due)| due)
    }

    /// Who takes the next step or, once the opening is over, makes the first ordinary move.
    pub fn actor(&self) -> Seat {
        self.seat_of(self.ahead.first().map_or(self.game.turn(), |&(color, _)| color))
    }

    /// Who has this colour for now.
    pub fn seat_of(&self, color: Color) -> Seat {
        if color == Color::Black { self.black } else { !self.black }
    }

    /// The colour that this seat has for now.
    pub fn color_of(&self, seat: Seat) -> Color {
        if seat == self.black { Color::Black } else { Color::White }
    }

    /// The points that may be laid, offered or kept now.
    pub fn allowed_points(&self) -> Vec<Point> {
        self.game.size().points().filter(|&point| self.check(Step::Point(point)).is_ok()).collect()
    }

    /// Every step that may be taken now. There is one until the opening is over.
    pub fn legal_steps(&self) -> Vec<Step> {
        let choices = Color::BOTH.map(Step::Take).into_iter().chain([Step::TwoMore, Step::TenOffers]);
        let counts = (1..=Step::MAX_COUNT).map(Step::Count);
        let points = self.game.size().points().map(Step::Point);
        choices.chain(counts).chain(points).filter(|&step| self.check(step).is_ok()).collect()
    }

    /// Whether the [`actor`](Opening::actor) may take this step now.
    pub fn check(&self, step: Step) -> Result<(), OpeningError> {
        let due = self.due().ok_or(OpeningError::Over)?;
        let fits = match (due, step) {
            (Due::Stone { within }, Step::Point(point)) => {
                self.game.check(point).map_err(OpeningError::Illegal)?;
                within.is_none_or(|side| point.distance(self.game.size().centre()) <= side / 2)
            }
            (Due::Choice { .. }, Step::Take(_)) => true,
            (Due::Choice { or }, _) => or == Some(step),
            (Due::Count, Step::Count(count)) => (1..=Step::MAX_COUNT).contains(&count),
            (Due::Offer, Step::Point(point)) => return self.check_offer(point),
            (Due::Pick, Step::Point(point)) => self.offers.contains(&point),
            _ => false,
        };
        fits.then_some(()).ok_or(OpeningError::NotDue(due))
    }

    fn check_offer(&self, point: Point) -> Result<(), OpeningError> {
        self.game.check(point).map_err(OpeningError::Illegal)?;
        // Two fifth moves give mirror images only if the four stones are their own mirror image.
        let images = Mirrors::of(&self.game.setup()).images(point);
        match images.into_iter().find(|image| self.offers.contains(image)) {
            Some(offer) if offer == point => Err(OpeningError::Repeated),
            Some(offer) => Err(OpeningError::Mirrors(offer)),
            None => Ok(()),
        }
    }

    /// Takes a step for the [`actor`](Opening::actor). A refused step changes nothing.
    pub fn apply(&mut self, step: Step) -> Result<(), OpeningError> {
        self.check(step)?;
        let mut ahead = &self.ahead[1..];
        match step {
            Step::Point(point) if self.due() == Some(Due::Offer) => {
                self.offers.push(point);
                if self.offers.len() < self.offers_wanted {
                    ahead = self.ahead;
                }
            }
            Step::Point(point) => self.game.play(point).map_err(OpeningError::Illegal)?,
            Step::Take(Color::Black) => self.black = self.actor(),
            Step::Take(Color::White) => self.black = !self.actor(),
            Step::TwoMore => ahead = script::TWO_MORE,
            Step::TenOffers => (ahead, self.offers_wanted) = (script::TEN_OFFERS, 10),
            Step::Count(count) => self.offers_wanted = count,
        }
        self.ahead = ahead;
        self.steps.push(step);
        Ok(())
    }
}
