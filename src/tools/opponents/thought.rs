//! What an engine says of its move. The protocol leaves the form of a `MESSAGE` open, so this looks for the
//! words that engines use.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::game::{Point, Size, format_points, parse_points};
use crate::protocol::parse_pair;
use crate::record::printable;

const MAX_TEXT_LINES: usize = 5;
const MAX_TEXT_LINE_CHARS: usize = 300;
const MAX_LINE_MOVES: usize = 100;

/// In the engine's own units, for the side that moved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Evaluation {
    Number(serde_json::Number),
    /// `+M7` or `-M6`.
    Forced(String),
}

impl Evaluation {
    fn parse(word: &str) -> Option<Evaluation> {
        let (sign, unsigned) =
            word.strip_prefix('-').map_or(('+', word.trim_start_matches('+')), |rest| ('-', rest));
        match unsigned.strip_prefix(['M', 'm']) {
            Some(plies) => (plies == "*" || plies.parse::<u16>().is_ok())
                .then(|| Evaluation::Forced(format!("{sign}M{plies}"))),
            None => word.trim_start_matches('+').parse().ok().map(Evaluation::Number),
        }
    }

    /// A forced win is infinite.
    pub fn value(&self) -> f64 {
        match self {
            Evaluation::Number(number) => number.as_f64().unwrap_or_default(),
            Evaluation::Forced(text) if text.starts_with('-') => f64::NEG_INFINITY,
            Evaluation::Forced(_) => f64::INFINITY,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Thought {
    /// As the referee timed it.
    pub ms: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<Evaluation>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<u32>,
    /// The play that it expects, as it named the points.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub line: String,
    /// Its last few messages, if they gave no score.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub text: String,
}

impl Thought {
    /// Takes in the text of one `MESSAGE`. What a later one says replaces what an earlier one did.
    pub fn hear(&mut self, message: &str) {
        let words = message.split(|c: char| c.is_whitespace() || "|=:;()[]".contains(c));
        let words: Vec<&str> =
            words.map(|word| word.trim_end_matches(',')).filter(|word| !word.is_empty()).collect();
        for (place, word) in words.iter().enumerate() {
            let rest = &words[place + 1..];
            match word.to_ascii_lowercase().as_str() {
                "depth" | "dep" => self.depth = parse_depth(rest).or(self.depth),
                "eval" | "ev" | "evaluation" | "score" | "value" | "val" => {
                    self.score = parse_score(rest).or(self.score.take());
                }
                "pv" | "bestline" | "line" => self.hear_line(rest.iter().copied()),
                _ => {}
            }
        }
        // Rapfi's line is the last of several fields, and has no key.
        if let Some((_, field)) = message.rsplit_once('|') {
            self.hear_line(field.split_whitespace());
        }
        if self.score.is_some() {
            self.text.clear();
        } else {
            self.hear_text(message);
        }
    }

    fn hear_line<'a>(&mut self, words: impl Iterator<Item = &'a str>) {
        let points = |word: &str| match parse_pair(word) {
            Some((x, y)) => Some(vec![Size::LARGEST.point(x, y)?]),
            None => parse_points(word).ok(),
        };
        let line: Vec<Point> = words.map_while(points).flatten().take(MAX_LINE_MOVES).collect();
        if !line.is_empty() {
            self.line = format_points(&line, " ");
        }
    }

    fn hear_text(&mut self, message: &str) {
        let latest = printable(&message.chars().take(MAX_TEXT_LINE_CHARS).collect::<String>());
        let lines: Vec<&str> = self.text.lines().chain(latest.lines()).collect();
        self.text = lines[lines.len().saturating_sub(MAX_TEXT_LINES)..].join("\n");
    }
}

/// The first number of `12` or `12-30`.
fn parse_depth(words: &[&str]) -> Option<u32> {
    words.first()?.split(['-', '/']).next()?.parse().ok()
}

fn parse_score(words: &[&str]) -> Option<Evaluation> {
    match words {
        ["mate", plies, ..] => {
            let plies: i16 = plies.parse().ok()?;
            Evaluation::parse(&format!("{}M{}", if plies < 0 { "-" } else { "" }, plies.unsigned_abs()))
        }
        ["cp", word, ..] | [word, ..] => Evaluation::parse(word),
        [] => None,
    }
}

/// A comment for a record: all but the time.
impl fmt::Display for Thought {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let score = self.score.as_ref().map(|score| match score {
            Evaluation::Number(number) => format!("score {number}"),
            Evaluation::Forced(text) => format!("score {text}"),
        });
        let depth = self.depth.map(|depth| format!("depth {depth}"));
        let line = (!self.line.is_empty()).then(|| format!("line {}", self.line));
        let fields: Vec<String> = [score, depth, line].into_iter().flatten().collect();
        f.write_str([fields.join(", "), self.text.clone()].join("\n").trim())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn heard(messages: &[&str]) -> Thought {
        let mut thought = Thought::default();
        messages.iter().for_each(|message| thought.hear(message));
        thought
    }

    #[test]
    fn the_forms_that_engines_use_are_understood() {
        for (messages, comment) in [
            (
                &["depth 5-7 eval -278 nodes 3072 time 17 pv i9 j9 i8"][..],
                "score -278, depth 5, line i9 j9 i8",
            ),
            (&["line 2 eval 3 pv a1", "depth 1-1 eval +M3 pv m3"], "score +M3, depth 1, line m3"),
            (
                &[
                    "OptiTime 52ms | MaxTime 70ms",
                    "Depth 8-10 | Eval -127 | Time 37ms | B9 B8",
                    "Depth 9-16 | Eval -M12 | Time 73ms | E9 E5",
                    "Speed 235K | Depth 9-16 | Eval -M12 | Node 17K | Time 73ms",
                ],
                "score -M12, depth 9, line e9 e5",
            ),
            (&["DEPTH=4, score: +0.25, PV: (7,7) (8,6) nodes 5"], "score 0.25, depth 4, line h8 i7"),
            (&["score cp 31", "Bestline H8I9"], "score 31, line h8 i9"),
            (&["score mate -4"], "score -M4"),
            (&["my eval is\x07poor", "depth 3"], "depth 3\nmy eval is poor\ndepth 3"),
            (&["1", "2", "3", "", "4", "5", "6"], "2\n3\n4\n5\n6"),
        ] {
            assert_eq!(heard(messages).to_string(), comment);
        }
    }

    #[test]
    fn whatever_is_heard_survives_being_saved() {
        let words =
            ["eval", "depth", "pv", "mate", "|", "-", "+M", "7", "1e999", "NaN", ",", "h8", "é", " ", " "];
        let mut rng = fastrand::Rng::with_seed(3);
        for _ in 0..3000 {
            let message: String = (0..8).filter_map(|_| rng.choice(words)).collect();
            let thought = heard(&[&message]);
            let saved = serde_json::to_string(&thought).unwrap();
            assert_eq!(serde_json::from_str::<Thought>(&saved).unwrap(), thought, "{message}");
        }
    }
}
