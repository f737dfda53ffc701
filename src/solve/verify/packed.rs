//! Reading a packed proof. `docs/proofs.md` has the format.

use std::io::Read;

use super::Claim;
use super::error::ProofError;
use crate::game::{Color, Game, Move, Point, Rule, Setup, Size};
use crate::prover::Tree;
use crate::record::MAX_LINE;

pub const MARK: &[u8; 8] = b"SENTEPRF";
pub const VERSION: u32 = 1;
/// A number below this is one byte.
pub const ONE_BYTE: usize = 240;
/// These keep a hostile file within 2 GB of memory.
const MOST_BYTES: u64 = 50_000_000;
const MOST_ATTACKS: usize = 6_000_000;
/// Each rank costs time in proportion, and this much a few seconds.
const MOST_RANKS: u64 = 1_000_000_000;

pub fn read(bytes: &[u8]) -> Result<Claim, ProofError> {
    let rest = bytes.strip_prefix(MARK).ok_or_else(|| damaged("it is no packed proof".into()))?;
    let (version, packed) = rest.split_first_chunk().ok_or_else(|| damaged("it is cut short".into()))?;
    let version = u32::from_le_bytes(*version);
    if version != VERSION {
        return Err(damaged(format!(
            "its format has version {version}, and this Sente reads only {VERSION}"
        )));
    }
    let mut numbers = Vec::new();
    let unpacked = flate2::read::MultiGzDecoder::new(packed).take(MOST_BYTES + 1).read_to_end(&mut numbers);
    if unpacked.map_err(|cause| damaged(format!("it is damaged: {cause}")))? as u64 > MOST_BYTES {
        return Err(damaged(format!("it unpacks to over the limit of {MOST_BYTES} bytes")));
    }
    let mut reader = Reader { rest: &numbers, points: Vec::new(), attacks: Vec::new(), count: 0, ranks: 0 };
    match reader.claim().filter(|_| reader.rest.is_empty()) {
        Some(claim) if claim.game.winning_line().is_none() => Ok(claim),
        Some(_) => Err(ProofError::NoPosition("the game is over before the proof begins".into())),
        None if reader.count > MOST_ATTACKS => {
            Err(damaged(format!("it has over the limit of {MOST_ATTACKS} attacks")))
        }
        None if reader.ranks > MOST_RANKS => {
            Err(damaged(format!("its ranks add up to over the limit of {MOST_RANKS}")))
        }
        None => Err(damaged(format!(
            "it is damaged at byte {} of its content",
            numbers.len() - reader.rest.len()
        ))),
    }
}

fn damaged(cause: String) -> ProofError {
    ProofError::BadPacking(cause)
}

struct Reader<'a> {
    rest: &'a [u8],
    /// Row by row.
    points: Vec<Point>,
    /// By the index of their point, with the one that was used last at the end.
    attacks: Vec<Vec<Tree>>,
    count: usize,
    /// Their sum so far.
    ranks: u64,
}

impl Reader<'_> {
    fn claim(&mut self) -> Option<Claim> {
        let rule = Rule::from_number(self.number()? as u64)?;
        let mut start = Setup::new(rule, Size::new(self.number()?, self.number()?).ok()?);
        (self.points, self.attacks) = (start.size().points().collect(), vec![Vec::new(); Point::INDICES]);
        for color in Color::BOTH {
            for _ in 0..self.number()? {
                let point = self.made()?.point().filter(|&point| start.stone(point).is_none())?;
                start.put(point, color).ok()?;
            }
        }
        start.set_turn(self.color()?);
        let mut game = Game::from_setup(start);
        for _ in 0..self.number().filter(|&moves| moves <= MAX_LINE)? {
            game.make(self.made()?).ok()?;
        }
        let (attacker, room) = (self.color()?, self.points.len());
        let tree = if attacker == game.turn() { self.attack(room) } else { self.defences(room) }?;
        Some(Claim { game, attacker, tree, is_abridged: true })
    }

    /// No line has more attacks than the board has `room` for.
    fn attack(&mut self, room: usize) -> Option<Tree> {
        let Move::Stone(point) = self.made()? else { return Some(Tree::default()) };
        let attack = match self.number()? {
            0 => {
                self.count += 1;
                Tree::attacking(
                    point,
                    self.defences(room.checked_sub(1).filter(|_| self.count <= MOST_ATTACKS)?)?,
                )
            }
            rank => {
                self.ranks += rank as u64;
                let earlier = &mut self.attacks[point.index()];
                earlier.remove(earlier.len().checked_sub(rank).filter(|_| self.ranks <= MOST_RANKS)?)
            }
        };
        self.attacks[point.index()].push(attack.clone());
        (attack.height() <= 2 * room).then_some(attack)
    }

    fn defences(&mut self, room: usize) -> Option<Tree> {
        let mut branches: Vec<(Move, Tree)> = Vec::new();
        for _ in 0..self.number()? {
            let reply = self.made().filter(|&reply| branches.iter().all(|branch| branch.0 != reply))?;
            branches.push((reply, self.attack(room)?));
        }
        Some(Tree::new(branches))
    }

    fn made(&mut self) -> Option<Move> {
        let Some(place) = self.number()?.checked_sub(1) else { return Some(Move::Pass) };
        self.points.get(place).map(|&point| point.into())
    }

    fn color(&mut self) -> Option<Color> {
        Color::BOTH.get(self.number()?).copied()
    }

    fn number(&mut self) -> Option<usize> {
        let mut sum = 0;
        for weight in (0..6).map(|digit| 16usize.pow(digit)) {
            let byte = usize::from(*self.rest.split_off_first()?);
            sum += weight * byte;
            if byte < ONE_BYTE {
                return Some(sum);
            }
        }
        None
    }
}
