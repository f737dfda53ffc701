//! The container: a count of records and the records, plain or in an LZ4 frame.

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, UTF_8};
use lz4_flex::frame::{FrameDecoder, FrameEncoder, FrameInfo};

use super::key;
use super::record::{self, Charset, HEAD_BYTES};
use crate::game::{Setup, Size};
use crate::record::{MAX_MEGABYTES, counted};
use crate::tools::book::Importer;
use crate::tools::book::notes::Notes;
use crate::tools::files::read_stream;

const LZ4_MAGIC: [u8; 4] = [0x04, 0x22, 0x4d, 0x18];
const METADATA_KEY: [u8; 3] = [0; 3];
const DECLARES_UTF8: &[u8] = b"charset=\"UTF-8\"";

/// A whole file that has been checked, so that none is added in part.
pub struct DbFile {
    content: Vec<u8>,
    encoding: Option<&'static Encoding>,
    source: String,
    /// The records that are passed over, since their boards are too small for Sente.
    left_out: usize,
}

impl DbFile {
    /// `source` names whose opinions these are. `encoding` is that of text which is not declared to be UTF-8.
    pub fn parse(bytes: Vec<u8>, source: &str, encoding: Option<&'static Encoding>) -> Result<DbFile> {
        let content = match bytes.starts_with(&LZ4_MAGIC) {
            true => {
                read_stream(FrameDecoder::new(&bytes[..]), 0, MAX_MEGABYTES).context("cannot unpack it")?
            }
            false => bytes,
        };
        let mut database = DbFile { content, encoding, source: source.to_owned(), left_out: 0 };
        database.left_out = database.each_position(|_, _| Ok(()))?;
        Ok(database)
    }

    pub fn add_to(&self, importer: &mut Importer) -> Result<()> {
        self.each_position(|setup, notes| importer.add_notes(&setup, notes)).map(drop)
    }

    /// A sentence on what Sente cannot hold, if there is any such.
    pub fn omission(&self) -> Option<String> {
        let positions = counted(self.left_out, "position");
        (self.left_out > 0).then(|| {
            format!("{}: left out {positions} of a board under {} points wide", self.source, Size::MIN)
        })
    }

    /// Returns how many records it passed over.
    pub fn each_position(&self, mut take: impl FnMut(Setup, Notes) -> Result<()>) -> Result<usize> {
        let (count, mut rest) =
            self.content.split_first_chunk().context("it is too short for a Yixin database")?;
        let (count, mut left_out) = (u32::from_le_bytes(*count), 0);
        let mut charset = Charset { declares_utf8: false, given: self.encoding };
        for number in 1..=count {
            let start = self.content.len() - rest.len();
            let place = || format!("record {number} of {count}, at byte {start}");
            let key = field(&mut rest).with_context(place)?;
            if key.is_empty() {
                continue;
            }
            let value = field(&mut rest).with_context(place)?;
            if key == METADATA_KEY {
                charset.declares_utf8 |=
                    value.get(HEAD_BYTES..).is_some_and(|text| text.starts_with(DECLARES_UTF8));
            } else if let Some(setup) = key::read(key).with_context(place)? {
                let notes = record::read(value, &setup, charset, &self.source).with_context(place)?;
                take(setup, notes)?;
            } else {
                left_out += 1;
            }
        }
        ensure!(
            rest.is_empty(),
            "it goes on at byte {}, after its last record",
            self.content.len() - rest.len()
        );
        Ok(left_out)
    }
}

/// Takes a length, and that many bytes.
fn field<'a>(rest: &mut &'a [u8]) -> Result<&'a [u8]> {
    let split = rest
        .split_first_chunk()
        .and_then(|(length, after)| after.split_at_checked(u16::from_le_bytes(*length).into()));
    let (field, after) =
        split.context("the file ends inside it, so it is cut short or is no Yixin database")?;
    *rest = after;
    Ok(field)
}

/// Sorts as the format does: by rule and board, by the number of stones, and by the stones.
type OrderedKey = ([u8; 3], usize, Vec<u8>);

fn in_order(key: Vec<u8>) -> OrderedKey {
    ([key[0], key[1], key[2]], key.len(), key)
}

/// Gathers positions for a file.
pub struct Writer {
    records: BTreeMap<OrderedKey, Vec<u8>>,
    legacy_encoding: Option<&'static Encoding>,
    left_out: BTreeMap<&'static str, usize>,
}

impl Writer {
    /// With no encoding the file is Rapfi's kind: UTF-8, and compressed. With one it is plain, as Yixin itself needs.
    pub fn new(encoding: Option<&'static Encoding>) -> Writer {
        Writer {
            records: BTreeMap::new(),
            legacy_encoding: encoding.map(Encoding::output_encoding),
            left_out: BTreeMap::new(),
        }
    }

    pub fn add(&mut self, setup: &Setup, notes: &Notes) -> Result<()> {
        match key::write(setup) {
            Ok((key, to_key)) => {
                let value = record::write(notes, setup, to_key, self.legacy_encoding.unwrap_or(UTF_8))
                    .with_context(|| {
                        let stones: Vec<String> =
                            setup.stones().map(|(point, color)| format!("{color} {point}")).collect();
                        format!("the {} position [{}]", setup.rule(), stones.join(", "))
                    })?;
                self.records.insert(in_order(key), value);
            }
            Err(what) => *self.left_out.entry(what).or_default() += 1,
        }
        Ok(())
    }

    /// Adds a record that says nothing, unless the position has one. A GUI shows it as a known move.
    pub fn add_if_missing(&mut self, setup: &Setup) -> Result<()> {
        let is_missing = key::write(setup).is_ok_and(|(key, _)| !self.records.contains_key(&in_order(key)));
        if is_missing { self.add(setup, &Notes::default()) } else { Ok(()) }
    }

    pub fn positions(&self) -> usize {
        self.records.len()
    }

    /// A sentence for each kind of position that the format cannot hold.
    pub fn omissions(&self) -> impl Iterator<Item = String> {
        let sentence =
            |(what, &count)| format!("a .db cannot hold {what}: {} left out", counted(count, "position"));
        self.left_out.iter().map(sentence)
    }

    pub fn write(&self, output: &mut dyn Write) -> Result<()> {
        if self.legacy_encoding.is_some() {
            return self.write_content(output);
        }
        let mut frame = FrameEncoder::with_frame_info(FrameInfo::new().content_checksum(true), output);
        self.write_content(&mut frame)?;
        frame.finish()?;
        Ok(())
    }

    fn write_content(&self, output: &mut dyn Write) -> Result<()> {
        let declaration = [&[0; HEAD_BYTES], DECLARES_UTF8].concat();
        let is_utf8 = self.legacy_encoding.is_none_or(|encoding| encoding == UTF_8);
        output.write_all(&u32::try_from(self.records.len() + usize::from(is_utf8))?.to_le_bytes())?;
        let metadata = is_utf8.then_some([&METADATA_KEY[..], &declaration]);
        let records = self.records.iter().map(|((_, _, key), value)| [&key[..], value]);
        for field in metadata.into_iter().chain(records).flatten() {
            output.write_all(&u16::try_from(field.len())?.to_le_bytes())?;
            output.write_all(field)?;
        }
        Ok(())
    }
}
