//! The running totals of a match. Of each game only a hash is kept, so memory hardly grows with their number.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::{Context, Result, bail, ensure};
use serde::{Serialize, Serializer};

use super::build::Build;
use super::game_result::GameResult;
use super::openings::canonical;
use super::ratings::{self, Rating};
use super::stats::{Pentanomial, Sprt, Verdict};
use super::{Plan, pair_of};
use crate::game::{Point, parse_points};

#[derive(Clone, Debug, Default, Serialize)]
pub struct EngineTotals {
    pub name: String,
    pub about: Option<String>,
    pub slowest_ms: u64,
    pub peak_bytes: Option<u64>,
    /// By kind of fault.
    pub forfeits: BTreeMap<String, u64>,
    pub late_moves: u64,
    /// One of its files that is not as it was in all of its games.
    #[serde(rename = "file_changed", serialize_with = "is_some")]
    pub changed_file: Option<String>,
    /// Its games were played by several builds, so they measure none.
    #[serde(skip)]
    pub is_mixed: bool,
    #[serde(skip)]
    build: Build,
}

fn is_some<S: Serializer>(name: &Option<String>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bool(name.is_some())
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
    pub wins_by_adjudication: u64,
    pub losses_by_adjudication: u64,
    pub draws_by_adjudication: u64,
    pub pairs: Pentanomial,
    pub pairs_without_forfeits: Pentanomial,
}

impl Tally {
    /// Losses, draws and wins, however they came about.
    pub fn by_half_points(&self) -> [u64; 3] {
        [
            self.losses + self.losses_by_forfeit + self.losses_by_adjudication,
            self.draws + self.draws_by_adjudication,
            self.wins + self.wins_by_forfeit + self.wins_by_adjudication,
        ]
    }

    pub fn games(&self) -> u64 {
        self.by_half_points().iter().sum()
    }

    pub fn forfeits(&self) -> u64 {
        self.wins_by_forfeit + self.losses_by_forfeit
    }

    pub fn half_points(&self) -> u64 {
        let [_, draws, wins] = self.by_half_points();
        draws + 2 * wins
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Novelty {
    New,
    /// The same as an earlier game, or its mirror image.
    Repeat,
}

#[derive(Clone, Copy)]
struct Leg {
    half_points: u8,
    is_forfeit: bool,
    is_adjudicated: bool,
    is_repeat: bool,
}

pub struct Standings<'a> {
    pub(super) plan: &'a Plan,
    pub(super) engines: Vec<EngineTotals>,
    pub(super) tallies: Vec<Tally>,
    pub(super) repeats: u64,
    /// Under an opening rule: the openers' half points, and their different openings.
    pub(super) opener_half_points: u64,
    pub(super) openings: HashSet<Vec<Point>>,
    /// The numbers of the games so far.
    pub played: HashSet<u64>,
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
        let (openings, played, seen, waiting) = Default::default();
        Standings {
            plan,
            engines,
            tallies,
            repeats: 0,
            opener_half_points: 0,
            openings,
            played,
            seen,
            waiting,
        }
    }

    /// The pairs that every score, Elo and test rests on. A forfeit tells nothing of strength.
    pub(super) fn rated_pairs(&self, tally: &Tally) -> Pentanomial {
        let is_mixed = tally.engines.iter().any(|&engine| self.engines[engine].is_mixed);
        if is_mixed { Pentanomial::default() } else { tally.pairs_without_forfeits }
    }

    /// The test of the first engine against the second, if the plan has one.
    pub fn sprt(&self) -> Option<Sprt> {
        Some(self.rated_pairs(self.tallies.first()?).sprt(self.plan.sprt?.0, self.plan.sprt?.1))
    }

    pub fn is_decided(&self) -> bool {
        self.sprt().is_some_and(|sprt| sprt.verdict != Verdict::Undecided)
    }

    /// For a field of three or more: each engine that has a rated pair, in order, with its rating.
    pub(super) fn ratings(&self) -> Option<Vec<(usize, Rating)>> {
        let meetings = self.tallies.iter().map(|tally| (tally.engines, self.rated_pairs(tally)));
        let meetings: Vec<_> = meetings.filter(|(_, pairs)| pairs.count() > 0).collect();
        let is_rated = |engine: &usize| meetings.iter().any(|(engines, _)| engines.contains(engine));
        let rated: Vec<usize> = (0..self.engines.len()).filter(is_rated).collect();
        if self.engines.len() == 2 || rated.is_empty() {
            return None;
        }
        let place = |engine| rated.partition_point(|&other| other < engine);
        let meetings: Vec<_> = meetings.iter().map(|&(engines, pairs)| (engines.map(place), pairs)).collect();
        Some(rated.iter().copied().zip(ratings::fit(rated.len(), &meetings)?).collect())
    }

    /// The games whose partner is unplayed, or is a repeat.
    pub(super) fn unpaired(&self) -> u64 {
        self.tallies.iter().map(|tally| tally.games() - 2 * tally.pairs.count()).sum()
    }

    /// Notes the files that can be found and are not those that played the games so far.
    pub fn compare_files(&mut self) {
        for (totals, settings) in self.engines.iter_mut().zip(&self.plan.engines) {
            let changed = totals.build.difference(&totals.build.found(settings), settings);
            totals.changed_file = totals.changed_file.take().or(changed);
        }
    }

