//! The pattern of a line, derived from nothing but the rule's definition of a win.

use super::pattern::Pattern;
use super::ray::{RayPair, Rays};
use crate::game::{Cell, Color, Rule};

/// Works out the patterns of one colour, whose stone is imagined in the centre of each line.
pub(super) struct Classifier {
    rule: Rule,
    color: Color,
    rays: &'static Rays,
    views: Vec<RayView>,
    /// For each ray, the first ray that this colour cannot tell from it.
    twins: Vec<u8>,
    known: Vec<Option<Pattern>>,
}

/// A ray as one colour sees it.
#[derive(Clone, Copy, PartialEq)]
struct RayView {
    /// Its stones that touch the centre.
    run: usize,
    run_meets_enemy: bool,
    /// Bit masks of the places, short of the first obstacle, that are empty and that hold its stones.
    gaps: u8,
    stones: u8,
    meets_enemy: bool,
}

impl Classifier {
    pub fn new(rule: Rule, color: Color) -> Classifier {
        let rays = Rays::of(rule);
        let (own, enemy) = (Cell::Stone(color), Cell::Stone(!color));
        let view = |ray: usize| {
            let cells = rays.cells(ray as u8);
            let run = cells.iter().take_while(|&&cell| cell == own).count();
            let room = cells.iter().take_while(|&&cell| cell == own || cell == Cell::Empty).count();
            let mask =
                |wanted| (0..room).filter(|&place| cells[place] == wanted).map(|place| 1 << place).sum();
            let is_enemy = |place| rule.is_caro() && cells.get(place) == Some(&enemy);
            let (gaps, stones) = (mask(Cell::Empty), mask(own));
            RayView { run, run_meets_enemy: is_enemy(run), gaps, stones, meets_enemy: is_enemy(room) }
        };
        let views: Vec<RayView> = (0..rays.count()).map(view).collect();
        let twins =
            views.iter().map(|view| views.iter().take_while(|&other| other != view).count() as u8).collect();
        Classifier { rule, color, rays, views, twins, known: vec![None; 1 << 16] }
    }

    fn view(&self, line: RayPair, side: usize) -> RayView {
        self.views[usize::from(line.0[side])]
    }

    fn run_length(&self, line: RayPair) -> usize {
        self.view(line, 0).run + 1 + self.view(line, 1).run
    }

    fn wins(&self, line: RayPair) -> bool {
        let enclosed = self.view(line, 0).run_meets_enemy && self.view(line, 1).run_meets_enemy;
        self.rule.run_wins(self.color, self.run_length(line), enclosed)
    }

    /// The line after each way of adding one stone of `color`.
    fn successors(&self, line: RayPair, color: Color) -> impl Iterator<Item = RayPair> + use<> {
        let (rays, gaps) = (self.rays, [self.view(line, 0).gaps, self.view(line, 1).gaps]);
        let places = (0..2).flat_map(move |side| (0..rays.reach()).map(move |place| (side, place)));
        places
            .filter(move |&(side, place)| gaps[side] >> place & 1 == 1)
            .map(move |(side, place)| rays.with_stone(line, side, place, color))
    }

    fn completions(&self, line: RayPair) -> usize {
        self.successors(line, self.color).filter(|&next| self.wins(next)).count()
    }

    pub fn pattern(&mut self, line: RayPair) -> Pattern {
        if let Some(pattern) = self.known[line.index()] {
            return pattern;
        }
        // Most lines differ from an earlier one only in ways that this colour cannot see.
        let plain = RayPair(line.0.map(|ray| self.twins[usize::from(ray)]));
        let pattern = if plain == line { self.classify(line) } else { self.pattern(plain) };
        self.known[line.index()] = Some(pattern);
        pattern
    }

    fn classify(&mut self, line: RayPair) -> Pattern {
        let has_fouls = self.rule.has_fouls(self.color);
        if self.wins(line) {
            return Pattern::Five;
        }
        if self.run_length(line) >= 5 {
            return if has_fouls { Pattern::Overline } else { Pattern::Dead };
        }
        match self.completions(line) {
            0 => {
                let successors = self.successors(line, self.color);
                successors.map(|next| self.pattern(next).predecessor()).max().unwrap_or(Pattern::Dead)
            }
            2 if has_fouls && self.run_length(line) != 4 => Pattern::DoubleFour,
            // Counting completions would not do: in caro one stone can spoil two.
            _ if self.successors(line, !self.color).all(|next| self.completions(next) > 0) => {
                Pattern::StraightFour
            }
            _ => Pattern::SimpleFour,
        }
    }
}
