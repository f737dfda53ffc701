//! The engine in either seat of an opening rule: laying stones, choosing a colour, and the fifth moves.
//!
//! Whoever chooses a colour takes the better one, so whoever lays the stones before can at best make them even.
//! Where black must offer several fifth moves, white keeps the worst, so that one is the position's worth.

use fastrand::Rng;

use super::allowance::Allowance;
use super::balance::{SAMPLES, is_even, nearest};
use super::engine::Engine;
use crate::eval::Score;
use crate::game::opening::{Due, Opening, OpeningRule, Seat, Step};
use crate::game::{Color, Point};
use crate::search::{Limits, Line, Monitor};

/// How many ways to lay the stones are compared while a later stone can still even things out. It is few, so
/// that the openings vary.
const EARLY_SAMPLES: usize = 8;
/// How far from the last stone the next is laid, at most, where the rule leaves it free.
const REACH: usize = 3;
/// Stone 4 aims to leave black this far ahead after the best fifth move, so that some lesser fifth move is even.
const LEAD_OF_BEST_FIFTH: i32 = 60;
/// What black's tenth best fifth move must be worth for ten offers to beat having the last choice.
const LEAD_FOR_TEN_OFFERS: i32 = 40;

/// One decision for the opening's actor, as the steps to apply in order: several stones or offers, or else a single
/// step. Ask again while the actor is the same. It is empty only once the opening is over, however soon the limits end it.
pub fn opening_steps(
    engine: &mut Engine,
    opening: &Opening,
    limits: &Limits,
    monitor: &mut dyn Monitor,
) -> Vec<Step> {
    let mut decision = Decision { engine, opening, allowance: Allowance::new(limits), monitor };
    let points = match opening.due() {
        None => Vec::new(),
        Some(Due::Choice { or }) => return vec![decision.choice(or)],
        Some(Due::Count) => return vec![decision.count()],
        Some(Due::Stone { .. }) => decision.stones(),
        Some(Due::Offer) => decision.offers(),
        Some(Due::Pick) => decision.pick().into_iter().collect(),
    };
    points.into_iter().map(Step::Point).collect()
}

struct Decision<'a> {
    engine: &'a mut Engine,
    opening: &'a Opening,
    allowance: Allowance,
    monitor: &'a mut dyn Monitor,
}

