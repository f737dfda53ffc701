//! The part of the record's tree that the page lists.

use std::collections::BTreeSet;
use std::iter::successors;

use serde::Serialize;
use ts_rs::TS;

use super::position::PointLabel;
use crate::game::{Color, Point};
use crate::record::RecordNode;
use crate::session::table::Table;

/// A larger tree is a library, of which only the cursor's line and the moves that leave it are listed.
const MAX_WHOLE_NODES: usize = 600;
/// Of a comment in the list. The one at the cursor is sent whole.
const COMMENT_CHARS: usize = 160;

#[derive(Serialize, TS)]
pub struct TreeView {
    /// The first is the start. Parents come before their children, and a main line before its variations.
    nodes: Vec<TreeNode>,
    cursor: usize,
    comment: String,
    labels: Vec<PointLabel>,
}

#[derive(Serialize, TS)]
struct TreeNode {
    /// Its place in the list.
    id: usize,
    parent: Option<usize>,
    number: usize,
    color: Color,
    point: Option<Point>,
    comment: String,
    bad: bool,
    /// Whether moves after it are left out.
    more: bool,
    /// Whether the main line stops here, so that even its first child is a variation.
    ends: bool,
    /// Whether the game that was played stops here, while another line is the main one.
    played: bool,
}

impl TreeView {
    pub fn of(table: &Table) -> TreeView {
        let (study, record) = (&table.study, table.study.record());
        let game_end = table.playing().and_then(|live| study.record().find(live.game().moves()));
        let line = successors(game_end.or(Some(study.line_end())), |node| node.parent());
        let line: BTreeSet<_> = line.map(RecordNode::id).collect();
        let is_whole = record.nodes().nth(MAX_WHOLE_NODES).is_none();
        let is_listed = |parent: RecordNode, child: RecordNode| match game_end {
            Some(_) => line.contains(&child.id()),
            None => is_whole || line.contains(&parent.id()),
        };

        let lines = record.lines();
        let played_end =
            record.find(&lines.played).filter(|_| lines.played != lines.main).map(RecordNode::id);

        let mut listed = vec![(record.root(), None)];
        let mut nodes = Vec::new();
        while let Some(&(node, parent)) = listed.get(nodes.len()) {
            let (id, count) = (nodes.len(), listed.len());
            listed.extend(
                node.children().filter(|&child| is_listed(node, child)).map(|child| (child, Some(id))),
            );
            let comment = if parent.is_none() {
                format!("{} {}", record.remark, node.comment())
            } else {
                node.comment()
            };
            nodes.push(TreeNode {
                id,
                parent,
                number: node.number(),
                color: !node.turn(),
                point: node.made().and_then(|made| made.point()),
                comment: shortened(comment.trim()),
                bad: node.is_mistake(),
                more: game_end.is_none() && listed.len() == count && node.first_child().is_some(),
                ends: game_end.is_none() && node.is_end(),
                played: game_end.is_none() && Some(node.id()) == played_end,
            });
        }
        let here = study.node();
        let labels = here.labels().chain(here.marks().map(|point| (point, "▲")));
        TreeView {
            nodes,
            cursor: listed.iter().position(|(node, _)| node.id() == here.id()).unwrap_or(0),
            comment: here.comment(),
            labels: labels.map(|(point, text)| PointLabel::new((point, format!("{text:.6}")))).collect(),
        }
    }
}

fn shortened(text: &str) -> String {
    if text.chars().nth(COMMENT_CHARS).is_some() { format!("{text:.COMMENT_CHARS$}…") } else { text.into() }
}
