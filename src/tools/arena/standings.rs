//! The running totals of a match. Of each game only a hash is kept, so memory hardly grows with their number.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::Plan;
use super::stats::{Pairs, Sprt};
use crate::game::{Point, parse_points};
use crate::record::canonical;

/// One line of a results file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameResult {
    pub game: u64,
    /// Black, then white.
    pub sides: [Side; 2],
    pub black_half_points: u8,
    /// What the loser did wrong, if it forfeited.
    pub forfeit: Option<String>,
    /// The engine that opened, under swap2.
    pub opener: Option<usize>,
    pub moves: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Side {
    /// From 0, in the order of the plan.
    pub engine: usize,
    pub about: Option<String>,
    pub slowest_ms: u64,
    pub peak_bytes: Option<u64>,
}

impl GameResult {
    fn half_points(&self, engine: usize) -> u8 {
        if self.sides[0].engine == engine { self.black_half_points } else { 2 - self.black_half_points }
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct EngineTotals {
    pub name: String,
    pub about: Option<String>,
    pub slowest_ms: u64,
    pub peak_bytes: Option<u64>,
    /// By kind of fault.
    pub forfeits: BTreeMap<String, u64>,
}

/// The games of two engines, as the first of them sees them.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Tally {
    pub engines: [usize; 2],
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
    pub wins_by_forfeit: u64,
    pub losses_by_forfeit: u64,
    pub pairs: Pairs,
    pub pairs_without_forfeits: Pairs,
}

impl Tally {
    pub fn games(&self) -> u64 {
        self.wins + self.losses + self.draws + self.wins_by_forfeit + self.losses_by_forfeit
    }

    pub fn half_points(&self) -> u64 {
        2 * (self.wins + self.wins_by_forfeit) + self.draws
    }
}

#[derive(Clone, Copy)]
struct Leg {
    half_points: u8,
    is_forfeit: bool,
    is_repeat: bool,
}

pub struct Standings<'a> {
    pub(super) plan: &'a Plan,
    pub(super) engines: Vec<EngineTotals>,
    pub(super) tallies: Vec<Tally>,
    pub(super) repeats: u64,
    /// Under swap2: the openers' half points, and their different openings.
    pub(super) opener_half_points: u64,
    pub(super) openings: HashSet<Vec<Point>>,
    numbers: HashSet<u64>,
    seen: HashSet<u64>,
    /// Games whose partner is still to come, by pair.
    waiting: HashMap<u64, Leg>,
}

