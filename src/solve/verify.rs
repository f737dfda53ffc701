//! Checks a proof tree with the plain rules alone. It shares no code with the solver or the search, so a
//! fault in those cannot approve its own result.

use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};

use crate::game::{Board, Cell, Color, Direction, Game, Point, Rule, format_points};
use crate::record::tree::{Tree, parse_trees};
use crate::record::{read_header, read_move};

pub struct Verified {
    /// The position that is won for the side to move.
    pub game: Game,
    pub nodes: usize,
}

pub fn verify(text: &str) -> Result<Verified> {
    let mut trees = parse_trees(text);
    let tree = trees.next().context("it holds no SGF tree")??;
    ensure!(trees.next().is_none(), "it holds more than one tree");
    let header = read_header(&tree[0])?;
    ensure!(read_move(&tree[0], Color::Black)?.is_none(), "the root node holds a move");
    let version = tree[0].get("XV").context("it is no proof: it lacks the property XV")?;
    ensure!(version.trim() == "1", "its format is not version 1, the only one that this Sente reads");
    let count: usize = tree[0]
        .get("XM")
        .and_then(|count| count.trim().parse().ok())
        .context("XM must give the number of moves before the proof")?;
    let (mut game, mut node) = (
        Game::new(header.rule.context("it names no known rule")?, header.size.context("it has no size")?),
        0,
    );
    for number in 1..=count {
        let [child] = tree[node].children[..] else {
            bail!("the position ends or branches before move {number}")
        };
        node = child;
        let point = read_move(&tree[node], game.turn())
            .and_then(|point| point.flatten().context("there is no stone"));
        point.and_then(|point| Ok(game.play(point)?)).with_context(|| format!("move {number}"))?;
    }
    ensure!(game.outcome().is_none(), "the game is over before the proof begins");
    let (rule, board, attacker) = (game.rule(), game.board().clone(), game.turn());
    let fives = Color::BOTH
        .map(|color| board.empty_points().filter(|&point| rule.wins(&board, point, color)).collect());
    let mut checker = Checker {
        tree: &tree,
        rule,
        board,
        attacker,
        fives,
        moves_left: game.moves_left(),
        line: Vec::new(),
        proven: HashSet::new(),
    };
    checker.attack(node, Mode::Proof)?;
    Ok(Verified { game, nodes: tree.len() - 1 - count })
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Proof,
    /// After a pass: fours only, with every node checked.
    Threat,
    /// The threat again, after a defence that the tree does not list. Branches that no longer apply are skipped.
    Replay,
}

struct Checker<'a> {
    tree: &'a Tree,
    rule: Rule,
    board: Board,
    attacker: Color,
    /// By colour, the empty points that win.
    fives: [Vec<Point>; 2],
    /// Before the game is drawn, counted from the start of the proof.
    moves_left: usize,
    /// The moves since the proof began.
    line: Vec<Point>,
    proven: HashSet<[Vec<Point>; 2]>,
}

