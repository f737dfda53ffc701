//! The fast, incremental view of a game: what a stone on each empty point would make.
//!
//! An empty point sees a [`ray`] each way along each line. Two opposite rays are a [`RayPair`], whose [`Pattern`]
//! (open three, four and so on) is looked up in a table derived from the rule. A point's eight rays are its [`Star`].
//! [`Position`] keeps the stars current through make and unmake, and [`Vcf`] looks for a victory by consecutive fours.

mod classifier;
mod cross;
mod defence;
mod forcing_points;
mod foul;
mod pattern;
mod pattern_table;
mod point_set;
mod position;
mod ray;
#[cfg(test)]
mod tests;
mod vcf;
mod zobrist;
mod zone;

pub use defence::Urgency;
pub use foul::Legality;
pub use pattern::{Force, Pattern};
pub use pattern_table::PatternTable;
pub use point_set::PointSet;
pub use position::{MAX_PLY, Position};
pub use ray::{RayPair, Rays, Star};
pub use vcf::Vcf;
pub use zobrist::HASH_MULTIPLIER;
pub use zone::threat_zone;
