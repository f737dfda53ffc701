//! The wrapping of a file of parameters: what it is, its version and a checksum.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};

pub struct Wrapping {
    pub magic: &'static str,
    /// What messages call such a file.
    pub name: &'static str,
    /// Those that are read. The last is written.
    pub versions: RangeInclusive<u32>,
}

impl Wrapping {
    pub fn wrap(&self, body: &[u8]) -> Vec<u8> {
        let header = [*self.versions.end(), crc32fast::hash(body)].map(u32::to_le_bytes);
        [self.magic.as_bytes(), header.as_flattened(), body].concat()
    }

    /// The version and the body.
    pub fn unwrap<'a>(&self, bytes: &'a [u8]) -> Result<(u32, &'a [u8])> {
        let name = self.name;
        let rest =
            bytes.strip_prefix(self.magic.as_bytes()).with_context(|| format!("not a Sente {name}"))?;
        let cut_short = || format!("the {name} is cut short");
        let (version, rest) = rest.split_first_chunk().with_context(cut_short)?;
        let version = u32::from_le_bytes(*version);
        ensure!(
            self.versions.contains(&version),
            "the {name} has format version {version}, and this Sente reads up to version {}",
            self.versions.end()
        );
        let (checksum, body) = rest.split_first_chunk().with_context(cut_short)?;
        ensure!(
            crc32fast::hash(body) == u32::from_le_bytes(*checksum),
            "the {name} is damaged or cut short: its checksum is wrong"
        );
        Ok((version, body))
    }
}
