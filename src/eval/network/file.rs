//! The weights file. `docs/network.md` gives its layout.

use anyhow::{Context, Result, ensure};

use super::Network;
use super::layout::PARAMETERS;

const MAGIC: &[u8] = b"SENTENET";
const VERSION: u32 = 1;

impl Network {
    pub fn from_bytes(bytes: &[u8]) -> Result<Network> {
        let rest = bytes.strip_prefix(MAGIC).context("not a Sente network")?;
        let (version, rest) = rest.split_first_chunk().context("the network is cut short")?;
        let version = u32::from_le_bytes(*version);
        ensure!(
            version == VERSION,
            "the network has format version {version}, and this Sente reads version {VERSION}"
        );
        let (checksum, body) = rest.split_first_chunk().context("the network is cut short")?;
        ensure!(
            body.len() == 2 * PARAMETERS,
            "the network is damaged: {} bytes of weights instead of {}",
            body.len(),
            2 * PARAMETERS
        );
        ensure!(
            crc32fast::hash(body) == u32::from_le_bytes(*checksum),
            "the network is damaged: its checksum is wrong"
        );
        Ok(Network::new(body.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect()))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        [MAGIC, &VERSION.to_le_bytes(), &self.checksum().to_le_bytes(), &self.body()].concat()
    }

    pub fn checksum(&self) -> u32 {
        crc32fast::hash(&self.body())
    }

    fn body(&self) -> Vec<u8> {
        self.parameters.iter().flat_map(|parameter| parameter.to_le_bytes()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shipped_network_is_written_as_it_was_read() {
        assert!(Network::shipped().to_bytes() == include_bytes!("shipped.net"));
    }

    #[test]
    fn each_kind_of_damage_is_named() {
        let whole = Network::shipped().to_bytes();
        let flipped = |at: usize| [&whole[..at], &[whole[at] ^ 2], &whole[at + 1..]].concat();
        for (bytes, cause) in [
            (flipped(0), "not a Sente network"),
            (flipped(8), "format version 3"),
            (flipped(5000), "checksum"),
            (whole[..10].to_vec(), "cut short"),
            (whole[..5000].to_vec(), "bytes of weights"),
        ] {
            assert!(
                Network::from_bytes(&bytes).is_err_and(|error| error.to_string().contains(cause)),
                "{cause}"
            );
        }
    }
}