impl<'a> Standings<'a> {
    pub fn new(plan: &'a Plan) -> Standings<'a> {
        let engines = plan
            .engines
            .iter()
            .map(|engine| EngineTotals { name: engine.name.clone(), ..EngineTotals::default() })
            .collect();
        let tallies =
            plan.pairings().into_iter().map(|engines| Tally { engines, ..Tally::default() }).collect();
        let (openings, numbers, seen, waiting) = Default::default();
        Standings {
            plan,
            engines,
            tallies,
            repeats: 0,
            opener_half_points: 0,
            openings,
            numbers,
            seen,
            waiting,
        }
    }

    /// The numbers of the games so far.
    pub fn played(&self) -> &HashSet<u64> {
        &self.numbers
    }

    /// The test of the first engine against the second, if the plan has one.
    pub fn sprt(&self) -> Option<Sprt> {
        Some(self.tallies.first()?.pairs.sprt(self.plan.sprt?.0, self.plan.sprt?.1))
    }

    /// Counts a game, unless its number has been counted already.
    pub fn add(&mut self, result: &GameResult) -> Result<()> {
        let [black, white] = result.sides.each_ref().map(|side| side.engine);
        let place =
            self.tallies.iter().position(|tally| tally.engines == [black.min(white), black.max(white)]);
        let place = place.context("these engines do not meet in this match")?;
        let (size, moves) = (self.plan.board()?.1, parse_points(&result.moves)?);
        ensure!(
            result.game > 0 && result.black_half_points <= 2,
            "the game's number or result is impossible"
        );
        ensure!(moves.iter().all(|&point| size.contains(point)), "a move is off the board");
        if !self.numbers.insert(result.game) {
            return Ok(());
        }
        self.add_engine_figures(result);

        // A mirror image of an earlier game is no more news than a copy. A forfeit always counts.
        let mut hasher = DefaultHasher::new();
        (black, white, canonical(&moves, size)).hash(&mut hasher);
        let is_forfeit = result.forfeit.is_some();
        let is_repeat = !is_forfeit && !self.seen.insert(hasher.finish());
        if let Some(opener) = result.opener.filter(|_| !is_repeat) {
            self.opener_half_points += u64::from(result.half_points(opener));
            self.openings.extend(moves.get(..3).map(|opening| canonical(opening, size)));
        }
        let leg = Leg { half_points: result.half_points(black.min(white)), is_forfeit, is_repeat };
        self.add_leg(place, (result.game - 1) / 2, leg);
        Ok(())
    }

    fn add_engine_figures(&mut self, result: &GameResult) {
        for side in &result.sides {
            let totals = &mut self.engines[side.engine];
            totals.about = totals.about.take().or(side.about.clone());
            totals.slowest_ms = totals.slowest_ms.max(side.slowest_ms);
            totals.peak_bytes = totals.peak_bytes.max(side.peak_bytes);
            if let Some(fault) = result.forfeit.as_ref().filter(|_| result.half_points(side.engine) == 0) {
                *totals
                    .forfeits
                    .entry(fault.split(':').next().unwrap_or_default().to_owned())
                    .or_default() += 1;
            }
        }
    }

    fn add_leg(&mut self, place: usize, pair: u64, leg: Leg) {
        let tally = &mut self.tallies[place];
        *match (leg.half_points, leg.is_forfeit) {
            _ if leg.is_repeat => &mut self.repeats,
            (0, false) => &mut tally.losses,
            (0, true) => &mut tally.losses_by_forfeit,
            (1, _) => &mut tally.draws,
            (_, false) => &mut tally.wins,
            (_, true) => &mut tally.wins_by_forfeit,
        } += 1;
        let Some(other) = self.waiting.remove(&pair) else {
            self.waiting.insert(pair, leg);
            return;
        };
        if !leg.is_repeat && !other.is_repeat {
            let bin = usize::from(leg.half_points + other.half_points);
            tally.pairs.0[bin] += 1;
            tally.pairs_without_forfeits.0[bin] += u64::from(!leg.is_forfeit && !other.is_forfeit);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tools::arena::plan::tests::plan;

    fn result(game: u64, black_half_points: u8, moves: &str, forfeit: Option<&str>) -> GameResult {
        let side = |engine| Side { engine, about: None, slowest_ms: game, peak_bytes: None };
        let black = (game as usize - 1) % 2;
        GameResult {
            game,
            sides: [side(black), side(1 - black)],
            black_half_points,
            forfeit: forfeit.map(Into::into),
            opener: None,
            moves: moves.into(),
        }
    }

    #[test]
    fn forfeits_are_counted_apart_and_repeats_not_at_all() {
        let plan = plan(2, 6);
        let mut standings = Standings::new(&plan);
        for result in [
            result(2, 0, "a1c2", None),
            result(1, 1, "a1b3", None),
            result(1, 1, "a1b3", None),
            result(3, 1, "o1n3", None),
            result(4, 2, "o1n4", None),
            result(5, 2, "c3", Some("time: no answer")),
            result(6, 2, "c3d5", None),
        ] {
            standings.add(&result).unwrap();
        }
        let tally = &standings.tallies[0];
        assert_eq!(
            [tally.wins, tally.losses, tally.draws, tally.wins_by_forfeit, standings.repeats],
            [1, 2, 1, 1, 1]
        );
        assert_eq!(
            (tally.pairs, tally.pairs_without_forfeits),
            (Pairs([0, 0, 1, 1, 0]), Pairs([0, 0, 0, 1, 0]))
        );
        assert_eq!(standings.engines[1].forfeits, BTreeMap::from([("time".to_owned(), 1)]));
    }
}
