use super::Scratch;
use crate::eval::Score;
use crate::game::testing::{game, point, points};
use crate::game::{Game, Rule};
use crate::search::{Line, Report};
use crate::tools::book::notes::Notes;
use crate::tools::book::{Opinion, Trust, analysis::Value};

fn at(moves: &str) -> Game {
    game(Rule::Freestyle, moves)
}

impl Scratch {
    /// Keeps a made-up search with a thousand nodes for each depth.
    fn told(&self, moves: &str, depth: u32, lines: &[(&str, Score)]) {
        let lines = lines.iter().map(|&(moves, score)| Line { score, moves: points(moves) }).collect();
        let report =
            Report { depth, nodes: 1000 * u64::from(depth), lines, ..Report::without_search(point("a1")) };
        self.keep(&at(moves).setup(), &report, 7).unwrap();
    }

    fn value(&self, moves: &str) -> Value {
        self.entry(&at(moves).setup()).unwrap().unwrap().value.unwrap()
    }

    fn best(&self, moves: &str) -> Option<String> {
        self.best_move(&at(moves)).unwrap().map(|(line, _)| line[0].to_string())
    }
}

const START: &str = "h8i7g9k9";

#[test]
fn a_deeper_result_and_a_proof_are_never_replaced() {
    let book = Scratch::new();
    book.told(START, 20, &[("j8j9", Score::estimate(50))]);
    book.told(START, 10, &[("f8", Score::estimate(90))]);
    let analysis = book.entry(&at(START).setup()).unwrap().unwrap().analysis.unwrap();
    assert_eq!((analysis.score, analysis.depth, analysis.line), (Score::estimate(50), 20, points("j8j9")));
    assert_eq!((book.value(START).score, book.best(START).unwrap().as_str()), (Score::estimate(50), "j8"));

    book.told(START, 5, &[("f8", Score::win_in(9))]);
    book.told(START, 40, &[("j8", Score::estimate(10))]);
    book.told(START, 40, &[("g8", Score::win_in(11))]);
    assert_eq!((book.value(START).score, book.best(START).unwrap().as_str()), (Score::win_in(9), "f8"));
}

#[test]
fn a_shallow_look_at_a_later_position_does_not_overrule_a_deep_one() {
    let book = Scratch::new();
    book.told(START, 30, &[("j8j9", Score::estimate(50))]);
    book.told("h8i7g9k9j8", 2, &[("a1", Score::estimate(400))]);
    book.told("h8i7g9k9b2", 2, &[("a1", Score::estimate(-400))]);
    assert_eq!((book.value(START).score, book.best(START).unwrap().as_str()), (Score::estimate(50), "j8"));
    let moves = book.page(&at(START)).moves;
    assert_eq!(
        Vec::from_iter(moves.iter().map(|found| (found.point, found.is_shallow))),
        [(point("j8"), false), (point("b2"), true)]
    );
}

#[test]
fn values_are_backed_up_through_transpositions_and_mirror_images() {
    let book = Scratch::new();
    book.told("h8i7", 10, &[("g9", Score::estimate(20))]);
    book.told("h8i7g9", 10, &[("k9", Score::estimate(-20))]);
    // The same four stones in another order, and with the columns mirrored.
    book.told("i9e9h8g7", 12, &[("f8", Score::estimate(-70))]);
    assert_eq!(book.value("h8i7g9").score, Score::estimate(70));
    assert_eq!(book.value("h8i7g9").depth, 13);
    assert_eq!(book.best(START).unwrap(), "j8");
}

#[test]
fn a_refuted_move_is_not_played_and_does_not_make_its_position_lost() {
    let book = Scratch::new();
    book.told(START, 10, &[("j8", Score::estimate(50))]);
    book.told("h8i7g9k9j8", 10, &[("j7", Score::win_in(7))]);
    assert!(book.value(START).score.is_estimate());
    assert_eq!(book.best(START), None);
    assert_eq!(book.page(&at(START)).moves[0].score(), Some(Score::loss_in(8)));

    // A later line that loses says nothing of the moves that were not rated.
    book.told(START, 11, &[("f8", Score::estimate(0)), ("j8", Score::loss_in(8))]);
    book.told("h8i7g9k9f8", 12, &[("j7", Score::win_in(7))]);
    assert!(book.value(START).score.is_estimate());
}

#[test]
fn a_proof_climbs_and_goes_when_its_ground_is_removed() {
    let book = Scratch::new();
    book.told(START, 10, &[("j8", Score::estimate(50))]);
    book.told("h8i7g9k9f8", 3, &[("j7", Score::loss_in(6))]);
    assert_eq!((book.value(START).score, book.best(START).unwrap().as_str()), (Score::win_in(7), "f8"));
    book.remove(&[at("h8i7g9k9f8").setup()]).unwrap();
    assert_eq!(book.value(START).score, Score::estimate(50));
}

