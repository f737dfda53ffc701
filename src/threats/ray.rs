//! What an empty point sees in one direction, numbered so that a new stone costs one table lookup.
//!
//! A ray lists the cells going outwards, and stops once nothing further can matter to either player: at the
//! edge, at a dead stone, or as soon as it has met both colours. That leaves fewer than 256 rays.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::zobrist::HASH_MULTIPLIER;
use crate::game::{Cell, Color, Direction, Rule};

/// Everything that can be put on an empty point.
pub(super) const PIECES: [Cell; 3] = [Cell::Stone(Color::Black), Cell::Stone(Color::White), Cell::Dead];
pub(super) const DEAD: usize = 2;
pub(super) const MAX_REACH: usize = 5;
/// Numbers below this are kept for rays without stones: ray `n` has `n` empty cells before the edge.
const STONELESS: usize = 8;

pub struct Rays {
    reach: usize,
    cells: Vec<Vec<Cell>>,
    numbers: HashMap<Vec<Cell>, u8>,
    /// By piece, distance less one and ray: the bits of the ray's number that the piece flips.
    pub(super) flips: [[[u8; 256]; MAX_REACH]; 3],
    /// By side and ray: its part of [`Rays::bits`].
    bits: [[[u16; 3]; 256]; 2],
}

impl Rays {
    /// Freestyle looks four cells each way. The other rules also need the cell just beyond a five.
    pub fn of(rule: Rule) -> &'static Rays {
        static SHORT: LazyLock<Rays> = LazyLock::new(|| Rays::new(4));
        static LONG: LazyLock<Rays> = LazyLock::new(|| Rays::new(MAX_REACH));
        if rule == Rule::Freestyle { &SHORT } else { &LONG }
    }

    fn new(reach: usize) -> Rays {
        let (flips, bits) = ([[[0; 256]; MAX_REACH]; 3], [[[0; 3]; 256]; 2]);
        let mut rays = Rays { reach, cells: Vec::new(), numbers: HashMap::new(), flips, bits };
        for room in 0..STONELESS {
            let cells = rays.trim(&[vec![Cell::Empty; room], vec![Cell::Dead]].concat());
            rays.numbers.entry(cells.clone()).or_insert(room as u8);
            rays.cells.push(cells);
        }
        let mut ray = 0;
        while ray < rays.cells.len() {
            for place in rays.gaps(ray as u8).collect::<Vec<_>>() {
                for (piece, &cell) in PIECES.iter().enumerate() {
                    let mut cells = rays.cells[ray].clone();
                    cells[place] = cell;
                    rays.flips[piece][place][ray] = ray as u8 ^ rays.enrol(&cells);
                }
            }
            for (place, cell) in rays.cells[ray].iter().enumerate() {
                if let Some(kind) = [PIECES[0], PIECES[1], Cell::Empty].iter().position(|kind| kind == cell) {
                    rays.bits[0][ray][kind] |= 1 << (MAX_REACH - 1 - place);
                    rays.bits[1][ray][kind] |= 1 << (MAX_REACH + 1 + place);
                }
            }
            ray += 1;
        }
        rays
    }

    fn enrol(&mut self, cells: &[Cell]) -> u8 {
        *self.numbers.entry(self.trim(cells)).or_insert_with_key(|cells| {
            self.cells.push(cells.clone());
            (self.cells.len() - 1) as u8
        })
    }

    fn trim(&self, cells: &[Cell]) -> Vec<Cell> {
        let mut kept = Vec::new();
        for &cell in cells.iter().take(self.reach) {
            kept.push(cell);
            if cell == Cell::Dead || Color::BOTH.iter().all(|&color| kept.contains(&Cell::Stone(color))) {
                break;
            }
        }
        kept
    }

    pub fn reach(&self) -> usize {
        self.reach
    }

    pub fn count(&self) -> usize {
        self.cells.len()
    }

    pub fn cells(&self, ray: u8) -> &[Cell] {
        &self.cells[usize::from(ray)]
    }

    /// The number of the ray that begins with these cells.
    pub fn number(&self, cells: &[Cell]) -> u8 {
        self.numbers[&self.trim(cells)]
    }

    /// Every line that these rays can form, in the order of [`RayPair::dense`].
    pub fn lines(&self) -> impl Iterator<Item = RayPair> + use<> {
        let count = self.count() as u8;
        (0..count).flat_map(move |ahead| (0..count).map(move |behind| RayPair([behind, ahead])))
    }

    /// The places of a ray's empty cells; place 0 is the neighbouring cell.
    pub(super) fn gaps(&self, ray: u8) -> impl Iterator<Item = usize> {
        self.cells(ray).iter().enumerate().filter(|(_, cell)| **cell == Cell::Empty).map(|(place, _)| place)
    }

    /// Where a line has black stones, white stones and gaps: a bit for each cell, with the point's own in the
    /// middle of eleven.
    #[inline]
    pub(super) fn bits(&self, line: RayPair) -> [u16; 3] {
        let [behind, ahead] = [0, 1].map(|side| self.bits[side][usize::from(line.0[side])]);
        [0, 1, 2].map(|kind| behind[kind] | ahead[kind])
    }

    /// The line after a stone of `color` lands at `place` on one of its sides.
    #[inline]
    pub(super) fn with_stone(&self, mut line: RayPair, side: usize, place: usize, color: Color) -> RayPair {
        line.0[side] ^= self.flips[color.index()][place][usize::from(line.0[side])];
        line
    }
}

/// The two rays of a point along one direction: behind it, then ahead of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RayPair(pub [u8; 2]);

impl RayPair {
    #[inline]
    pub(super) fn index(self) -> usize {
        u16::from_le_bytes(self.0).into()
    }

    #[inline]
    pub fn reversed(self) -> RayPair {
        RayPair([self.0[1], self.0[0]])
    }

    /// An index without gaps, given the [number of rays](Rays::count).
    #[inline]
    pub fn dense(self, rays: usize) -> usize {
        usize::from(self.0[1]) * rays + usize::from(self.0[0])
    }
}

/// All eight rays of a point, one byte each: a [`RayPair`] per direction, the row in the lowest bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Star(pub(super) u64);

impl Star {
    /// Walled in on every side, so that no stone changes it. Occupied points and the margin hold this.
    pub const CLOSED: Star = Star(0);

    #[inline]
    pub fn line(self, direction: Direction) -> RayPair {
        RayPair(((self.0 >> (16 * direction as u32)) as u16).to_le_bytes())
    }

    /// Each line's [dense index](RayPair::dense), all four in one multiplication.
    #[inline(always)]
    pub fn dense(self, rays: usize) -> [u16; 4] {
        const BEHIND: u64 = 0x00ff_00ff_00ff_00ff;
        let indices = (self.0 >> 8 & BEHIND) * rays as u64 + (self.0 & BEHIND);
        [0, 16, 32, 48].map(|shift| (indices >> shift) as u16)
    }

    #[inline]
    pub(super) fn with_line(self, direction: Direction, line: RayPair) -> Star {
        let shift = 16 * direction as u32;
        Star(self.0 & !(0xffff << shift) | (line.index() as u64) << shift)
    }

    /// A hash of the rays, best in its high bits.
    #[inline]
    pub(crate) fn digest(self) -> u64 {
        self.0.wrapping_mul(HASH_MULTIPLIER)
    }

    #[inline]
    pub fn sees_stones(self) -> bool {
        self.0 & u64::from_le_bytes([!(STONELESS as u8 - 1); 8]) != 0
    }
}
