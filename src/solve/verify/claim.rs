//! What a proof's file says, before any of it is believed.

use std::collections::HashMap;
use std::hash::BuildHasher;

use super::error::{ProofError, ProofFlaw};
use crate::game::{Game, Move, Point};
use crate::record::{SgfNode, SgfTree};

pub struct Claim {
    /// It is said to be won for the side to move at its end.
    pub game: Game,
    /// Each stands after all those that it leads to, so the first move is the last.
    pub attacks: Vec<Attack>,
}

pub struct Attack {
    pub point: Point,
    /// Of the text.
    pub line: usize,
    pub branches: Vec<Defence>,
    /// The most passes in any line from here.
    pub passes: usize,
    /// Whether a later line ends by referring to it.
    pub is_shared: bool,
}

/// A move of the defender's.
pub struct Defence {
    pub made: Move,
    pub line: usize,
    /// The place of the attack that follows. There is none if the attacker is said to have a five to make.
    pub next: Option<usize>,
}

impl Claim {
    pub fn read(sgf: &str) -> Result<Claim, ProofError> {
        let tree = SgfTree::parse(sgf)?;
        let version = match tree.root().get("XV").ok_or(ProofError::NotAProof)?.trim() {
            "1" => 1,
            "2" => 2,
            other => return Err(ProofError::UnknownVersion(other.chars().take(12).collect())),
        };
        let (game, node) = position(&tree)?;
        if version == 1 && !game.is_plain() {
            return Err(no_position("version 1 has no set-up stones or passes, and black begins"));
        }
        let claim = Claim { game, attacks: Vec::new() };
        let mut reader =
            ClaimReader { claim, most_passes: version, moves: Vec::new(), known: HashMap::new() };
        reader.attack(node)?.ok_or_else(|| reader.flaw(node, ProofFlaw::NoSingleAttack))?;
        Ok(reader.claim)
    }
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

struct ClaimReader {
    claim: Claim,
    most_passes: usize,
    /// Since the proof began. No point is taken twice, which bounds the recursion.
    moves: Vec<Move>,
    /// By its fingerprint, the first attack in each position.
    known: HashMap<u64, usize>,
}

impl ClaimReader {
    /// The attacker is to move after `node`.
    fn attack(&mut self, node: SgfNode) -> Result<Option<usize>, ProofError> {
        if node.children().next().is_none() {
            let earlier = self.known.get(&self.fingerprint()).copied();
            return Ok(earlier.inspect(|&earlier| self.claim.attacks[earlier].is_shared = true));
        }
        let node = only_child(node).ok_or_else(|| self.flaw(node, ProofFlaw::NoSingleAttack))?;
        let point = self.read(node)?.point().ok_or_else(|| self.flaw(node, ProofFlaw::NoSingleAttack))?;
        self.moves.push(point.into());
        let branches = node.children().map(|child| self.branch(child)).collect::<Result<Vec<_>, _>>()?;
        self.moves.pop();
        let attacks = &mut self.claim.attacks;
        let passes = |branch: &Defence| {
            usize::from(branch.made == Move::Pass) + branch.next.map_or(0, |next| attacks[next].passes)
        };
        let (passes, place) = (branches.iter().map(passes).max().unwrap_or(0), attacks.len());
        attacks.push(Attack { point, line: node.line(), branches, passes, is_shared: false });
        self.known.entry(self.fingerprint()).or_insert(place);
        Ok(Some(place))
    }

    fn branch(&mut self, node: SgfNode) -> Result<Defence, ProofError> {
        let made = self.read(node)?;
        self.moves.push(made);
        if self.moves.iter().filter(|&&made| made == Move::Pass).count() > self.most_passes {
            return Err(self.flaw(node, ProofFlaw::TooManyPasses));
        }
        let next = self.attack(node)?;
        self.moves.pop();
        Ok(Defence { made, line: node.line(), next })
    }

    fn read(&self, node: SgfNode) -> Result<Move, ProofError> {
        let game = &self.claim.game;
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

    /// Of the stones added, each with its side, whatever their order. The hash has a random key, so no file can
    /// be made to collide.
    fn fingerprint(&self) -> u64 {
        let mut stones: Vec<_> =
            (0..).zip(&self.moves).filter_map(|(turn, made)| Some((made.point()?, turn % 2))).collect();
        stones.sort_unstable();
        self.known.hasher().hash_one(stones)
    }

    fn flaw(&self, node: SgfNode, flaw: ProofFlaw) -> ProofError {
        ProofError::Unsound {
            line: node.line(),
            size: self.claim.game.size(),
            moves: self.moves.clone(),
            flaw,
        }
    }
}
