//! The engine: a position and limits in, a move and progress reports out.

mod balance;
mod opening;
#[cfg(test)]
mod tests;

pub use balance::Swap2;
pub use opening::{Balance, random_stones};

use crate::eval::{Model, Score};
use crate::game::{Point, Setup};
use crate::search::{Limits, Monitor, Params, Report, Shared, TranspositionTable, Worker};

const MIB: usize = 1 << 20;
/// What the process needs besides the table: its code, the tables of every rule, queued input and stacks.
const RESERVED_BYTES: usize = 48 * MIB;
const MAX_TABLE_BYTES: usize = if usize::BITS > 32 { 4096 } else { 1024 } * MIB;
const BYTES_PER_THREAD: usize = 2 * MIB;

pub struct Engine {
    pub params: Params,
    pub threads: usize,
    /// The limit on the whole process.
    pub memory: usize,
    /// A size for the table that the user has asked for.
    pub table_bytes: Option<usize>,
    model: Model,
    table: TranspositionTable,
    workers: Vec<Worker>,
}

impl Engine {
    pub const DEFAULT_MEMORY: usize = 350_000_000;
    pub const MAX_THREADS: usize = 64;

    pub fn new() -> Engine {
        Engine::with_model(Model::shipped())
    }

    pub fn with_model(model: Model) -> Engine {
        Engine {
            model,
            params: Params::default(),
            threads: 1,
            memory: Engine::DEFAULT_MEMORY,
            table_bytes: None,
            table: TranspositionTable::new(0),
            workers: Vec::new(),
        }
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Drops all that earlier searches learned, so that the next one depends on its position and limits alone.
    pub fn forget(&mut self) {
        self.table = TranspositionTable::new(0);
    }

    /// Builds the tables that this position's rule needs. A search does so anyway, but on its own clock.
    pub fn prepare(&mut self, setup: &Setup) {
        let affordable = self.memory.saturating_sub(RESERVED_BYTES) / (2 * BYTES_PER_THREAD);
        let threads = self.threads.min(affordable).clamp(1, Engine::MAX_THREADS);
        self.workers.resize_with(threads, || Worker::new(setup, &self.model));
        self.workers.iter_mut().for_each(|worker| worker.reset(setup));
    }

    /// Returns `None` on a full board.
    pub fn think(&mut self, setup: &Setup, limits: &Limits, monitor: &mut dyn Monitor) -> Option<Report> {
        self.prepare(setup);
        self.fit_table(limits);
        self.run(limits, monitor)
    }

    /// Searches without limit, in the table as it is, until the monitor stops it.
    pub fn ponder(&mut self, setup: &Setup, monitor: &mut dyn Monitor) {
        self.prepare(setup);
        self.run(&Limits { wants_score: true, ..Limits::default() }, monitor);
    }

    /// The static value of the position after some more moves, to the side then to move.
    fn glance(&mut self, setup: &Setup, moves: &[Point]) -> Score {
        self.prepare(&setup.after(moves));
        self.workers[0].value()
    }

    fn run(&mut self, limits: &Limits, monitor: &mut dyn Monitor) -> Option<Report> {
        self.table.next_search();
        let shared = &Shared::new(&self.table, &self.params, limits);
        let (main, helpers) = self.workers.split_first_mut()?;
        // The helpers search the same position and only fill the table; they drift apart by themselves.
        std::thread::scope(|scope| {
            for helper in helpers {
                scope.spawn(move || helper.help(shared));
            }
            main.search(shared, monitor)
        })
    }

    /// A table larger than the search can fill only costs page faults and cache misses, so it grows with the
    /// limits. Growing forgets, so it takes big steps.
    fn fit_table(&mut self, limits: &Limits) {
        let most = self
            .memory
            .saturating_sub(RESERVED_BYTES + self.workers.len() * BYTES_PER_THREAD)
            .clamp(MIB, MAX_TABLE_BYTES);
        let by_time = limits.time.map(|time| {
            (time.soft.unwrap_or(time.hard).min(time.hard).as_micros() as u64)
                .saturating_mul(self.workers.len() as u64)
        });
        let nodes = match (limits.nodes, limits.depth) {
            // The clock must have no say in a search that is meant to be repeatable.
            (Some(nodes), _) if nodes < 100_000_000 => nodes,
            (None, Some(depth)) if depth < 20 => 500_000,
            _ => by_time.unwrap_or(u64::MAX),
        };
        let useful = usize::try_from(nodes.saturating_mul(24)).unwrap_or(usize::MAX).max(MIB / 4);
        let wanted = self.table_bytes.unwrap_or(useful).min(most);
        let current = self.table.bytes();
        if current < wanted / 2 || current > self.table_bytes.map_or(most, |_| wanted) {
            self.table = TranspositionTable::new(wanted);
        }
    }
}