#[test]
fn somebody_elses_win_is_shown_but_changes_no_value_or_move() {
    let (theirs, book) = (Scratch::new(), Scratch::new());
    theirs.told(START, 10, &[("f8", Score::win_in(7))]);
    book.told(START, 10, &[("j8", Score::estimate(50))]);
    book.merge(&theirs, "gift.book", Trust::Nothing).unwrap();
    assert_eq!((book.value(START).score, book.best(START).unwrap().as_str()), (Score::estimate(50), "j8"));
    let found = &book.page(&at(START)).moves[1];
    let opinion: Opinion = found.entry.clone().unwrap().notes.opinion.unwrap();
    assert_eq!(
        (found.score(), opinion.verdict().unwrap(), opinion.source),
        (None, "win in 7".into(), "gift.book".into())
    );
}

#[test]
fn merging_keeps_the_deeper_of_each_in_either_order() {
    let pair = || {
        let (one, other) = (Scratch::new(), Scratch::new());
        one.told("h8i7g9", 20, &[("k9", Score::estimate(-20))]);
        one.told(START, 5, &[("f8", Score::estimate(300))]);
        other.told(START, 22, &[("j8", Score::estimate(-35))]);
        (one, other)
    };
    let ((one, other), (one_again, other_again)) = (pair(), pair());
    one.merge(&other, "", Trust::Estimates).unwrap();
    other_again.merge(&one_again, "", Trust::Estimates).unwrap();
    assert_eq!(one.entry(&at(START).setup()).unwrap().unwrap().analysis.unwrap().depth, 22);
    assert_eq!(one.value("h8i7g9").score, Score::estimate(35));
    for moves in ["h8i7g9", START] {
        assert_eq!(one.page(&at(moves)), other_again.page(&at(moves)));
    }
    assert_eq!(one.merge(&other, "", Trust::Estimates).unwrap().1, 0);
}

#[test]
fn an_expected_move_that_is_refuted_is_not_played_from_its_parents_line() {
    let book = Scratch::new();
    book.told("h8i7g9", 10, &[("k9j8", Score::estimate(-20))]);
    assert_eq!(book.best(START).unwrap(), "j8");
    book.told("h8i7g9k9j8", 10, &[("j7", Score::win_in(7))]);
    assert!(book.best(START).is_none() && book.value(START).score.is_estimate());
}

#[test]
fn the_search_of_a_bad_move_is_no_effort_behind_the_best() {
    let book = Scratch::new();
    book.told(START, 2, &[("j8", Score::estimate(50))]);
    book.told("h8i7g9k9b2", 50, &[("j8", Score::estimate(600))]);
    assert_eq!(book.value(START).nodes, 2000);
    book.told("h8i7g9k9j8", 50, &[("j7", Score::estimate(-50))]);
    assert_eq!(book.value(START).nodes, 52_000);
}

#[test]
fn a_merged_proof_is_sentes_own_only_if_it_finds_it_again() {
    let (theirs, book, won) = (Scratch::new(), Scratch::new(), "f8a1g8o1h6a15h7o15");
    theirs.told("d4e4g6f3", 5, &[("a9", Score::win_in(7))]);
    theirs.told(won, 5, &[("h8", Score::win_in(5))]);
    book.told(won, 30, &[("a9", Score::estimate(5))]);
    book.merge(&theirs, "gift.book", Trust::Estimates).unwrap();
    assert!(book.value(won).score.is_win() && book.value("d4e4g6f3").score.is_estimate());
    let doubted = book.entry(&at("d4e4g6f3a9").setup()).unwrap().unwrap();
    assert!(doubted.value.unwrap().score.is_estimate());
    assert_eq!(doubted.notes.opinion.unwrap().verdict().unwrap(), "win in 7");
}

#[test]
fn no_file_replaces_what_the_user_typed() {
    let label =
        |label, depth, source: &str| Opinion { label, score: 0, depth, bound: 0, source: source.into() };
    let notes = |opinion| Notes { opinion: Some(opinion), ..Notes::default() };
    let mut kept = notes(label(b'l', 0, Opinion::TYPED));
    [b'w', b'!'].into_iter().for_each(|other| kept.absorb(notes(label(other, 40, "gift.db"))));
    assert_eq!(kept, notes(label(b'l', 0, Opinion::TYPED)));
}

#[test]
fn an_exported_branch_has_the_pages_order_of_moves() {
    let book = Scratch::new();
    book.told(START, 20, &[("j8j9", Score::estimate(50))]);
    book.told(&format!("{START}f8"), 2, &[("e7", Score::estimate(-400))]);
    let (record, _) = book.branch(&at(START), &Default::default(), 1).unwrap();
    assert_eq!(book.page(&at(START)).moves[0].point, point("j8"));
    assert_eq!(record.moves()[4], point("j8").into());
}
