//! Which of the defender's moves have to be tried against a threat.
//!
//! Unless a foul plays a part, a stone changes how a threat goes in three ways only: it takes a point that the
//! attacker plays, it stands in or beside one of the attacker's fours, or it helps the defender to a four. A threat
//! with a pass in it grants the defender a second stone, so there it is enough to help to a three.

use std::collections::HashSet;

use super::claim::Attack;
use super::grid::{Grid, Window};
use crate::game::{Color, Move, Point};

/// The empty points within reach of the attack at `threat`, and of all that follows it.
pub fn reach(grid: &mut Grid, attacks: &[Attack], threat: usize, attacker: Color) -> Vec<Point> {
    let marks = Marks { attacker, free_stones: 1 + attacks[threat].passes, points: Vec::new() };
    let mut walk = Walk { grid, attacks, marks, seen: HashSet::new() };
    walk.grid.windows().iter().for_each(|window| walk.marks.consider(window));
    walk.attack(threat);
    let mut points = walk.marks.points;
    points.retain(|&point| grid.board().is_empty(point));
    points.sort_unstable();
    points.dedup();
    points
}

struct Marks {
    attacker: Color,
    /// How many stones the defender may add to those of the tree.
    free_stones: usize,
    points: Vec<Point>,
}

impl Marks {
    fn consider(&mut self, window: &Window) {
        if window.strength(self.attacker) >= 4 {
            self.points.extend(window.points_and_ends());
        } else if window.strength(!self.attacker) + self.free_stones >= 4 {
            self.points.extend(window.points);
        }
    }
}

struct Walk<'a> {
    grid: &'a mut Grid,
    attacks: &'a [Attack],
    marks: Marks,
    seen: HashSet<usize>,
}

impl Walk<'_> {
    fn attack(&mut self, place: usize) {
        let (attack, attacker) = (&self.attacks[place], self.marks.attacker);
        if attack.is_shared && !self.seen.insert(place) {
            return;
        }
        self.marks.points.push(attack.point);
        self.after(attack.point.into(), attacker, |walk| {
            for branch in &attack.branches {
                walk.after(branch.made, !attacker, |walk| {
                    if let Some(next) = branch.next {
                        walk.attack(next);
                    }
                });
            }
        });
    }

    /// A line whose point is taken already cannot be played.
    fn after(&mut self, made: Move, color: Color, go_on: impl FnOnce(&mut Self)) {
        let Move::Stone(point) = made else { return go_on(self) };
        if self.grid.board().is_empty(point) {
            self.grid.put(point, color);
            self.grid.windows_through(point).for_each(|window| self.marks.consider(window));
            go_on(self);
            self.grid.lift(point, color);
        }
    }
}
