//! From the bytes of a file to its games.

use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8};
use flate2::bufread::MultiGzDecoder;

use super::error::{RecordDoubt, RecordError, RecordErrorKind, Result};
use super::format::Format;
use super::limits::{MAX_BYTES, MAX_GAMES, MAX_MEGABYTES};
use super::options::{ReadOptions, encoding_named};
use super::record::Record;
use super::text::numbered_lines;
use super::{ccgc, list, playok, pos, psq, rec, renlib, rif, sav, sgf};

/// With the method of compression, since a binary `.pos` of 31 moves can start with the first two bytes.
const GZIP_SIGNATURE: [u8; 3] = [0x1f, 0x8b, 8];
/// Enough for any title.
const HEAD_BYTES: usize = 100_000;

/// The content of a file in any [`Format`], gzipped or not, from which games are read one at a time.
///
/// ```
/// use sente::{Format, ReadOptions, RecordFile, Rows};
///
/// let mut options = ReadOptions::default();
/// options.rows = Rows::Bottom;
/// let file = RecordFile::new("1. h8 h9 1-0\n1. h8 i9 0-1\n", &options)?;
/// assert_eq!(file.format(), Format::List);
///
/// let games = file.records().collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(games.len(), 2);
/// assert!(games[0].to_sgf().contains(";B[hh];W[hg]"));
/// # Ok::<(), sente::RecordError>(())
/// ```
#[derive(Clone, Debug)]
pub struct RecordFile {
    format: Format,
    /// Of a binary format. A text format has `text` instead.
    bytes: Vec<u8>,
    text: String,
    encoding: &'static Encoding,
    doubt: Option<RecordDoubt>,
    options: ReadOptions,
}

impl RecordFile {
    /// Unpacks and decodes the content, and tells its format. More than 128 MB is refused.
    pub fn new(content: impl Into<Vec<u8>>, options: &ReadOptions) -> Result<RecordFile> {
        let bytes = unpack(content.into())?;
        let given = options.encoding.as_deref().map(encoding_named).transpose()?;
        let (_, ending) = options.name_parts();
        let (encoding, options) = (given.unwrap_or(UTF_8), options.clone());
        if let Some(format) = binary_format(&bytes, &ending) {
            return Ok(RecordFile { format, bytes, text: String::new(), encoding, doubt: None, options });
        }
        let (declared, is_disputed) = if given.is_some() { (None, false) } else { declared_encoding(&bytes) };
        let (text, encoding, is_garbled) = declared.unwrap_or(encoding).decode(&bytes);
        let is_misdeclared = given.is_none()
            && !bytes.is_ascii()
            && if str::from_utf8(&bytes).is_ok() { encoding != UTF_8 } else { is_disputed };
        let doubt = (is_garbled || is_misdeclared).then_some(RecordDoubt::Encoding(encoding.name()));
        let (format, text) = (text_format(&text, &ending), text.into_owned());
        Ok(RecordFile { format, bytes: Vec::new(), text, encoding, doubt, options })
    }

    /// The format, as told by the content.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The games, from the first. There is at least one item. After an error that spoils only one game,
    /// such as [`BadValue`](RecordErrorKind::BadValue), the next games follow; after others, nothing does.
    pub fn records(&self) -> impl Iterator<Item = Result<Record>> {
        let (mut games, mut number, mut is_over) = (self.games(), 0, false);
        std::iter::from_fn(move || {
            number += 1;
            let game = match (!is_over).then(|| games.next())? {
                None if number == 1 => Err(RecordErrorKind::NoGame.into()),
                Some(_) if number > MAX_GAMES => Err(RecordError::too_large(MAX_GAMES, "games")),
                game => game?.map_err(|error| error.in_game(number)),
            };
            is_over = game.as_ref().is_err_and(RecordError::is_fatal);
            Some(game.map(|mut record| {
                record.doubts.extend(self.doubt);
                record.is_garbled = self.has_garbled(&record);
                record
            }))
        })
    }

    /// Whether the text seems not to be in the encoding that it was read in, which may explain an error.
    pub fn encoding_doubt(&self) -> Option<RecordDoubt> {
        self.doubt
    }

    /// Unless the caller has named the encoding, a doubt about it falls on every letter beyond ASCII.
    fn has_garbled(&self, record: &Record) -> bool {
        let is_named = self.options.encoding.is_some();
        let is_suspect =
            |text: &str| if is_named { text.contains(char::REPLACEMENT_CHARACTER) } else { !text.is_ascii() };
        record.doubts.iter().any(|doubt| matches!(doubt, RecordDoubt::Encoding(_)))
            && record.texts().any(is_suspect)
    }