impl Decision<'_> {
    /// All the stones that are due in a row, laid to leave the colours as even as can be.
    fn stones(&mut self) -> Vec<Point> {
        let rng = &mut self.engine.rng;
        let (setup, first) = (self.opening.game().setup(), random_stones_due(self.opening, rng));
        let laid = setup.stones().count() + first.len();
        let is_renju_opening = self.opening.opening_rule() != OpeningRule::Swap2;
        let count = if is_renju_opening && laid < 4 { EARLY_SAMPLES } else { SAMPLES };
        let mut samples: Vec<_> = (0..count).map(|_| random_stones_due(self.opening, rng)).collect();
        samples.sort();
        samples.dedup();
        if samples.len() == 1 {
            return first;
        }
        let target = Score::estimate(if is_renju_opening && laid == 4 { -LEAD_OF_BEST_FIFTH } else { 0 });
        nearest(self.engine, &setup, samples.into_iter(), target, &self.allowance, self.monitor)
            .unwrap_or(first)
    }

    fn choice(&mut self, other_road: Option<Step>) -> Step {
        if other_road == Some(Step::TenOffers) && self.worth_of_offers(10).units() > LEAD_FOR_TEN_OFFERS {
            return Step::TenOffers;
        }
        // However the colours stand now, the next to choose cannot be left worse off than even.
        let chooses_next = |&step: &Step| next_chooser(self.opening, step) == Some(self.opening.actor());
        if let Some(step) = Color::BOTH.map(Step::Take).into_iter().find(chooses_next) {
            return step;
        }
        let (score, mover) =
            (self.worth_of_offers(self.opening.offers_wanted().max(1)), self.opening.game().turn());
        match other_road {
            Some(Step::TwoMore) if is_even(score) => Step::TwoMore,
            _ => Step::Take(if score >= Score::DRAW { mover } else { !mover }),
        }
    }

    /// The number of fifth moves whose worst is nearest to even.
    fn count(&mut self) -> Step {
        let lines = self.best_lines(Step::MAX_COUNT, Vec::new());
        let evenest = (1..).zip(&lines).min_by_key(|(_, line)| line.score().units().abs());
        Step::Count(evenest.map_or(1, |(count, _)| count))
    }

    /// The best fifth moves that are still wanted. Should the search name too few, the nearest points follow.
    fn offers(&mut self) -> Vec<Point> {
        let (size, made) = (self.opening.game().size(), self.opening.offers().len());
        let mut allowed = self.opening.allowed_points();
        allowed.sort_by_key(|point| point.distance(size.centre()));
        let barred = size.points().filter(|point| !allowed.contains(point)).collect();
        let lines = self.best_lines(self.opening.offers_wanted() - made, barred);
        let mut opening = self.opening.clone();
        let mut offer =
            |&point: &Point| opening.due() == Some(Due::Offer) && opening.apply(Step::Point(point)).is_ok();
        lines.iter().map(Line::first_move).chain(allowed).filter(|point| offer(point)).collect()
    }

    /// The offer that leaves white the most.
    fn pick(&mut self) -> Option<Point> {
        let (setup, offers) = (self.opening.game().setup(), self.opening.offers());
        if let [only] = offers {
            return Some(*only);
        }
        let count = offers.len() as u32;
        let rated = (1..=count).rev().zip(offers).map(|(left, &offer)| {
            let report =
                self.engine.analyse(&setup.after(&[offer]), &self.allowance.split(count, left), self.monitor);
            (report.ok().map(|report| report.score()), offer)
        });
        rated.max().map(|(_, offer)| offer)
    }

    /// What the side to move is left with if it must accept the worst of its `count` best moves.
    fn worth_of_offers(&mut self, count: usize) -> Score {
        self.best_lines(count, Vec::new()).last().map_or(Score::DRAW, Line::score)
    }

    fn best_lines(&mut self, count: usize, excluded: Vec<Point>) -> Vec<Line> {
        let limits = self.allowance.share(1).lines(count).merge_mirrors(true).exclude(&excluded);
        let report = self.engine.analyse(&self.opening.game().setup(), &limits, self.monitor);
        report.map_or(Vec::new(), |report| report.lines)
    }
}

/// One way to lay all the stones that are due in a row.
fn random_stones_due(opening: &Opening, rng: &mut Rng) -> Vec<Point> {
    let (mut opening, mut stones) = (opening.clone(), Vec::new());
    while let Some(Due::Stone { within }) = opening.due() {
        let (size, last) = (opening.game().size(), opening.game().placed().last().copied());
        let mut points: Vec<Point> = match (within, last) {
            (Some(side), _) => {
                size.points().filter(|point| point.distance(size.centre()) <= side / 2).collect()
            }
            (None, Some(last)) => size.points().filter(|point| point.distance(last) <= REACH).collect(),
            (None, None) => size.points().collect(),
        };
        rng.shuffle(&mut points);
        let Some(point) = points.into_iter().find(|&point| opening.apply(Step::Point(point)).is_ok()) else {
            break;
        };
        stones.push(point);
    }
    stones
}

/// Who is to choose a colour next if the actor takes this step, unless nobody is. No choice follows the offers,
/// and what is laid on the way makes no difference.
fn next_chooser(opening: &Opening, step: Step) -> Option<Seat> {
    let mut opening = opening.clone();
    opening.apply(step).ok()?;
    loop {
        match opening.due()? {
            Due::Choice { .. } => return Some(opening.actor()),
            Due::Offer | Due::Pick => return None,
            Due::Stone { .. } | Due::Count => opening.apply(*opening.legal_steps().first()?).ok()?,
        }
    }
}
