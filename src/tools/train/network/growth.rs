//! Growing a trained network's head, as Net2Net does, so that it judges as before and has room to learn more.

use anyhow::{Result, ensure};
use fastrand::Rng;

use super::random_parameters;
use crate::eval::network::Architecture;
use crate::eval::network::layout::{Layer, Layout};

/// The parameters of the larger shape. A new unit listens as one of a new network does, and nothing listens to it yet.
pub fn grow(parameters: &[f32], from: Architecture, to: Architecture, rng: &mut Rng) -> Result<Vec<f32>> {
    let (first, second) = (from.first.max(to.first), from.second.max(to.second));
    ensure!(
        to == Architecture { first, second, spread: from.spread || to.spread, ..from },
        "it can only gain units of `first` and `second`, and `spread`, so name the rest as it is; \
         any other shape starts --from none"
    );
    let (old, new, mut grown) = (Layout::of(from), Layout::of(to), random_parameters(to, rng));
    let (trunk, heads) = grown[..new.expert_heads.end].split_at_mut(new.shared_head.start);
    trunk.copy_from_slice(&parameters[..trunk.len()]);
    let old_parts = parameters[trunk.len()..].chunks(old.shared_head.len());
    for (part, old_part) in heads.chunks_mut(new.shared_head.len()).zip(old_parts) {
        part[new.locality.clone()].copy_from_slice(&old_part[old.locality.clone()]);
        for (layer, old_layer) in layers(&new).zip(layers(&old)) {
            copy_layer(old_part, old_layer, part, layer);
        }
    }
    Ok(grown)
}

fn layers(layout: &Layout) -> impl Iterator<Item = &Layer> {
    layout.main_layers().into_iter().chain(layout.spread.iter().flatten())
}

fn copy_layer(old_part: &[f32], old: &Layer, part: &mut [f32], new: &Layer) {
    for (old_range, range) in [(&old.weights, &new.weights), (&old.biases, &new.biases)] {
        let mut old_rows = old_part[old_range.clone()].chunks(old.outputs);
        for row in part[range.clone()].chunks_mut(new.outputs) {
            match old_rows.next() {
                Some(old_row) => row[..old.outputs].copy_from_slice(old_row),
                None => row[..old.outputs].fill(0.0),
            }
        }
    }
}
