//! Every point's activation and their sum, the pool, at each height of the current line.
//!
//! Activations lie on a stack. A move pushes new ones for the points that it changed, and taking it back only
//! points those at their old ones again. Neither happens until the network is asked something.

use super::factors::slant;
use super::fold::Folded;
use super::layout::CHANNELS;
use crate::game::{Direction, Point};
use crate::simd::{Lanes, Row};
use crate::threats::{MAX_PLY, Position};

const NOTHING: Row = Row([0; CHANNELS]);
/// The bottom of the stack, which holds [`NOTHING`].
const BOTTOM: usize = 0;

pub struct Pools {
    blocks: Vec<Block>,
    /// The position that each height is for, and how high the stacks stand there.
    heights: Vec<(u64, usize)>,
    /// By height, then by block.
    pools: Vec<[i16; CHANNELS]>,
}

/// One block of the channels.
struct Block {
    /// By point: where its activation lies on the stack.
    places: [u16; Point::INDICES],
    stack: Vec<Row>,
    /// For each activation on the stack, its point and where the one that it replaced lies.
    replaced: Vec<(u16, u16)>,
    top: usize,
    /// For each point that a move changed: its rows, and where its share of the pool lay.
    work: [([u16; 4], u16); Position::MAX_CHANGES],
}

impl Pools {
    pub fn new(blocks: usize) -> Pools {
        let block = |_| Block {
            places: [0; Point::INDICES],
            stack: Vec::new(),
            replaced: Vec::new(),
            top: 0,
            work: [([0; 4], 0); _],
        };
        Pools {
            blocks: (0..blocks).map(block).collect(),
            heights: Vec::new(),
            pools: vec![[0; CHANNELS]; (MAX_PLY + 1) * blocks],
        }
    }

    #[inline(always)]
    pub fn reset<const PRODUCTS: bool>(&mut self, lanes: impl Lanes, folded: &Folded, position: &Position) {
        for (number, block) in self.blocks.iter_mut().enumerate() {
            block.top = BOTTOM + 1;
            block.reserve(Point::INDICES);
            let (rows, mut pool) = (Rows::<PRODUCTS>::of(folded, number), [0; CHANNELS]);
            for point in position.empty_points() {
                let (star, place) = (position.star(point), block.top);
                (block.stack[place], block.places[point.index()]) =
                    (rows.activation(lanes, star.dense(rows.rays)), place as u16);
                block.top += 1;
                if star.sees_stones() {
                    lanes.add_differences(&mut pool, 1, |_| (block.stack[place], &NOTHING));
                }
            }
            self.pools[number] = pool;
        }
        self.heights.clear();
        self.heights.push((position.key(), self.blocks[0].top));
    }

    /// Goes back to the last height that is still for the position's line, and from there forward to its end.
    /// Returns the pool there.
    #[inline(always)]
    pub fn catch_up<const PRODUCTS: bool>(
        &mut self,
        lanes: impl Lanes,
        folded: &Folded,
        position: &Position,
    ) -> &[[i16; CHANNELS]] {
        let (mut known, blocks) = (position.ply().min(self.heights.len() - 1), self.blocks.len());
        while self.heights[known].0 != position.key_at(known) {
            known -= 1;
        }
        self.heights.truncate(known + 1);
        for block in &mut self.blocks {
            block.rewind(self.heights[known].1);
        }
        for height in known + 1..position.ply() + 1 {
            for (number, block) in self.blocks.iter_mut().enumerate() {
                let (rows, pool) =
                    (Rows::<PRODUCTS>::of(folded, number), self.pools[(height - 1) * blocks + number]);
                self.pools[height * blocks + number] = block.advance(lanes, rows, position, height, pool);
            }
            self.heights.push((position.key_at(height), self.blocks[0].top));
        }
        &self.pools[position.ply() * blocks..][..blocks]
    }

    /// By a point's index: one block of its activation in the position last caught up with.
    #[inline(always)]
    pub fn activations<'a>(&'a self, block: usize) -> impl Fn(usize) -> &'a Row {
        let (places, stack) = (&self.blocks[block].places, &self.blocks[block].stack[..]);
        #[inline(always)]
        move |index| &stack[usize::from(places[index])]
    }
}

impl Block {
    #[inline(always)]
    fn reserve(&mut self, count: usize) {
        if self.stack.len() < self.top + count {
            self.stack.resize(self.top + count, NOTHING);
            self.replaced.resize(self.top + count, (0, 0));
        }
    }

    #[inline(always)]
    fn rewind(&mut self, top: usize) {
        for &(index, place) in self.replaced[top..self.top].iter().rev() {
            self.places[usize::from(index) % Point::INDICES] = place;
        }
        self.top = top;
    }

    /// Follows the move that led to `height`, and returns the pool after it.
    #[inline(always)]
    fn advance<const PRODUCTS: bool>(
        &mut self,
        lanes: impl Lanes,
        rows: Rows<PRODUCTS>,
        position: &Position,
        height: usize,
        mut pool: [i16; CHANNELS],
    ) -> [i16; CHANNELS] {
        self.reserve(Position::MAX_CHANGES);
        let (below, above) = self.stack.split_at_mut(self.top);
        let (above, replaced) =
            (&mut above[..Position::MAX_CHANGES], &mut self.replaced[self.top..][..Position::MAX_CHANGES]);
        // Two short loops, unlike one long one, keep their variables in registers.
        let (work, mut count) = (&mut self.work, 0);
        for change in position.changes_at(height) {
            let index = change.point.index();
            let old = std::mem::replace(&mut self.places[index], (self.top + count) as u16);
            // Points that see no stone add nothing to the pool, which is how one network serves every board size.
            let pooled = std::hint::select_unpredictable(change.before.sees_stones(), old, BOTTOM as u16);
            (replaced[count], work[count]) = ((index as u16, old), (change.after.dense(rows.rays), pooled));
            count += 1;
        }
        let (work, above) = (&work[..count], &mut above[..count]);
        lanes.add_differences(
            &mut pool,
            count,
            #[inline(always)]
            |at| {
                let (lines, pooled) = work[at];
                above[at] = rows.activation(lanes, lines);
                (above[at], &below[usize::from(pooled)])
            },
        );
        self.top += count;
        pool
    }
}

/// One block's row tables as plain values, which stay in registers through a loop.
#[derive(Clone, Copy)]
struct Rows<'a, const PRODUCTS: bool> {
    by_slant: [&'a [Row]; 2],
    rays: usize,
}

impl<'a, const PRODUCTS: bool> Rows<'a, PRODUCTS> {
    #[inline(always)]
    fn of(folded: &'a Folded, block: usize) -> Self {
        let [straight, diagonal] = &folded.blocks[block];
        Rows { by_slant: [straight, &diagonal[..straight.len()]], rays: folded.rays }
    }

    #[inline(always)]
    fn activation(&self, lanes: impl Lanes, lines: [u16; 4]) -> Row {
        let row = |direction| &self.by_slant[slant(direction)][usize::from(lines[direction as usize])];
        let activation = lanes.activate([
            row(Direction::Row),
            row(Direction::Column),
            row(Direction::Falling),
            row(Direction::Rising),
        ]);
        if PRODUCTS { lanes.gate(&activation) } else { activation }
    }
}
