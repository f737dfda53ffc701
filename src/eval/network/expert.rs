//! Which head judges a position.
//!
//! One small head cannot be good at everything, and a larger one is slow. So there are many small ones, each for
//! one kind of position, and only that one runs.

use crate::eval::features::{SITUATIONS, VARIANTS, situation, variant};
use crate::threats::Position;

/// The counts of stones at which the phases after the first begin.
const PHASE_STARTS: [usize; 3] = [12, 22, 40];
pub const PHASES: usize = PHASE_STARTS.len() + 1;

/// A kind of position. Its head is a sum of parts, one for each field, so a rare kind learns from its neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Expert {
    pub variant: usize,
    pub situation: usize,
    pub phase: usize,
}

impl Expert {
    pub const COUNT: usize = VARIANTS * SITUATIONS * PHASES;

    /// The expert for the side to move. A network without experts has one head for each variant.
    #[inline(always)]
    pub fn of(position: &Position, has_experts: bool) -> Expert {
        let variant = variant(position.rule(), position.turn());
        if !has_experts {
            return Expert { variant, situation: 0, phase: 0 };
        }
        let phase = PHASE_STARTS.iter().filter(|&&start| position.taken() >= start).count();
        Expert { variant, situation: situation(position), phase }
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        (self.variant * SITUATIONS + self.situation) * PHASES + self.phase
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;
    use crate::game::testing::{game, point};

    #[test]
    fn a_stone_moves_the_phase_on_whether_it_is_searched_or_set_up() {
        let moves = "a1c1e1g1i1k1a5c5e5g5i5";
        let phase = |position: &Position| Expert::of(position, true).phase;
        let mut position = Position::new(&game(Rule::Freestyle, moves).setup());
        position.pass();
        assert_eq!(phase(&position), 0);
        position.play(point("k5"));
        assert_eq!((phase(&position), Expert::of(&position, false).phase), (1, 0));
        position.undo();
        position.undo();
        assert_eq!(phase(&position), 0);
        assert_eq!(phase(&Position::new(&game(Rule::Freestyle, &format!("{moves}k5")).setup())), 1);
    }
}
