//! Walking through the script of an opening rule.

use super::opening_rule::{self, Script};
use super::{Act, ActError, Color, Due, Game, Mirrors, OpeningRule, Point, Seat};

/// How far a game's opening has got. Without a rule it is over from the start.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Opening {
    pub rule: Option<OpeningRule>,
    pub acts: Vec<Act>,
    /// How many stones those acts laid.
    pub stones: usize,
    /// Who has black for now.
    pub black: Seat,
    pub offers: Vec<Point>,
    pub offers_wanted: usize,
    /// The stages still to come.
    ahead: Script,
}

impl Opening {
    pub fn new(rule: Option<OpeningRule>) -> Opening {
        Opening { rule, ahead: rule.map(OpeningRule::script).unwrap_or_default(), ..Opening::default() }
    }

    /// The colour whose owner is to act and what is due, unless the opening is over.
    pub fn stage(&self) -> Option<(Color, Due)> {
        self.ahead.first().copied()
    }

    pub fn check(&self, game: &Game, act: Act) -> Result<(), ActError> {
        let (_, due) = self.stage().ok_or(ActError::NoOpening)?;
        let fits = match (due, act) {
            (Due::Stone { within }, Act::Point(point)) => {
                game.check(point).map_err(ActError::Illegal)?;
                within.is_none_or(|side| point.distance(game.size().centre()) <= side / 2)
            }
            (Due::Choice { .. }, Act::Take(_)) => true,
            (Due::Choice { or }, _) => or == Some(act),
            (Due::Count, Act::Count(count)) => (1..=Act::MAX_COUNT).contains(&count),
            (Due::Offer, Act::Point(point)) => return self.check_offer(game, point),
            (Due::Pick, Act::Point(point)) => self.offers.contains(&point),
            _ => false,
        };
        fits.then_some(()).ok_or(ActError::NotDue(due))
    }

    fn check_offer(&self, game: &Game, point: Point) -> Result<(), ActError> {
        game.check(point).map_err(ActError::Illegal)?;
        // Two fifth moves give mirror images only if the four stones are their own mirror image.
        let images = Mirrors::of(&game.setup()).images(point);
        match images.into_iter().find(|image| self.offers.contains(image)) {
            Some(offer) if offer == point => Err(ActError::Repeated),
            Some(offer) => Err(ActError::Mirrors(offer)),
            None => Ok(()),
        }
    }

    /// Takes in an act of this seat that has passed the [`check`](Opening::check). Returns the stone that it lays.
    pub fn apply(&mut self, seat: Seat, act: Act) -> Option<Point> {
        let (mut ahead, mut stone) = (&self.ahead[1..], None);
        match act {
            Act::Point(point) if self.ahead[0].1 == Due::Offer => {
                self.offers.push(point);
                if self.offers.len() < self.offers_wanted {
                    ahead = self.ahead;
                }
            }
            Act::Point(point) => stone = Some(point),
            Act::Take(color) => self.black = if color == Color::Black { seat } else { !seat },
            Act::TwoMore => ahead = opening_rule::TWO_MORE,
            Act::TenOffers => (ahead, self.offers_wanted) = (opening_rule::TEN_OFFERS, 10),
            Act::Count(count) => self.offers_wanted = count,
            Act::Pass => unreachable!("no opening has a pass"),
        }
        self.ahead = ahead;
        self.acts.push(act);
        self.stones += usize::from(stone.is_some());
        stone
    }
}
