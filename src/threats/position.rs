//! Placing and taking back stones, keeping every point's rays, the forcing points and the hash current.

use super::key::{TURN_KEY, empty_key, piece_key};
use super::point_set::{PointSet, WORDS};
use super::ray::{DEAD, RayPair, Star};
use super::shape::{Force, Shape, Threats};
use super::shapes::Shapes;
use crate::game::{Cell, Color, Direction, Point, Rule, Setup, Size};

/// How many moves can be made, and taken back again, on top of a setup.
pub const MAX_HEIGHT: usize = 250;
/// Room for the points whose rays one stone can change: itself and five each way in four directions.
const CHANGES: usize = 64;
/// Room for every point and for the margin below the last row.
const GRID: usize = 2 * Point::INDICES;

/// What a move did to one point.
#[derive(Clone, Copy)]
pub struct Change {
    pub before: Star,
    pub after: Star,
    index: u16,
    direction: Direction,
}

/// The state after one move, with what is needed to take the move back.
#[derive(Clone)]
struct Frame {
    key: u64,
    /// This move and the one before. A pass is `None`.
    recent: [Option<Point>; 2],
    changed: usize,
    changes: [Change; CHANGES],
    /// One bit for each change that may have altered a point's [`Force`].
    forcing: u64,
}

/// What the tests for double threes have come to since the setup.
#[derive(Clone, Copy, Default)]
pub struct FoulTests {
    /// Stones imagined, each about as dear as a node of a search.
    pub steps: u64,
    /// Tests that ran out of steps.
    pub unsettled: u64,
}

#[derive(Clone)]
pub struct Position {
    shapes: &'static Shapes,
    size: Size,
    turn: Color,
    stars: Box<[Star; GRID]>,
    empty: PointSet,
    /// The points near a stone of the setup.
    near: [u64; WORDS + 2],
    /// By colour: the points that make at least a four, at least a winning four, and five.
    forcing: [[PointSet; 3]; 2],
    /// By point: a bit for each of those sets that it is in, white's in the upper half.
    memberships: [u8; Point::INDICES],
    frames: Vec<Frame>,
    pub(super) foul_tests: FoulTests,
    height: usize,
}

impl Position {
    pub fn new(setup: &Setup) -> Position {
        let change =
            Change { before: Star::CLOSED, after: Star::CLOSED, index: 0, direction: Direction::Row };
        let frame = Frame { key: 0, recent: [None; 2], changed: 0, changes: [change; CHANGES], forcing: 0 };
        let mut position = Position {
            shapes: Shapes::of(setup.rule),
            size: setup.board.size(),
            turn: setup.turn,
            stars: Box::new([Star::CLOSED; GRID]),
            empty: PointSet::default(),
            near: [0; WORDS + 2],
            forcing: Default::default(),
            memberships: [0; Point::INDICES],
            frames: vec![frame; MAX_HEIGHT + 1],
            foul_tests: FoulTests::default(),
            height: 0,
        };
        position.reset(setup);
        position
    }

    /// Starts again from another setup, reusing the memory.
    pub fn reset(&mut self, setup: &Setup) {
        let size = setup.board.size();
        (self.shapes, self.size, self.turn, self.height) = (Shapes::of(setup.rule), size, setup.turn, 0);
        (self.empty, self.near, self.forcing) = (size.points().collect(), [0; WORDS + 2], Default::default());
        self.stars.fill(Star::CLOSED);
        self.memberships.fill(0);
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
        self.frames[0].key = if setup.turn == Color::White { key ^ TURN_KEY } else { key };
        self.frames[0].recent = setup.recent;
    }

