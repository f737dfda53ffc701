//! Make and unmake, which keep every point's rays, the forcing points and the Zobrist key current.

use super::cross::{self, CELLS, CENTRE, Cross, RADIUS};
use super::forcing_points::ForcingPoints;
use super::pattern::{Force, Pattern, PatternCounts};
use super::pattern_table::PatternTable;
use super::point_set::{PointSet, WORDS, ones};
use super::ray::{DEAD, MAX_REACH, Star};
use super::zobrist::{SIDE_KEY, empty_key, piece_key};
use crate::game::{Cell, Color, Direction, Point, Rule, Setup, Size};

/// How many moves can be made, and taken back again, on top of a setup.
pub const MAX_PLY: usize = 250;
/// Room for every point and for the margin below the last row.
const GRID: usize = Point::INDICES + RADIUS;

/// The state after one move, with what is needed to take the move back.
#[derive(Clone)]
struct StateInfo {
    key: u64,
    /// This move and the one before. A pass is `None`.
    recent: [Option<Point>; 2],
    forcing_mark: usize,
    /// The cells of the move's [cross] whose stars it changed.
    changed: u64,
    /// The stars of all its cells.
    before: [Star; CELLS],
}

/// What the tests for double threes have come to since the setup.
#[derive(Clone, Copy, Default)]
pub struct FoulTests {
    /// Stones placed on trial, each of which costs about as much as a node of a search.
    pub steps: u64,
    /// Tests that ran out of steps.
    pub unsettled: u64,
}

#[derive(Clone)]
pub struct Position {
    patterns: &'static PatternTable,
    size: Size,
    turn: Color,
    stars: Box<[Star; GRID]>,
    empty: PointSet,
    /// How many points are not empty.
    taken: usize,
    /// The points near a stone of the setup.
    near: [u64; WORDS + 2],
    forcing: ForcingPoints,
    states: Vec<StateInfo>,
    pub foul_tests: FoulTests,
    ply: usize,
}

impl Position {
    /// A stone changes its own point, and those that it sees on eight rays.
    pub const MAX_CHANGES: usize = 1 + 8 * MAX_REACH;

    pub fn new(setup: &Setup) -> Position {
        let before = [Star::CLOSED; CELLS];
        let state = StateInfo { key: 0, recent: [None; 2], forcing_mark: 0, changed: 0, before };
        let mut position = Position {
            patterns: PatternTable::of(setup.rule),
            size: setup.board.size(),
            turn: setup.turn,
            stars: Box::new([Star::CLOSED; GRID]),
            empty: PointSet::default(),
            taken: 0,
            near: [0; WORDS + 2],
            forcing: ForcingPoints::new(MAX_PLY * Position::MAX_CHANGES),
            states: vec![state; MAX_PLY + 1],
            foul_tests: FoulTests::default(),
            ply: 0,
        };
        position.reset(setup);
        position
    }

    /// Starts again from another setup, reusing the memory.
    pub fn reset(&mut self, setup: &Setup) {
        let size = setup.board.size();
        (self.patterns, self.size, self.turn, self.ply) = (PatternTable::of(setup.rule), size, setup.turn, 0);
        (self.empty, self.taken, self.near) = (size.points().collect(), 0, [0; WORDS + 2]);
        self.forcing.clear();
        self.stars.fill(Star::CLOSED);
        self.foul_tests = FoulTests::default();
        for point in size.points() {
            self.stars[point.index()] = self.bare_star(point);
        }
        let mut key = empty_key(setup.rule, size);
        for point in size.points() {
            let piece = match setup.board.get(point) {
                Cell::Empty => continue,
                Cell::Stone(color) => color.index(),
                Cell::Dead => DEAD,
            };
            self.place(point, piece);
            spread(&mut self.near, point);
            key ^= piece_key(point, piece);
        }
        self.forcing
            .update(self.empty.iter().map(|point| (point, self.patterns.forces(self.stars[point.index()]))));
        self.forcing.forget();
        self.states[0].key = if setup.turn == Color::White { key ^ SIDE_KEY } else { key };
        self.states[0].recent = setup.recent;
    }

    /// The star of a point on the empty board, where each ray is numbered by its room before the edge.
    fn bare_star(&self, point: Point) -> Star {
        let reach = self.patterns.rays.reach();
        let room =
            [point.x(), self.size.width() - 1 - point.x(), point.y(), self.size.height() - 1 - point.y()];
        let [left, right, up, down] = room.map(|room| room.min(reach) as u8);
        Star(u64::from_le_bytes([
            left,
            right,
            up,
            down,
            left.min(up),
            right.min(down),
            right.min(up),
            left.min(down),
        ]))
    }

