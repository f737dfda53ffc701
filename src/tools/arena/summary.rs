//! The result of a match. Its fields are the keys of the JSON output.

use serde::Serialize;

use super::Standings;
use super::ratings::Rating;
use super::standings::{EngineTotals, Tally};
use super::stats::{Estimate, Pentanomial, Sprt};
use crate::game::{OpeningRule, Rule, Size};

#[derive(Serialize)]
pub struct Summary {
    version: u32,
    pub(super) rule: Rule,
    pub(super) size: Size,
    pub(super) games_played: u64,
    pub(super) games_planned: u64,
    /// How many of the games were played by earlier runs. A report, which plays none, does not say.
    pub games_from_before: Option<u64>,
    pub(super) repeated_games: u64,
    pub(super) unpaired_games: u64,
    pub(super) engines: Vec<EngineTotals>,
    pub(super) pairings: Vec<Pairing>,
    /// Best first, for three engines or more.
    pub(super) ratings: Option<Vec<Ranked>>,
    pub(super) sprt: Option<Sprt>,
    pub(super) opening: Option<OpenerFigures>,
    /// The same, if the opening rule is swap2.
    swap2: Option<OpenerFigures>,
}

#[derive(Serialize)]
pub(super) struct Pairing {
    #[serde(flatten)]
    pub tally: Tally,
    #[serde(skip)]
    pub rated: Pentanomial,
    pub estimate: Option<Estimate>,
    /// The same: no estimate rests on a forfeit.
    pub estimate_without_forfeits: Option<Estimate>,
}

#[derive(Serialize)]
pub(super) struct Ranked {
    pub engine: usize,
    pub name: String,
    #[serde(flatten)]
    pub rating: Rating,
    pub points: f64,
    pub games: u64,
}

#[derive(Clone, Copy, Serialize)]
pub(super) struct OpenerFigures {
    pub rule: OpeningRule,
    pub opener_score: f64,
    pub different_openings: usize,
}

impl Summary {
    pub fn of(standings: &Standings) -> Summary {
        let plan = standings.plan;
        let pairing = |tally: &Tally| {
            let rated = standings.rated_pairs(tally);
            let estimate = rated.estimate();
            Pairing { tally: tally.clone(), rated, estimate, estimate_without_forfeits: estimate }
        };
        let counted: u64 = standings.tallies.iter().map(|tally| tally.games() - tally.forfeits()).sum();
        let opener_score = standings.opener_half_points as f64 / 2.0 / counted as f64;
        let figures =
            |rule| OpenerFigures { rule, opener_score, different_openings: standings.openings.len() };
        let opening = plan.opening.filter(|_| counted > 0).map(figures);
        let mut summary = Summary {
            version: 1,
            rule: plan.rule,
            size: plan.size,
            games_played: standings.played.len() as u64,
            games_planned: plan.games.saturating_mul(standings.tallies.len() as u64),
            games_from_before: None,
            repeated_games: standings.repeats,
            unpaired_games: standings.unpaired(),
            engines: standings.engines.clone(),
            pairings: standings.tallies.iter().map(pairing).collect(),
            ratings: None,
            sprt: standings.sprt(),
            opening,
            swap2: opening.filter(|figures| figures.rule == OpeningRule::Swap2),
        };
        summary.ratings = standings.ratings().map(|ratings| summary.ranked(ratings));
        summary
    }

    fn ranked(&self, ratings: Vec<(usize, Rating)>) -> Vec<Ranked> {
        let entry = |(engine, rating)| {
            let (points, games) = self.total(engine);
            Ranked { engine, name: self.engines[engine].name.clone(), rating, points, games }
        };
        let mut list: Vec<Ranked> = ratings.into_iter().map(entry).collect();
        list.sort_by(|a, b| b.rating.elo.total_cmp(&a.rating.elo));
        list
    }

    /// The engines that are not in the rating list.
    pub(super) fn unrated(&self) -> impl Iterator<Item = usize> {
        (0..self.engines.len())
            .filter(|&engine| self.ratings.iter().flatten().all(|entry| entry.engine != engine))
    }

    /// The points and games of one engine against another, if they meet.
    pub(super) fn score(&self, engine: usize, opponent: usize) -> Option<(f64, u64)> {
        let mut tallies = self.pairings.iter().map(|pairing| &pairing.tally);
        let tally = tallies.find(|tally| tally.engines == [engine.min(opponent), engine.max(opponent)])?;
        let (points, games) = (tally.half_points() as f64 / 2.0, tally.games());
        Some((if engine < opponent { points } else { games as f64 - points }, games))
    }

    pub(super) fn total(&self, engine: usize) -> (f64, u64) {
        let scores = (0..self.engines.len()).filter_map(|opponent| self.score(engine, opponent));
        scores.fold((0.0, 0), |sum, score| (sum.0 + score.0, sum.1 + score.1))
    }
}
