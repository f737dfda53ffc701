//! The key of a position: its rule, size, side to move and stones, in canonical form. No hash stands in for them.

use anyhow::{Context, Result};
use rusqlite::types::{Assign, FromSql, FromSqlResult, ToSql, ValueRef};

use crate::game::{Color, Move, Point, Rule, Setup, Size, Symmetry};

/// The rule's protocol number, the width, the height and the side to move, then a number for each stone: twice its
/// place, row by row, plus 1 if it is white. Each is stored as its distance from the one before, in LEB128.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(Box<[u8]>);

impl Key {
    /// How the keys of one rule and size begin.
    pub fn league(rule: Rule, size: Size) -> [u8; 3] {
        [rule.number(), size.width() as u8, size.height() as u8]
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub fn stone_count(&self) -> usize {
        self.0.iter().skip(4).filter(|&&byte| byte < 0x80).count()
    }

    /// The position, in its canonical form.
    pub fn setup(&self) -> Result<Setup> {
        let decode = || {
            let (&[rule, width, height, turn], mut rest) = self.0.split_first_chunk()?;
            let size = Size::new(width.into(), height.into()).ok()?;
            let (mut setup, mut code) = (Setup::new(Rule::from_number(rule.into())?, size), 0);
            while let Some(&low) = rest.split_off_first() {
                let high = if low < 0x80 { 0 } else { *rest.split_off_first()? };
                code += usize::from(low & 0x7f) + (usize::from(high) << 7);
                let point = size.point_at(code / 2 % size.width(), code / 2 / size.width())?;
                setup.put(point, Color::BOTH[code % 2]).ok()?;
            }
            setup.set_turn(*Color::BOTH.get(usize::from(turn))?);
            Some(setup)
        };
        decode().context("it is damaged: a position's key cannot be read")
    }
}

impl ToSql for Key {
    fn to_sql(&self, assign: Assign) -> rusqlite::Result<()> {
        self.bytes().to_sql(assign)
    }
}

impl FromSql for Key {
    fn column_result(value: ValueRef) -> FromSqlResult<Key> {
        Ok(Key(value.as_blob()?.into()))
    }
}

/// A position's key, and the way between its own points and those of the canonical form, which the book stores.
#[derive(Clone, Debug)]
pub struct Canonical {
    pub key: Key,
    /// Those that lead to the canonical form. A symmetric position has several.
    symmetries: Vec<Symmetry>,
}

impl Canonical {
    pub fn of(setup: &Setup) -> Canonical {
        Images::of(setup).canonical()
    }

    pub fn symmetries(&self) -> impl Iterator<Item = Symmetry> {
        self.symmetries.iter().copied()
    }

    /// The point as it is stored. Points that are the same move are stored as one.
    pub fn store(&self, point: Point) -> Point {
        self.symmetries.iter().map(|symmetry| symmetry.apply(point)).min().unwrap_or(point)
    }

    /// Every point that is stored as this one, in order.
    pub fn restore(&self, stored: Point) -> Vec<Point> {
        let mut points: Vec<Point> = self.symmetries.iter().map(|way| way.inverse().apply(stored)).collect();
        points.sort();
        points.dedup();
        points
    }

    /// The points that are the same move as this one, itself among them.
    pub fn mirrors(&self, point: Point) -> Vec<Point> {
        self.restore(self.store(point))
    }

    pub fn store_line(&self, line: &[Point]) -> Vec<Point> {
        line.iter().map(|&point| self.symmetries[0].apply(point)).collect()
    }

