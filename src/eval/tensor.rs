//! Parameters lie end to end in one list, as a run of tensors.

use std::ops::Range;

/// A stored parameter of this size is 1.0.
pub const UNIT: i32 = 4096;

#[derive(Clone, Debug)]
pub struct Tensor {
    pub places: Range<usize>,
    /// How hard training pulls it towards zero. A tensor that few samples see is pulled harder, which leaves
    /// the shared ones to speak.
    pub decay: f32,
}

impl Tensor {
    pub const fn first(length: usize, decay: f32) -> Tensor {
        Tensor { places: 0..length, decay }
    }

    /// The tensor that follows this one.
    pub const fn then(&self, length: usize, decay: f32) -> Tensor {
        Tensor { places: self.places.end..self.places.end + length, decay }
    }

    pub fn moved(&self, offset: usize) -> Tensor {
        Tensor { places: self.places.start + offset..self.places.end + offset, decay: self.decay }
    }
}
