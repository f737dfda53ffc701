//! What a node makes of the transposition table.

use super::depth::Depth;
use super::params::Params;
use super::query::{NodeType, Query};
use super::searcher::Searcher;
use super::sharpness::scaled;
use super::transposition_table::TableEntry;
use crate::eval::Score;

impl Searcher<'_> {
    /// The table counts a proven result's plies from its own position, and the search from the root.
    pub(super) fn probe(&mut self) -> Option<TableEntry> {
        self.probes += 1;
        let entry = self.shared.table.probe(self.position.key())?;
        self.hits += 1;
        Some(TableEntry { score: entry.score.nearer(-(self.position.ply() as i32)), ..entry })
    }

    pub(super) fn store(&self, entry: TableEntry) {
        let score = entry.score.nearer(self.position.ply() as i32);
        self.shared.table.store(self.position.key(), TableEntry { score, ..entry });
    }
}

/// An earlier search answers the query if it went as deep, found a proof, or scored far outside the window.
pub(super) fn tt_cutoff(query: Query, entry: TableEntry, params: &Params) -> Option<Score> {
    let trusted =
        entry.depth >= query.depth && (query.node_type != NodeType::Pv || query.depth <= Depth::ZERO);
    let high = entry.bound.is_lower() && (trusted || entry.score.is_win()) && entry.score >= query.beta;
    let low = entry.bound.is_upper() && (trusted || entry.score.is_loss()) && entry.score <= query.alpha;
    (high || low || is_far_outside(query, entry, params)).then_some(entry.score)
}

/// Like ProbCut: a shallower search scored so far outside the window that the missing depth will not bring it back.
fn is_far_outside(query: Query, entry: TableEntry, params: &Params) -> bool {
    let (score, missing) = (entry.score, query.depth - entry.depth);
    let is_shallower = entry.depth > Depth::ZERO && missing > Depth::ZERO;
    if !is_shallower || query.node_type == NodeType::Pv || !score.is_estimate() || !query.beta.is_estimate() {
        return false;
    }
    let above = score.units() - query.beta.units();
    let below = query.alpha.units() - score.units();
    let margin = |per_ply, level| scaled(missing.times(per_ply), level, params.tt_margin_power);
    entry.bound.is_lower() && above >= margin(params.tt_margin_above, entry.sharpness.down)
        || entry.bound.is_upper() && below >= margin(params.tt_margin_below, entry.sharpness.up)
}

/// The table's score replaces the static evaluation where its bound shows it to be nearer the truth.
pub(super) fn refined_eval(eval: Score, entry: Option<TableEntry>) -> Score {
    entry.filter(|entry| entry.bound.overrules(entry.score, eval)).map_or(eval, |entry| entry.score)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::transposition_table::Bound;

    #[test]
    fn a_shallower_result_cuts_only_far_outside_a_null_window() {
        let params = Params { tt_margin_above: 100, tt_margin_below: 150, ..Params::default() };
        let cuts = |node_type, bound, units| {
            let score = Score::estimate(units);
            let query =
                Query { alpha: Score::estimate(-1), beta: Score::DRAW, depth: Depth::plies(5), node_type };
            let entry = TableEntry {
                depth: Depth::plies(3),
                bound,
                ..TableEntry::unsearched(score, Default::default())
            };
            tt_cutoff(query, entry, &params).is_some()
        };
        assert_eq!(
            [199, 200, -999].map(|units| cuts(NodeType::Cut, Bound::Lower, units)),
            [false, true, false]
        );
        assert_eq!(
            [-300, -301, 999].map(|units| cuts(NodeType::All, Bound::Upper, units)),
            [false, true, false]
        );
        assert!(!cuts(NodeType::Pv, Bound::Exact, 999));
    }
}
