//! The accumulator: every point's activation and their sum, the pool, at each ply of the current line.
//!
//! A move pushes new activations for the points that it changed, and taking it back only points those at their old ones
//! again. The updates are lazy: neither happens until the network is asked something.

use super::board_lines::BoardLines;
use super::layout::CHANNELS;
use super::row_tables::RowTables;
use super::undo_stack::{BOTTOM, UndoStack};
use crate::game::Point;
use crate::simd::{Lanes, LineSums, Row};
use crate::threats::{MAX_PLY, Position, Star, StarChange};

const NOTHING: Row = Row([0; CHANNELS]);

pub struct Accumulator {
    /// By block of channels, then by a point's index.
    activations: Vec<UndoStack<Row, { Point::INDICES }>>,
    lines: Option<BoardLines>,
    plies: Vec<Ply>,
    /// By ply, then by block.
    pools: Vec<[i16; CHANNELS]>,
    work: Box<[Work]>,
}

#[derive(Clone, Copy)]
struct Ply {
    /// The position that it is for.
    key: u64,
    /// How high the stacks stand there.
    activations_top: usize,
    lines_top: usize,
    line_pool: LineSums,
}

/// A point that a move changed.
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
            plies: Vec::new(),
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
        self.plies.clear();
        for (activations, table) in self.activations.iter_mut().zip(&tables.blocks) {
            activations.rewind(BOTTOM + 1);
            let mut frame = activations.frame(position.empty_points().len());
            for (place, point) in position.empty_points().iter().enumerate() {
                frame.push(point.index());
                frame.above[place] =
                    activate::<PRODUCTS>(lanes, table.lookup()(position.star(point).dense(tables.rays)));
            }
        }
        let stars = position.empty_points().iter().map(|point| (point, position.star(point)));
        let changes: Vec<StarChange> = stars
            .filter(|(_, star)| star.sees_stones())
            .map(|(point, after)| StarChange { point, before: Star::CLOSED, after })
            .collect();
        self.advance::<PRODUCTS, _>(lanes, tables, position.key(), changes.len(), || changes.iter().copied());
    }

    /// Goes back to the last ply that is still for the position's line, and from there forward to its end. Returns the
    /// pools there: of each block of activations, and of the board lines' summaries.
    #[inline(always)]
    pub fn catch_up<const PRODUCTS: bool>(
        &mut self,
        lanes: impl Lanes,
        tables: &RowTables,
        position: &Position,
    ) -> (&[[i16; CHANNELS]], Option<&LineSums>) {
        let (mut known, blocks) = (position.ply().min(self.plies.len() - 1), self.activations.len());
        while self.plies[known].key != position.key_at(known) {
            known -= 1;
        }
        self.plies.truncate(known + 1);
        for activations in &mut self.activations {
            activations.rewind(self.plies[known].activations_top);
        }
        if let Some(lines) = &mut self.lines {
            lines.rewind(self.plies[known].lines_top);
        }
        for ply in known + 1..position.ply() + 1 {
            let changes = || position.changes_at(ply);
            self.advance::<PRODUCTS, _>(lanes, tables, position.key_at(ply), Position::MAX_CHANGES, changes);
        }
        let line_pool = self.lines.as_ref().map(|_| &self.plies[position.ply()].line_pool);
        (&self.pools[position.ply() * blocks..][..blocks], line_pool)
    }

    /// Adds a ply, at which no more than `most` points change.
    #[inline(always)]
    fn advance<const PRODUCTS: bool, I: Iterator<Item = StarChange>>(
        &mut self,
        lanes: impl Lanes,
        tables: &RowTables,
        key: u64,
        most: usize,
        changes: impl Fn() -> I,
    ) {
        let (ply, blocks, work) = (self.plies.len(), self.activations.len(), &mut self.work[..most]);
        let mut line_pool = self.plies.last().map_or(LineSums::default(), |ply| ply.line_pool);
        for (block, (activations, table)) in self.activations.iter_mut().zip(&tables.blocks).enumerate() {
            // Short loops, unlike one long one, keep their variables in registers.
            let mut frame = activations.frame(most);
            for StarChange { point, before, after } in changes() {
                let (place, old) = (frame.count, frame.push(point.index()));
                work[place] = Work {
                    after: after.dense(tables.rays),
                    before: before.dense(tables.rays),
                    index: point.index() as u16,
                    // Points that see no stone add nothing to a pool, which is how one network serves every board size.
                    pooled: std::hint::select_unpredictable(before.sees_stones(), old, BOTTOM as u16),
                };
            }
            let (work, above, below) = (&work[..frame.count], &mut frame.above[..frame.count], frame.below);
            let mut pool = if ply == 0 { [0; CHANNELS] } else { self.pools[(ply - 1) * blocks + block] };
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
            self.pools[ply * blocks + block] = pool;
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
        let lines_top = self.lines.as_ref().map_or(0, BoardLines::top);
        self.plies.push(Ply { key, activations_top: self.activations[0].top(), lines_top, line_pool });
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
