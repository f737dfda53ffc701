//! Line pooling, by which points on one row, column or diagonal of the board hear from each other.
//!
//! Each point sends half its channels to its four board lines, weighted by what it sees along each. A small layer makes
//! a summary of each line's sum. The value reads the pool of those summaries, and a candidate move receives its four.
//! A move changes about forty lines.

use super::layout::{LINE, LINK_DIVISOR, ROW, SEND};
use super::row_tables::{LineTables, Link};
use super::undo_stack::UndoStack;
use crate::game::{Direction, Point};
use crate::simd::{HALF, Half, Lanes, LineLayer, LineSums, Row};

/// Each direction has this many numbers for its lines.
const PER_DIRECTION: usize = 2 * Point::STRIDE;
pub const BOARD_LINES: usize = 4 * PER_DIRECTION;
/// How many the largest board has.
const MOST_LINES: usize = 6 * Point::MAX_SIDE - 2;

// Neither a line's sum nor the pool of summaries can overflow, and the kernels' shifts are those of the units.
const _: () = assert!(Point::MAX_SIDE as i32 * i8::MAX as i32 * SEND.limit <= i16::MAX as i32);
const _: () = assert!(MOST_LINES as i32 * LINE.limit <= i16::MAX as i32);
const _: () = assert!(ROW.unit * SEND.unit * LINK_DIVISOR == LINE.unit << LineLayer::SHIFT);
const _: () = assert!(LINE.unit == 1 << LineLayer::SHIFT && LINE.unit * LINK_DIVISOR == ROW.unit);

/// By direction, the number of the board line through the point with this index.
#[inline(always)]
pub fn board_lines(index: usize) -> [usize; 4] {
    const _: () = assert!(BOARD_LINES - 1 <= u8::MAX as usize);
    const fn number(direction: Direction, place: usize) -> u8 {
        (direction as usize * PER_DIRECTION + place) as u8
    }
    static NUMBERS: [[u8; 4]; Point::INDICES] = {
        let (mut numbers, mut index) = ([[0; 4]; Point::INDICES], 0);
        while index < Point::INDICES {
            let (x, y) = (index % Point::STRIDE, index / Point::STRIDE);
            numbers[index] = [
                number(Direction::Row, y),
                number(Direction::Column, x),
                number(Direction::Falling, Point::STRIDE + x - y),
                number(Direction::Rising, x + y),
            ];
            index += 1;
        }
        numbers
    };
    let [a, b, c, d] = &NUMBERS[index % Point::INDICES];
    [usize::from(*a), usize::from(*b), usize::from(*c), usize::from(*d)]
}

#[derive(Clone, Copy)]
struct BoardLine {
    sums: LineSums,
    summary: Half,
}

/// A point's activation and its star's dense indices, after a step and before it.
pub type Sender<'a> = [(&'a Row, [u16; 4]); 2];

pub struct BoardLines {
    lines: UndoStack<BoardLine, BOARD_LINES>,
    /// What the step in hand adds to each line's sums. They are zero between steps.
    gains: [LineSums; BOARD_LINES],
}

impl BoardLines {
    /// The lines of an empty board, whose pool is zero.
    #[inline(always)]
    pub fn new(lanes: impl Lanes, tables: &LineTables) -> BoardLines {
        let sums = LineSums::default();
        let summary = lanes.summarise(&lanes.line_inputs(&sums, &tables.layer), &tables.layer);
        BoardLines { lines: UndoStack::new(BoardLine { sums, summary }), gains: [sums; BOARD_LINES] }
    }

    #[inline(always)]
    pub fn top(&self) -> usize {
        self.lines.top()
    }

    #[inline(always)]
    pub fn rewind(&mut self, top: usize) {
        self.lines.rewind(top);
    }

    /// Follows a change of the points with these indices, and returns the pool after it. `sender` is asked for each by
    /// its place among them.
    #[inline(always)]
    pub fn advance<'a>(
        &mut self,
        lanes: impl Lanes,
        tables: &LineTables,
        points: impl Iterator<Item = usize> + Clone,
        sender: impl Fn(usize) -> Sender<'a>,
        mut pool: LineSums,
    ) -> LineSums {
        let mut changed = [0u64; 4];
        for index in points.clone() {
            for (bits, line) in changed.iter_mut().zip(board_lines(index)) {
                *bits |= 1 << (line % PER_DIRECTION);
            }
        }
        let links = tables.links.lookup();
        for (place, index) in points.enumerate() {
            let [after, before] = sender(place);
            let messages = [&lanes.halves(after.0)[0], &lanes.halves(before.0)[0]];
            let (after, before, lines) = (links(after.1), links(before.1), board_lines(index));
            for at in 0..4 {
                lanes.send(&mut self.gains[lines[at]], messages, [&after[at].send, &before[at].send]);
            }
        }
        // In one loop these stages would be so long a chain that the processor could not work on two lines at once.
        let mut frame = self.lines.frame(MOST_LINES);
        for (direction, mut bits) in changed.into_iter().enumerate() {
            while bits != 0 {
                let (place, line) = (frame.count, direction * PER_DIRECTION + bits.trailing_zeros() as usize);
                let mut sums = frame.below[usize::from(frame.push(line))].sums;
                sums.add(&std::mem::take(&mut self.gains[line]));
                frame.above[place] = BoardLine { sums, summary: lanes.line_inputs(&sums, &tables.layer) };
                bits &= bits - 1;
            }
        }
        for line in &mut frame.above[..frame.count] {
            line.summary = lanes.summarise(&line.summary, &tables.layer);
        }
        let mut change = LineSums::default();
        for (old, new) in frame.pairs() {
            const ONES: Half = Half([1; HALF]);
            lanes.send(&mut change, [&new.summary, &old.summary], [&ONES; 2]);
        }
        pool.add(&change);
        pool
    }

    /// The other half of a point's channels, with what it receives from its lines.
    #[inline(always)]
    pub fn receive(
        &self,
        lanes: impl Lanes,
        index: usize,
        activation: &Row,
        [a, b, c, d]: [&Link; 4],
    ) -> Half {
        let (line, lines) = (self.lines.newest(), board_lines(index));
        lanes.receive(
            &lanes.halves(activation)[1],
            [
                &line(lines[0]).summary,
                &line(lines[1]).summary,
                &line(lines[2]).summary,
                &line(lines[3]).summary,
            ],
            [&a.receive, &b.receive, &c.receive, &d.receive],
        )
    }
}
