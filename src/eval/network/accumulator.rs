//! The accumulator: every point's activation and their sum, the pool, wherever on the current line the network was asked.
//!
//! The updates are lazy. When the network is asked something, all the moves made since make one *step*, so that what several
//! of them changed is worked out once. A step pushes new activations, and taking it back only points at the old ones again.

use std::ops::Range;

use super::board_lines::BoardLines;
use super::layout::CHANNELS;
use super::row_tables::RowTables;
use super::undo_stack::{BOTTOM, UndoStack};
use crate::game::Point;
use crate::simd::{Lanes, LineSums, Row};
use crate::threats::{MAX_PLY, Position, Star};

const NOTHING: Row = Row([0; CHANNELS]);

pub struct Accumulator {
    /// By block of channels, then by a point's index.
    activations: Vec<UndoStack<Row, { Point::INDICES }>>,
    lines: Option<BoardLines>,
    steps: Vec<Step>,
    /// By step, then by block.
    pools: Vec<[i16; CHANNELS]>,
    work: Box<[Work]>,
}

#[derive(Clone, Copy)]
struct Step {
    /// The position that it leads to.
    ply: usize,
    key: u64,
    /// How high the stacks stand there.
    activations_top: usize,
    lines_top: usize,
    line_pool: LineSums,
}

/// A point that a step changes.
#[derive(Clone, Copy, Default)]
struct Work {
    /// Its star's dense indices.
    after: [u16; 4],
    before: [u16; 4],
    index: u16,
    /// Where its share of the pool lay.
    pooled: u16,
}

impl Accumulator {
    pub fn new(blocks: usize) -> Accumulator {
        Accumulator {
            activations: (0..blocks).map(|_| UndoStack::new(NOTHING)).collect(),
            lines: None,
            steps: Vec::new(),
            pools: vec![[0; CHANNELS]; (MAX_PLY + 1) * blocks],
            work: vec![Work::default(); Point::INDICES].into(),
        }
    }

    /// A full refresh.
    #[inline(always)]
    pub fn reset<const PRODUCTS: bool>(
        &mut self,
        lanes: impl Lanes,
        tables: &RowTables,
        position: &Position,
    ) {
        self.lines = tables.lines.as_ref().map(|tables| BoardLines::new(lanes, tables));
        self.steps.clear();
        for (activations, table) in self.activations.iter_mut().zip(&tables.blocks) {
            activations.rewind(BOTTOM + 1);
            let mut frame = activations.frame(position.empty_points().len());
            for (place, point) in position.empty_points().iter().enumerate() {
                frame.push(point.index());
                frame.above[place] =
                    activate::<PRODUCTS>(lanes, table.lookup()(position.star(point).dense(tables.rays)));
            }
        }
        let seeing = || position.empty_points().iter().filter(|&point| position.star(point).sees_stones());
        self.advance::<PRODUCTS, _>(lanes, tables, position, 0..1, Point::INDICES, |_| {
            seeing().map(|point| (point, Star::CLOSED))
        });
    }

    /// Goes back to the last step that is still for the position's line, and from there forward to its end. Returns the
    /// pools there: of each block of activations, and of the board lines' summaries.
    #[inline(always)]
    pub fn catch_up<const PRODUCTS: bool>(
        &mut self,
        lanes: impl Lanes,
        tables: &RowTables,
        position: &Position,
    ) -> (&[[i16; CHANNELS]], Option<&LineSums>) {
        let is_on_line = |step: &Step| step.ply <= position.ply() && step.key == position.key_at(step.ply);
        let kept = self.steps.iter().rposition(is_on_line).expect("the accumulator is reset for each setup");
        self.steps.truncate(kept + 1);
        let Step { ply, activations_top, lines_top, .. } = self.steps[kept];
        for activations in &mut self.activations {
            activations.rewind(activations_top);
        }
        if let Some(lines) = &mut self.lines {
            lines.rewind(lines_top);
        }
        if ply < position.ply() {
            let plies = ply + 1..position.ply() + 1;
            let room = Point::INDICES.min(plies.len() * Position::MAX_CHANGES);
            self.advance::<PRODUCTS, _>(lanes, tables, position, plies, room, |ply| position.changes_at(ply));
        }
        let (last, blocks) = (self.steps.len() - 1, self.activations.len());
        (&self.pools[last * blocks..][..blocks], self.lines.as_ref().map(|_| &self.steps[last].line_pool))
    }

