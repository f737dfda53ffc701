//! The lines to report when a MultiPV search is stopped in the middle of a depth.

use std::cmp::Reverse;

use super::report::Line;
use super::root_move::RootMove;

/// Scores from different depths cannot be compared, so a search that is cut short keeps the lines of its last
/// complete depth. Only what the unfinished depth has proven is taken over, since a proof holds at any depth.
pub(super) fn with_later_proofs(mut lines: Vec<Line>, moves: &[RootMove]) -> Vec<Line> {
    let count = lines.len();
    for root in moves {
        let place = lines.iter().position(|line| line.first_move() == root.point());
        match (place, root.loss) {
            (Some(place), Some(loss)) => lines[place].score = lines[place].score.min(loss),
            (Some(place), None) if root.line.score.is_win() => lines[place] = root.line.clone(),
            (None, None) if root.line.score.is_win() => lines.push(root.line.clone()),
            _ => {}
        }
    }
    if lines.iter().all(|line| line.score.is_loss()) {
        let survivor = moves.iter().find(|root| root.loss.is_none() && !root.line.score.is_loss());
        let is_new = |root: &&RootMove| lines.iter().all(|line| line.first_move() != root.point());
        let survivor = survivor.filter(is_new).map(|root| root.line.clone());
        lines.extend(survivor);
    }
    lines.sort_by_key(|line| Reverse(line.score));
    lines.truncate(count);
    lines
}

/// Before the first depth is complete the later lines have only a guess, which must not outrank a searched line.
pub(super) fn capped_in_order(mut lines: Vec<Line>) -> Vec<Line> {
    for rank in 1..lines.len() {
        if lines[rank - 1].score.is_estimate() {
            lines[rank].score = lines[rank].score.min(lines[rank - 1].score);
        }
    }
    lines.sort_by_key(|line| Reverse(line.score));
    lines
}
