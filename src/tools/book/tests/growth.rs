use std::collections::{HashMap, HashSet};

use super::Scratch;
use crate::engine::Engine;
use crate::game::testing::game;
use crate::game::{Game, Outcome, Rule, Size};
use crate::search::StopSignal;
use crate::tools::book::key::{Canonical, Key};
use crate::tools::book::{Grown, Growth};

impl Scratch {
    fn grow(&mut self, growth: Growth) -> Grown {
        growth.run(&mut self.0, Engine::new, &StopSignal::new(), |_, _| Ok(())).unwrap()
    }
}

fn brief(root: &Game, searches: u64) -> Growth {
    Growth { nodes_each: 1000, nodes: Some(1000 * searches), ..Growth::new(vec![root.clone()]) }
}

/// 1 if the side to move wins with the best play, and -1 if it loses.
fn minimax(game: &mut Game, known: &mut HashMap<Key, i32>) -> i32 {
    let key = Canonical::of(&game.setup()).key;
    let value = match (known.get(&key), game.outcome()) {
        (Some(&value), _) => value,
        (_, Some(Outcome::Draw)) => 0,
        (_, Some(Outcome::Win(_))) => -1,
        _ => {
            let moves = game.legal_moves();
            let after = |point| {
                game.play(point).unwrap();
                let value = -minimax(game, known);
                game.undo();
                value
            };
            moves.into_iter().map(after).max().unwrap_or(-1)
        }
    };
    *known.entry(key).or_insert(value)
}

#[test]
fn every_proof_in_a_fully_grown_book_agrees_with_minimax() {
    let (mut rng, mut proofs) = (fastrand::Rng::with_seed(28), [0; 2]);
    for rule in [Rule::Freestyle, Rule::Standard, Rule::Renju].repeat(4) {
        let mut root = Game::new(rule, Size::new(7, 6).unwrap());
        while root.moves().len() < 37 {
            let point = rng.choice(root.legal_moves());
            if point.is_none_or(|point| root.play(point).is_err()) || root.outcome().is_some() {
                root.undo();
                root.undo();
            }
        }
        let (mut book, mut known) = (Scratch::new(), HashMap::new());
        // With a node for a search, most proofs have to come from backing up.
        assert!(
            book.grow(Growth { nodes_each: 1, root_moves: 5, ..Growth::new(vec![root.clone()]) }).is_finished
        );
        assert_eq!(
            book.page(&root).entry.unwrap().value.unwrap().score.is_win(),
            minimax(&mut root, &mut known) == 1
        );
        let check = |setup, entry: crate::tools::book::Entry| {
            let (score, truth) =
                (entry.value.unwrap().score, minimax(&mut Game::from_setup(setup), &mut known));
            assert!(
                score.plies().is_none() || truth == score.units().signum(),
                "{score} for {truth} in {root:?}"
            );
            proofs[usize::from(score.is_win())] += usize::from(score.plies().is_some());
            Ok(())
        };
        book.each_entry(None, check).unwrap();
    }
    assert!(proofs.iter().all(|&count| count > 10), "{proofs:?}");
}

#[test]
fn growth_resumes_and_goes_deepest_along_the_best_line() {
    let (mut book, mut line) = (Scratch::new(), game(Rule::Standard, "d4e4g6f3"));
    let first = book.grow(brief(&line, 15));
    assert!((15_000..17_000).contains(&first.nodes) && !first.is_finished, "{first:?}");
    let analysed = book.analysed().unwrap();
    let second = book.grow(Growth { threads: 2, ..brief(&line, 25) });
    assert!(u64::from(book.analysed().unwrap() - analysed) > second.searches / 2);
    while let Some((moves, value)) = book.best_move(&line).unwrap() {
        assert_eq!(Some(value), book.page(&line).entry.unwrap().value);
        line.play(moves[0]).unwrap();
    }
    assert!(line.moves().len() >= 4 + 3, "{line:?}");
}

#[test]
fn shards_divide_the_lines_below_the_first_moves() {
    let root = game(Rule::Freestyle, "d4e4g6f3");
    let [one, other] = ["1/2", "2/2"].map(|shard| {
        let mut book = Scratch::new();
        book.grow(Growth { shard: shard.parse().unwrap(), ..brief(&root, 40) });
        let deep = book.keys("analyses WHERE others IS NOT NULL").unwrap();
        deep.into_iter().filter(|key| key.stone_count() == 4 + 3).collect::<HashSet<Key>>()
    });
    assert!(!one.is_empty() && !other.is_empty() && one.is_disjoint(&other));
}

#[test]
fn renjus_fifth_moves_are_ranked_without_their_mirror_images() {
    let (mut book, root) = (Scratch::new(), game(Rule::Renju, "h8h9h6h10"));
    book.grow(brief(&root, 30));
    let page = book.page(&root);
    let fifths = page.fifth_moves.unwrap();
    assert!(fifths.ranked >= 12 && page.moves.is_sorted_by(|one, other| one.score() >= other.score()));
    let points: Vec<_> = page.moves.iter().flat_map(|found| found.mirrors.clone()).collect();
    assert!(points.len() > page.moves.len() && HashSet::<&_>::from_iter(&points).len() == points.len());
    assert!(page.moves[fifths.playable..].iter().all(|found| found.score().unwrap().winning_chance() < 0.4));
    assert_eq!(book.page(&game(Rule::Renju, "h8h9h6")).fifth_moves, None);
}

#[test]
fn a_deeper_run_searches_again_what_a_shallow_one_left() {
    let (mut book, root) = (Scratch::new(), game(Rule::Standard, "d4e4g6f3"));
    book.grow(brief(&root, 10));
    book.grow(Growth { nodes_each: 20_000, ..brief(&root, 60) });
    let page = book.page(&root);
    assert!(page.entry.unwrap().analysis.unwrap().nodes >= 20_000 && !page.moves[0].is_shallow);
}