    pub fn play(&mut self, point: Point) {
        debug_assert!(self.is_empty(point));
        let (mover, cross) = (self.turn, Cross::of(self.patterns.rays, self.star(point)));
        self.push(Some(point), self.key_after(point), cross.gaps | 1 << CENTRE);
        self.place(point, mover.index());
        let affected = cross.affected_by(mover) | u64::from(self.forcing.has(point)) << CENTRE;
        self.forcing.update(ones(affected).map(|cell| {
            let point = Point::from_index(cross::index(point.index(), cell));
            (point, self.patterns.forces(self.stars[point.index()]))
        }));
    }

    /// A null move: hands the turn over without a stone, to see what the opponent threatens.
    pub fn pass(&mut self) {
        self.push(None, self.key() ^ SIDE_KEY, 0);
    }

    /// Plays a move for good, making it part of the setup.
    pub fn commit(&mut self, point: Point) {
        debug_assert_eq!(self.ply, 0);
        self.play(point);
        spread(&mut self.near, point);
        (self.states[0].key, self.states[0].recent) = (self.key(), self.recent());
        self.ply = 0;
        self.forcing.forget();
    }

    #[inline]
    fn push(&mut self, point: Option<Point>, key: u64, changed: u64) {
        let previous = self.recent()[0];
        self.ply += 1;
        self.turn = !self.turn;
        let state = &mut self.states[self.ply];
        (state.key, state.recent) = (key, [point, previous]);
        (state.changed, state.forcing_mark) = (changed, self.forcing.mark());
    }

    /// The hot loop. It rewrites every neighbour, whether or not that changes, so it needs no branch.
    #[inline(always)]
    fn place(&mut self, point: Point, piece: usize) {
        let (rays, state) = (self.patterns.rays, &mut self.states[self.ply]);
        let (flips, stars) = (&rays.flips[piece], around(&mut self.stars, point));
        state.before[CENTRE] = std::mem::replace(&mut stars[RADIUS], Star::CLOSED);
        for_each_neighbour(
            rays.reach(),
            #[inline(always)]
            |direction, side, place| {
                let cell = cross::cell(direction, side, place);
                // A neighbour ahead of the new stone sees it behind.
                let (star, shift) =
                    (&mut stars[cross::index(RADIUS, cell)], 16 * direction as usize + 8 * (1 - side));
                state.before[cell] = *star;
                star.0 ^= u64::from(flips[place][usize::from((star.0 >> shift) as u8)]) << shift;
            },
        );
        self.empty.set(point, false);
        self.taken += 1;
    }

    pub fn undo(&mut self) {
        let state = &self.states[self.ply];
        if let Some(point) = state.recent[0] {
            let stars = around(&mut self.stars, point);
            stars[RADIUS] = state.before[CENTRE];
            for_each_neighbour(
                self.patterns.rays.reach(),
                #[inline(always)]
                |direction, side, place| {
                    let cell = cross::cell(direction, side, place);
                    stars[cross::index(RADIUS, cell)] = state.before[cell];
                },
            );
            self.empty.insert(point);
            self.taken -= 1;
            self.forcing.rewind(state.forcing_mark);
        }
        self.ply -= 1;
        self.turn = !self.turn;
    }

    #[inline]
    pub fn rule(&self) -> Rule {
        self.patterns.rule()
    }

