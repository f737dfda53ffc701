//! What is played.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result};

use crate::game::{Rule, Size};

/// A rule on a board, written `renju:15`.
#[derive(Clone, Copy, Debug)]
pub struct League {
    pub rule: Rule,
    pub size: Size,
}

impl fmt::Display for League {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.rule, self.size)
    }
}

impl FromStr for League {
    type Err = Error;

    fn from_str(text: &str) -> Result<League> {
        let (rule, size) = text.split_once(':').context("a league is RULE:SIZE, such as renju:15")?;
        Ok(League { rule: rule.parse()?, size: size.parse()? })
    }
}
