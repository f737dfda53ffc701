//! What has been learned: a network, or linear threat scores.

use std::sync::{Arc, LazyLock};

use anyhow::Result;

use super::file::{self, Format};
use super::network::Network;
use super::{linear, network};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Network,
    Linear,
}

impl Kind {
    pub fn format(self) -> Format {
        match self {
            Kind::Network => {
                Format { magic: "SENTENET", name: "network", parameters: network::layout::PARAMETERS }
            }
            Kind::Linear => {
                Format { magic: "SENTELIN", name: "linear model", parameters: linear::layout::PARAMETERS }
            }
        }
    }

    /// What a file should be read as. Anything unknown is refused as not being a network.
    pub fn of_file(bytes: &[u8]) -> Kind {
        if bytes.starts_with(Kind::Linear.format().magic.as_bytes()) { Kind::Linear } else { Kind::Network }
    }

    fn shipped_file(self) -> &'static [u8] {
        match self {
            Kind::Network => include_bytes!("network/shipped.net"),
            Kind::Linear => include_bytes!("linear/shipped.lin"),
        }
    }
}

#[derive(Clone)]
pub enum Weights {
    Network(Arc<Network>),
    Linear(Arc<[i16]>),
}

impl Weights {
    /// The parameters are in the order of that kind's `layout`, in units of 1 / [`file::UNIT`].
    pub fn new(kind: Kind, parameters: Vec<i16>) -> Weights {
        assert_eq!(parameters.len(), kind.format().parameters);
        match kind {
            Kind::Network => Weights::Network(Arc::new(Network::new(parameters))),
            Kind::Linear => Weights::Linear(parameters.into()),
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
        Ok(Weights::new(kind, kind.format().read(bytes)?))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.kind().format().write(self.parameters())
    }

    pub fn kind(&self) -> Kind {
        match self {
            Weights::Network(_) => Kind::Network,
            Weights::Linear(_) => Kind::Linear,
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
        if is_none { 0 } else { file::checksum(self.parameters()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shipped_weights_are_written_as_they_were_read() {
        for kind in [Kind::Network, Kind::Linear] {
            assert_eq!(Kind::of_file(kind.shipped_file()), kind);
            assert!(Weights::shipped(kind).to_bytes() == kind.shipped_file());
        }
    }

    #[test]
    fn each_kind_of_damage_is_named() {
        for kind in [Kind::Network, Kind::Linear] {
            let whole = kind.shipped_file();
            let flipped = |at: usize| [&whole[..at], &[whole[at] ^ 2], &whole[at + 1..]].concat();
            for (bytes, cause) in [
                (flipped(0), "not a Sente"),
                (flipped(8), "format version 3"),
                (flipped(2000), "checksum"),
                (whole[..10].to_vec(), "cut short"),
                (whole[..2000].to_vec(), "bytes of weights"),
            ] {
                let result = Weights::from_bytes(kind, &bytes);
                assert!(result.is_err_and(|error| error.to_string().contains(cause)), "{cause}");
            }
        }
    }
}
