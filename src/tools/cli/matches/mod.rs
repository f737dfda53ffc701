//! Measuring engines against each other.

pub mod check;
mod commentary;
pub mod openings;
mod plan_args;
pub mod report;
pub mod run;
