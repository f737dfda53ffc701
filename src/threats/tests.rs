//! The fast rules against the plain ones, on seeded random games.

use super::*;
use crate::game::testing::{random_game, setup};
use crate::game::{Board, Cell, Color, Direction, Point, Rule, Setup, Size};

fn sizes() -> [Size; 4] {
    [(5, 5), (9, 9), (15, 15), (26, 7)].map(|(width, height)| Size::new(width, height).unwrap())
}

fn winning_points(rule: Rule, board: &Board, color: Color) -> PointSet {
    board.empty_points().filter(|&point| rule.wins(board, point, color)).collect()
}

/// The force of a point, spelled out from its patterns.
fn force_of(position: &Position, point: Point, color: Color) -> Force {
    let threats = position.pattern_counts(point, color);
    let is_foul = position.rule().has_fouls(color) && threats.is_plain_foul();
    match threats.at_least(Pattern::SimpleFour) {
        0 => Force::None,
        _ if threats.count(Pattern::Five) > 0 => Force::Five,
        fours if (fours > 1 || threats.count(Pattern::StraightFour) > 0) && !is_foul => Force::WinningFour,
        _ => Force::Four,
    }
}

fn assert_agrees(position: &mut Position, plain: &Setup) {
    let (rule, board) = (plain.rule, &plain.board);
    let fresh = Position::new(plain);
    assert_eq!(position.key(), fresh.key());
    assert_eq!(position.nearby_points(), fresh.nearby_points());
    assert_eq!(*position.empty_points(), board.empty_points().collect());
    for color in Color::BOTH {
        assert_eq!(
            *position.points_making(Force::Five, color),
            winning_points(rule, board, color),
            "{plain:?}"
        );
        for force in [Force::Four, Force::WinningFour] {
            let expected = board.empty_points().filter(|&point| force_of(&fresh, point, color) >= force);
            assert_eq!(*position.points_making(force, color), expected.collect());
        }
    }
    for point in board.empty_points() {
        assert_eq!(position.star(point), fresh.star(point));
        assert_eq!(
            position.is_legal(point),
            rule.foul(board, point, plain.turn).is_none(),
            "{point} in {plain:?}"
        );
    }
}

#[test]
fn both_rule_books_agree_after_every_move_and_undo() {
    let mut rng = fastrand::Rng::with_seed(1);
    for rule in Rule::ALL {
        for size in sizes().repeat(3) {
            let moves = random_game(&mut rng, rule, size, 90).placed().to_vec();
            let mut start = Setup::new(rule, size);
            if let Some(spare) =
                rng.choice(size.points().filter(|point| !moves.contains(point)).collect::<Vec<_>>())
            {
                start.board.set(spare, Cell::Dead);
            }
            let mut position = Position::new(&start);
            for played in 1..=moves.len() {
                position.play(moves[played - 1]);
                assert_agrees(&mut position, &start.after(&moves[..played]));
            }
            for played in (0..moves.len()).rev() {
                position.undo();
                assert_agrees(&mut position, &start.after(&moves[..played]));
            }
        }
    }
}

#[test]
fn both_rule_books_agree_as_a_board_fills_up_past_any_five() {
    let mut rng = fastrand::Rng::with_seed(3);
    for rule in Rule::ALL.repeat(3) {
        let start = Setup::new(rule, Size::new(9, 8).unwrap());
        let (mut position, mut line) = (Position::new(&start), vec![start]);
        // Runs of passes give one side long lines, with overlines and fours that share their points.
        for _ in 0..150 {
            let mut next = line[line.len() - 1].clone();
            match (rng.u8(..8), rng.choice(next.board.empty_points().collect::<Vec<_>>())) {
                (0, _) if line.len() > 1 => {
                    position.undo();
                    line.pop();
                    next = line.pop().unwrap();
                }
                (3.., Some(point)) => {
                    position.play(point);
                    next.board.set(point, Cell::Stone(next.turn));
                    next.turn = !next.turn;
                }
                _ => {
                    position.pass();
                    next.turn = !next.turn;
                }
            }
            assert_agrees(&mut position, &next);
            line.push(next);
        }
    }
}

#[test]
fn both_rule_books_agree_on_nested_fouls() {
    let mut rng = fastrand::Rng::with_seed(2);
    let mut false_double_threes = 0;
    for _ in 0..600 {
        let mut plain = Setup::new(Rule::Renju, Size::new(11, 11).unwrap());
        for stone in 0..rng.usize(12..30) {
            let color = if stone % 8 == 7 { Color::White } else { Color::Black };
            plain.board.set(Point::new(rng.usize(1..10), rng.usize(1..10)), Cell::Stone(color));
        }
        let mut position = Position::new(&plain);
        assert_agrees(&mut position, &plain);
        let doubtful: Vec<_> =
            plain.board.empty_points().filter(|&point| position.may_be_foul(point, Color::Black)).collect();
        false_double_threes += doubtful.into_iter().filter(|&point| position.is_legal(point)).count();
    }
    assert!(false_double_threes > 100, "the positions are too easy: {false_double_threes}");
}

