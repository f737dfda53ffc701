//! The weights file. `docs/network.md` gives its layout.

use anyhow::{Context, Result, ensure};

/// A stored parameter of this size is 1.0.
pub const UNIT: i32 = 4096;
const VERSION: u32 = 1;

/// What tells one kind of weights file from another.
pub struct Format {
    pub magic: &'static str,
    pub name: &'static str,
    pub parameters: usize,
}

impl Format {
    pub fn read(&self, bytes: &[u8]) -> Result<Vec<i16>> {
        let name = self.name;
        let rest =
            bytes.strip_prefix(self.magic.as_bytes()).with_context(|| format!("not a Sente {name}"))?;
        let cut_short = || format!("the {name} is cut short");
        let (version, rest) = rest.split_first_chunk().with_context(cut_short)?;
        let version = u32::from_le_bytes(*version);
        ensure!(
            version == VERSION,
            "the {name} has format version {version}, and this Sente reads version {VERSION}"
        );
        let (checksum, body) = rest.split_first_chunk().with_context(cut_short)?;
        ensure!(
            body.len() == 2 * self.parameters,
            "the {name} is damaged: {} bytes of weights instead of {}",
            body.len(),
            2 * self.parameters
        );
        ensure!(
            crc32fast::hash(body) == u32::from_le_bytes(*checksum),
            "the {name} is damaged: its checksum is wrong"
        );
        Ok(body.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect())
    }

    pub fn write(&self, parameters: &[i16]) -> Vec<u8> {
        let checksum = checksum(parameters).to_le_bytes();
        [self.magic.as_bytes(), &VERSION.to_le_bytes(), &checksum, &body(parameters)].concat()
    }
}

pub fn checksum(parameters: &[i16]) -> u32 {
    crc32fast::hash(&body(parameters))
}

fn body(parameters: &[i16]) -> Vec<u8> {
    parameters.iter().flat_map(|parameter| parameter.to_le_bytes()).collect()
}
