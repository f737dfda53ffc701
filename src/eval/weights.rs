//! What has been learned: a network, or linear pattern scores. `docs/network.md` gives the layout of their files.

use std::fmt;
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result, ensure};

use super::file::Wrapping;
use super::linear;
use super::network::layout::Layout;
use super::network::{Architecture, Network};

const NETWORK_FILE: Wrapping = Wrapping { magic: "SENTENET", name: "network", versions: 1..=3 };
const LINEAR_FILE: Wrapping = Wrapping { magic: "SENTELIN", name: "linear model", versions: 1..=1 };

/// What an [`Engine`](crate::Engine) judges positions with. It is cheap to clone.
#[derive(Clone)]
#[non_exhaustive]
pub enum Weights {
    /// An NNUE, with a value and a policy.
    #[non_exhaustive]
    Network(Arc<Network>),
    /// A weight for each pair of patterns on a point, which is far weaker.
    #[non_exhaustive]
    Linear(Arc<[i16]>),
}

/// Why some bytes are no weights. The message names the damage.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct WeightsError(String);

impl Weights {
    /// The built-in network.
    pub fn shipped() -> Weights {
        static SHIPPED: LazyLock<Weights> = LazyLock::new(|| {
            parse(include_bytes!("network/shipped.net")).expect("the shipped file is whole")
        });
        SHIPPED.clone()
    }

    /// The built-in linear scores.
    pub fn linear() -> Weights {
        static LINEAR: LazyLock<Weights> =
            LazyLock::new(|| parse(include_bytes!("linear/shipped.lin")).expect("the shipped file is whole"));
        LINEAR.clone()
    }

    /// Reads a file of either kind, as `sente train` writes them.
    ///
    /// # Errors
    /// If it is another kind of file, damaged, or of a later version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Weights, WeightsError> {
        parse(bytes).map_err(|error| WeightsError(format!("{error:#}")))
    }

    /// The content of their file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let parameters = self.parameter_bytes();
        match self {
            Weights::Network(network) => NETWORK_FILE
                .wrap(&[format!("{}\n", network.architecture()).into_bytes(), parameters].concat()),
            Weights::Linear(_) => LINEAR_FILE.wrap(&parameters),
        }
    }

    /// What games and analyses name them by. It is 0 for the built-in linear scores.
    #[cfg(feature = "tools")]
    pub(crate) fn checksum(&self) -> u32 {
        if self.parameters() == Weights::linear().parameters() {
            return 0;
        }
        crc32fast::hash(&self.parameter_bytes())
    }

    fn parameter_bytes(&self) -> Vec<u8> {
        self.parameters().iter().flat_map(|parameter| parameter.to_le_bytes()).collect()
    }

    /// In units of 1 / [`UNIT`](super::UNIT).
    pub(crate) fn parameters(&self) -> &[i16] {
        match self {
            Weights::Network(network) => network.parameters(),
            Weights::Linear(parameters) => parameters,
        }
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Weights({} parameters)", self.parameters().len())
    }
}

/// A file of no known kind is refused as not being a network.
fn parse(bytes: &[u8]) -> Result<Weights> {
    if bytes.starts_with(LINEAR_FILE.magic.as_bytes()) {
        let body = LINEAR_FILE.unwrap(bytes)?.1;
        return Ok(Weights::Linear(parameters(&LINEAR_FILE, body, linear::layout::COUNT)?.into()));
    }
    let (architecture, body) = match NETWORK_FILE.unwrap(bytes)? {
        (1, body) => (Architecture::SIMPLEST, body),
        (_, body) => {
            let end = body.iter().position(|&byte| byte == b'\n').context("the network names no shape")?;
            let shape = String::from_utf8_lossy(&body[..end]).parse();
            (shape.context("the network has an unknown shape")?, &body[end + 1..])
        }
    };
    let count = Layout::of(architecture).expert_heads.end;
    Ok(Weights::Network(Arc::new(Network::new(architecture, parameters(&NETWORK_FILE, body, count)?))))
}

fn parameters(file: &Wrapping, body: &[u8], count: usize) -> Result<Vec<i16>> {
    let (found, expected) = (body.len(), 2 * count);
    ensure!(
        found == expected,
        "the {} is damaged: {found} bytes of weights instead of {expected}",
        file.name
    );
    Ok(body.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_damage_is_named() {
        for (weights, file) in [(Weights::shipped(), NETWORK_FILE), (Weights::linear(), LINEAR_FILE)] {
            let whole = weights.to_bytes();
            let flipped = |at: usize| [&whole[..at], &[whole[at] ^ 8], &whole[at + 1..]].concat();
            for (bytes, cause) in [
                (flipped(0), "not a Sente"),
                (flipped(8), "format version"),
                (flipped(2000), "checksum"),
                (whole[..10].to_vec(), "cut short"),
                (whole[..2000].to_vec(), "cut short"),
                (file.wrap(b"width=64\n"), "bytes of weights"),
            ] {
                let result = Weights::from_bytes(&bytes);
                assert!(result.is_err_and(|error| error.to_string().contains(cause)), "{cause}");
            }
        }
    }
}
