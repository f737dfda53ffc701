//! A review, written into the record. What people wrote there stays, and an earlier review's words go.

use super::judgement::{Judgement, Mark, is_description};
use super::review_summary::ReviewSummary;
use crate::game::{Color, Move, Rows};
use crate::record::Record;
use crate::search::Line;

/// Stands in the remark of every game that has been reviewed.
const SIGNATURE: &str = "Reviewed by Sente";
const ALTERNATIVE: &str = "best alternative ";
const BETTER: &str = "better line";

/// Which moves [`annotate`] comments on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comments {
    /// All that were judged.
    EveryMove,
    /// Only those with a [`Mark`].
    Mistakes,
}

/// Writes the judgements of `moves`, which are any line of the record, as comments, and gives each mistake the better
/// line as a variation. The summary goes into the record's remark. An earlier review's words are replaced.
pub fn annotate(
    record: &mut Record,
    moves: &[Move],
    judgements: &[Judgement],
    comments: Comments,
    rows: Rows,
) {
    let was_reviewed = record.remark.contains(SIGNATURE);
    for judgement in judgements.iter().filter(|judgement| judgement.place < moves.len()) {
        let node = record.add_line(&moves[..=judgement.place]).id();
        let (comment, is_mistake) = (record.node(node).comment(), record.node(node).is_mistake());
        let mut lines: Vec<String> = comment.lines().map(str::to_owned).collect();
        let was_marked = was_reviewed && remove_verdict(&mut lines, judgement.color);
        if comments == Comments::Mistakes && judgement.mark.is_none() && !was_marked {
            continue;
        }
        lines.push(format!("{}: {}", judgement.color, judgement.score.describe()));
        lines.extend(judgement.alternative.as_ref().map(|line| {
            let point = rows.name(record.board_size(), line.first_move());
            format!("{ALTERNATIVE}{point}: {}", line.score().describe())
        }));
        lines.extend(judgement.mark.map(|mark| mark.name().to_owned()));
        let is_mistake = judgement.mark.is_some() || is_mistake && !was_marked;
        record.node_mut(node).set_comment(&lines.join("\n")).set_mistake(is_mistake);
        if let (Some(_), Some(line)) = (judgement.mark, &judgement.alternative) {
            add_better_line(record, &moves[..judgement.place], line);
        }
    }
    sign(record, judgements);
}

/// Returns whether the verdict had a mark.
fn remove_verdict(lines: &mut Vec<String>, color: Color) -> bool {
    let Some(place) = lines.iter().rposition(|line| is_rating(line, &color.to_string())) else {
        return false;
    };
    lines.remove(place);
    let mut remove_if = |is_ours: &dyn Fn(&str) -> bool| {
        lines.get(place).is_some_and(|line| is_ours(line)).then(|| lines.remove(place)).is_some()
    };
    remove_if(&|line| line.starts_with(ALTERNATIVE));
    remove_if(&|line| Mark::ALL.map(Mark::name).contains(&line))
}

fn is_rating(line: &str, of: &str) -> bool {
    line.split_once(": ").is_some_and(|(subject, rating)| subject == of && is_description(rating))
}

fn add_better_line(record: &mut Record, before: &[Move], line: &Line) {
    let moves: Vec<Move> =
        before.iter().copied().chain(line.moves().iter().map(|&point| point.into())).collect();
    record.add_variation(&moves);
    let Some(first) = moves.get(..=before.len()).map(|first| record.add_line(first).id()) else { return };
    let (comment, rating) = (record.node(first).comment(), format!("{BETTER}: {}", line.score().describe()));
    let lines: Vec<&str> =
        comment.lines().filter(|line| !is_rating(line, BETTER)).chain([&*rating]).collect();
    record.node_mut(first).set_comment(&lines.join("\n"));
}

fn sign(record: &mut Record, judgements: &[Judgement]) {
    let (before, after) = record.remark.split_once(SIGNATURE).unwrap_or((&record.remark, ""));
    let is_summary = |line: &&str| Color::BOTH.iter().any(|color| line.starts_with(&format!("{color}: ")));
    let later = after.trim_start().lines().skip_while(is_summary);
    let summaries = ReviewSummary::lines(judgements);
    let lines = before.lines().chain(later).chain([SIGNATURE]).chain(summaries.iter().map(String::as_str));
    record.remark = lines.collect::<Vec<_>>().join("\n");
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::Score;
    use crate::game::testing::points;

    fn judged(record: &mut Record, moves: &[Move], mark: Option<Mark>, better: &str) {
        let alternative = Some(Line { score: Score::win_in(3), moves: points(better) });
        let judgement = Judgement {
            place: 1,
            color: Color::White,
            made: moves[1],
            score: Score::DRAW,
            alternative,
            mark,
        };
        annotate(record, moves, &[judgement], Comments::EveryMove, Rows::Top);
    }

    #[test]
    fn a_second_review_replaces_the_first_and_keeps_what_people_wrote() {
        let mut record = Record::read(b"(;GM[4]GC[final];B[hh];W[aa]C[blunder\nwhite: sad])").unwrap();
        let moves = record.moves();
        judged(&mut record, &moves, Some(Mark::MissedWin), "h9h10");
        let once = record.to_sgf();
        assert!(once.contains("BM[1])\n(;W[hi]C[better line: win in 3];B[hj])"), "{once}");
        judged(&mut record, &moves, Some(Mark::MissedWin), "h9h10");
        assert_eq!(record.to_sgf(), once);

        judged(&mut record, &moves, None, "h9");
        let node = record.main_line().last().unwrap();
        assert_eq!(node.comment(), "blunder\nwhite: sad\nwhite: 50%\nbest alternative h9: win in 3");
        assert!(!node.is_mistake() && record.remark.starts_with("final\nReviewed by Sente\nblack: 0 moves"));
    }

    #[test]
    fn a_mistake_that_was_marked_as_grave_stays_so() {
        let mut record = Record::read(b"(;GM[4];B[hh];W[aa]BM[2])").unwrap();
        let moves = record.moves();
        judged(&mut record, &moves, Some(Mark::Blunder), "h9");
        assert!(record.to_sgf().contains("BM[2]"));
    }

    #[test]
    fn reviewing_a_side_line_leaves_the_game_as_long_as_it_was() {
        let mut record = Record::read(b"(;GM[4];B[hh](;W[hi])(;W[aa]))").unwrap();
        let (game, side) = (record.moves(), points("h8a1").into_iter().map(Move::Stone).collect::<Vec<_>>());
        judged(&mut record, &side, Some(Mark::Blunder), "h9h10");
        assert_eq!(record.moves(), game);
    }
}
