//! Lines and words, as every text format has them.

use std::str::FromStr;

use crate::game::Rule;

/// The lines that hold anything, trimmed, with their numbers. Any line ending will do.
pub(super) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{1a}');
    let lines = text.lines().flat_map(|line| line.split('\r'));
    (1..).zip(lines.map(move |line| line.trim_matches(is_blank))).filter(|(_, line)| !line.is_empty())
}

/// How many lines end in this text, which must not be cut between a CR and its LF.
pub(super) fn line_ends(text: &[u8]) -> usize {
    let ends_line = |at: &usize| text[*at] == b'\n' || text[*at] == b'\r' && text.get(at + 1) != Some(&b'\n');
    (0..text.len()).filter(ends_line).count()
}

/// Whether a line is only a year or a date, perhaps with the time. As a title it could pass for a move.
pub(super) fn is_date(line: &str) -> bool {
    let fields = || line.split(['.', '-', '/', ':', ' ']);
    fields().all(|field| field.bytes().all(|byte| byte.is_ascii_digit()))
        && fields().any(|field| matches!(field.parse(), Ok(1800..2200)))
}

/// The fields of a line, if it is nothing but `N` numbers between commas or spaces.
pub(super) fn numbers<T: FromStr, const N: usize>(line: &str) -> Option<[T; N]> {
    let fields = line.split(|c: char| c == ',' || c.is_whitespace()).filter(|field| !field.is_empty());
    fields.take(N + 1).map(|field| field.parse().ok()).collect::<Option<Vec<T>>>()?.try_into().ok()
}

/// Full-width letters, digits and signs, as a Chinese keyboard types them, count as the plain ones.
pub(crate) fn narrow(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(c) - 0xfee0) as u8),
        '、' => ',',
        _ => c,
    }
}

/// The start of some text, to be quoted in a message.
pub(super) fn excerpt(text: &str) -> String {
    text.chars().take(24).collect()
}

/// Somebody's text on one line, with nothing in it that could steer a terminal.
pub(crate) fn printable(text: &str) -> String {
    let is_bidi_control = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(|c: char| c.is_control() || is_bidi_control(c), " ").trim().to_owned()
}

/// `1 win`, `2 losses`.
pub(crate) fn counted(count: impl ToString, noun: &str) -> String {
    let (count, ending) = (count.to_string(), if noun.ends_with('s') { "es" } else { "s" });
    format!("{count} {noun}{}", if count == "1" { "" } else { ending })
}

#[cfg(feature = "session")]
pub(crate) fn capitalised(text: impl ToString) -> String {
    let text = text.to_string();
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The rule that goes with the name of an opening rule or a league, such as `Soosyrv-8` or `Freestyle15_1`.
pub(super) fn rule_implied_by(name: &str) -> Option<Rule> {
    // In this order, since there are "free renju" and "freestyle gomoku". A `*` stands for any ending, as
    // Soosõrv is spelled in many ways.
    const WORDS: [(Rule, &str); 4] = [
        (
            Rule::Renju,
            "renju rif yamaguchi* soos* taraguchi* tarannikov* taranikov* sakata* jonsson* 连珠* 連珠* 有禁* рэндзю рендзю",
        ),
        (Rule::Freestyle, "freestyle free fastgame"),
        (Rule::Caro, "caro"),
        (Rule::Standard, "standard gomoku swap"),
    ];
    let name = name.to_lowercase();
    let has = |wanted: &str| {
        let is_wanted =
            |word: &str| wanted.strip_suffix('*').map_or(word == wanted, |stem| word.starts_with(stem));
        name.split(|c: char| !c.is_alphabetic()).any(is_wanted)
    };
    WORDS.into_iter().find(|(_, words)| words.split(' ').any(has)).map(|(rule, _)| rule)
}
