//! The position as the protocol describes it: stones that are the engine's or the opponent's.

use anyhow::{Result, ensure};

use super::command::Owner;
use super::notation::pair;
use crate::game::{Board, Cell, Color, Game, Point, Rule, Setup, Size};

#[derive(Clone)]
pub struct Stones {
    pub size: Size,
    /// In the order given.
    stones: Vec<(Point, Owner)>,
    pub to_move: Owner,
}

impl Stones {
    pub fn new(size: Size) -> Stones {
        Stones { size, stones: Vec::new(), to_move: Owner::Own }
    }

    /// A game without passes, in which the engine has this colour.
    pub fn of(game: &Game, own: Color) -> Result<Stones> {
        let mut stones = Stones::new(game.size());
        for &point in game.placed() {
            stones.add(point, if game.stone(point) == Some(own) { Owner::Own } else { Owner::Opponent })?;
        }
        Ok(stones)
    }

    /// The stones of a command's block, on a board of the same size and with the engine to move.
    pub fn replaced(&self, command: &str, stones: &[(Point, Owner)]) -> Result<Stones> {
        let mut replaced = Stones::new(self.size);
        for (row, &(point, field)) in (1..).zip(stones) {
            replaced.add(point, field).map_err(|error| anyhow::anyhow!("{command} row {row}: {error}"))?;
        }
        replaced.to_move = Owner::Own;
        Ok(replaced)
    }

    pub fn is_full(&self) -> bool {
        self.stones.len() == self.size.area()
    }

    fn place_of(&self, point: Point) -> Result<Option<usize>> {
        ensure!(self.size.contains(point), "{} is off the board", pair(point));
        Ok(self.stones.iter().position(|stone| stone.0 == point))
    }

    pub fn add(&mut self, point: Point, field: Owner) -> Result<()> {
        ensure!(self.place_of(point)?.is_none(), "{} is occupied", pair(point));
        self.stones.push((point, field));
        self.to_move = other(field);
        Ok(())
    }

    pub fn remove(&mut self, point: Point) -> Result<()> {
        let Some(place) = self.place_of(point)? else { anyhow::bail!("{} holds no stone", pair(point)) };
        self.to_move =
            if self.stones.remove(place).1 == Owner::Opponent { Owner::Opponent } else { Owner::Own };
        Ok(())
    }

    /// The side to move is black if both sides have as many stones, and otherwise white. In a continuous game
    /// the dead stones were moves too, of either side, so there it is black after an even number of them all.
    pub fn setup(&self, rule: Rule, is_continuous: bool) -> Setup {
        let of = |field| self.stones.iter().filter(move |stone| stone.1 == field).map(|stone| stone.0);
        let (mover, waiter) = (self.to_move, other(self.to_move));
        let is_black = if is_continuous && of(Owner::Dead).next().is_some() {
            self.stones.len().is_multiple_of(2)
        } else {
            of(mover).count() == of(waiter).count()
        };
        let turn = if is_black { Color::Black } else { Color::White };
        let mut board = Board::new(self.size);
        of(mover).for_each(|point| board.set(point, Cell::Stone(turn)));
        of(waiter).for_each(|point| board.set(point, Cell::Stone(!turn)));
        of(Owner::Dead).for_each(|point| board.set(point, Cell::Dead));
        Setup { rule, board, turn, recent: [of(waiter).next_back(), of(mover).next_back()] }
    }

    /// The stones as moves in the order given, if that leads to their `setup`, and otherwise as a set-up.
    pub fn game(&self, setup: Setup) -> Game {
        let mut game = Game::new(setup.rule, self.size);
        let is_legal = self.stones.iter().all(|stone| game.play(stone.0).is_ok());
        if is_legal && game.setup() == setup { game } else { Game::from_setup(setup) }
    }
}

fn other(field: Owner) -> Owner {
    if field == Owner::Own { Owner::Opponent } else { Owner::Own }
}
