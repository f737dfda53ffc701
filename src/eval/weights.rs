//! What has been learned: a network, or linear threat scores. `docs/network.md` gives the layout of their files.

use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result, ensure};

use super::file::Wrapping;
use super::linear;
use super::network::layout::Layout;
use super::network::{Architecture, Network};
use super::tensor::Tensor;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Network,
    Linear,
}

impl Kind {
    pub fn wrapping(self) -> Wrapping {
        match self {
            Kind::Network => Wrapping { magic: "SENTENET", name: "network", versions: 1..=2 },
            Kind::Linear => Wrapping { magic: "SENTELIN", name: "linear model", versions: 1..=1 },
        }
    }

    /// What a file should be read as. Anything unknown is refused as not being a network.
    pub fn of_file(bytes: &[u8]) -> Kind {
        if bytes.starts_with(Kind::Linear.wrapping().magic.as_bytes()) { Kind::Linear } else { Kind::Network }
    }

    fn shipped_file(self) -> &'static [u8] {
        match self {
            Kind::Network => include_bytes!("network/shipped.net"),
            Kind::Linear => include_bytes!("linear/shipped.lin"),
        }
    }
}

/// What a list of parameters means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Design {
    Network(Architecture),
    Linear,
}

impl Design {
    pub fn kind(self) -> Kind {
        match self {
            Design::Network(_) => Kind::Network,
            Design::Linear => Kind::Linear,
        }
    }

    /// In order, and with no gap between them.
    pub fn tensors(self) -> Vec<Tensor> {
        match self {
            Design::Network(architecture) => Layout::of(architecture).tensors(),
            Design::Linear => vec![linear::layout::WEIGHTS],
        }
    }

    pub fn parameter_count(self) -> usize {
        self.tensors().iter().map(|tensor| tensor.places.len()).sum()
    }
}

#[derive(Clone)]
pub enum Weights {
    Network(Arc<Network>),
    Linear(Arc<[i16]>),
}

impl Weights {
    /// The [labels](Self::label) of the networks that earlier releases shipped.
    const FORMER_LABELS: [u32; 2] = [0x508b_32bd, 0x542b_9f6e];

    /// The parameters are in units of 1 / [`UNIT`](super::UNIT).
    pub fn new(design: Design, parameters: Vec<i16>) -> Weights {
        assert_eq!(parameters.len(), design.parameter_count());
        match design {
            Design::Network(architecture) => {
                Weights::Network(Arc::new(Network::new(architecture, parameters)))
            }
            Design::Linear => Weights::Linear(parameters.into()),
        }
    }

    /// Those that are built into the binary.
    pub fn shipped(kind: Kind) -> Weights {
        static SHIPPED: LazyLock<[Weights; 2]> = LazyLock::new(|| {
            [Kind::Network, Kind::Linear].map(|kind| {
                Weights::from_bytes(kind, kind.shipped_file()).expect("the shipped file is whole")
            })
        });
        SHIPPED[kind as usize].clone()
    }

    pub fn from_bytes(kind: Kind, bytes: &[u8]) -> Result<Weights> {
        let (design, body) = match (kind, kind.wrapping().unwrap(bytes)?) {
            (Kind::Linear, (_, body)) => (Design::Linear, body),
            (Kind::Network, (1, body)) => (Design::Network(Architecture::SIMPLEST), body),
            (Kind::Network, (_, body)) => {
                let end =
                    body.iter().position(|&byte| byte == b'\n').context("the network names no shape")?;
                let shape = String::from_utf8_lossy(&body[..end]).parse();
                (Design::Network(shape.context("the network has an unknown shape")?), &body[end + 1..])
            }
        };
        let (name, expected) = (kind.wrapping().name, 2 * design.parameter_count());
        ensure!(
            body.len() == expected,
            "the {name} is damaged: {} bytes of weights instead of {expected}",
            body.len()
        );
        Ok(Weights::new(design, body.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect()))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let shape = match self.design() {
            Design::Network(architecture) => format!("{architecture}\n"),
            Design::Linear => String::new(),
        };
        self.design().kind().wrapping().wrap(&[shape.into_bytes(), self.parameter_bytes()].concat())
    }

    pub fn design(&self) -> Design {
        match self {
            Weights::Network(network) => Design::Network(network.architecture()),
            Weights::Linear(_) => Design::Linear,
        }
    }

    pub fn parameters(&self) -> &[i16] {
        match self {
            Weights::Network(network) => network.parameters(),
            Weights::Linear(parameters) => parameters,
        }
    }

    /// How a file of games names the weights that played them: by their checksum, or as 0 for `--weights none`.
    pub fn label(&self) -> u32 {
        let is_none = self.parameters() == Weights::shipped(Kind::Linear).parameters();
        if is_none { 0 } else { crc32fast::hash(&self.parameter_bytes()) }
    }

    /// The labels of the weights that these have replaced as the default, and whose games they may go on with.
    pub fn former_labels(&self) -> &'static [u32] {
        let is_shipped = self.parameters() == Weights::shipped(Kind::Network).parameters();
        if is_shipped { &Weights::FORMER_LABELS } else { &[] }
    }

    fn parameter_bytes(&self) -> Vec<u8> {
        self.parameters().iter().flat_map(|parameter| parameter.to_le_bytes()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_of_every_design_are_read_as_they_were_written() {
        let mut rng = fastrand::Rng::with_seed(24);
        let wide = "width=64,first=96,products=1,experts=1".parse().unwrap();
        for design in [Design::Linear, Design::Network(Architecture::SIMPLEST), Design::Network(wide)] {
            assert!(design.tensors().windows(2).all(|pair| pair[0].places.end == pair[1].places.start));
            let parameters: Vec<i16> = (0..design.parameter_count()).map(|_| rng.i16(..)).collect();
            let bytes = Weights::new(design, parameters.clone()).to_bytes();
            let read = Weights::from_bytes(Kind::of_file(&bytes), &bytes).unwrap();
            assert!(read.design() == design && read.parameters() == parameters, "{design:?}");
        }
    }

    #[test]
    fn each_kind_of_damage_is_named() {
        for kind in [Kind::Network, Kind::Linear] {
            let whole = kind.shipped_file();
            let flipped = |at: usize| [&whole[..at], &[whole[at] ^ 8], &whole[at + 1..]].concat();
            for (bytes, cause) in [
                (flipped(0), "not a Sente"),
                (flipped(8), "format version"),
                (flipped(2000), "checksum"),
                (whole[..10].to_vec(), "cut short"),
                (whole[..2000].to_vec(), "cut short"),
                (kind.wrapping().wrap(b"width=64\n"), "bytes of weights"),
            ] {
                let result = Weights::from_bytes(kind, &bytes);
                assert!(result.is_err_and(|error| error.to_string().contains(cause)), "{cause}");
            }
        }
    }
}
