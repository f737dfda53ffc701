//! The result of a match in words and tables, for the terminal and for the page.

use std::fmt;

use console::{Alignment, measure_text_width, pad_str};

use super::standings::{EngineTotals, Tally};
use super::stats::{Estimate, Pentanomial, Sprt, Verdict};
use super::summary::{OpenerFigures, Pairing};
use super::{Standings, Summary};
use crate::record::{counted, printable};

/// With fewer, the scatter that an interval rests on has hardly been seen.
const PAIRS_FOR_ELO: u64 = 3;

/// Rows of cells, of which the first is the heading.
pub type Cells = Vec<Vec<String>>;

/// Adding zero turns -0 into 0.
fn signed(elo: f64) -> String {
    format!("{:+}", elo.round() + 0.0)
}

/// The estimate of a pairing, once it says something.
pub fn telling_estimate(pairs: Pentanomial) -> Option<Estimate> {
    let is_bounded = |estimate: &Estimate| estimate.elo_interval.iter().any(|end| end.is_finite());
    pairs.estimate().filter(|estimate| pairs.count() >= PAIRS_FOR_ELO && is_bounded(estimate))
}

/// A few words for a progress bar.
pub fn brief(standings: &Standings) -> String {
    let [tally] = &standings.tallies[..] else { return String::new() };
    let elo = telling_estimate(standings.rated_pairs(tally)).map(|estimate| estimate.elo);
    let elo =
        elo.filter(|elo| elo.is_finite()).map(|elo| format!(" Elo {}", signed(elo))).unwrap_or_default();
    let llr = standings.sprt().map(|sprt| format!(" LLR {:+.2}", sprt.llr)).unwrap_or_default();
    let [losses, draws, wins] = tally.by_half_points();
    format!("+{wins} -{losses} ={draws}{elo}{llr}")
}

fn describe_games(tally: &Tally) -> String {
    let list = |counts: &[u64]| {
        let words = counts.iter().zip(["win", "loss", "draw"]).map(|(&count, noun)| counted(count, noun));
        words.collect::<Vec<_>>().join(", ")
    };
    let mut text = list(&[tally.wins, tally.losses, tally.draws]);
    let adjudicated = [tally.wins_by_adjudication, tally.losses_by_adjudication, tally.draws_by_adjudication];
    let forfeited = [tally.wins_by_forfeit, tally.losses_by_forfeit];
    for (way, counts) in [("adjudication", &adjudicated[..]), ("forfeit", &forfeited)] {
        if counts.iter().any(|&count| count > 0) {
            text += &format!("; by {way} {}", list(counts));
        }
    }
    text
}

fn describe_estimate(pairs: Pentanomial, which: &str) -> Option<String> {
    let (score, source) = (100.0 * pairs.estimate()?.score, counted(pairs.count(), "pair") + which);
    let Some(Estimate { score_interval, elo, elo_interval: [least, most], .. }) = telling_estimate(pairs)
    else {
        return Some(format!("score {score:.1}% from {source}, too few for an Elo figure"));
    };
    let interval = match (least.is_finite(), most.is_finite()) {
        (true, true) => format!("{} to {}", signed(least), signed(most)),
        (true, false) => format!("at least {}", signed(least)),
        (false, _) => format!("at most {}", signed(most)),
    };
    let elo = if elo.is_finite() { format!("{} ({interval})", signed(elo)) } else { interval };
    let [low, high] = score_interval.map(|share| 100.0 * share);
    Some(format!("score {score:.1}% ({low:.1} to {high:.1}), Elo {elo}, 95% intervals from {source}"))
}

fn describe_engine(engine: &EngineTotals) -> String {
    let about = engine.about.as_ref().map(|about| format!(" ({})", printable(about))).unwrap_or_default();
    let late = match engine.late_moves {
        0 => String::new(),
        count => format!(", {} late but within the tolerance", counted(count, "move")),
    };
    let memory =
        engine.peak_bytes.map_or("unknown".to_owned(), |bytes| format!("{} MB", bytes.div_ceil(1 << 20)));
    let faults: Vec<String> =
        engine.forfeits.iter().map(|(kind, count)| format!("{count} {}", printable(kind))).collect();
    let faults = if faults.is_empty() { "none".to_owned() } else { faults.join(", ") };
    let (name, slowest) = (printable(&engine.name), engine.slowest_ms);
    format!("{name}{about}: slowest move {slowest} ms{late}, peak memory {memory}, forfeits: {faults}")
}

