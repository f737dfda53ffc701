//! Telling the lines of a typed list that hold moves from its titles and headings.

use super::content::{Content, contents, linked_moves};
use super::word::{Word, first_word};
use crate::game::{Point, Rows, Size};
use crate::record::text::is_date;

/// No more of a line is looked at.
const LONGEST_TITLE: usize = 200;
/// How many lines above the first move can be the model of later headings.
const MODELS: usize = 4;

/// The lines below the title, with their numbers.
#[cfg(feature = "tools")]
pub(crate) fn move_lines(text: &str) -> impl Iterator<Item = (usize, String)> {
    contents(text)
        .skip(title_lines(text))
        .map(|line| (line.number, line.text))
        .filter(|(_, text)| !text.is_empty())
}

/// The same without headings, and with each line whether it follows one. A heading is a title that starts with the
/// same word as one at the top, as `Game 2` does after `Game 1`. Any other prose among moves may be a slip.
pub(super) fn headed_lines(text: &str) -> impl Iterator<Item = (Content, bool)> + Clone {
    let (mut models, titles) = ([const { None }; MODELS], title_lines(text));
    for (place, title) in
        contents(text).take(titles).filter(|title| !has_key_word_of_list(&title.text)).enumerate()
    {
        models[place % MODELS] = Some(key_word(&title.text).to_owned());
    }
    let mut is_headed = false;
    contents(text).skip(titles).filter_map(move |line| {
        let is_heading =
            models.iter().flatten().any(|model| model == key_word(&line.text)) && is_title(&line.text);
        let was_headed = std::mem::replace(&mut is_headed, is_heading);
        (!is_heading).then_some((line, was_headed))
    })
}

/// How many lines at the top hold no moves.
fn title_lines(text: &str) -> usize {
    let (mut count, mut last) = (0, String::new());
    for line in contents(text) {
        if !is_title(&line.text) {
            return count - usize::from(is_move_before(&last, &line.text));
        }
        (count, last) = (count + 1, line.text);
    }
    count
}

/// Whether a line is labelled as the move before the next, as `1.` is before `2.` and `Black` before `White`,
/// or ends in a point where that label is mistyped.
fn is_move_before(line: &str, next: &str) -> bool {
    let label = split_label(next).0.trim_end().to_lowercase();
    let steps_back = [("2", "1"), ("white", "black"), ("w:", "b:"), ("白", "黑")];
    let earlier =
        steps_back.iter().fold(label.clone(), |label, (second, first)| label.replace(second, first));
    let ends_in_point =
        line.rsplit([' ', '\t', ':', ',']).next().is_some_and(|word| word.parse::<Point>().is_ok());
    earlier != label && (ends_in_point || line.to_lowercase().starts_with(&earlier))
}

/// The number, colour and the like that may stand before a move, and the rest.
fn split_label(line: &str) -> (&str, &str) {
    let is_sign = |c: char| c.is_whitespace() || ".:,;\"([)]".contains(c);
    let mut rest = line.trim_start_matches(is_sign);
    while let Some((Word::Number(_) | Word::Color(_) | Word::Filler, after)) =
        first_word(rest, Rows::Top, Size::LARGEST)
    {
        rest = after.trim_start_matches(is_sign);
    }
    line.split_at(line.len() - rest.len())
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
    let (label, rest) = split_label(line);
    let starts_with_move = matches!(first_word(rest, Rows::Top, Size::LARGEST), Some((Word::Move(_), _)));
    if starts_with_move || is_mistyped(label, rest) || linked_moves(line).is_some() {
        return false;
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
    !starts_like_moves
        && (0..chars.len()).filter(is_move_at).count() < 2
        && (has_word || !chars.iter().any(char::is_ascii_digit))
}

/// Whether the words after a label are all a key or two away from a point, as `hh8`, `8h` and `h` are. Without a digit
/// there must be only one, and no colour before it, since `x,y` heads columns and `Black: Li` is a name.
fn is_mistyped(label: &str, rest: &str) -> bool {
    let words = || rest.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let is_mixed =
        |word: &str| word.contains(char::is_alphabetic) && word.contains(|c: char| c.is_ascii_digit());
    let is_near_point = |word: &str| {
        let letters: Vec<char> = word.chars().take(6).filter(|c| c.is_alphabetic()).collect();
        // Scripts in which two signs make a word come later.
        let is_alphabet = letters.iter().all(|&letter| letter < '\u{530}');
        let most = if is_mixed(word) && word.starts_with(char::is_lowercase) { 3 } else { 2 };
        word.chars().count() <= 5
            && is_alphabet
            && (letters.len() <= most || letters.iter().all(|&letter| letter == letters[0]))
    };
    let is_lone = words().count() == 1 && !label.contains(char::is_alphabetic);
    words().all(is_near_point) && (is_lone || words().any(is_mixed))
}
