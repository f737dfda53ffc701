//! The part of the record's tree that the page lists.

use std::collections::BTreeSet;
use std::iter::successors;

use serde_json::{Value, json};

use crate::game::Point;
use crate::record::RecordNode;
use crate::tools::board::json::{At, Word};
use crate::tools::board::table::Table;

/// A larger tree is a library, of which only the cursor's line and the moves that leave it are listed.
const MAX_WHOLE_NODES: usize = 600;
/// Of a comment in the list. The one at the cursor is sent whole.
const COMMENT_CHARS: usize = 160;

pub fn tree(table: &Table) -> Value {
    let (study, record) = (&table.study, table.study.record());
    let game_end = table.playing().and_then(|contest| study.find(contest.game().moves()));
    let line = successors(game_end.or(Some(study.line_end())), |node| node.parent());
    let line: BTreeSet<_> = line.map(RecordNode::id).collect();
    let is_whole = record.nodes().nth(MAX_WHOLE_NODES).is_none();
    let is_listed = |parent: RecordNode, child: RecordNode| match game_end {
        Some(_) => line.contains(&child.id()),
        None => is_whole || line.contains(&parent.id()),
    };

    let mut listed = vec![(record.root(), None)];
    let mut nodes = Vec::new();
    while let Some(&(node, parent)) = listed.get(nodes.len()) {
        let (id, count) = (nodes.len(), listed.len());
        listed.extend(node.children().filter(|&child| is_listed(node, child)).map(|child| (child, Some(id))));
        let comment =
            if parent.is_none() { format!("{} {}", record.remark, node.comment()) } else { node.comment() };
        nodes.push(json!({
            "id": id,
            "parent": parent,
            "number": node.number(),
            "color": Word(!node.turn()),
            "point": node.made().and_then(|made| made.point()).map(At),
            "comment": shortened(comment.trim()),
            "bad": node.is_mistake(),
            "more": game_end.is_none() && listed.len() == count && node.first_child().is_some(),
        }));
    }

    let here = study.node();
    let label =
        |(point, text): (Point, &str)| json!({"x": point.x(), "y": point.y(), "text": format!("{text:.6}")});
    let labels = here.labels().chain(here.marks().map(|point| (point, "▲")));
    json!({
        "nodes": nodes,
        "cursor": listed.iter().position(|(node, _)| node.id() == here.id()).unwrap_or(0),
        "comment": here.comment(),
        "labels": labels.map(label).collect::<Vec<_>>(),
    })
}

fn shortened(text: &str) -> String {
    text.char_indices()
        .nth(COMMENT_CHARS)
        .map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}
