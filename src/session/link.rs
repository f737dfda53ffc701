//! A position or a game in the fragment of an address, which a browser sends to no server.
//!
//! `#/h8i9?rule=renju&size=15` is a list of moves with rows from the bottom. Without the query it is gomocalc's form.
//! `#game=…` is SGF, compressed by zlib, in base64url.

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use flate2::Compression;
use flate2::bufread::{ZlibDecoder, ZlibEncoder};

use crate::game::{Game, Rows, Rule, Size};
use crate::record::Record;

/// Every browser takes an address of this length.
const MAX_LETTERS: usize = 60_000;
const MAX_SGF_BYTES: usize = 1_000_000;

/// What a link holds.
pub enum Linked<'a> {
    /// With rows from the bottom. There may be none.
    Moves {
        moves: &'a str,
        rule: Option<Rule>,
        size: Option<Size>,
    },
    Sgf(Vec<u8>),
}

/// The fragment for the moves that have been made, or for the stones if no move laid them.
pub fn position_link(game: &Game) -> String {
    if !game.start().is_initial() {
        return game_link(&Record::from(game).to_sgf()).expect("one board's stones and moves are few");
    }
    let (rule, size) = (game.rule(), game.size());
    let moves: String = game.moves().iter().map(|made| made.name(Rows::Bottom, size)).collect();
    format!("#/{moves}?rule={rule}&size={size}")
}

/// The fragment for a whole record, unless that is too large.
pub fn game_link(sgf: &str) -> Option<String> {
    if sgf.len() > MAX_SGF_BYTES {
        return None;
    }
    let mut packed = Vec::new();
    ZlibEncoder::new(sgf.as_bytes(), Compression::default()).read_to_end(&mut packed).ok()?;
    Some(format!("#game={}", BASE64_URL_SAFE_NO_PAD.encode(packed))).filter(|link| link.len() <= MAX_LETTERS)
}

/// What follows the `#`, if the text is one address and nothing else.
pub fn fragment_of(text: &[u8]) -> Option<&str> {
    let text = str::from_utf8(text).ok()?.trim();
    let is_address = ["http://", "https://"].iter().any(|scheme| text.starts_with(scheme));
    let (_, fragment) = text.split_once('#').filter(|_| is_address && !text.contains(char::is_whitespace))?;
    Some(fragment)
}

pub fn read_link(fragment: &str) -> Result<Linked<'_>> {
    ensure!(fragment.len() <= MAX_LETTERS, "it is over the limit of {MAX_LETTERS} letters");
    if let Some(packed) = fragment.strip_prefix("game=") {
        return unpack(packed).map(Linked::Sgf);
    }
    let (moves, query) = fragment.split_once('?').unwrap_or((fragment, ""));
    let moves = moves.trim_matches('/');
    ensure!(
        moves.bytes().all(|byte| byte.is_ascii_alphanumeric()),
        "what follows its # is neither a game nor moves such as /h8i9"
    );
    let (mut rule, mut size) = (None, None);
    // Other sites add fields of their own to the links that pass through them.
    for field in query.split('&') {
        match field.split_once('=') {
            Some(("rule", name)) => rule = Some(name.parse()?),
            Some(("size", name)) => size = Some(name.parse()?),
            _ => {}
        }
    }
    Ok(Linked::Moves { moves, rule, size })
}

fn unpack(text: &str) -> Result<Vec<u8>> {
    const DAMAGED: &str = "it is damaged or cut short";
    let Ok(packed) = BASE64_URL_SAFE_NO_PAD.decode(text) else { bail!(DAMAGED) };
    let mut decoder = ZlibDecoder::new(&packed[..]).take(MAX_SGF_BYTES as u64 + 1);
    let mut sgf = Vec::new();
    decoder.read_to_end(&mut sgf).ok().filter(|&length| length > 0).context(DAMAGED)?;
    ensure!(sgf.len() <= MAX_SGF_BYTES, "its game is over the limit of {} MB", MAX_SGF_BYTES / 1_000_000);
    // This also keeps a gzip out, which could unpack to far more.
    ensure!(sgf.trim_ascii_start().starts_with(b"("), "its game is not SGF");
    Ok(sgf)
}