    pub fn restore_line(&self, line: &[Point]) -> Vec<Point> {
        line.iter().map(|&point| self.symmetries[0].inverse().apply(point)).collect()
    }
}

/// The stones of a position under each symmetry, kept sorted as moves are made and taken back. It is the fast twin of
/// [`Setup::canonical`], and knows no rules.
#[derive(Clone)]
pub struct Images {
    rule: Rule,
    size: Size,
    turn: Color,
    images: Vec<(Symmetry, Vec<u16>)>,
}

impl Images {
    pub fn of(setup: &Setup) -> Images {
        let (rule, size) = (setup.rule(), setup.size());
        let images = Symmetry::all(size).map(|symmetry| (symmetry, Vec::with_capacity(64))).collect();
        let mut images = Images { rule, size, turn: setup.turn(), images };
        setup.stones().for_each(|(point, color)| images.toggle(point, color));
        images
    }

    /// The point must be empty, and on the board.
    pub fn make(&mut self, made: Move) {
        if let Move::Stone(point) = made {
            self.toggle(point, self.turn);
        }
        self.turn = !self.turn;
    }

    /// The point must hold a stone of the side that is not to move.
    pub fn unmake(&mut self, made: Move) {
        self.turn = !self.turn;
        if let Move::Stone(point) = made {
            self.toggle(point, self.turn);
        }
    }

    pub fn canonical(&self) -> Canonical {
        let least = self.images.iter().map(|(_, codes)| codes).min().expect("every board has a symmetry");
        let mut key = Vec::with_capacity(6 + least.len());
        key.extend(Key::league(self.rule, self.size));
        key.push(self.turn.index() as u8);
        let mut last = 0;
        for &code in least {
            match code - std::mem::replace(&mut last, code) {
                gap @ ..0x80 => key.push(gap as u8),
                gap => key.extend([gap as u8 | 0x80, (gap >> 7) as u8]),
            }
        }
        let ways = self.images.iter().filter(|(_, codes)| codes == least);
        Canonical { key: Key(key.into()), symmetries: ways.map(|&(symmetry, _)| symmetry).collect() }
    }

    pub fn after(&mut self, made: Move) -> Canonical {
        self.make(made);
        let canonical = self.canonical();
        self.unmake(made);
        canonical
    }

    /// Whether every stone of `part` is here, in one image or another.
    pub fn contains(&self, part: &Images) -> bool {
        let wanted = &part.images[0].1;
        self.images.iter().any(|(_, codes)| wanted.iter().all(|code| codes.binary_search(code).is_ok()))
    }

    fn toggle(&mut self, point: Point, color: Color) {
        for (symmetry, codes) in &mut self.images {
            let image = symmetry.apply(point);
            let code = (2 * (image.y() * self.size.width() + image.x()) + color.index()) as u16;
            match codes.binary_search(&code) {
                Ok(place) => drop(codes.remove(place)),
                Err(place) => codes.insert(place, code),
            }
        }
    }
}

/// Each empty point with the position that it leads to. Of points that are the same move, only the first is given.
/// The book stores no links, so this is how moves are found, and why transpositions meet.
pub fn successors(setup: &Setup) -> impl Iterator<Item = (Point, Canonical)> {
    let mut images = Images::of(setup);
    let here = images.canonical();
    let is_first = move |&point: &Point| here.symmetries.len() == 1 || here.mirrors(point)[0] == point;
    setup.board.empty_points().filter(is_first).map(move |point| (point, images.after(point.into())))
}

/// The keys of the positions from which one stone leads here.
pub fn predecessors(setup: &Setup) -> impl Iterator<Item = Key> {
    let mut images = Images::of(setup);
    setup.stones().filter(|&(_, color)| color != setup.turn()).map(move |(point, _)| {
        images.unmake(point.into());
        let key = images.canonical().key;
        images.make(point.into());
        key
    })
}

/// Two bytes for a move: the column and the row, or 255 twice for none.
pub fn pack(point: Option<Point>) -> [u8; 2] {
    point.map_or([u8::MAX; 2], |point| [point.x() as u8, point.y() as u8])
}

pub fn unpack([x, y]: [u8; 2], size: Size) -> Option<Point> {
    size.point_at(x.into(), y.into())
}
