//! One thread's part in a batch: from some visits to the sum of their gradients.

use crate::game::{Rule, Setup, Size};
use crate::threats::Position;
use crate::tools::train::Design;
use crate::tools::train::games::PlayedGame;
use crate::tools::train::linear;
use crate::tools::train::losses::Losses;
use crate::tools::train::network::Pass;
use crate::tools::train::samples::visit;

/// A game, and the number of a [visit] to it.
pub type Visit<'a> = (&'a PlayedGame, usize);

pub struct Learner {
    pub gradient: Vec<f32>,
    /// The linear scores need none.
    pass: Option<Pass>,
    position: Position,
}

impl Learner {
    pub fn new(design: Design) -> Learner {
        let pass = match design {
            Design::Network(architecture) => Some(Pass::new(architecture)),
            Design::Linear => None,
        };
        let position = Position::new(&Setup::new(Rule::Freestyle, Size::STANDARD));
        Learner { gradient: vec![0.0; design.parameter_count()], pass, position }
    }

    /// It is quickest when visits of one rule stand together.
    pub fn learn(&mut self, parameters: &[f32], visits: &[Visit]) -> Losses {
        let mut losses = Losses::default();
        self.gradient.fill(0.0);
        for run in visits.chunk_by(|one, other| one.0.rule == other.0.rule) {
            if let Some(pass) = &mut self.pass {
                pass.begin(parameters, run[0].0.rule);
            }
            for &(game, number) in run {
                visit(game, number, &mut self.position, |position, sample| {
                    match &mut self.pass {
                        Some(pass) => pass.learn(parameters, position, sample, &mut losses),
                        None => linear::learn(parameters, &mut self.gradient, position, sample, &mut losses),
                    };
                });
            }
            if let Some(pass) = &mut self.pass {
                pass.finish(&mut self.gradient);
            }
        }
        losses
    }
}
