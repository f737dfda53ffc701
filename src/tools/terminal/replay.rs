//! Stepping through a recorded game and its variations.

use std::iter::successors;

use crossterm::event::KeyCode::*;

use super::Dialogue;
use crate::game::{Color, Move, Rows};
use crate::record::{Record, RecordError, RecordNode, Replayed, printable};

const KEYS: &str = "Right: forward   Left: back   Home, End   v: variation   g: next game   q: quit";
const COMMENT_LINES: usize = 8;

/// One way through the record, from its start to an end.
struct Route<'a> {
    nodes: Vec<RecordNode<'a>>,
    replayed: Replayed,
}

impl<'a> Route<'a> {
    /// The route that differs from this one in move `number`. After the last choice comes the first again.
    fn branch(&self, number: usize, record: &Record) -> Result<Route<'a>, RecordError> {
        let fork = self.nodes[number - 1];
        let other = self.nodes[number].next_sibling().or(fork.first_child());
        let nodes: Vec<_> = self.nodes[..number]
            .iter()
            .copied()
            .chain(successors(other, |node| node.first_child()))
            .collect();
        let end = nodes[nodes.len() - 1];
        let replayed = if end.moves() == record.moves() { record.replay()? } else { end.replay()? };
        Ok(Route { nodes, replayed })
    }
}

/// Lets the person step through the game, or in a pipe prints its end. Returns whether to go on to the next game.
pub fn replay(title: &str, record: &Record, replayed: &Replayed, dialogue: &mut Dialogue) -> bool {
    let nodes = successors(Some(record.root()), |node| node.first_child()).collect();
    let mut route = Route { nodes, replayed: replayed.clone() };
    if !dialogue.is_live() {
        show(title, record, &route, replayed.game.moves().len(), dialogue);
        return true;
    }
    let mut shown = 0;
    loop {
        let total = route.replayed.game.moves().len();
        shown = shown.min(total);
        show(title, record, &route, shown, dialogue);
        match dialogue.ask_for_key(KEYS) {
            Some(Right | Down | Enter | Char(' ' | 'n' | 'f')) => shown += 1,
            Some(Left | Up | Backspace | Char('b' | 'p')) => shown = shown.saturating_sub(1),
            Some(Home | Char('s')) => shown = 0,
            Some(End | Char('e')) => shown = total,
            Some(Tab | Char('v')) if shown > 0 => match route.branch(shown, record) {
                Ok(other) => route = other,
                Err(error) => {
                    let cause = error.describe(dialogue.screen.rows, replayed.game.size());
                    dialogue.tell_later(format!("The next variation cannot be played: {cause}"));
                }
            },
            Some(Char('g')) => return true,
            Some(Char('q') | Esc) | None => return false,
            Some(_) => {}
        }
    }
}

fn show(title: &str, record: &Record, route: &Route, shown: usize, dialogue: &mut Dialogue) {
    let mut game = route.replayed.game.clone();
    let total = game.moves().len();
    while game.moves().len() > shown {
        game.undo();
    }
    let [black, white] = Color::BOTH.map(|color| {
        let name = Some(printable(&record.names[color.index()])).filter(|name| !name.is_empty());
        format!("{} {}", dialogue.screen.stone(color), name.unwrap_or(color.to_string()))
    });
    dialogue.show(&format!("{title}{black}   {white}   {}, move {shown} of {total}", game.rule()), &game);
    for note in notes(record, route.nodes[shown], dialogue.screen.rows) {
        dialogue.tell(&format!("  {}", printable(&note)));
    }
    if shown == total {
        dialogue.tell(&format!("Result: {}", route.replayed.describe(dialogue.screen.rows)));
    }
}

/// What the record says at this point that the board does not show.
fn notes(record: &Record, node: RecordNode, rows: Rows) -> Vec<String> {
    let size = record.board_size();
    let mut notes = Vec::new();
    match node.made() {
        Some(Move::Pass) => notes.push(format!("({} passes)", !node.turn())),
        None if !record.stones.is_empty() || record.first == Color::White => {
            notes.push(format!("({} to move)", record.first))
        }
        _ => {}
    }
    let choices = node.parent().into_iter().flat_map(RecordNode::children).filter_map(RecordNode::made);
    let choices: Vec<String> = choices.map(|made| made.name(rows, size)).collect();
    if choices.len() > 1 {
        notes.push(format!("(variations for this move: {})", choices.join(" ")));
    }
    let labels: Vec<String> =
        node.labels().map(|(point, text)| format!("{text} on {}", rows.name(size, point))).collect();
    if !labels.is_empty() {
        notes.push(format!("(labels: {})", labels.join(", ")));
    }
    let remark = if node.made().is_none() { record.remark.as_str() } else { "" };
    notes.extend(remark.lines().chain(node.comment().lines()).take(COMMENT_LINES).map(str::to_owned));
    notes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn variations_follow_each_other_and_come_round_to_the_main_line() {
        let record = Record::read(b"(;GM[4]RE[W+R];B[hh](;W[aa];B[bb])(;W[cc]LB[dd:A]C[why]))").unwrap();
        let nodes = successors(Some(record.root()), |node| node.first_child()).collect();
        let other = Route { nodes, replayed: record.replay().unwrap() }.branch(2, &record).unwrap();
        assert_eq!((other.replayed.game.moves().len(), other.replayed.outcome()), (2, None));
        assert_eq!(
            notes(&record, other.nodes[2], Rows::Bottom),
            ["(variations for this move: a15 c13)", "(labels: A on d12)", "why"]
        );
        let main = other.branch(2, &record).unwrap().replayed;
        assert_eq!((main.game.moves().len(), main.outcome()), (3, record.result));
    }
}
