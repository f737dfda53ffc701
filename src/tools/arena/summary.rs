//! The result of a match, as text or as JSON.

use std::fmt;

use serde::Serialize;

use super::Standings;
use super::standings::{EngineTotals, Tally};
use super::stats::{Estimate, Sprt, Verdict};
use crate::record::printable;

#[derive(Serialize)]
pub struct Summary {
    version: u32,
    rule: String,
    size: String,
    games_played: u64,
    games_planned: u64,
    pub repeated_games: u64,
    engines: Vec<EngineTotals>,
    pairings: Vec<Pairing>,
    sprt: Option<Sprt>,
    swap2: Option<Swap2>,
}

#[derive(Serialize)]
struct Pairing {
    #[serde(flatten)]
    tally: Tally,
    estimate: Option<Estimate>,
    estimate_without_forfeits: Option<Estimate>,
}

#[derive(Serialize)]
struct Swap2 {
    opener_score: f64,
    different_openings: usize,
}

impl Summary {
    pub fn of(standings: &Standings) -> Summary {
        let plan = standings.plan;
        let pairing = |tally: &Tally| Pairing {
            tally: tally.clone(),
            estimate: tally.pairs.estimate(),
            estimate_without_forfeits: tally.pairs_without_forfeits.estimate(),
        };
        let counted: u64 = standings.tallies.iter().map(Tally::games).sum();
        let opener_score = standings.opener_half_points as f64 / 2.0 / counted as f64;
        Summary {
            version: 1,
            rule: plan.rule.clone(),
            size: plan.size.clone(),
            games_played: standings.played().len() as u64,
            games_planned: plan.games.saturating_mul(standings.tallies.len() as u64),
            repeated_games: standings.repeats,
            engines: standings.engines.clone(),
            pairings: standings.tallies.iter().map(pairing).collect(),
            sprt: standings.sprt(),
            swap2: (plan.swap2 && counted > 0)
                .then_some(Swap2 { opener_score, different_openings: standings.openings.len() }),
        }
    }

    pub fn is_decided(&self) -> bool {
        self.sprt.is_some_and(|sprt| sprt.verdict != Verdict::Undecided)
    }

    /// A few words for a progress bar.
    pub fn brief(&self) -> String {
        let Some(Pairing { tally, estimate, .. }) = self.pairings.first() else { return String::new() };
        let elo = estimate.map(|estimate| format!(" Elo {:+.0}", estimate.elo)).unwrap_or_default();
        let llr = self.sprt.map(|sprt| format!(" LLR {:+.2}", sprt.llr)).unwrap_or_default();
        format!("+{} -{} ={}{elo}{llr}", tally.wins, tally.losses, tally.draws)
    }

    fn name(&self, engine: usize) -> String {
        printable(&self.engines[engine].name)
    }

    fn write_pairing(&self, f: &mut fmt::Formatter, pairing: &Pairing) -> fmt::Result {
        let tally = &pairing.tally;
        let [first, second] = tally.engines.map(|engine| self.name(engine));
        write!(
            f,
            "\n{first} against {second}: {} wins, {} losses, {} draws",
            tally.wins, tally.losses, tally.draws
        )?;
        let has_forfeits = tally.wins_by_forfeit + tally.losses_by_forfeit > 0;
        if has_forfeits {
            write!(f, "; by forfeit {} wins, {} losses", tally.wins_by_forfeit, tally.losses_by_forfeit)?;
        }
        let without = pairing.estimate_without_forfeits.filter(|_| has_forfeits);
        for (estimate, pairs, which) in [
            (pairing.estimate, tally.pairs, ""),
            (without, tally.pairs_without_forfeits, " without a forfeit"),
        ] {
            let Some(Estimate { score, score_interval, elo, elo_interval: [least, most] }) = estimate else {
                continue;
            };
            let [score, low, high] = [score, score_interval[0], score_interval[1]].map(|share| 100.0 * share);
            write!(
                f,
                "\n  score {score:.1}% ({low:.1} to {high:.1}), Elo {elo:+.0} ({least:+.0} to {most:+.0})"
            )?;
            write!(f, ", 95% intervals from {} pairs{which}", pairs.count())?;
        }
        Ok(())
    }

    /// Each row's points out of its games against each column.
    fn write_cross_table(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let count = self.engines.len();
        let width = (0..count).map(|engine| self.name(engine).chars().count()).max().unwrap_or(0);
        let score = |row: usize, column: usize| {
            let tally = self
                .pairings
                .iter()
                .map(|pairing| &pairing.tally)
                .find(|tally| tally.engines == [row.min(column), row.max(column)])?;
            Some((
                if row < column { tally.half_points() } else { 2 * tally.games() - tally.half_points() },
                tally.games(),
            ))
        };
        let cell = |score: Option<(u64, u64)>| {
            score.map_or("-".to_owned(), |(half_points, games)| {
                format!("{}/{games}", half_points as f64 / 2.0)
            })
        };
        write!(
            f,
            "\n\n   {:width$}{}{:>12}",
            "",
            (1..=count).map(|column| format!("{column:>12}")).collect::<String>(),
            "total"
        )?;
        for row in 0..count {
            let scores: Vec<_> = (0..count).map(|column| score(row, column)).collect();
            let total =
                scores.iter().flatten().copied().reduce(|sum, score| (sum.0 + score.0, sum.1 + score.1));
            let cells: String =
                scores.into_iter().chain([total]).map(|score| format!("{:>12}", cell(score))).collect();
            write!(f, "\n{:>2} {:width$}{cells}", row + 1, self.name(row))?;
        }
        writeln!(f)
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{} {}: {} of {} games",
            printable(&self.rule),
            printable(&self.size),
            self.games_played,
            self.games_planned
        )?;
        self.pairings.iter().try_for_each(|pairing| self.write_pairing(f, pairing))?;
        if self.engines.len() > 2 {
            self.write_cross_table(f)?;
        }
        if let Some(Sprt { elo0, elo1, llr, bound, verdict }) = self.sprt {
            let verdict = ["H0 accepted", "H1 accepted", "undecided"][verdict as usize];
            write!(
                f,
                "\nSPRT {elo0} against {elo1} Elo: LLR {llr:+.2} (bounds {:+.2}, {bound:+.2}), {verdict}",
                -bound
            )?;
        }
        if let Some(Swap2 { opener_score, different_openings }) = self.swap2 {
            write!(
                f,
                "\nswap2: the opener scored {:.1}%, from {different_openings} different openings",
                100.0 * opener_score
            )?;
        }
        for (number, engine) in self.engines.iter().enumerate() {
            let about =
                engine.about.as_ref().map(|about| format!(" ({})", printable(about))).unwrap_or_default();
            let memory = engine
                .peak_bytes
                .map_or("unknown".to_owned(), |bytes| format!("{} MB", bytes.div_ceil(1 << 20)));
            let faults: Vec<String> =
                engine.forfeits.iter().map(|(kind, count)| format!("{count} {}", printable(kind))).collect();
            let faults = if faults.is_empty() { "none".to_owned() } else { faults.join(", ") };
            write!(
                f,
                "\n{}{about}: slowest move {} ms, peak memory {memory}, forfeits: {faults}",
                self.name(number),
                engine.slowest_ms
            )?;
        }
        if self.repeated_games > 0 {
            write!(
                f,
                "\nwarning: {} games repeat an earlier one and are left out; use more openings",
                self.repeated_games
            )?;
        }
        Ok(())
    }
}
