//! Lists of openings: files in either notation, and the sets that are built in.

use anyhow::{Context, Result, bail, ensure};

use crate::game::{Game, Point, Rule, Size, Symmetry, parse_points};
use crate::record::move_lines;

/// Reads one opening from each line, in pos notation or as Gomocup's offsets from the centre.
pub fn parse_openings(text: &str, rule: Rule, size: Size) -> Result<Vec<Vec<Point>>> {
    let parse = |line: &str| {
        let points = if line.starts_with(char::is_alphabetic) {
            parse_points(line)?
        } else {
            parse_offsets(line, size)?
        };
        ensure!(Game::from_moves(rule, size, &points)?.outcome().is_none(), "the game is already over");
        Ok(points)
    };
    let openings: Vec<_> = move_lines(text)
        .map(|(number, line)| parse(&line).with_context(|| format!("line {number}")))
        .collect::<Result<_>>()?;
    ensure!(!openings.is_empty(), "it holds no opening");
    Ok(openings)
}

fn parse_offsets(line: &str, size: Size) -> Result<Vec<Point>> {
    let fields =
        line.split(|c: char| c == ',' || c == ';' || c.is_whitespace()).filter(|field| !field.is_empty());
    let number = |field: &str| {
        field
            .parse::<i16>()
            .ok()
            .with_context(|| format!("{:?} is not an offset", field.chars().take(12).collect::<String>()))
    };
    let numbers = fields.map(number).collect::<Result<Vec<_>>>()?;
    let (pairs, []) = numbers.as_chunks::<2>() else { bail!("the last move lacks its second offset") };
    let centre = size.centre();
    let point = |(number, &[dx, dy]): (usize, &[i16; 2])| {
        let point = size.point(centre.x() as i32 + i32::from(dx), centre.y() as i32 + i32::from(dy));
        point.with_context(|| format!("move {number} ({dx},{dy}): off the board"))
    };
    (1..).zip(pairs).map(point).collect()
}

/// The built-in openings, if there are any for this rule and size. They come from `sente openings`, and a search of
/// 300,000 nodes gives each 40% to 60%. A stronger network finds some of them decided, and those are then replaced.
pub fn builtin_openings(rule: Rule, size: Size) -> Option<Vec<Vec<Point>>> {
    let text = match (rule, size.width(), size.height()) {
        (Rule::Freestyle, 20, 20) => include_str!("openings/freestyle20.txt"),
        (Rule::Freestyle, 15, 15) => include_str!("openings/freestyle15.txt"),
        (Rule::Standard, 15, 15) => include_str!("openings/standard15.txt"),
        (Rule::Renju, 15, 15) => include_str!("openings/renju15.txt"),
        (Rule::Caro | Rule::Caro6, 15, 15) => include_str!("openings/caro15.txt"),
        _ => return None,
    };
    Some(parse_openings(text, rule, size).expect("the built-in openings are legal"))
}

/// The same for all move lists that are mirror images or rotations of each other.
pub fn canonical(moves: &[Point], size: Size) -> Vec<Point> {
    Symmetry::all(size)
        .map(|symmetry| moves.iter().map(|&point| symmetry.apply(point)).collect())
        .min()
        .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::{point, points};

    #[test]
    fn openings_are_read_in_both_forms() {
        let read = |text| {
            parse_openings(text, Rule::Freestyle, Size::STANDARD).map_err(|error| format!("{error:#}"))
        };
        assert_eq!(
            read("Openings 2026\n0,0, 1,-1, -2,2\r\n\nH8i7f10\n-7,7"),
            Ok(vec![points("h8i7f10"), points("h8i7f10"), vec![point("a15")]])
        );
        assert_eq!(read("0,0\n0,0, 8,0"), Err("line 2: move 2 (8,0): off the board".into()));
        assert_eq!(read("0,0, 1"), Err("line 1: the last move lacks its second offset".into()));
        assert_eq!(read(",,,\n0,0,,\n;;"), Ok(vec![points("h8")]));
        assert_eq!(read("NaN,0, 1,-1\n0,0").map_err(|error| error.starts_with("line 1")), Err(true));
        assert_eq!(read("h8h8"), Err("line 1: move 2 (h8): occupied".into()));
    }

    #[test]
    fn every_rule_has_built_in_openings_and_none_mirrors_another() {
        for (rule, size) in Rule::ALL
            .map(|rule| (rule, Size::STANDARD))
            .into_iter()
            .chain([(Rule::Freestyle, Size::new(20, 20).unwrap())])
        {
            let distinct: std::collections::HashSet<_> = builtin_openings(rule, size)
                .unwrap()
                .iter()
                .map(|opening| canonical(opening, size))
                .collect();
            assert_eq!(distinct.len(), 50, "{rule}");
        }
    }
}