    /// Adds a step over these plies, which lead to the position. Their changes must fit in `room`.
    #[inline(always)]
    fn advance<const PRODUCTS: bool, I: Iterator<Item = (Point, Star)>>(
        &mut self,
        lanes: impl Lanes,
        tables: &RowTables,
        position: &Position,
        plies: Range<usize>,
        room: usize,
        changes_at: impl Fn(usize) -> I,
    ) {
        let (step, blocks, work) = (self.steps.len(), self.activations.len(), &mut self.work[..room]);
        let mut line_pool = self.steps.last().map_or(LineSums::default(), |step| step.line_pool);
        for (block, (activations, table)) in self.activations.iter_mut().zip(&tables.blocks).enumerate() {
            // Short loops, unlike one long one, keep their variables in registers.
            let mut frame = activations.frame(room);
            for ply in plies.clone() {
                for (point, before) in changes_at(ply) {
                    // If the point has changed before, the next one overwrites this.
                    let (place, old) = (frame.count, frame.push_once(point.index()));
                    work[place] = Work {
                        after: position.star(point).dense(tables.rays),
                        before: before.dense(tables.rays),
                        index: point.index() as u16,
                        // Points that see no stone add nothing to a pool, which is how one network serves every board size.
                        pooled: std::hint::select_unpredictable(before.sees_stones(), old, BOTTOM as u16),
                    };
                }
            }
            let (work, above, below) = (&work[..frame.count], &mut frame.above[..frame.count], frame.below);
            let mut pool = if step == 0 { [0; CHANNELS] } else { self.pools[(step - 1) * blocks + block] };
            let rows = table.lookup();
            lanes.add_differences(
                &mut pool,
                work.len(),
                #[inline(always)]
                |at| {
                    above[at] = activate::<PRODUCTS>(lanes, rows(work[at].after));
                    (above[at], &below[usize::from(work[at].pooled)])
                },
            );
            self.pools[step * blocks + block] = pool;
            if let (0, Some(lines), Some(tables)) = (block, &mut self.lines, &tables.lines) {
                let above = &*above;
                line_pool = lines.advance(
                    lanes,
                    tables,
                    work.iter().map(|work| work.index.into()),
                    #[inline(always)]
                    |at| {
                        [
                            (&above[at], work[at].after),
                            (&below[usize::from(work[at].pooled)], work[at].before),
                        ]
                    },
                    line_pool,
                );
            }
        }
        let (activations_top, lines_top) =
            (self.activations[0].top(), self.lines.as_ref().map_or(0, BoardLines::top));
        self.steps.push(Step {
            ply: position.ply(),
            key: position.key(),
            activations_top,
            lines_top,
            line_pool,
        });
    }

    /// By a point's index: one block of its activation in the position last caught up with.
    #[inline(always)]
    pub fn activations<'a>(&'a self, block: usize) -> impl Fn(usize) -> &'a Row + Copy {
        self.activations[block].newest()
    }

    #[inline(always)]
    pub fn lines(&self) -> Option<&BoardLines> {
        self.lines.as_ref()
    }
}

#[inline(always)]
fn activate<const PRODUCTS: bool>(lanes: impl Lanes, rows: [&Row; 4]) -> Row {
    let activation = lanes.activate(rows);
    if PRODUCTS { lanes.gate(&activation) } else { activation }
}
