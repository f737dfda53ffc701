//! Telling the lines of a typed list that hold moves from its titles, headings and comments.

use super::word::{Word, first_word};
use crate::game::{Rows, Size};
use crate::record::text::{is_date, numbered_lines};

/// No more of a line is looked at.
const LONGEST_TITLE: usize = 200;
/// How many lines above the first move can be the model of later headings.
const MODELS: usize = 4;

/// The lines below the title. `#` starts a comment, and a line of separators alone is a spreadsheet's empty row.
pub(in crate::record) fn move_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    contents(text).skip_while(|(_, line)| is_title(line))
}

/// The same without headings, and with each line whether it follows one. A heading is a title that starts with the
/// same word as one at the top, as `Game 2` does after `Game 1`. Any other prose among moves may be a slip.
pub(super) fn headed_lines(text: &str) -> impl Iterator<Item = (usize, &str, bool)> + Clone {
    let mut models = [None; MODELS];
    let titles = contents(text).map(|(_, line)| line).take_while(|line| is_title(line));
    for (place, title) in titles.filter(|title| !has_key_word_of_list(title)).enumerate() {
        models[place % MODELS] = Some(key_word(title));
    }
    let mut is_headed = false;
    move_lines(text).filter_map(move |(number, line)| {
        let is_heading = models.contains(&Some(key_word(line))) && is_title(line);
        let was_headed = std::mem::replace(&mut is_headed, is_heading);
        (!is_heading).then_some((number, line, was_headed))
    })
}

fn contents(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let is_separator = |c: char| c.is_whitespace() || c == ',' || c == ';';
    let content = move |line| str::split(line, '#').next().unwrap_or_default().trim_matches(is_separator);
    let lines = numbered_lines(text).map(move |(number, line)| (number, content(line)));
    lines.filter(|(_, line)| !line.is_empty())
}

/// The first run of letters, or the whole line if it has none.
fn key_word(line: &str) -> &str {
    line.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty()).unwrap_or(line)
}

/// Whether moves and results can start as this title does. `Black: Alice` is no model for `Black wins`.
fn has_key_word_of_list(title: &str) -> bool {
    first_word(title.trim_start_matches(|c: char| !c.is_alphabetic()), Rows::Top, Size::LARGEST).is_some()
}

/// A title is a date or a board size, or has a word or no digit. But a line that starts like a list, or has several
/// moves in it, is taken for one, so that a slip of the pen is reported rather than skipped.
fn is_title(line: &str) -> bool {
    if is_date(line) || line.contains(['x', 'X']) && line.parse::<Size>().is_ok() {
        return true;
    }
    let mut rest = line;
    while let Some((word, after)) = first_word(rest, Rows::Top, Size::LARGEST) {
        rest = after.trim_start_matches([' ', '\t', '.', ':', ',']);
        match word {
            Word::Move(_) => return false,
            Word::Number(_) | Word::Color(_) | Word::Filler => {}
            Word::Wins | Word::Ending(_) => break,
        }
    }
    let chars: Vec<char> = line.chars().take(LONGEST_TITLE).collect();
    let has_pair =
        |is_wanted: fn(char, char) -> bool| chars.windows(2).any(|pair| is_wanted(pair[0], pair[1]));
    let is_move_at = |at: &usize| {
        let digits = chars[at + 1..].iter().take_while(|c| c.is_ascii_digit()).count();
        let is_row = (1..=3).contains(&digits);
        chars[*at].is_ascii_alphabetic() && is_row
            || chars[*at] == ',' && (is_row || chars.get(at + 1) == Some(&'-'))
    };
    let starts_like_moves =
        rest.as_bytes().first_chunk().is_some_and(|[a, b]| a.is_ascii_alphabetic() && b.is_ascii_digit());
    // One Chinese character is a word.
    let has_word = has_pair(|a, b| a.is_alphabetic() && b.is_alphabetic())
        || chars.iter().any(|c| ('\u{3400}'..='\u{9fff}').contains(c));
    let has_wide_point = has_pair(|a, b| matches!((a, b), ('ａ'..='ｚ' | 'Ａ'..='Ｚ', '０'..='９')));
    !starts_like_moves
        && !has_wide_point
        && (0..chars.len()).filter(is_move_at).count() < 2
        && (has_word || !chars.iter().any(char::is_ascii_digit))
}