    /// Fails if more games could not be counted with these, since an engine's files have changed or gone.
    pub(super) fn require_unchanged_files(&self) -> Result<()> {
        self.require_unmixed()?;
        let mut engines = self.engines.iter().zip(&self.plan.engines).enumerate();
        engines.try_for_each(|(engine, (totals, settings))| {
            self.require_build(engine, &totals.build.now(settings, Some("missing")))
        })
    }

    /// Fails if a new game was played by another build than the games so far.
    pub fn require_same_builds(&self, result: &GameResult) -> Result<()> {
        result.sides.iter().try_for_each(|side| self.require_build(side.engine, &side.build))
    }

    fn require_build(&self, engine: usize, build: &Build) -> Result<()> {
        let Some(file) = self.engines[engine].build.difference(build, &self.plan.engines[engine]) else {
            return Ok(());
        };
        bail!(
            "{file} has changed since {} played the games so far, and two builds cannot share one result; \
             put it back, or start another match with another --out",
            self.plan.name(engine)
        )
    }

    /// Fails if the games so far were played by several builds of an engine.
    pub(super) fn require_unmixed(&self) -> Result<()> {
        let mixed = self.engines.iter().filter(|totals| totals.is_mixed);
        let Some(file) = mixed.filter_map(|totals| totals.changed_file.as_ref()).next() else {
            return Ok(());
        };
        bail!("{file} was not the same in all of these games, and two builds cannot share one result")
    }

    /// Counts a game. Returns `None` if its number has been counted already.
    pub fn add(&mut self, result: &GameResult) -> Result<Option<Novelty>> {
        let [black, white] = result.sides.each_ref().map(|side| side.engine);
        let place =
            self.tallies.iter().position(|tally| tally.engines == [black.min(white), black.max(white)]);
        let place = place.context("these engines do not meet in this match")?;
        let (size, moves) = (self.plan.size, parse_points(&result.moves)?);
        ensure!(
            result.game > 0 && result.black_half_points <= 2,
            "the game's number or result is impossible"
        );
        ensure!(moves.iter().all(|&point| size.contains(point)), "a move is off the board");
        if !self.played.insert(result.game) {
            return Ok(None);
        }
        self.add_engine_figures(result);

        // A mirror image of an earlier game is no more news than a copy. A forfeit always counts.
        let mut hasher = DefaultHasher::new();
        (black, white, canonical(&moves, size)).hash(&mut hasher);
        let is_forfeit = result.forfeit.is_some();
        let is_repeat = !is_forfeit && !self.seen.insert(hasher.finish());
        if let Some(opener) = result.opener.filter(|_| !is_repeat && !is_forfeit) {
            self.opener_half_points += u64::from(result.half_points(opener));
            self.openings.extend(moves.get(..3).map(|opening| canonical(opening, size)));
        }
        let (half_points, is_adjudicated) =
            (result.half_points(black.min(white)), result.adjudication.is_some());
        let leg = Leg { half_points, is_forfeit, is_adjudicated, is_repeat };
        self.add_leg(place, pair_of(result.game), leg);
        Ok(Some(if is_repeat { Novelty::Repeat } else { Novelty::New }))
    }

    fn add_engine_figures(&mut self, result: &GameResult) {
        for side in &result.sides {
            let totals = &mut self.engines[side.engine];
            totals.about = totals.about.take().or(side.about.clone());
            totals.slowest_ms = totals.slowest_ms.max(side.slowest_ms);
            totals.peak_bytes = totals.peak_bytes.max(side.peak_bytes);
            totals.late_moves += u64::from(side.late_moves);
            if let Some(file) = totals.build.difference(&side.build, &self.plan.engines[side.engine]) {
                (totals.changed_file, totals.is_mixed) = (Some(file), true);
            }
            totals.build.learn(&side.build);
            if let Some(kind) = result.forfeit_kind().filter(|_| result.half_points(side.engine) == 0) {
                *totals.forfeits.entry(kind.to_owned()).or_default() += 1;
            }
        }
    }

    fn add_leg(&mut self, place: usize, pair: u64, leg: Leg) {
        let tally = &mut self.tallies[place];
        *match leg.half_points {
            _ if leg.is_repeat => &mut self.repeats,
            0 if leg.is_forfeit => &mut tally.losses_by_forfeit,
            0 if leg.is_adjudicated => &mut tally.losses_by_adjudication,
            0 => &mut tally.losses,
            1 if leg.is_adjudicated => &mut tally.draws_by_adjudication,
            1 => &mut tally.draws,
            _ if leg.is_forfeit => &mut tally.wins_by_forfeit,
            _ if leg.is_adjudicated => &mut tally.wins_by_adjudication,
            _ => &mut tally.wins,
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
    use crate::tools::arena::game_result::Side;
    use crate::tools::arena::plan::tests::plan;

    fn result(game: u64, black_half_points: u8, moves: &str, forfeit: Option<&str>) -> GameResult {
        let side = |engine| Side { engine, ..Side::default() };
        let black = (game as usize - 1) % 2;
        GameResult {
            game,
            sides: [side(black), side(1 - black)],
            black_half_points,
            forfeit: forfeit.map(Into::into),
            moves: moves.into(),
            ..GameResult::default()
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
            (Pentanomial([0, 0, 1, 1, 0]), Pentanomial([0, 0, 0, 1, 0]))
        );
        assert_eq!(standings.unpaired(), 1, "the partner of the repeat");
        assert_eq!(standings.engines[1].forfeits, BTreeMap::from([("time".to_owned(), 1)]));
    }
}
