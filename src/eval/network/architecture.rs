//! The shape of a network, which its file states and `sente train --shape` chooses.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result, bail, ensure};

use crate::simd::PANEL;

/// Sizes go in steps of what the kernels do at once, since anything between would cost as much.
const STEP: usize = PANEL;
const MAX_SIZE: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Architecture {
    /// A point's channels for each colour's view.
    pub width: usize,
    /// The units of the two hidden layers.
    pub first: usize,
    pub second: usize,
    /// Every second channel, and every second unit of the first layer, is multiplied by its neighbour.
    pub products: bool,
    /// The head differs with the situation and with the phase of the game.
    pub experts: bool,
    /// Points hear from each other through the [board lines](super::board_lines) that they share.
    pub lines: bool,
    /// The head also says how far a search may find its value to be off.
    pub spread: bool,
}

impl Architecture {
    /// The shape of every version 1 file, and what a description leaves unsaid.
    pub const SIMPLEST: Architecture = Architecture {
        width: 32,
        first: 32,
        second: 32,
        products: false,
        experts: false,
        lines: false,
        spread: false,
    };
}

impl fmt::Display for Architecture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Architecture { width, first, second, .. } = *self;
        let [products, experts, lines, spread] =
            [self.products, self.experts, self.lines, self.spread].map(u8::from);
        write!(f, "width={width},first={first},second={second},")?;
        write!(f, "products={products},experts={experts},lines={lines},spread={spread}")
    }
}

impl FromStr for Architecture {
    type Err = Error;

    fn from_str(text: &str) -> Result<Architecture> {
        let (mut shape, mut named) = (Architecture::SIMPLEST, Vec::new());
        for part in text.split(',') {
            let (name, value) =
                part.split_once('=').with_context(|| format!("{part:?} is not NAME=VALUE"))?;
            let (name, value) = (name.trim().to_lowercase(), value.trim().parse::<usize>().ok());
            let size = value
                .filter(|size| size.is_multiple_of(STEP) && (STEP..=MAX_SIZE).contains(size))
                .with_context(|| format!("{name} must be a multiple of {STEP}, from {STEP} to {MAX_SIZE}"));
            let switch = value
                .filter(|&value| value <= 1)
                .map(|value| value == 1)
                .with_context(|| format!("{name} must be 0 or 1"));
            match name.as_str() {
                "width" => shape.width = size?,
                "first" => shape.first = size?,
                "second" => shape.second = size?,
                "products" => shape.products = switch?,
                "experts" => shape.experts = switch?,
                "lines" => shape.lines = switch?,
                "spread" => shape.spread = switch?,
                _ => bail!("{name:?} is none of width, first, second, products, experts, lines and spread"),
            }
            ensure!(!named.contains(&name), "{name} is named twice");
            named.push(name);
        }
        Ok(shape)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_description_names_what_differs_from_the_simplest() {
        let shape: Architecture = "Products = 1, first=64".parse().unwrap();
        assert_eq!(shape.to_string(), "width=32,first=64,second=32,products=1,experts=0,lines=0,spread=0");
        let shape: Architecture = "lines=1,spread=1,experts=1".parse().unwrap();
        assert_eq!(shape.to_string(), "width=32,first=32,second=32,products=0,experts=1,lines=1,spread=1");
        for (bad, cause) in [
            ("width=48", "multiple of 32"),
            ("first=0", "multiple of 32"),
            ("second=288", "from 32 to 256"),
            ("first=64,First=32", "first is named twice"),
            ("products=2", "0 or 1"),
            ("experts=yes", "0 or 1"),
            ("depth=32", "\"depth\" is none"),
            ("wide", "NAME=VALUE"),
        ] {
            assert!(bad.parse::<Architecture>().unwrap_err().to_string().contains(cause), "{bad}");
        }
    }
}