    #[inline]
    pub fn patterns(&self) -> &'static PatternTable {
        self.patterns
    }

    pub fn size(&self) -> Size {
        self.size
    }

    #[inline]
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// How many moves stand on top of the setup.
    #[inline]
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The Zobrist key of the stones, the side to move, the rule and the size.
    #[inline]
    pub fn key(&self) -> u64 {
        self.key_at(self.ply)
    }

    #[inline]
    pub fn key_at(&self, ply: usize) -> u64 {
        self.states[ply].key
    }

    #[inline]
    pub fn key_after(&self, point: Point) -> u64 {
        self.key() ^ SIDE_KEY ^ piece_key(point, self.turn.index())
    }

    /// The points that the move to `ply` changed, each with the star that it had before. An evaluator can catch up from
    /// this whenever it likes.
    #[inline]
    pub fn changes_at(&self, ply: usize) -> impl Iterator<Item = (Point, Star)> {
        let state = &self.states[ply];
        let centre = state.recent[0].map_or(0, Point::index);
        ones(state.changed)
            .map(move |cell| (Point::from_index(cross::index(centre, cell)), state.before[cell]))
    }

    /// The last move and the one before.
    #[inline]
    pub fn recent(&self) -> [Option<Point>; 2] {
        self.states[self.ply].recent
    }

    /// The move `age` plies before the last one, with the star that its point had then. There is none for a
    /// pass, or for a move of the setup.
    #[inline]
    pub fn played(&self, age: usize) -> Option<(Point, Star)> {
        let state = &self.states[self.ply.checked_sub(age).filter(|&ply| ply > 0)?];
        Some((state.recent[0]?, state.before[CENTRE]))
    }

    #[inline]
    pub fn is_empty(&self, point: Point) -> bool {
        self.empty.contains(point)
    }

    #[inline]
    pub fn empty_points(&self) -> &PointSet {
        &self.empty
    }

    /// How many points are not empty.
    #[inline]
    pub fn taken(&self) -> usize {
        self.taken
    }

    /// The empty points near enough to a stone to be worth a look.
    pub fn nearby_points(&self) -> PointSet {
        let mut near = self.near;
        for point in self.states[1..=self.ply].iter().filter_map(|state| state.recent[0]) {
            spread(&mut near, point);
        }
        PointSet::from_words(|index| near[index] & self.empty.word(index))
    }

    /// The points where `color` would make at least this force. Renju fouls are among them.
    #[inline]
    pub fn points_making(&self, force: Force, color: Color) -> &PointSet {
        self.forcing.points(force, color)
    }

    #[inline]
    pub fn can_make(&self, force: Force, color: Color) -> bool {
        !self.points_making(force, color).is_empty()
    }

    #[inline]
    pub fn star(&self, point: Point) -> Star {
        self.star_at(point.index())
    }

    /// The star at an index, which may lie in the margin.
    #[inline]
    pub fn star_at(&self, index: usize) -> Star {
        self.stars[index]
    }

    /// The empty points that an empty point sees along one line.
    #[inline]
    pub(super) fn gaps(&self, point: Point, direction: Direction) -> impl Iterator<Item = Point> {
        let [_, _, gaps] = self.patterns.rays.bits(self.star(point).line(direction));
        ones(cross::along(direction, gaps))
            .map(move |cell| Point::from_index(cross::index(point.index(), cell)))
    }

    #[inline]
    pub fn pattern(&self, point: Point, direction: Direction, color: Color) -> Pattern {
        self.patterns.pattern(self.star(point).line(direction), color)
    }

    #[inline]
    pub fn pattern_counts(&self, point: Point, color: Color) -> PatternCounts {
        PatternCounts::of(Direction::ALL.map(|line| self.pattern(point, line, color)))
    }
}

/// The part of the grid that a stone's lines can reach, with the stone at [`RADIUS`].
#[inline(always)]
fn around(stars: &mut [Star; GRID], stone: Point) -> &mut [Star] {
    &mut stars[stone.index() - RADIUS..][..2 * RADIUS + 1]
}

/// Visits each direction, side and place within `reach`. It is spelled out so that they all become constants.
#[inline(always)]
fn for_each_neighbour(reach: usize, mut visit: impl FnMut(Direction, usize, usize)) {
    #[inline(always)]
    fn ring(place: usize, visit: &mut impl FnMut(Direction, usize, usize)) {
        for direction in Direction::ALL {
            visit(direction, 0, place);
            visit(direction, 1, place);
        }
    }
    ring(0, &mut visit);
    ring(1, &mut visit);
    ring(2, &mut visit);
    ring(3, &mut visit);
    if reach == MAX_REACH {
        ring(4, &mut visit);
    }
}

/// Marks the 5x5 square round a stone, and its lines out to three points. A word holds two rows; whatever
/// spills over the end of one lands in the margin of the next.
#[inline]
fn spread(near: &mut [u64; WORDS + 2], stone: Point) {
    const ROWS: [u64; 9] =
        [0, 0b100_1001, 0b011_1110, 0b011_1110, 0b111_1111, 0b011_1110, 0b011_1110, 0b100_1001, 0];
    let (top, left) = (stone.index() / Point::STRIDE - 3, stone.index() % Point::STRIDE - 3);
    let rows = &ROWS[1 - top % 2..];
    for (pair, word) in near[top / 2..][..4].iter_mut().enumerate() {
        *word |= (rows[2 * pair] | rows[2 * pair + 1] << Point::STRIDE) << left;
    }
}
