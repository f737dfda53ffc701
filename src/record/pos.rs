//! The binary `.pos` of Yixin-Board and RenLib: the number of moves, then a byte for each, on 15x15.

use std::collections::HashSet;

use super::error::{RecordDoubt, RecordError, Result};
use super::options::ReadOptions;
use super::record::Record;
use crate::game::{Rule, Size};

/// It has no signature, and lists in text go by the same ending. But a list repeats its bytes and a game
/// cannot, and a count below 32 is a control character.
pub(super) fn is_pos(bytes: &[u8], ending: &str) -> bool {
    let Some((&count, moves)) =
        bytes.split_first().filter(|(count, moves)| **count <= 225 && moves.len() < 256)
    else {
        return false;
    };
    let is_distinct = moves.iter().collect::<HashSet<_>>().len() == moves.len();
    let is_control = |byte: u8| byte < b' ' && !byte.is_ascii_whitespace();
    let is_text = str::from_utf8(bytes).is_ok() && !bytes.iter().any(|&byte| is_control(byte));
    let is_whole = is_distinct && moves.len() == usize::from(count);
    match ending {
        "pos" => {
            is_whole || is_control(count) || !is_text && (is_distinct || moves.len() == usize::from(count))
        }
        _ => is_whole && !is_text,
    }
}

pub(super) fn game(bytes: &[u8], options: &ReadOptions) -> Result<Record> {
    let mut record = Record {
        rule: options.rule.or((options.counts_along_rows == Some(true)).then_some(Rule::Renju)),
        size: Some(Size::STANDARD),
        ..Record::default()
    };
    let count = bytes.first().map_or(0, |&count| usize::from(count));
    for number in 1..=count {
        let place = |error: RecordError| error.at_byte(number).at_move(number);
        let byte = *bytes
            .get(number)
            .ok_or_else(|| place(RecordError::cut_short("the last of the moves that it counts")))?;
        let (high, low) = (i32::from(byte / 15), i32::from(byte % 15));
        let (x, y) = if options.counts_along_rows == Some(true) { (low, high) } else { (high, low) };
        let point = Size::STANDARD
            .point(x, y)
            .ok_or_else(|| place(RecordError::malformed(format!("{byte} is no point of the board"))))?;
        record.push(point.into())?;
        if x != y && options.counts_along_rows.is_none() {
            record.doubts = vec![RecordDoubt::Transposed];
        }
    }
    if bytes.len() > count + 1 {
        return Err(RecordError::malformed(format!("it has more moves than the {count} that it counts"))
            .at_byte(count + 1));
    }
    Ok(record)
}
