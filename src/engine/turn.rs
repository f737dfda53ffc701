//! The engine's turn in a game: under an opening rule it lays stones, chooses a colour, and offers or picks fifth moves.
//!
//! Whoever chooses a colour takes the better one, so whoever lays the stones before can at best make them even.
//! Where black must offer several fifth moves, white keeps the worst, so that one is the position's worth.

use fastrand::Rng;

use super::allowance::Allowance;
use super::balance::{SAMPLES, is_even, nearest};
use super::engine::Engine;
use super::level::Level;
use crate::eval::Score;
use crate::game::{Act, Color, Due, OpeningRule, Point, Seat};
use crate::play::Play;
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

impl Engine {
    /// The whole turn of the game's [`actor`](Play::actor), as the acts to do in order: a move, or all that is up to it
    /// in an opening. It passes only if every point is forbidden, and has nothing to do once the game is over. The
    /// search is told the game's draw limit. An opening is decided at full strength at every level.
    pub fn choose(
        &mut self,
        play: &Play,
        level: Level,
        limits: &Limits,
        monitor: &mut dyn Monitor,
    ) -> Vec<Act> {
        let limits = Limits {
            draw_limit: play.draw_limit().or(limits.draw_limit),
            ..limits.clone().for_play().started()
        };
        let (seat, mut play, mut acts) = (play.actor(), play.clone(), Vec::new());
        while play.actor() == seat && play.ending().is_none() {
            let decided = match play.due() {
                Some(due) => {
                    // Half the time that is left, since the turn may hold further decisions.
                    let allowance = Allowance::new(&Allowance::new(&limits).split(1, 2));
                    Decision { engine: self, play: &play, allowance, monitor }.make(due)
                }
                None => {
                    let report = self.search_at(level, &play.game().setup(), &limits, monitor);
                    vec![report.map_or(Act::Pass, |report| Act::Point(report.best_move()))]
                }
            };
            let count = acts.len();
            acts.extend(decided.into_iter().take_while(|&act| play.act(act).is_ok()));
            if acts.len() == count {
                break;
            }
        }
        acts
    }
}

/// One decision of an opening: several stones or offers, or else a single act. It is made however soon the limits end it.
struct Decision<'a> {
    engine: &'a mut Engine,
    play: &'a Play,
    allowance: Allowance,
    monitor: &'a mut dyn Monitor,
}

impl Decision<'_> {
    fn make(&mut self, due: Due) -> Vec<Act> {
        let points = match due {
            Due::Choice { or } => return vec![self.choice(or)],
            Due::Count => return vec![self.count()],
            Due::Stone { .. } => self.stones(),
            Due::Offer => self.offers(),
            Due::Pick => self.pick().into_iter().collect(),
        };
        points.into_iter().map(Act::Point).collect()
    }

    /// All the stones that are due in a row, laid to leave the colours as even as can be.
    fn stones(&mut self) -> Vec<Point> {
        let rng = &mut self.engine.rng;
        let (setup, first) = (self.play.game().setup(), random_stones_due(self.play, rng));
        let laid = setup.stones().count() + first.len();
        let is_renju_opening = self.play.opening_rule() != Some(OpeningRule::Swap2);
        let count = if is_renju_opening && laid < 4 { EARLY_SAMPLES } else { SAMPLES };
        let mut samples: Vec<_> = (0..count).map(|_| random_stones_due(self.play, rng)).collect();
        samples.sort();
        samples.dedup();
        if samples.len() == 1 {
            return first;
        }
        let target = Score::estimate(if is_renju_opening && laid == 4 { -LEAD_OF_BEST_FIFTH } else { 0 });
        nearest(self.engine, &setup, samples.into_iter(), target, &self.allowance, self.monitor)
            .unwrap_or(first)
    }

    fn choice(&mut self, other_road: Option<Act>) -> Act {
        if other_road == Some(Act::TenOffers) && self.worth_of_offers(10).units() > LEAD_FOR_TEN_OFFERS {
            return Act::TenOffers;
        }
        // However the colours stand now, the next to choose cannot be left worse off than even.
        let chooses_next = |&act: &Act| next_chooser(self.play, act) == Some(self.play.actor());
        if let Some(act) = Color::BOTH.map(Act::Take).into_iter().find(chooses_next) {
            return act;
        }
        let (score, mover) =
            (self.worth_of_offers(self.play.offers_wanted().max(1)), self.play.game().turn());
        match other_road {
            Some(Act::TwoMore) if is_even(score) => Act::TwoMore,
            _ => Act::Take(if score >= Score::DRAW { mover } else { !mover }),
        }
    }

    /// The number of fifth moves whose worst is nearest to even.
    fn count(&mut self) -> Act {
        let lines = self.best_lines(Act::MAX_COUNT, Vec::new());
        let evenest = (1..).zip(&lines).min_by_key(|(_, line)| line.score().units().abs());
        Act::Count(evenest.map_or(1, |(count, _)| count))
    }

    /// The best fifth moves that are still wanted. Should the search name too few, the nearest points follow.
    fn offers(&mut self) -> Vec<Point> {
        let (size, made) = (self.play.game().size(), self.play.offers().len());
        let mut allowed: Vec<Point> = self.play.legal_acts().into_iter().filter_map(Act::point).collect();
        allowed.sort_by_key(|point| point.distance(size.centre()));
        let barred = size.points().filter(|point| !allowed.contains(point)).collect();
        let lines = self.best_lines(self.play.offers_wanted() - made, barred);
        let mut play = self.play.clone();
        let mut offer =
            |&point: &Point| play.due() == Some(Due::Offer) && play.act(Act::Point(point)).is_ok();
        lines.iter().map(Line::first_move).chain(allowed).filter(|point| offer(point)).collect()
    }

    /// The offer that leaves white the most.
    fn pick(&mut self) -> Option<Point> {
        let (setup, offers) = (self.play.game().setup(), self.play.offers());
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
        let report = self.engine.analyse(&self.play.game().setup(), &limits, self.monitor);
        report.map_or(Vec::new(), |report| report.lines)
    }
}

/// One way to lay all the stones that are due in a row.
fn random_stones_due(play: &Play, rng: &mut Rng) -> Vec<Point> {
    let (mut play, mut stones) = (play.clone(), Vec::new());
    while let Some(Due::Stone { within }) = play.due() {
        let (size, last) = (play.game().size(), play.game().placed().last().copied());
        let (middle, reach) = match (within, last) {
            (Some(side), _) => (size.centre(), side / 2),
            (None, Some(last)) => (last, REACH),
            (None, None) => (size.centre(), usize::MAX),
        };
        let mut points: Vec<Point> = size.points().filter(|point| point.distance(middle) <= reach).collect();
        rng.shuffle(&mut points);
        let Some(point) = points.into_iter().find(|&point| play.act(Act::Point(point)).is_ok()) else {
            break;
        };
        stones.push(point);
    }
    stones
}

/// Who is to choose a colour next if the actor takes this act, unless nobody is. No choice follows the offers,
/// and what is laid on the way makes no difference.
fn next_chooser(play: &Play, act: Act) -> Option<Seat> {
    let mut play = play.clone();
    play.act(act).ok()?;
    loop {
        match play.due()? {
            Due::Choice { .. } => return Some(play.actor()),
            Due::Offer | Due::Pick => return None,
            Due::Stone { .. } | Due::Count => play.act(*play.legal_acts().first()?).ok()?,
        }
    }
}