impl Summary {
    fn name(&self, engine: usize) -> String {
        printable(&self.engines[engine].name)
    }

    pub(super) fn heading(&self) -> String {
        let before = match self.games_from_before {
            Some(0) | None => String::new(),
            Some(count) if count == self.games_played => format!(", all {count} from before and none new"),
            Some(count) => format!(", {count} from before and {} new", self.games_played - count),
        };
        let (rule, size, planned) = (self.rule, self.size, self.games_planned);
        format!("{rule} {size}: {} of {}{before}", self.games_played, counted(planned, "game"))
    }

    pub(super) fn pairing_lines(&self) -> Vec<String> {
        let lines = |Pairing { tally, rated, .. }: &Pairing| {
            let [first, second] = tally.engines.map(|engine| self.name(engine));
            let which = if tally.forfeits() > 0 { " without a forfeit" } else { "" };
            // In a field the rating list gives the Elo, and a second figure would only contradict it.
            let estimate = describe_estimate(*rated, which).filter(|_| self.engines.len() == 2);
            [format!("{first} against {second}: {}", describe_games(tally))]
                .into_iter()
                .chain(estimate.map(|line| format!("  {line}")))
        };
        self.pairings.iter().flat_map(lines).collect()
    }

    pub(super) fn rating_list(&self) -> Option<Cells> {
        let heading = ["", "", "Elo", "95% interval", "games", "score"].map(String::from).to_vec();
        let rows = (1..).zip(self.ratings.as_ref()?).map(|(rank, entry): (usize, _)| {
            let [least, most] = entry.rating.elo_interval.map(signed);
            vec![
                rank.to_string(),
                self.name(entry.engine),
                signed(entry.rating.elo),
                format!("{least} to {most}"),
                entry.games.to_string(),
                format!("{:.1}%", 100.0 * entry.points / entry.games as f64),
            ]
        });
        Some([heading].into_iter().chain(rows).collect())
    }

    /// Each row's points out of its games against each column, in the order of the rating list.
    pub(super) fn cross_table(&self) -> Cells {
        let order: Vec<usize> =
            self.ratings.iter().flatten().map(|entry| entry.engine).chain(self.unrated()).collect();
        let cell = |score: Option<(f64, u64)>| {
            score.map_or("-".to_owned(), |(points, games)| format!("{points}/{games}"))
        };
        let ranks = (1..=order.len()).map(|rank| rank.to_string());
        let heading = [String::new(), String::new()].into_iter().chain(ranks.clone()).chain(["total".into()]);
        let rows = ranks.zip(&order).map(|(rank, &engine)| {
            let scores = order.iter().map(|&opponent| self.score(engine, opponent));
            let cells = scores.chain([Some(self.total(engine))]).map(cell);
            [rank, self.name(engine)].into_iter().chain(cells).collect()
        });
        [heading.collect()].into_iter().chain(rows).collect()
    }

    /// The test, the opening rule and each engine.
    pub(super) fn detail_lines(&self) -> Vec<String> {
        let sprt = self.sprt.map(|Sprt { elo0, elo1, llr, bound, verdict }| {
            let verdict = match verdict {
                Verdict::H0 => "H0 accepted",
                Verdict::H1 => "H1 accepted",
                Verdict::Undecided => "undecided",
            };
            format!(
                "SPRT {elo0} against {elo1} Elo: LLR {llr:+.2} (bounds -{bound:.2}, +{bound:.2}), {verdict}"
            )
        });
        let opener =
            self.opening.as_ref().map(|&OpenerFigures { rule, opener_score, different_openings }| {
                let openings = counted(different_openings, "different opening");
                format!("{rule}: the opener scored {:.1}%, from {openings}", 100.0 * opener_score)
            });
        sprt.into_iter().chain(opener).chain(self.engines.iter().map(describe_engine)).collect()
    }