#[test]
fn no_foul_test_takes_more_than_a_few_dozen_steps() {
    let mut plain = Setup::new(Rule::Renju, Size::LARGEST);
    for point in Size::LARGEST.points().filter(|point| (point.x() + 5 * point.y()) % 6 < 2) {
        plain.put(point, Color::Black).unwrap();
    }
    let mut position = Position::new(&plain);
    for point in plain.board.empty_points() {
        let before = position.foul_tests.steps;
        position.legality(point);
        assert!(position.foul_tests.steps - before < 60, "{point}");
    }
    assert!(position.foul_tests.unsettled > 0, "the position is too easy");
}

/// By the plain rules: the side to move has a move after which every reply leaves it a five.
fn wins_within_three(plain: &Setup, tries: &PointSet) -> bool {
    let (rule, mover) = (plain.rule, plain.turn);
    let fives = |setup: &Setup, color| winning_points(rule, &setup.board, color);
    !fives(plain, mover).is_empty()
        || tries
            .iter()
            .filter(|&four| plain.board.is_empty(four) && rule.foul(&plain.board, four, mover).is_none())
            .any(|four| {
                let mut next = plain.after(&[four]);
                let threats = fives(&next, mover);
                let mut replies = plain.board.empty_points().filter(|&reply| reply != four);
                fives(&next, !mover).is_empty()
                    && !threats.is_empty()
                    && replies.all(|reply| {
                        next.board.imagine(reply, !mover, |board| {
                            threats.iter().any(|five| five != reply && rule.wins(board, five, mover))
                        })
                    })
            })
}

#[test]
fn instant_wins_are_real_and_every_omitted_defence_loses() {
    let mut rng = fastrand::Rng::with_seed(3);
    for rule in Rule::ALL {
        let mut seen = [0; 3];
        for _ in 0..500 {
            let length = rng.usize(12..50);
            let plain = random_game(&mut rng, rule, Size::new(10, 10).unwrap(), length).setup();
            let mut position = Position::new(&plain);
            let legal = plain
                .board
                .empty_points()
                .filter(|&point| rule.foul(&plain.board, point, plain.turn).is_none());
            match (position.urgency(), position.defences()) {
                (Urgency::Win { point, .. }, _) => {
                    seen[0] += 1;
                    assert!(wins_within_three(&plain, &PointSet::from_iter([point])), "{point} in {plain:?}");
                }
                (Urgency::FacingFour, _) => {
                    seen[1] += 1;
                    let safe = |&point: &Point| {
                        winning_points(rule, &plain.after(&[point]).board, !plain.turn).is_empty()
                    };
                    assert_eq!(position.blocks(), legal.filter(safe).collect(), "{plain:?}");
                }
                (Urgency::Free, Some(defences)) => {
                    seen[2] += 1;
                    let tries = position.points_making(Force::WinningFour, !plain.turn);
                    for point in legal.filter(|&point| !defences.contains(point)) {
                        assert!(wins_within_three(&plain.after(&[point]), tries), "{point} in {plain:?}");
                    }
                }
                (Urgency::Free, None) => {}
            }
        }
        assert!(seen.iter().all(|&count| count > 10), "{rule}: {seen:?}");
    }
}

#[test]
fn patterns_follow_from_the_rule() {
    use Pattern::*;
    for (row, expected) in [
        (".X..X?X..X.", [OpenThree, ClosedThree, ClosedThree]),
        (".X.XX?X....", [StraightFour, SimpleFour, SimpleFour]),
        ("..O.X?XX.O.", [StraightFour, StraightFour, SimpleFour]),
        ("..O.X?X.O..", [ClosedThree, ClosedThree, Dead]),
    ] {
        let patterns = [Rule::Freestyle, Rule::Standard, Rule::Caro].map(|rule| {
            let (plain, marked) = setup(rule, Color::Black, row);
            Position::new(&plain).pattern(marked[0], Direction::Row, Color::Black)
        });
        assert_eq!(patterns, expected, "{row}");
    }
}

#[test]
fn a_solid_three_has_two_defences_and_a_split_one_three() {
    for row in ["..?XXX?..", ".?XX?X?.."] {
        let (plain, marked) = setup(Rule::Freestyle, Color::White, row);
        assert_eq!(Position::new(&plain).defences(), Some(marked.into_iter().collect()), "{row}");
    }
}

#[test]
fn a_caro_four_can_also_be_stopped_by_enclosing_it() {
    let (plain, marked) = setup(Rule::Caro, Color::White, "OXXXX??.");
    assert_eq!(Position::new(&plain).blocks(), marked.into_iter().collect());
}
