//! Judging positions and games.

pub mod analyse;
mod effort;
pub mod json;
pub mod position;
pub mod review;
mod review_files;
mod review_report;
pub mod solve;
pub mod verify;
