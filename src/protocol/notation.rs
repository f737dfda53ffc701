//! Points and acts as the protocol writes them, and other people's text made safe to repeat.

use anyhow::{Context, Result};

use crate::game::{Act, OpeningRule, Point, Size};

/// The command that asks for a turn under this opening rule.
pub fn opening_command(rule: OpeningRule) -> &'static str {
    match rule {
        OpeningRule::Swap2 => "SWAP2BOARD",
        OpeningRule::Soosyrv8 => "SOOSYRV8BOARD",
        OpeningRule::Taraguchi10 => "TARAGUCHI10BOARD",
    }
}

/// `x,y`, `BLACK`, `WHITE`, `TEN-OFFERS` or a number.
pub fn act_word(act: Act) -> String {
    act.point().map_or_else(|| act.to_string().to_uppercase(), pair)
}

pub fn parse_act(text: &str) -> Result<Act> {
    match text.parse() {
        Ok(act @ (Act::Take(_) | Act::TenOffers | Act::Count(_))) => Ok(act),
        _ => parse_point(text).map(Act::Point),
    }
}

pub fn pair(point: Point) -> String {
    format!("{},{}", point.x(), point.y())
}

pub fn pairs(points: &[Point]) -> String {
    points.iter().copied().map(pair).collect::<Vec<_>>().join(" ")
}

/// Enough of somebody's text to recognise it by, in characters that are safe in any manager's log.
pub fn excerpt(text: &str) -> String {
    let safe =
        text.chars().take(32).map(|c| if c.is_ascii_graphic() && c != '=' || c == ' ' { c } else { '?' });
    format!("'{}'", safe.collect::<String>())
}

/// Reads `x,y` without judging whether it is on any board.
pub fn parse_pair(text: &str) -> Option<(i32, i32)> {
    let (x, y) = text.split_once(',')?;
    Some((x.trim().parse().ok()?, y.trim().parse().ok()?))
}

pub fn parse_point(text: &str) -> Result<Point> {
    let (x, y) = parse_pair(text).with_context(|| format!("{} is not a point x,y", excerpt(text)))?;
    Size::LARGEST.point(x, y).with_context(|| format!("{x},{y} is off the board"))
}