    /// What a reader could otherwise miss about the figures.
    pub fn warnings(&self) -> Vec<String> {
        let repeats = match self.repeated_games {
            0 => None,
            1 => Some("1 game repeats an earlier one and is left out; use more openings".to_owned()),
            count => Some(format!("{count} games repeat an earlier one and are left out; use more openings")),
        };
        let unpaired = match self.unpaired_games {
            0 => None,
            1 => Some("1 game has no pair and is left out of the Elo figures".to_owned()),
            count => Some(format!("{count} games have no pair and are left out of the Elo figures")),
        };
        let tallies = self.pairings.iter().map(|pairing| &pairing.tally);
        let forfeited =
            match tallies.map(|tally| tally.pairs.count() - tally.pairs_without_forfeits.count()).sum() {
                0 => None,
                1 => Some("1 pair holds a forfeit and is not rated".to_owned()),
                count => Some(format!("{count} pairs hold a forfeit and are not rated")),
            };
        let unrated: Vec<String> = self.unrated().map(|engine| self.name(engine)).collect();
        let unrated = (self.engines.len() > 2 && !unrated.is_empty())
            .then(|| format!("too few pairs count to rate {}", unrated.join(", ")));
        let lines = [repeats, unpaired, forfeited, unrated].into_iter().flatten();
        lines.map(|line| format!("warning: {line}")).chain(self.file_warnings()).collect()
    }

    pub fn file_warnings(&self) -> impl Iterator<Item = String> {
        self.engines.iter().filter_map(|engine| {
            let (name, file) = (printable(&engine.name), engine.changed_file.as_ref()?);
            let when =
                if engine.is_mixed { "between its games, so they are not rated" } else { "since it played" };
            Some(format!("warning: the file of {name} has changed {when}: {file}"))
        })
    }
}

/// Names, which are in the second column, go to the left and all else to the right.
fn aligned(table: &Cells) -> Vec<String> {
    let width = |column: usize| table.iter().map(|row| measure_text_width(&row[column])).max().unwrap_or(0);
    let widths: Vec<usize> = (0..table[0].len()).map(width).collect();
    let pad = |(column, cell): (usize, &String)| {
        let side = if column == 1 { Alignment::Left } else { Alignment::Right };
        pad_str(cell, widths[column], side, None).into_owned()
    };
    table.iter().map(|row| row.iter().enumerate().map(pad).collect::<Vec<_>>().join("  ")).collect()
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut lines = vec![self.heading()];
        lines.extend(self.pairing_lines());
        if self.engines.len() > 2 {
            for table in self.rating_list().into_iter().chain([self.cross_table()]) {
                lines.push(String::new());
                lines.extend(aligned(&table));
            }
            lines.push(String::new());
        }
        lines.extend(self.detail_lines().into_iter().chain(self.warnings()));
        f.write_str(&lines.join("\n"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_estimate_never_reads_as_infinite() {
        let described = |pairs| describe_estimate(Pentanomial(pairs), "").unwrap();
        assert_eq!(described([0, 0, 0, 1, 0]), "score 75.0% from 1 pair, too few for an Elo figure");
        assert!(described([0, 0, 0, 0, 10]).contains("Elo at least +"));
        assert!(described([9, 0, 1, 0, 0]).contains("Elo -512 (at most -"));
        assert!(described([0, 3, 0, 3, 0]).contains("Elo +0 (-147 to +147)"));
        let mut rng = fastrand::Rng::with_seed(2);
        for _ in 0..2000 {
            let pairs = Pentanomial(std::array::from_fn(|_| rng.u64(0..3) * rng.u64(0..2)));
            let text = describe_estimate(pairs, "").unwrap_or_default();
            assert!(!text.contains("inf") && !text.contains("NaN"), "{text}");
        }
    }
}