    fn games(&self) -> Box<dyn Iterator<Item = Result<Record>> + Send + '_> {
        let (text, options) = (self.text.as_str(), &self.options);
        let one = |game| Box::new(std::iter::once(game));
        match self.format {
            Format::Sgf => Box::new(sgf::games(text, options)),
            Format::Psq => Box::new(psq::games(text, options)),
            Format::List => Box::new(list::games(text, options)),
            Format::Rif => Box::new(rif::games(text, options)),
            Format::Playok => Box::new(playok::games(text, options)),
            Format::Ccgc => Box::new(ccgc::games(text, options)),
            Format::Rec => one(rec::game(text, options)),
            Format::Sav => one(sav::game(text, options)),
            Format::BinaryPos => one(pos::game(&self.bytes, options)),
            Format::RenLib => one(renlib::game(&self.bytes, self.encoding, options)),
        }
    }
}

impl Record {
    /// The first game of a file in any [`Format`]. [`RecordFile`] takes options, and gives the other games.
    pub fn read(content: &[u8]) -> Result<Record> {
        let file = RecordFile::new(content, &ReadOptions::default())?;
        file.records().next().unwrap_or(Err(RecordErrorKind::NoGame.into()))
    }

    /// The reverse of [`to_sgf`](Record::to_sgf), whose text can be larger than any file that Sente accepts.
    #[cfg(feature = "session")]
    pub(crate) fn from_sgf(text: &str) -> Result<Record> {
        sgf::games(text, &ReadOptions::default()).next().unwrap_or(Err(RecordErrorKind::NoGame.into()))
    }
}

fn unpack(bytes: Vec<u8>) -> Result<Vec<u8>> {
    let within_limit = |length| {
        if length <= MAX_BYTES { Ok(length) } else { Err(RecordError::too_large(MAX_MEGABYTES, "MB")) }
    };
    within_limit(bytes.len())?;
    if !bytes.starts_with(&GZIP_SIGNATURE) {
        return Ok(bytes);
    }
    let unpack_into = |output: &mut dyn io::Write| {
        let mut rest = bytes.as_slice();
        let copied = io::copy(&mut MultiGzDecoder::new(&mut rest).take(MAX_BYTES as u64 + 1), output);
        copied.map_err(|cause| {
            RecordError::malformed(format!("the gzip is damaged: {cause}")).at_byte(bytes.len() - rest.len())
        })
    };
    // It is measured first, so that a small file which unpacks to too much takes no memory.
    let mut unpacked = Vec::with_capacity(within_limit(unpack_into(&mut io::sink())? as usize)?);
    unpack_into(&mut unpacked)?;
    Ok(unpacked)
}

fn binary_format(bytes: &[u8], ending: &str) -> Option<Format> {
    // With half its signature it is a damaged library rather than anything else.
    let agreeing = bytes.iter().zip(renlib::SIGNATURE).filter(|(found, wanted)| found == wanted).count();
    let is_marked = bytes.first() == Some(&0xff) || bytes.get(7) == Some(&0xff);
    if is_marked && agreeing >= bytes.len().min(renlib::SIGNATURE.len() / 2) {
        return Some(Format::RenLib);
    }
    pos::is_pos(bytes, ending).then_some(Format::BinaryPos)
}

/// The first encoding that a file declares, and whether it declares another further on. The marks of the
/// formats are ASCII, so the start of a file tells which it is before it is decoded.
fn declared_encoding(bytes: &[u8]) -> (Option<&'static Encoding>, bool) {
    let (first, is_disputed) =
        match text_format(&String::from_utf8_lossy(&bytes[..bytes.len().min(HEAD_BYTES)]), "") {
            Format::Sgf => {
                let mut declared = sgf::declared_encodings(bytes);
                let first = declared.next();
                (first, declared.any(|later| Some(later) != first))
            }
            Format::Rif => (rif::declared_encoding(bytes), false),
            _ => (None, false),
        };
    // A declaration that could be read as ASCII cannot be right in naming UTF-16.
    (first.map(Encoding::output_encoding), is_disputed)
}

/// Names and comments can hold anything, so the formats whose marks stand before any free text go first.
fn text_format(text: &str, ending: &str) -> Format {
    let tree = sgf::find_start(text);
    let before_tree = &text[..tree.unwrap_or(text.len())];
    match () {
        () if numbered_lines(before_tree).any(|(_, line)| psq::is_header(line)) => Format::Psq,
        () if rif::is_rif(before_tree) => Format::Rif,
        () if ccgc::find_start(before_tree).is_some() => Format::Ccgc,
        () if playok::is_playok(before_tree) => Format::Playok,
        () if tree.is_some() => Format::Sgf,
        () if rec::is_rec(text, ending) => Format::Rec,
        () if sav::is_sav(text, ending) => Format::Sav,
        () => Format::List,
    }
}
