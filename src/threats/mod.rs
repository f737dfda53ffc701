//! The fast, incremental view of a game: what a stone on each empty point would make.
//!
//! An empty point sees a [`ray`] each way along each line. Two opposite rays are a [`RayPair`], whose [`Shape`]
//! is looked up in a table derived from the rule. The four shapes of a point are its [`Threats`](shape::Threats).

mod classify;
mod cross;
mod defence;
mod forcing;
mod foul;
mod key;
mod point_set;
mod position;
mod ray;
mod scatter;
mod shape;
mod shapes;
#[cfg(test)]
mod tests;
mod vcf;
mod zone;

pub use defence::Urgency;
pub use foul::Legality;
pub use point_set::PointSet;
pub use position::{MAX_HEIGHT, Position};
pub use ray::{RayPair, Rays, Star};
pub use scatter::SCATTER;
pub use shape::{Force, Shape};
pub use shapes::Shapes;
pub use vcf::{Vcf, Witness};
pub use zone::threat_zone;
