//! Telling gomoku from Go, whose `GM[1]` several gomoku programs write too.

use std::collections::{BTreeMap, HashSet};

use crate::game::{Color, Direction, Move, Point};
use crate::record::error::{RecordDoubt, RecordErrorKind, Result};
use crate::record::record::Record;

/// Refuses a record without a known rule if it is Go, and notes a doubt if it may be.
pub(super) fn tell_apart(record: &mut Record) -> Result<()> {
    if !record.size.is_some_and(|size| size.is_square() && [9, 13, 19].contains(&size.width())) {
        // An editor for Go writes its usual rule into whatever it saves.
        record.rule_name.take_if(|name| ["japanese", "chinese"].contains(&name.to_lowercase().as_str()));
    } else if record.rule_name.is_some() || has_capture(record) {
        return Err(RecordErrorKind::Go.into());
    } else {
        record.doubts.push(RecordDoubt::Go);
    }
    Ok(())
}

/// Whether a move of the main line would capture in Go: it takes the last free neighbour of a group.
fn has_capture(record: &Record) -> bool {
    let size = record.board_size();
    let neighbours = |point| {
        [Direction::Row, Direction::Column].into_iter().flat_map(move |way| size.around(point, way, 1))
    };
    let mut stones: BTreeMap<Point, Color> = record.stones.iter().copied().collect();
    record.main_line().any(|node| {
        let Some(Move::Stone(point)) = node.made() else { return false };
        let victim = node.turn();
        stones.insert(point, !victim);
        neighbours(point).filter(|start| stones.get(start) == Some(&victim)).any(|start| {
            let (mut group, mut unvisited) = (HashSet::from([start]), vec![start]);
            while let Some(member) = unvisited.pop() {
                for next in neighbours(member) {
                    match stones.get(&next) {
                        None => return false,
                        Some(&color) if color == victim && group.insert(next) => unvisited.push(next),
                        Some(_) => {}
                    }
                }
            }
            true
        })
    })
}