impl Checker<'_> {
    /// The attacker is to move after `node`.
    fn attack(&mut self, node: usize, mode: Mode) -> Result<()> {
        let children = &self.tree[node].children;
        if !self.fives[self.attacker.index()].is_empty() && (mode == Mode::Replay || children.is_empty()) {
            return Ok(());
        }
        let [child] = children[..] else {
            let is_known = children.is_empty() && mode == Mode::Proof && self.proven.contains(&self.stones());
            return if is_known {
                Ok(())
            } else {
                Err(self.fault(node, "the attacker needs exactly one move"))
            };
        };
        let point =
            self.read(child, self.attacker)?.ok_or_else(|| self.fault(child, "the attacker passes"))?;
        if self.fives[self.attacker.index()].contains(&point) {
            return Ok(());
        }
        self.with_stone(child, point, self.attacker, |checker| checker.defend(child, mode))?;
        if mode == Mode::Proof {
            self.proven.insert(self.stones());
        }
        Ok(())
    }

    /// The defender is to move after `node`, and must lose whatever it plays.
    fn defend(&mut self, node: usize, mode: Mode) -> Result<()> {
        let defender = !self.attacker;
        if let Some(five) = self.fives[defender.index()].first() {
            return Err(self.fault(node, &format!("the defender wins at {five}")));
        }
        let branches = self.tree[node]
            .children
            .iter()
            .map(|&child| Ok((self.read(child, defender)?, child)))
            .collect::<Result<Vec<_>>>()?;
        let branch = |point| branches.iter().find(|branch| branch.0 == point).map(|branch| branch.1);
        let is_four = !self.fives[self.attacker.index()].is_empty();
        if self.line.len() + 2 > self.moves_left {
            return Err(self.fault(node, "the game is drawn before the five"));
        }
        if !is_four && mode != Mode::Proof {
            return Err(self.fault(node, "the attacker has no four"));
        }
        for &(point, child) in branches.iter().filter(|_| mode != Mode::Replay) {
            match point {
                Some(point) => {
                    self.with_stone(child, point, defender, |checker| checker.attack(child, mode))?
                }
                None => self.attack(child, Mode::Threat)?,
            }
        }
        for point in self.possible_defences() {
            let listed = branch(Some(point));
            if listed.is_some() && mode != Mode::Replay {
                continue;
            }
            let answer = listed.or(branch(None).filter(|_| !is_four));
            let loses = answer.is_some_and(|child| {
                self.with_stone(child, point, defender, |checker| checker.attack(child, Mode::Replay)).is_ok()
            });
            if !loses {
                return Err(self.fault(node, &format!("the defence {point} is not refuted")));
            }
        }
        Ok(())
    }

    /// The defender's legal moves that leave the attacker no five. To stop one, a stone must be on its lines.
    fn possible_defences(&mut self) -> Vec<Point> {
        let (rule, attacker, fives) = (self.rule, self.attacker, &self.fives[self.attacker.index()]);
        let mut points: Vec<Point> = match fives.first() {
            Some(&five) => self.star(five).into_iter().chain([five]).collect(),
            None => self.board.empty_points().collect(),
        };
        points.retain(|&point| {
            let stops_all = self.board.imagine(point, !attacker, |board| {
                fives.iter().all(|&five| five == point || !rule.wins(board, five, attacker))
            });
            stops_all && rule.foul(&self.board, point, !attacker).is_none()
        });
        points
    }

    /// The empty points whose winning could depend on this one.
    fn star(&self, centre: Point) -> Vec<Point> {
        let lines =
            Direction::ALL.into_iter().flat_map(|direction| self.board.size().around(centre, direction, 5));
        lines.filter(|&point| self.board.is_empty(point)).collect()
    }

    fn with_stone(
        &mut self,
        node: usize,
        point: Point,
        color: Color,
        check: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if !self.board.size().contains(point)
            || !self.board.is_empty(point)
            || self.rule.foul(&self.board, point, color).is_some()
        {
            return Err(self.fault(node, &format!("{point} is not a legal move")));
        }
        self.board.set(point, Cell::Stone(color));
        let star = self.star(point);
        let fives = Color::BOTH.map(|side| {
            let elsewhere =
                self.fives[side.index()].iter().filter(|&five| *five != point && !star.contains(five));
            elsewhere.chain(&star).copied().filter(|&five| self.rule.wins(&self.board, five, side)).collect()
        });
        let before = std::mem::replace(&mut self.fives, fives);
        self.line.push(point);
        let result = check(self);
        self.line.pop();
        self.fives = before;
        self.board.set(point, Cell::Empty);
        result
    }

    fn read(&self, node: usize, color: Color) -> Result<Option<Point>> {
        let read = read_move(&self.tree[node], color).and_then(|point| point.context("a node has no move"));
        read.map_err(|error| self.fault(node, &error.to_string()))
    }

    /// The stones added since the proof began, by colour, whatever their order.
    fn stones(&self) -> [Vec<Point>; 2] {
        Color::BOTH.map(|color| {
            let mut stones: Vec<Point> = self
                .line
                .iter()
                .copied()
                .filter(|&point| self.board.get(point) == Cell::Stone(color))
                .collect();
            stones.sort();
            stones
        })
    }

    fn fault(&self, node: usize, cause: &str) -> anyhow::Error {
        let place = if self.line.is_empty() {
            "at the start".to_owned()
        } else {
            format!("after {}", format_points(&self.line, " "))
        };
        anyhow::anyhow!("line {}, {place}: {cause}", self.tree[node].line)
    }
}