    /// The star of a point on the empty board, where each ray is numbered by its room before the edge.
    fn bare_star(&self, point: Point) -> Star {
        let reach = self.shapes.rays().reach();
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

    #[inline]
    pub fn play(&mut self, point: Point) {
        debug_assert!(self.is_empty(point));
        self.push(Some(point), self.key_after(point));
        self.place(point, (!self.turn).index());
    }

    /// Hands the turn over without a stone, to see what the opponent threatens.
    pub fn pass(&mut self) {
        self.push(None, self.key() ^ TURN_KEY);
    }

    /// Plays a move for good, making it part of the setup.
    pub fn commit(&mut self, point: Point) {
        debug_assert_eq!(self.height, 0);
        self.play(point);
        spread(&mut self.near, point);
        (self.frames[0].key, self.frames[0].recent) = (self.key(), self.recent());
        self.height = 0;
    }

    #[inline]
    fn push(&mut self, point: Option<Point>, key: u64) {
        let previous = self.recent()[0];
        self.height += 1;
        self.turn = !self.turn;
        let frame = &mut self.frames[self.height];
        (frame.key, frame.recent, frame.changed, frame.forcing) = (key, [point, previous], 0, 0);
    }

    /// The hot loop. It writes every neighbour and counts only those that changed, so it never branches.
    fn place(&mut self, point: Point, piece: usize) {
        let frame = &mut self.frames[self.height];
        let before = std::mem::replace(&mut self.stars[point.index()], Star::CLOSED);
        frame.changes[0] =
            Change { before, after: Star::CLOSED, index: point.index() as u16, direction: Direction::Row };
        let mut changed = 1;
        for (place, flips) in self.shapes.rays().flips(piece).iter().enumerate() {
            for direction in Direction::ALL {
                let (dx, dy) = direction.delta();
                let offset = (dy * Point::STRIDE as i32 + dx) as usize * (place + 1);
                // A neighbour further along the line sees the new stone behind it, on side 0.
                for (side, index) in
                    [point.index() + offset, point.index().wrapping_sub(offset)].into_iter().enumerate()
                {
                    let star = &mut self.stars[index % GRID];
                    let (before, shift) = (*star, 16 * direction as usize + 8 * side);
                    let flip = flips[usize::from((before.0 >> shift) as u8)];
                    star.0 ^= u64::from(flip) << shift;
                    frame.changes[changed % CHANGES] =
                        Change { before, after: *star, index: index as u16, direction };
                    changed += usize::from(flip != 0);
                }
            }
        }
        frame.changed = changed;
        frame.forcing = frame.changes[1..changed].iter().rev().fold(0, |bits, change| {
            let line = |star: Star| star.line(change.direction);
            bits << 1 | u64::from(self.shapes.differ_in_force(line(change.before), line(change.after)))
        }) << 1
            | u64::from(self.memberships[point.index()] != 0);
        self.empty.set(point, false);
        self.refresh_forcing();
    }

    #[inline]
    pub fn undo(&mut self) {
        let frame = &self.frames[self.height];
        for change in &frame.changes[..frame.changed] {
            self.stars[usize::from(change.index) % GRID] = change.before;
        }
        if let Some(point) = frame.recent[0] {
            self.empty.insert(point);
        }
        self.refresh_forcing();
        self.height -= 1;
        self.turn = !self.turn;
    }

    /// Sorts the few points whose force the top frame's move may have altered into the right sets.
    #[inline]
    fn refresh_forcing(&mut self) {
        let frame = &self.frames[self.height];
        let mut bits = frame.forcing;
        while bits != 0 {
            let point = Point::from_index(frame.changes[bits.trailing_zeros() as usize].index.into());
            bits &= bits - 1;
            let [black, white] =
                self.shapes.forces(self.stars[point.index()]).map(|force| (1u8 << force as u8) - 1);
            let memberships = black | white << 4;
            let mut changed =
                std::mem::replace(&mut self.memberships[point.index()], memberships) ^ memberships;
            while changed != 0 {
                let bit = changed.trailing_zeros() as usize;
                self.forcing[bit / 4][bit % 4].toggle(point);
                changed &= changed - 1;
            }
        }
    }

    #[inline]
    pub fn rule(&self) -> Rule {
        self.shapes.rule()
    }

    #[inline]
    pub fn shapes(&self) -> &'static Shapes {
        self.shapes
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
    pub fn height(&self) -> usize {
        self.height
    }

    /// A hash of the stones, the side to move, the rule and the size.
    #[inline]
    pub fn key(&self) -> u64 {
        self.key_at(self.height)
    }

    #[inline]
    pub fn key_at(&self, height: usize) -> u64 {
        self.frames[height].key
    }

    #[inline]
    pub fn key_after(&self, point: Point) -> u64 {
        self.key() ^ TURN_KEY ^ piece_key(point, self.turn.index())
    }

    /// What the move that led to `height` did. An evaluator can catch up from this whenever it likes.
    #[inline]
    pub fn changes_at(&self, height: usize) -> &[Change] {
        let frame = &self.frames[height];
        &frame.changes[..frame.changed]
    }

    /// The last move and the one before.
    #[inline]
    pub fn recent(&self) -> [Option<Point>; 2] {
        self.frames[self.height].recent
    }

    #[inline]
    pub fn is_empty(&self, point: Point) -> bool {
        self.empty.contains(point)
    }

    #[inline]
    pub fn empty_points(&self) -> &PointSet {
        &self.empty
    }

    /// The empty points near enough to a stone to be worth a look.
    pub fn nearby_points(&self) -> PointSet {
        let mut near = self.near;
        self.frames[1..=self.height]
            .iter()
            .filter_map(|frame| frame.recent[0])
            .for_each(|point| spread(&mut near, point));
        PointSet::from_words(|index| near[index] & self.empty.word(index))
    }

    /// The points where `color` would make at least this force. Renju fouls are among them.
    #[inline]
    pub fn points_making(&self, force: Force, color: Color) -> &PointSet {
        &self.forcing[color.index()][force as usize - 1]
    }

    #[inline]
    pub fn can_make(&self, force: Force, color: Color) -> bool {
        !self.points_making(force, color).is_empty()
    }

    #[inline]
    pub fn star(&self, point: Point) -> Star {
        self.stars[point.index()]
    }

    #[inline]
    pub(super) fn line(&self, point: Point, direction: Direction) -> RayPair {
        self.star(point).line(direction)
    }

    #[inline]
    pub fn shape(&self, point: Point, direction: Direction, color: Color) -> Shape {
        self.shapes.shape(self.line(point, direction), color)
    }

    #[inline]
    pub fn threats(&self, point: Point, color: Color) -> Threats {
        self.shapes.threats(self.star(point), color)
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
