//! Proven wins.

mod vcf;
mod zone;

pub use vcf::{Vcf, Win};
pub use zone::threat_zone;
