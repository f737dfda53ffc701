//! How wrong a value and a policy are, and which way their logits should move.

/// The share of scores that lie beyond the upside, and beyond the downside.
pub const TAIL: f32 = 0.15;
/// How much the spread's loss counts beside the value's.
pub const SPREAD_WEIGHT: f32 = 0.1;

/// Sums over samples.
#[derive(Clone, Copy, Debug, Default)]
pub struct Losses {
    pub samples: usize,
    /// Cross-entropy beyond what a perfect prediction of the targets would have.
    pub value: f64,
    /// The same for the [auxiliary head](super::network::AuxiliaryHead).
    pub auxiliary: f64,
    /// The pinball loss of quantile regression, for the upside and the downside together.
    pub spread: f64,
    pub policy_samples: usize,
    pub policy: f64,
    /// How often the policy's favourite was the best move.
    pub hits: usize,
}

impl Losses {
    pub fn and(self, other: Losses) -> Losses {
        Losses {
            samples: self.samples + other.samples,
            value: self.value + other.value,
            auxiliary: self.auxiliary + other.auxiliary,
            spread: self.spread + other.spread,
            policy_samples: self.policy_samples + other.policy_samples,
            policy: self.policy + other.policy,
            hits: self.hits + other.hits,
        }
    }

    /// Counts one value, and returns the error of its logit.
    #[inline(always)]
    pub(super) fn judge_value(&mut self, logit: f32, target: f32) -> f32 {
        self.samples += 1;
        judge_chance(&mut self.value, logit, target)
    }

    #[inline(always)]
    pub(super) fn judge_auxiliary(&mut self, logit: f32, target: f32) -> f32 {
        judge_chance(&mut self.auxiliary, logit, target)
    }

    /// Counts an upside or a downside, where the search went `found` in that direction, and returns its error.
    #[inline(always)]
    pub(super) fn judge_spread(&mut self, predicted: f32, found: f32) -> f32 {
        let slope = TAIL - f32::from(found > predicted);
        self.spread += f64::from(slope * (predicted - found));
        slope * SPREAD_WEIGHT
    }

    /// Counts one softmax, and leaves each candidate's error in place of its logit. `open` gives that logit, and
    /// whether it is the best move's.
    #[inline(always)]
    pub(super) fn judge_policy<T>(
        &mut self,
        candidates: &mut [T],
        weight: f32,
        open: impl Fn(&mut T) -> (&mut f32, bool),
    ) {
        let best = candidates.iter_mut().map(&open).fold(f32::MIN, |best, (logit, _)| best.max(*logit));
        let mut total = 0.0;
        for (logit, _) in candidates.iter_mut().map(&open) {
            *logit = (*logit - best).max(-30.0).exp();
            total += *logit;
        }
        let mut has_favourite = false;
        for (odds, is_best) in candidates.iter_mut().map(&open) {
            let is_favourite = *odds == 1.0 && !std::mem::replace(&mut has_favourite, true);
            if is_best {
                self.policy_samples += 1;
                self.policy -= f64::from((*odds / total).ln());
                self.hits += usize::from(is_favourite);
            }
            *odds = (*odds / total - f32::from(is_best)) * weight;
        }
    }
}

#[inline(always)]
fn judge_chance(loss: &mut f64, logit: f32, target: f32) -> f32 {
    let chance = 1.0 / (1.0 + (-logit).exp());
    let divergence = |target: f32, chance: f32| target * (target.max(1e-7) / chance.max(1e-7)).ln();
    *loss += f64::from(divergence(target, chance) + divergence(1.0 - target, 1.0 - chance));
    chance - target
}
