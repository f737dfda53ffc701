//! A position that is being set up.

use serde::{Deserialize, Serialize};

use crate::game::{Color, Point, Rule, Setup, Size};

#[derive(Clone, Serialize, Deserialize)]
pub struct Draft {
    pub rule: Rule,
    pub turn: Color,
    size: Size,
    /// Black's, then white's.
    stones: [Vec<Point>; 2],
}

impl Draft {
    pub fn of(setup: &Setup) -> Draft {
        let of_color = |color| setup.stones().filter(|stone| stone.1 == color).map(|stone| stone.0).collect();
        Draft {
            rule: setup.rule(),
            turn: setup.turn(),
            size: setup.size(),
            stones: Color::BOTH.map(of_color),
        }
    }

    /// Puts a stone on an empty point, or lifts the one that is there.
    pub fn toggle(&mut self, point: Point, color: Color) {
        if self.setup().stone(point).is_some() {
            self.stones.iter_mut().for_each(|stones| stones.retain(|&stone| stone != point));
        } else if self.size.contains(point) {
            self.stones[color.index()].push(point);
        }
    }

    pub fn clear(&mut self) {
        self.stones = Default::default();
    }

    pub fn setup(&self) -> Setup {
        let mut setup = Setup::new(self.rule, self.size);
        for (color, stones) in Color::BOTH.into_iter().zip(&self.stones) {
            // Only a damaged store can hold a point off the board, and it is left out.
            stones.iter().for_each(|&point| _ = setup.put(point, color));
        }
        setup.set_turn(self.turn);
        setup
    }
}
