//! The file that self-play writes. `docs/training.md` gives its layout.

use std::fs::{self, File, OpenOptions};
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::eval::Score;
use crate::game::{Color, Game, Outcome, Point, Rule, Size};

const MAGIC: &str = "sente-games ";
const VERSION: &str = "1";
const OUTCOMES: [Outcome; 3] = [Outcome::Win(Color::White), Outcome::Draw, Outcome::Win(Color::Black)];
/// The number, rule, width, height, outcome, and the counts of opening and searched moves.
const GAME_HEADER: usize = 12;

#[derive(Clone, Debug, PartialEq)]
pub struct PlayedGame {
    pub number: u32,
    pub rule: Rule,
    pub size: Size,
    pub outcome: Outcome,
    pub opening: Vec<Point>,
    /// Each searched move, with its score for the side that made it.
    pub moves: Vec<(Point, Score)>,
}

impl PlayedGame {
    fn encode(&self) -> Vec<u8> {
        let mut bytes = self.number.to_le_bytes().to_vec();
        bytes.extend([
            self.rule.number(),
            self.size.width() as u8,
            self.size.height() as u8,
            self.outcome.half_points(Color::Black),
        ]);
        bytes.extend(
            [self.opening.len(), self.moves.len()].into_iter().flat_map(|count| (count as u16).to_le_bytes()),
        );
        let pair = |point: &Point| [point.x() as u8, point.y() as u8];
        bytes.extend(self.opening.iter().flat_map(pair));
        bytes.extend(
            self.moves
                .iter()
                .flat_map(|(point, score)| [pair(point), score.to_bits().to_le_bytes()].concat()),
        );
        bytes
    }

    /// Reads one game off the front of `bytes`, or nothing if it is cut short.
    fn decode(bytes: &mut &[u8]) -> Result<Option<PlayedGame>> {
        let Some((header, rest)) = bytes.split_first_chunk::<GAME_HEADER>() else { return Ok(None) };
        let count = |at: usize| usize::from(u16::from_le_bytes([header[at], header[at + 1]]));
        let rule = Rule::from_number(header[4].into()).context("unknown rule")?;
        let size = Size::new(header[5].into(), header[6].into())?;
        let outcome = *OUTCOMES.get(usize::from(header[7])).context("unknown result")?;
        ensure!(count(8) + count(10) <= size.area(), "more moves than points");
        let Some((body, rest)) = rest.split_at_checked(2 * count(8) + 4 * count(10)) else { return Ok(None) };
        let (opening, moves) = body.split_at(2 * count(8));
        let point =
            |pair: &[u8]| size.point(pair[0].into(), pair[1].into()).context("a move is off the board");
        let scored =
            |entry: &[u8]| Ok((point(entry)?, Score::from_bits(u16::from_le_bytes([entry[2], entry[3]]))));
        let game = PlayedGame {
            number: u32::from_le_bytes([header[0], header[1], header[2], header[3]]),
            rule,
            size,
            outcome,
            opening: opening.chunks(2).map(point).collect::<Result<_>>()?,
            moves: moves.chunks(4).map(scored).collect::<Result<_>>()?,
        };
        let points: Vec<Point> =
            game.opening.iter().copied().chain(game.moves.iter().map(|entry| entry.0)).collect();
        Game::from_moves(rule, size, &points)?;
        *bytes = rest;
        Ok(Some(game))
    }
}

struct Contents {
    settings: String,
    games: Vec<PlayedGame>,
    /// Bytes at the end that belong to a game whose writing was cut short.
    unfinished: usize,
}

