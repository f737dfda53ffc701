use super::OpeningRule::{Soosyrv8, Swap2, Taraguchi10};
use super::*;
use crate::game::testing::point;
use crate::game::{IllegalMove, Setup};

fn steps(text: &str) -> Vec<Step> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn opened(opening_rule: OpeningRule, text: &str) -> Result<Opening, OpeningError> {
    Opening::from_steps(opening_rule, Rule::Renju, Size::STANDARD, &steps(text))
}

/// Who took each step of a whole opening, and who has black at its end: `1` and `2` are the seats.
fn actors(opening_rule: OpeningRule, text: &str) -> String {
    let mut opening = opened(opening_rule, "").unwrap();
    let mut seats = String::new();
    for step in steps(text) {
        seats += &(opening.actor() as usize + 1).to_string();
        opening.apply(step).unwrap();
    }
    assert_eq!(opening.due(), None);
    format!("{seats}, black {}", opening.seat_of(Color::Black) as usize + 1)
}

#[test]
fn swap2_lets_the_second_seat_choose_or_hand_the_choice_back() {
    assert_eq!(actors(Swap2, "a1 h8 o3 black"), "1112, black 2");
    assert_eq!(actors(Swap2, "a1 h8 o3 white"), "1112, black 1");
    assert_eq!(actors(Swap2, "a1 h8 o3 two-more c3 d9 black"), "1112221, black 1");
    assert_eq!(actors(Swap2, "a1 h8 o3 two-more c3 d9 white"), "1112221, black 2");
}

#[test]
fn soosyrv_has_white_name_the_number_and_black_offer() {
    assert_eq!(actors(Soosyrv8, "h8 h9 j10 white a1 2 black g7 g8 g8"), "1112221112, black 1");
    assert_eq!(actors(Soosyrv8, "h8 h9 j10 black a1 1 white g7 g7"), "111211212, black 1");
}

#[test]
fn taraguchi_offers_a_swap_after_each_stone_or_ten_fifth_moves() {
    assert_eq!(actors(Taraguchi10, "h8 white h9 black j10 white k11 black l12 white"), "1221122112, black 1");
    assert_eq!(actors(Taraguchi10, "h8 black h9 white j10 black k11 white l12 black"), "1212121212, black 2");
    let ten = "h8 black h9 black j10 white k11 ten-offers a1 a2 a3 a4 a5 a6 a7 a8 a9 a10 a4";
    assert_eq!(actors(Taraguchi10, ten), "1212211222222222221, black 2");
    assert_eq!(opened(Taraguchi10, ten).unwrap().game().placed()[4], point("a4"));
}

#[test]
fn each_stone_has_its_central_square() {
    let room = |opening_rule, text| opened(opening_rule, text).unwrap().allowed_points().len();
    assert_eq!(["", "h8", "h8 h9", "h8 h9 h10 white"].map(|text| room(Soosyrv8, text)), [1, 8, 23, 222]);
    assert_eq!(room(Taraguchi10, "h8 white h9 black j10 white"), 49 - 3);
    assert_eq!(room(Taraguchi10, "h8 white h9 black j10 white k11 black"), 81 - 4);
}

#[test]
fn a_refused_step_says_why() {
    for (opening_rule, text, why) in [
        (Soosyrv8, "h7", "it is time to lay a stone on the centre"),
        (Soosyrv8, "h8 h10", "it is time to lay a stone inside the central 3x3"),
        (Soosyrv8, "h8 h9 j10 two-more", "it is time to choose a colour"),
        (Soosyrv8, "h8 h9 j10 white a1 9", "it is time to name a number of fifth moves from 1 to 8"),
        (Soosyrv8, "h8 h9 j10 white a1 2 black g7 g7", "that fifth move is already offered"),
        (Soosyrv8, "h8 h9 j10 white a1 1 black g7 g8", "it is time to keep one of the offered fifth moves"),
        (Swap2, "h8 h8", "that point is occupied"),
        (Swap2, "h8 h9 h10 black h11", "the opening is over"),
    ] {
        assert_eq!(opened(opening_rule, text).unwrap_err().to_string(), why, "{text}");
    }
    let off_board = opened(Soosyrv8, "h8 h9 j10 white a1 2 black g7 z26");
    assert_eq!(off_board, Err(OpeningError::Illegal(IllegalMove::OffBoard)));
}

#[test]
fn renju_openings_need_renju_and_a_centre() {
    for (rule, size) in
        [(Rule::Standard, "15"), (Rule::Renju, "20"), (Rule::Renju, "7"), (Rule::Renju, "15x9")]
    {
        assert_eq!(Opening::new(Taraguchi10, rule, size.parse().unwrap()), Err(OpeningError::Unsuited));
        assert!(Opening::new(Swap2, rule, size.parse().unwrap()).is_ok());
    }
}

#[test]
fn a_mirror_image_of_an_offer_is_refused() {
    let offer = |four: &str, two: &str| opened(Soosyrv8, &format!("{four} 2 black {two}")).err();
    assert_eq!(offer("h8 h9 h10 white h7", "g9 i9"), Some(OpeningError::Mirrors(point("g9"))));
    assert_eq!(offer("h8 h9 h10 white g7", "g9 i9"), None);
    assert_eq!(offer("h8 g7 i9 white k11", "h9 i8"), Some(OpeningError::Mirrors(point("h9"))));
}

#[test]
fn random_steps_always_finish_and_can_be_replayed() {
    let mut rng = fastrand::Rng::with_seed(2);
    let size = Size::new(9, 9).unwrap();
    for opening_rule in OpeningRule::ALL.repeat(12) {
        let mut opening = Opening::new(opening_rule, Rule::Renju, size).unwrap();
        while opening.due().is_some() {
            let (before, legal) = (opening.clone(), opening.legal_steps());
            let stray = Step::Point(Point::new(rng.usize(..10), rng.usize(..10)));
            if !legal.contains(&stray) {
                assert!(opening.apply(stray).is_err() && opening == before);
            }
            let step = rng.choice(legal).expect("no opening is a dead end");
            assert_eq!(step.to_string().parse(), Ok(step));
            opening.apply(step).unwrap();
        }
        assert_eq!(opening.offers().len(), opening.offers_wanted());
        let images = |&fifth: &Point| {
            let mut four = opening.game().placed()[..4].to_vec();
            four.push(fifth);
            let image = |n| four.iter().map(|&stone| size.reflect(stone, n)).collect::<Vec<_>>();
            (0..8).map(|n| Setup::new(Rule::Renju, size).after(&image(n))).collect::<Vec<_>>()
        };
        let offered: Vec<_> = opening.offers().iter().map(images).collect();
        for (place, one) in offered.iter().enumerate() {
            assert!(offered[..place].iter().all(|other| !other.contains(&one[0])));
        }
        assert_eq!(opening.color_of(opening.actor()), Color::White);
        assert_eq!(Opening::from_steps(opening_rule, Rule::Renju, size, opening.steps()), Ok(opening));
    }
}
