//! Reading a proof in SGF, and naming the line of its flaw.

use std::collections::HashMap;

use super::Claim;
use super::error::{Failure, ProofError, ProofFlaw};
use super::judge::{Judge, stones_of};
use crate::game::{Game, Move};
use crate::prover::{Branch, Tree};
use crate::record::{SgfNode, SgfTree};

/// What the text claims, if that holds.
pub fn check_sgf(sgf: &str) -> Result<Claim, ProofError> {
    let text = SgfTree::parse(sgf)?;
    let (most_passes, is_abridged) = match text.root().get("XV").ok_or(ProofError::NotAProof)?.trim() {
        "1" => (1, false),
        "2" => (2, false),
        "3" => (usize::MAX, true),
        other => return Err(ProofError::UnknownVersion(other.chars().take(12).collect())),
    };
    let (game, node) = position(&text)?;
    if most_passes == 1 && !game.is_plain() {
        return Err(no_position("version 1 has no set-up stones or passes, and black begins"));
    }
    let mut reader = Reader { game: &game, most_passes, moves: Vec::new(), known: HashMap::new() };
    let tree = reader.attack(node)?;
    let claim = Claim { attacker: game.turn(), game, tree, is_abridged };
    match Judge::new(&claim).check(&claim.tree) {
        Ok(()) => Ok(claim),
        Err(failure) => {
            let line = line_of(&failure, &claim.game, node);
            Err(failure.at(line, claim.game.size()))
        }
    }
}

/// The last line that the failure's moves lead to from `node`, where the game ends.
fn line_of(failure: &Failure, game: &Game, mut node: SgfNode) -> usize {
    let illegal = if let ProofFlaw::Illegal(point) = failure.flaw { Some(point.into()) } else { None };
    for (place, made) in (game.moves().len()..).zip(failure.moves.iter().copied().chain(illegal)) {
        match node.children().find(|child| child.made(game.mover(place)).ok().flatten() == Some(made)) {
            Some(child) => node = child,
            None => break,
        }
    }
    node.line()
}

fn no_position(cause: impl ToString) -> ProofError {
    ProofError::NoPosition(cause.to_string())
}

/// The game before the proof, and its last node.
fn position<'a>(tree: &'a SgfTree) -> Result<(Game, SgfNode<'a>), ProofError> {
    let (header, mut node) = (&tree.header, tree.root());
    let count = node.get("XM").and_then(|count| count.trim().parse::<usize>().ok());
    let count = count.ok_or_else(|| no_position("XM must give the number of moves before the proof"))?;
    header.rule.ok_or_else(|| no_position("it names no known rule"))?;
    header.size.ok_or_else(|| no_position("it has no size"))?;
    if !header.moves().is_empty() {
        return Err(no_position("the root node holds a move"));
    }
    let mut game = header.game()?;
    for number in 1..=count {
        let fault = |cause: &dyn ToString| no_position(format!("move {number}: {}", cause.to_string()));
        node = only_child(node).ok_or_else(|| fault(&"the position ends or branches before it"))?;
        let made = node.made(game.turn()).map_err(|cause| fault(&cause))?;
        game.make(made.ok_or_else(|| fault(&"its node has no move"))?).map_err(|cause| fault(&cause))?;
    }
    match game.winning_line() {
        Some(_) => Err(no_position("the game is over before the proof begins")),
        None => Ok((game, node)),
    }
}

fn only_child(node: SgfNode) -> Option<SgfNode> {
    let mut children = node.children();
    children.next().filter(|_| children.next().is_none())
}

struct Reader<'a> {
    game: &'a Game,
    most_passes: usize,
    /// Since the proof began. No point is taken twice, which bounds the recursion.
    moves: Vec<Move>,
    /// The first attack in each position.
    known: HashMap<Vec<u16>, Tree>,
}

impl Reader<'_> {
    /// The attacker is to move after `node`.
    fn attack(&mut self, node: SgfNode) -> Result<Tree, ProofError> {
        if node.children().next().is_none() {
            return Ok(self.known.get(&stones_of(&self.moves)).cloned().unwrap_or_default());
        }
        let node = only_child(node).ok_or_else(|| self.flaw(node, ProofFlaw::NoSingleAttack))?;
        let point = self.read(node)?.point().ok_or_else(|| self.flaw(node, ProofFlaw::NoSingleAttack))?;
        self.moves.push(point.into());
        let branches = node.children().map(|child| self.branch(child)).collect::<Result<Vec<_>, _>>()?;
        self.moves.pop();
        let attack = Tree::attacking(point, Tree::new(branches));
        self.known.entry(stones_of(&self.moves)).or_insert_with(|| attack.clone());
        Ok(attack)
    }

    fn branch(&mut self, node: SgfNode) -> Result<Branch, ProofError> {
        let made = self.read(node)?;
        self.moves.push(made);
        if self.moves.iter().filter(|&&made| made == Move::Pass).count() > self.most_passes {
            return Err(self.flaw(node, ProofFlaw::TooManyPasses));
        }
        let next = self.attack(node)?;
        self.moves.pop();
        Ok((made, next))
    }

    fn read(&self, node: SgfNode) -> Result<Move, ProofError> {
        let game = self.game;
        let made = node.made(game.mover(game.moves().len() + self.moves.len()));
        let made = made.ok().flatten().ok_or_else(|| self.flaw(node, ProofFlaw::NoMove))?;
        let is_free = |point| game.size().contains(point) && game.board().is_empty(point);
        match made {
            Move::Stone(point) if !is_free(point) || self.moves.contains(&made) => {
                Err(self.flaw(node, ProofFlaw::Illegal(point)))
            }
            _ => Ok(made),
        }
    }

    fn flaw(&self, node: SgfNode, flaw: ProofFlaw) -> ProofError {
        Failure { moves: self.moves.clone(), flaw }.at(node.line(), self.game.size())
    }
}
