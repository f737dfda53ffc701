//! The cells on the four lines through a point, as the bits of one word, so that all four are examined at once.
//!
//! Each direction has sixteen bits, of which eleven are cells: five behind the point, the point, and five ahead.

use super::ray::{MAX_REACH, Rays, Star};
use crate::game::{Color, Direction, Point};

pub(super) const CELLS: usize = 64;
const LANE: usize = CELLS / 4;
/// The point itself, as a cell of the row.
pub(super) const CENTRE: usize = MAX_REACH;
/// No cell's index is further than this from the centre's.
pub(super) const RADIUS: usize = MAX_REACH * (Point::STRIDE + 1);

/// The cell at `place` of the ray on one `side`.
#[inline(always)]
pub(super) const fn cell(direction: Direction, side: usize, place: usize) -> usize {
    LANE * direction as usize + if side == 0 { CENTRE - 1 - place } else { CENTRE + 1 + place }
}

/// The cells of one line, in their place among all four.
#[inline(always)]
pub(super) fn along(direction: Direction, bits: u16) -> u64 {
    u64::from(bits) << (LANE * direction as usize)
}

/// The index of a cell's point, if the centre's is `centre`.
#[inline(always)]
pub(super) fn index(centre: usize, cell: usize) -> usize {
    const OFFSETS: [i16; CELLS] = {
        let (mut offsets, mut cell) = ([0; CELLS], 0);
        while cell < CELLS {
            let (dx, dy) = Direction::ALL[cell / LANE].delta();
            offsets[cell] = (dy * Point::STRIDE as i32 + dx) as i16 * ((cell % LANE) as i16 - CENTRE as i16);
            cell += 1;
        }
        offsets
    };
    centre.wrapping_add_signed(OFFSETS[cell % CELLS].into())
}

/// What an empty point sees.
pub(super) struct Cross {
    stones: [u64; 2],
    /// The empty cells. Each of them sees the centre in turn, so a stone there changes just these.
    pub gaps: u64,
}

impl Cross {
    #[inline(always)]
    pub fn of(rays: &Rays, star: Star) -> Cross {
        let mut words = [0; 3];
        for direction in Direction::ALL {
            for (word, bits) in words.iter_mut().zip(rays.bits(star.line(direction))) {
                *word |= along(direction, bits);
            }
        }
        Cross { stones: [words[0], words[1]], gaps: words[2] }
    }

    /// The gaps whose force may change when `mover` takes the centre. Only a stretch of five cells that holds
    /// three stones of one colour and no obstacle can yield a four, so only the gaps in such stretches count.
    #[inline(always)]
    pub fn affected_by(&self, mover: Color) -> u64 {
        const CENTRES: u64 = 0x0001_0001_0001_0001 << CENTRE;
        let (own, enemy) = (self.stones[mover.index()] | CENTRES, self.stones[(!mover).index()]);
        let starts = promising(own, own | self.gaps) | promising(enemy, enemy | self.gaps | CENTRES);
        (starts | starts << 1 | starts << 2 | starts << 3 | starts << 4) & self.gaps
    }
}

/// The first cell of each stretch of five that lies in `room` and holds three of `stones` or more.
#[inline(always)]
fn promising(stones: u64, room: u64) -> u64 {
    let (mut one, mut two, mut three, mut fits) = (0, 0, 0, !0);
    for step in 0..5 {
        let stone = stones >> step;
        (one, two, three) = (one | stone, two | one & stone, three | two & stone);
        fits &= room >> step;
    }
    three & fits
}
