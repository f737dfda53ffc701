//! The forward and the backward pass.

use super::auxiliary_head::AuxiliaryHead;
use super::float_head::{FloatHead, rectify, unrectify};
use super::sites::Sites;
use super::vector::{Rounding, add, gate, ungate};
use crate::eval::features::situation;
use crate::eval::network::layout::{CHANNELS, Layout};
use crate::eval::network::{Architecture, Expert};
use crate::game::{Color, Rule};
use crate::simd::{FloatLanes, Floats, Isa, dispatch};
use crate::threats::Position;
use crate::tools::train::losses::Losses;
use crate::tools::train::samples::Sample;

/// Adds up the gradient of a run of samples that share a rule.
pub struct Pass {
    architecture: Architecture,
    layout: Layout,
    sites: Sites,
    /// Those that this run has met.
    heads: Vec<FloatHead>,
    auxiliary: AuxiliaryHead,
}

impl Pass {
    pub fn new(architecture: Architecture) -> Pass {
        Pass::with(architecture, Rounding { is_on: true })
    }

    pub fn with(architecture: Architecture, rounding: Rounding) -> Pass {
        let layout = Layout::of(architecture);
        Pass {
            architecture,
            sites: Sites::new(&layout, architecture.products, rounding),
            auxiliary: AuxiliaryHead::new(&layout),
            layout,
            heads: Vec::new(),
        }
    }

    /// Starts a run. The parameters must stay as they are until it is finished.
    pub fn begin(&mut self, parameters: &[f32], rule: Rule) {
        self.sites.rows.begin(rule);
        if let (Some(lines), Some(layout)) = (&mut self.sites.lines, &self.layout.lines) {
            dispatch!(Isa::best(), |lanes| lines.begin(lanes, layout, parameters));
        }
        self.heads.clear();
    }

    /// Takes in one sample, and returns the logit of its value.
    pub fn learn(
        &mut self,
        parameters: &[f32],
        position: &Position,
        sample: &Sample,
        losses: &mut Losses,
    ) -> f32 {
        // Each stage is compiled by itself, which leaves it more registers and shows it in a profile.
        let (isa, mover, case) = (Isa::best(), position.turn(), situation(position));
        let place = self.place_of(Expert::of(position, self.architecture.experts), parameters);
        let (layout, head, sites) = (&self.layout, &mut self.heads[place], &mut self.sites);
        dispatch!(isa, |lanes| sites.list(lanes, parameters, position, sample));
        let input = for_mover(dispatch!(isa, |lanes| sites.pool(lanes)), mover);
        let (rectified, hidden, weights) = dispatch!(isa, |lanes| {
            let rectified = rectify(head.forward(&layout.first, case, &input));
            let mut hidden = rectified.clone();
            if self.architecture.products {
                for units in hidden.as_chunks_mut().0 {
                    *units = gate(lanes, lanes.load(units)).eight();
                }
            }
            let weights = for_mover(head.forward(&layout.policy, 0, &hidden), mover);
            (rectified, hidden, weights)
        });

        let locality = layout.locality.clone();
        let weight_errors = dispatch!(isa, |lanes| {
            sites.rate(lanes, &weights, &head.weights[locality.clone()], sample.policy_weight(), losses);
            sites.unrate(lanes, &weights, &mut head.gradient[locality])
        });
        let (logit, input_errors) = dispatch!(isa, |lanes| {
            let deeper = rectify(head.forward(&layout.second, 0, &hidden));
            let logit = head.forward(&layout.value, 0, &deeper)[0];
            let (mut value_error, mut errors) =
                (losses.judge_value(logit, sample.value), vec![0.0; deeper.len()]);
            for (layer, sign) in layout.spread.iter().flatten().zip([1.0, -1.0]) {
                let error =
                    losses.judge_spread(head.forward(layer, 0, &deeper)[0], sign * (sample.searched - logit));
                add(&mut errors, &head.backward(layer, 0, &deeper, &[error]), 1.0);
                value_error += sign * error;
            }
            add(&mut errors, &head.backward(&layout.value, 0, &deeper, &[value_error]), 1.0);
            self.auxiliary.learn(parameters, &deeper, sample.near_value, &mut errors, losses);
            let mut errors = head.backward(&layout.second, 0, &hidden, &unrectify(errors, &deeper));
            add(
                &mut errors,
                &head.backward(&layout.policy, 0, &hidden, &for_mover(weight_errors, mover)),
                1.0,
            );
            if self.architecture.products {
                for (errors, units) in errors.as_chunks_mut().0.iter_mut().zip(rectified.as_chunks().0) {
                    *errors = ungate(lanes, lanes.load(errors), lanes.load(units)).eight();
                }
            }
            (logit, head.backward(&layout.first, case, &input, &unrectify(errors, &rectified)))
        });
        dispatch!(isa, |lanes| sites.unpool(lanes, &for_mover(input_errors, mover), &weights));
        logit
    }

    /// Adds the run's gradient to `gradient`, which is laid out like the parameters.
    pub fn finish(&mut self, gradient: &mut [f32]) {
        self.auxiliary.finish(gradient);
        dispatch!(Isa::best(), |lanes| {
            self.sites.rows.finish(lanes, gradient);
            if let (Some(lines), Some(layout)) = (&mut self.sites.lines, &self.layout.lines) {
                lines.finish(lanes, layout, gradient);
            }
            for head in &self.heads {
                for part in self.layout.parts(head.expert) {
                    add(&mut gradient[part], &head.gradient, 1.0);
                }
            }
        });
    }

    /// Where this expert's head is among those of the run.
    fn place_of(&mut self, expert: Expert, parameters: &[f32]) -> usize {
        if let Some(place) = self.heads.iter().position(|head| head.expert == expert) {
            return place;
        }
        self.heads.push(dispatch!(Isa::best(), |_| FloatHead::new(&self.layout, parameters, expert)));
        self.heads.len() - 1
    }
}

/// Puts the mover's view first in each block and in the lines' channels, or back again.
#[inline(always)]
fn for_mover(mut channels: Vec<f32>, mover: Color) -> Vec<f32> {
    if mover == Color::White {
        for block in channels.chunks_mut(CHANNELS) {
            let (black, white) = block.split_at_mut(block.len() / 2);
            black.swap_with_slice(white);
        }
    }
    channels
}
