//! Games in SGF.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail, ensure};

use super::tree::{Node, Tree, parse_trees, write_property};
use super::{Move, Record};
use crate::game::{Color, Outcome, Point, Size};

const COLOR_NAMES: [&str; 2] = ["B", "W"];
const UNDERSTOOD: [&str; 15] =
    ["FF", "GM", "CA", "AP", "SZ", "RU", "PB", "PW", "RE", "GC", "TE", "BM", "C", "B", "W"];

pub fn parse(text: &str) -> Result<Vec<Record>> {
    (1..)
        .zip(parse_trees(text))
        .map(|(number, tree)| {
            tree.and_then(|tree| main_line(&tree)).with_context(|| format!("game {number}"))
        })
        .collect()
}

/// What a root node says about its game.
pub fn read_header(root: &Node) -> Result<Record> {
    let text = |name| root.get(name).map(str::trim).filter(|value| !value.is_empty());
    ensure!(text("GM").is_none_or(|game| game == "4"), "it is not a game of gomoku or renju, which is GM[4]");
    let rule = text("RU").and_then(|rule| rule.parse().ok());
    let result = text("RE").and_then(|result| match result.to_ascii_uppercase().as_bytes() {
        [b'B', b'+', ..] => Some(Outcome::Win(Color::Black)),
        [b'W', b'+', ..] => Some(Outcome::Win(Color::White)),
        b"0" | b"DRAW" => Some(Outcome::Draw),
        _ => None,
    });
    Ok(Record {
        rule,
        foreign_rule: text("RU").filter(|_| rule.is_none()).map(|name| name.chars().take(40).collect()),
        size: text("SZ").map(str::parse).transpose().context("SZ")?,
        names: ["PB", "PW"].map(|name| text(name).unwrap_or_default().to_owned()),
        result,
        remark: ["GC", "TE"].into_iter().filter_map(text).collect::<Vec<_>>().join("\n"),
        ..Record::default()
    })
}

/// The move of a node, if it has one, which must be by `turn`. A pass is `Some(None)`.
pub fn read_move(node: &Node, turn: Color) -> Result<Option<Option<Point>>> {
    ensure!(
        ["AB", "AW", "AE"].iter().all(|name| node.get(name).is_none()),
        "set-up stones (AB, AW, AE) are not supported"
    );
    let mut moves = node.properties.iter().filter(|property| COLOR_NAMES.contains(&property.0.as_str()));
    let Some((name, value)) = moves.next() else { return Ok(None) };
    ensure!(moves.next().is_none(), "one node holds two moves");
    ensure!(name == COLOR_NAMES[turn.index()], "it is {turn}'s turn");
    match value.trim().to_ascii_lowercase().as_bytes() {
        [] => Ok(Some(None)),
        &[x @ b'a'..=b'z', y @ b'a'..=b'z'] => {
            Ok(Some(Some(Point::new((x - b'a').into(), (y - b'a').into()))))
        }
        _ => bail!("{:?} is not a point such as hh", value.chars().take(12).collect::<String>()),
    }
}

fn main_line(tree: &Tree) -> Result<Record> {
    let mut record = read_header(&tree[0]).with_context(|| format!("line {}", tree[0].line))?;
    let mut others = BTreeSet::new();
    for node in std::iter::successors(tree.first(), |node| node.children.first().map(|&child| &tree[child])) {
        let place = format!("line {}, move {}", node.line, record.moves.len() + 1);
        ensure!(
            record.moves.len() <= Size::LARGEST.area(),
            "{place}: there are more moves than any board has points"
        );
        if let Some(point) =
            read_move(node, Color::after(record.moves.len())).with_context(|| place.clone())?
        {
            let point = point.with_context(|| format!("{place}: there is no passing"))?;
            record.moves.push(Move { is_bad: node.get("BM").is_some(), ..point.into() });
        }
        add_comment(&mut record, node.get("C").unwrap_or_default());
        others.extend(
            node.properties
                .iter()
                .map(|property| property.0.as_str())
                .filter(|name| !UNDERSTOOD.contains(name)),
        );
    }
    record.extras.extend(tree.iter().any(|node| node.children.len() > 1).then(|| "variations".to_owned()));
    record.extras.extend(others.into_iter().map(|name| format!("the SGF property {name}")));
    Ok(record)
}

/// A first line such as `183ms` is the move's time, as c-gomoku-cli writes it.
fn add_comment(record: &mut Record, mut comment: &str) {
    let target = match record.moves.last_mut() {
        None => &mut record.remark,
        Some(entry) => {
            let (first, rest) = comment.split_once('\n').unwrap_or((comment, ""));
            if let Some(time) = first.strip_suffix("ms").and_then(|time| time.parse().ok()) {
                (entry.milliseconds, comment) = (Some(time), rest);
            }
            &mut entry.comment
        }
    };
    if !target.is_empty() && !comment.is_empty() {
        target.push('\n');
    }
    target.push_str(comment);
}

/// Opens a tree and writes its root node.
pub fn write_header(record: &Record) -> String {
    let mut out = format!("(;FF[4]GM[4]CA[UTF-8]AP[Sente:{}]", env!("CARGO_PKG_VERSION"));
    let size = record.size.unwrap_or(Size::STANDARD);
    let size = if size.is_square() {
        size.width().to_string()
    } else {
        format!("{}:{}", size.width(), size.height())
    };
    let result =
        record.result.map_or("", |result| ["W+", "0", "B+"][usize::from(result.half_points(Color::Black))]);
    let rule = record.rule.map(|rule| rule.number().to_string()).unwrap_or_default();
    let [black, white] = &record.names;
    for (name, value) in [
        ("SZ", size.as_str()),
        ("RU", &rule),
        ("PB", black),
        ("PW", white),
        ("RE", result),
        ("GC", &record.remark),
    ] {
        write_property(&mut out, name, value);
    }
    out + "\n"
}

/// A node with one move, or with a pass.
pub fn write_move(color: Color, point: Option<Point>) -> String {
    let letters = point
        .into_iter()
        .flat_map(|point| [point.x(), point.y()])
        .map(|place| char::from(b'a' + place as u8));
    format!(";{}[{}]", COLOR_NAMES[color.index()], letters.collect::<String>())
}

pub fn write(record: &Record) -> String {
    let mut out = write_header(record);
    for (played, Move { point, milliseconds, comment, is_bad }) in record.moves.iter().enumerate() {
        out += &write_move(Color::after(played), Some(*point));
        let time = milliseconds.map(|time| format!("{time}ms"));
        let parts: Vec<&str> =
            time.as_deref().into_iter().chain([comment.as_str()]).filter(|part| !part.is_empty()).collect();
        write_property(&mut out, "C", &parts.join("\n"));
        write_property(&mut out, "BM", if *is_bad { "1" } else { "" });
        if played % 8 == 7 {
            out.push('\n');
        }
    }
    out + ")\n"
}
