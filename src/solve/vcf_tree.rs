//! The engine's VCF search, with the win written out as a tree.

use super::tree::Tree;
use crate::game::{Move, Point};
use crate::threats::{Force, Position, Vcf, VcfObserver};

/// The VCF that `vcf` finds for the side to move, who has no five to make.
pub fn vcf_tree(position: &mut Position, vcf: &mut Vcf) -> Option<Tree> {
    let mut fours = Fours(Vec::new());
    vcf.find_with(position, &mut fours)?;
    fours.tree(position)
}

/// The keys of won positions, each with the four that wins it.
struct Fours(Vec<(u64, Point)>);

impl VcfObserver for Fours {
    fn four(&mut self, position: &mut Position, point: Point) {
        self.0.push((position.key(), point));
    }
}

impl Fours {
    fn tree(&self, position: &mut Position) -> Option<Tree> {
        if position.can_make(Force::Five, position.turn()) {
            return Some(Tree::default());
        }
        let &(_, four) = self.0.iter().find(|won| won.0 == position.key())?;
        if position.makes(Force::WinningFour, four) {
            return Some(Tree::attacking(four, Tree::default()));
        }
        position.play(four);
        let blocks = position.blocks();
        let follow = |block| {
            position.play(block);
            let next = self.tree(position);
            position.undo();
            Some((Move::Stone(block), next?))
        };
        let branches: Option<Vec<_>> = blocks.iter().map(follow).collect();
        position.undo();
        Some(Tree::attacking(four, Tree::new(branches?)))
    }
}
