//! Which flag answers which trouble with a record. The library knows of no flags.

use crate::game::IllegalMove;
use crate::record::{Format, Record, RecordDoubt, RecordError, RecordErrorKind, RecordFile};
use crate::study::Adviser;

pub struct FlagAdviser;

impl Adviser for FlagAdviser {
    fn on_doubt(&self, doubt: RecordDoubt) -> String {
        let advice = match doubt {
            RecordDoubt::Encoding(_) => {
                "name the right one with --encoding, such as utf-8, gbk, big5, shift_jis or windows-1251"
            }
            RecordDoubt::Rule(..) => "give the rule with --rule",
            RecordDoubt::Turn => "give the side with --to-move",
            RecordDoubt::WinningSeat => {
                "give the winner with --result, or keep the archive's name for the file"
            }
            RecordDoubt::Players => "give that player's colour with --first-named",
            RecordDoubt::Transposed => "say whose it is with --pos-from yixin or --pos-from renlib",
            RecordDoubt::JoinedLines | RecordDoubt::SeparateLines => {
                "say which with --layout one-game or --layout game-per-line"
            }
            RecordDoubt::OpenEnd => "if it is no saved branch, it was cut short",
            RecordDoubt::SpacedPass => "say where row 1 is with --rows top or --rows bottom",
            RecordDoubt::Go => "if it is not, give the rule with --rule",
        };
        format!("{doubt}; {advice}")
    }

    fn on_error(&self, error: &RecordError, record: Option<&Record>, file: &RecordFile) -> Option<String> {
        let (format, encoding) = (file.format(), file.encoding_doubt());
        let lacks_size = record.is_some_and(|record| record.size.is_none());
        let lacks_rule = record.is_some_and(|record| record.rule.is_none());
        let may_be_title =
            format == Format::List && error.place().move_number == Some(1) && error.place().game == Some(1);
        let advice = match error.kind() {
            RecordErrorKind::Illegal(_, IllegalMove::OffBoard) if lacks_size => {
                "if that is not 15x15, give the size with --size"
            }
            RecordErrorKind::Illegal(_, IllegalMove::GameOver) if lacks_rule => {
                "if the five before it was no win, give the rule with --rule"
            }
            RecordErrorKind::Illegal(_, IllegalMove::Forbidden(_))
                if matches!(format, Format::Psq | Format::Rif | Format::RenLib | Format::Ccgc) =>
            {
                "to read on past it, give --rule standard"
            }
            RecordErrorKind::UnknownRule(_) => "name one with --rule",
            RecordErrorKind::Go => "if that is wrong, give the rule with --rule",
            RecordErrorKind::TooLarge { .. } | RecordErrorKind::Illegal(..) => return None,
            RecordErrorKind::Malformed(_) if may_be_title && encoding.is_none() => {
                "if that line is a title, begin it with #"
            }
            _ => return encoding.map(|doubt| self.on_doubt(doubt)),
        };
        Some(advice.to_owned())
    }
}
