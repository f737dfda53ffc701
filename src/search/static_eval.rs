//! The static evaluations along the current line, and smoothing one by the one before.

use super::move_history::bucket;
use super::params::{MAX_SMOOTHED_JUMP, Params};
use super::searcher::Searcher;
use super::sharpness::Sharpness;
use crate::eval::{Evaluation, Score};

impl Searcher<'_> {
    #[inline]
    pub(super) fn evaluate(&mut self) -> (Score, Sharpness) {
        let Evaluation { value, spread } = self.evaluator.evaluate(self.position);
        (value, Sharpness::of(spread))
    }

    /// Part of the difference between an evaluation and its parent's is only the network's noise.
    #[inline]
    pub(super) fn smoothed(&self, eval: Score) -> Score {
        let parent = self.stack[..self.position.ply()].last();
        parent.and_then(|parent| parent.eval).map_or(eval, |before| smooth(before, eval, self.params))
    }

    /// Keeps the evaluation for the nodes below.
    #[inline]
    pub(super) fn record_eval(&mut self, eval: Score) {
        let entry = &mut self.stack[self.position.ply()];
        entry.eval = Some(eval);
        entry.bucket = bucket(self.position);
    }
}

/// What the last move did for its player, by the evaluations before and after it.
#[inline]
pub(super) fn eval_gain(before: Score, after: Score) -> i32 {
    -after.units() - before.units()
}

/// The evaluation after a move, drawn towards the one before it.
#[inline]
fn smooth(before: Score, after: Score, params: &Params) -> Score {
    let jump = eval_gain(before, after).clamp(-MAX_SMOOTHED_JUMP, MAX_SMOOTHED_JUMP);
    Score::estimate(after.units() + jump * params.eval_smoothing / 100)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_jump_of_the_evaluation_is_damped_but_only_so_far() {
        let params = Params { eval_smoothing: 10, ..Params::default() };
        let (before, expected) = (Score::estimate(100), -100);
        let left_of = |jump| smooth(before, Score::estimate(expected + jump), &params).units() - expected;
        assert_eq!([0, 100, -100].map(left_of), [0, 90, -90]);
        assert_eq!(left_of(2 * MAX_SMOOTHED_JUMP), 2 * MAX_SMOOTHED_JUMP - MAX_SMOOTHED_JUMP / 10);
    }
}