fn parse(bytes: &[u8]) -> Result<Contents> {
    let mut parts = bytes
        .strip_prefix(MAGIC.as_bytes())
        .context("not a file of self-play games")?
        .splitn(3, |&byte| byte == b'\n');
    let (Some(version), Some(settings), Some(mut rest)) = (parts.next(), parts.next(), parts.next()) else {
        bail!("its header is cut short");
    };
    ensure!(
        version == VERSION.as_bytes(),
        "its format is not version {VERSION}, the only one that this Sente reads"
    );
    let mut games = Vec::new();
    while let Some(game) =
        PlayedGame::decode(&mut rest).with_context(|| format!("game {} is damaged", games.len() + 1))?
    {
        games.push(game);
    }
    Ok(Contents { settings: String::from_utf8_lossy(settings).into(), games, unfinished: rest.len() })
}

/// The finished games of a file, which self-play may still be writing.
pub fn read_games(path: &Path) -> Result<Vec<PlayedGame>> {
    let read = || Ok(parse(&fs::read(path)?)?.games);
    Result::<_>::with_context(read(), || format!("cannot read {}", path.display()))
}

/// A file that games are being added to.
pub struct GameFile(File);

impl GameFile {
    /// Creates the file, or reopens one that was made with the same `settings`. Also returns its games.
    pub fn open(path: &Path, settings: &str) -> Result<(GameFile, Vec<PlayedGame>)> {
        let mut file = OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path)?;
        file.try_lock().context("another run is writing it")?;
        let mut bytes = Vec::new();
        if file.read_to_end(&mut bytes)? == 0 {
            file.write_all(format!("{MAGIC}{VERSION}\n{settings}\n").as_bytes())?;
            return Ok((GameFile(file), Vec::new()));
        }
        let contents = parse(&bytes)?;
        // Settings are only ever added at the end, so an older file is held to those that it names.
        let agrees = format!("{settings} ").starts_with(&format!("{} ", contents.settings));
        ensure!(agrees, "it was made with other settings: {:?}", contents.settings);
        let end = (bytes.len() - contents.unfinished) as u64;
        file.set_len(end)?;
        std::io::Seek::seek(&mut file, std::io::SeekFrom::Start(end))?;
        Ok((GameFile(file), contents.games))
    }

    pub fn append(&mut self, game: &PlayedGame) -> Result<()> {
        Ok(self.0.write_all(&game.encode())?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::{point, points};

    fn sample(number: u32) -> PlayedGame {
        let moves = vec![(point("a1"), Score::estimate(-35)), (point("o15"), Score::win_in(9))];
        PlayedGame {
            number,
            rule: Rule::Caro,
            size: Size::STANDARD,
            outcome: Outcome::Draw,
            opening: points("h8i9"),
            moves,
        }
    }

    #[test]
    fn version_1_stays_readable() {
        let file = b"sente-games 1\nany\n\x07\0\0\0\x09\x0f\x0f\x01\x02\0\x02\0\x07\x07\x08\x08\0\0\xdd\xff\x0e\x0e\x27\x75";
        assert_eq!(parse(file).unwrap().games, [sample(7)]);
    }

    #[test]
    fn a_file_cut_anywhere_in_a_game_resumes_after_the_one_before() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games");
        GameFile::open(&path, "same").unwrap().0.append(&sample(0)).unwrap();
        let whole = fs::read(&path).unwrap();
        for kept in 0..sample(1).encode().len() {
            fs::write(&path, [&whole, &sample(1).encode()[..kept]].concat()).unwrap();
            GameFile::open(&path, "same").unwrap().0.append(&sample(2)).unwrap();
            assert_eq!(read_games(&path).unwrap(), [sample(0), sample(2)]);
        }
        assert!(
            GameFile::open(&path, "other").is_err_and(|error| error.to_string().contains("other settings"))
        );
    }

    #[test]
    fn damage_is_refused_or_still_a_legal_game() {
        let mut rng = fastrand::Rng::with_seed(6);
        let whole = [b"sente-games 1\n\n".to_vec(), sample(0).encode(), sample(1).encode()].concat();
        let refused = (0..2000).filter(|_| {
            let mut bytes = whole.clone();
            bytes[rng.usize(..whole.len())] = rng.u8(..);
            parse(&bytes).is_err()
        });
        assert!(refused.count() > 1000);
    }
}
