//! The engine's VCF search, with the win written out as a tree.

use super::tree::Tree;
use crate::game::{Move, Point};
use crate::threats::{Force, Position, Vcf};

/// The VCF that `vcf` finds for the side to move, who has no five to make.
pub fn vcf_tree(position: &mut Position, vcf: &mut Vcf) -> Option<Tree> {
    let mut fours = Vec::new();
    vcf.find_with(position, &mut |position, four| fours.push((position.key(), four)))?;
    tree_of(position, &fours)
}

/// `fours` has the keys of won positions, each with the four that wins it.
fn tree_of(position: &mut Position, fours: &[(u64, Point)]) -> Option<Tree> {
    if position.can_make(Force::Five, position.turn()) {
        return Some(Tree::default());
    }
    let &(_, four) = fours.iter().find(|won| won.0 == position.key())?;
    if position.makes(Force::WinningFour, four) {
        return Some(Tree::attacking(four, Tree::default()));
    }
    position.play(four);
    let blocks = position.blocks();
    let follow = |block| {
        position.play(block);
        let next = tree_of(position, fours);
        position.undo();
        Some((Move::Stone(block), next?))
    };
    let branches: Option<Vec<_>> = blocks.iter().map(follow).collect();
    position.undo();
    Some(Tree::attacking(four, Tree::new(branches?)))
}
