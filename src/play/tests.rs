use fastrand::Rng;

use super::Play;
use crate::game::OpeningRule::{Soosyrv8, Swap2, Taraguchi10};
use crate::game::testing::{game, point, points, random_game};
use crate::game::*;
use crate::record::Record;

fn steps(text: &str) -> Vec<Act> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn opened(opening_rule: OpeningRule, text: &str) -> Result<Play, ActError> {
    let mut play = Play::with_opening(opening_rule, Rule::Renju, Size::STANDARD)?;
    steps(text).into_iter().try_for_each(|act| play.act(act))?;
    Ok(play)
}

/// Who took each step of a whole opening, and who has black at its end: `1` and `2` are the seats.
fn actors(opening_rule: OpeningRule, text: &str) -> String {
    let mut opening = opened(opening_rule, "").unwrap();
    let mut seats = String::new();
    for step in steps(text) {
        seats += &(opening.actor() as usize + 1).to_string();
        opening.act(step).unwrap();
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
    let room = |opening_rule, text| opened(opening_rule, text).unwrap().legal_acts().len();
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
        (Swap2, "h8 h9 h10 black white", "no opening is under way"),
        (Swap2, "h8 pass", "it is time to lay a stone"),
    ] {
        assert_eq!(opened(opening_rule, text).unwrap_err().to_string(), why, "{text}");
    }
    let off_board = opened(Soosyrv8, "h8 h9 j10 white a1 2 black g7 z26");
    assert_eq!(off_board, Err(ActError::Illegal(IllegalMove::OffBoard)));
}

#[test]
fn renju_openings_need_renju_and_a_centre() {
    for (rule, size) in
        [(Rule::Standard, "15"), (Rule::Renju, "20"), (Rule::Renju, "7"), (Rule::Renju, "15x9")]
    {
        assert_eq!(Play::with_opening(Taraguchi10, rule, size.parse().unwrap()), Err(ActError::Unsuited));
        assert!(Play::with_opening(Swap2, rule, size.parse().unwrap()).is_ok());
    }
}

#[test]
fn a_mirror_image_of_an_offer_is_refused() {
    let offer = |four: &str, two: &str| opened(Soosyrv8, &format!("{four} 2 black {two}")).err();
    assert_eq!(offer("h8 h9 h10 white h7", "g9 i9"), Some(ActError::Mirrors(point("g9"))));
    assert_eq!(offer("h8 h9 h10 white g7", "g9 i9"), None);
    assert_eq!(offer("h8 g7 i9 white k11", "h9 i8"), Some(ActError::Mirrors(point("h9"))));
}

#[test]
fn undo_goes_back_to_a_seats_own_turn_and_redo_brings_the_same_replies() {
    let whole = opened(Swap2, "h8 a1 i8 black j9 c3").unwrap();
    let (mut play, first) = (whole.clone(), [Seat::First]);
    assert!(play.undo(&first) && play.game().placed() == points("h8a1i8") && play.due().is_none());
    assert!(play.undo(&first) && play.game().placed() == points("h8a1") && play.due().is_some());
    assert!(play.redo(&first) && play.redo(&first) && !play.redo(&first));
    assert_eq!(play, whole);
    assert!(!Play::new(game(Rule::Renju, "h8h9")).undo(&Seat::BOTH), "given moves stay");
}

#[test]
fn with_only_forbidden_points_black_passes_or_else_loses() {
    let moves = points("a1c3b1e4c1a2e1e2f1b2a5b4b5d2c5d4e5f2f5a4c2b3c4f4d3f3e3a3");
    let play = Play::new(Game::from_moves(Rule::Renju, "6x5".parse().unwrap(), &moves).unwrap());
    assert_eq!((play.ending(), play.legal_acts()), (None, vec![Act::Pass]));
    let strict = play.without_passes();
    assert_eq!(strict.ending(), Some(Ending::NoLegalMove));
    assert_eq!(reloaded(&strict).ending(), Some(Ending::NoLegalMove));
}

#[test]
fn a_five_on_the_last_stone_beats_the_draw_limit_and_no_ending_can_be_made_up() {
    let mut play = Play::new(game(Rule::Freestyle, "a1a2b1b2c1c2d1d2")).with_draw_limit(Some(9));
    for false_ending in [Ending::Five(Color::Black), Ending::DrawLimit, Ending::NoLegalMove] {
        assert_eq!(play.end(false_ending), Err(ActError::FalseEnding));
    }
    for (name, ending) in [("e1", Ending::Five(Color::Black)), ("h8", Ending::DrawLimit)] {
        play.act(Act::Point(point(name))).unwrap();
        assert_eq!((play.ending(), play.resign(Seat::First)), (Some(ending), Err(ActError::GameOver)));
        play.undo(&Seat::BOTH);
    }
}

#[test]
fn other_programs_endings_are_read_and_an_opening_that_does_not_fit_is_left_out() {
    let read = |sgf: &str| Play::from_record(&Record::read(sgf.as_bytes()).unwrap()).unwrap();
    assert_eq!(read("(;RE[W+Time];B[hh])").ending(), Some(Ending::Time(Color::Black)));
    assert_eq!(read("(;RE[B+1];B[hh])").ending(), Some(Ending::Declared(Outcome::Win(Color::Black))));
    let fouled = read("(;RU[4];B[fh];W[aa];B[gh];W[ac];B[hf];W[ae];B[hg];W[ag];B[hh])");
    assert_eq!(reloaded(&fouled).ending(), Some(Ending::Foul(point("h8"), Foul::DoubleThree)));
    for (opening, rule) in
        [("swap2 h8", Some(Swap2)), ("swap2 a1", None), ("swap2", None), ("swap2 h8 7", None)]
    {
        assert_eq!(read(&format!("(;XO[{opening}];B[hh])")).opening_rule(), rule, "{opening}");
    }
}

#[test]
fn saving_marks_the_offers_and_keeps_every_other_mark() {
    let marks = |record: &Record| Vec::from_iter(record.main_line().nth(3).unwrap().marks());
    for (rule, acts, offers) in
        [(Swap2, "h8 h9 j10 white a1", ""), (Soosyrv8, "h8 h9 j10 white a1 3 black g7 g8", "g7")]
    {
        let mut play = opened(rule, acts).unwrap();
        let mut record = play.to_record();
        record.add_line(play.game().moves()).set_mark(point("o15"), true);
        if !offers.is_empty() {
            play.undo(&Seat::BOTH);
        }
        play.write_into(&mut record);
        assert_eq!(marks(&record), points(&format!("o15{offers}")), "{rule}");
    }
}

fn reloaded(play: &Play) -> Play {
    Play::from_record(&Record::read(play.to_record().to_sgf().as_bytes()).unwrap()).unwrap()
}

/// All that a record keeps. It has neither what was undone, nor whether passes were allowed.
fn kept(play: &Play) -> impl PartialEq + std::fmt::Debug + use<> {
    let acts: Vec<_> = play.acts().collect();
    let opening = (play.opening_rule(), play.due(), play.offers().to_vec(), play.prescribed_moves());
    (play.game().clone(), acts, opening, play.actor(), play.draw_limit(), play.ending())
}

fn random_start(rng: &mut Rng, rule: Rule, opening: Option<OpeningRule>) -> Play {
    let play = match opening {
        Some(opening) => Play::with_opening(opening, rule, Size::new(9, 9).unwrap()).unwrap(),
        None => {
            let (size, length) = (Size::new(rng.usize(5..8), rng.usize(5..8)).unwrap(), rng.usize(..6));
            let given = random_game(rng, rule, size, length);
            Play::new(if rng.bool() { given } else { Game::from_setup(given.setup()) })
        }
    };
    let play = play.with_draw_limit(rng.bool().then(|| rng.usize(6..40)));
    if rng.bool() { play } else { play.without_passes() }
}

/// Does one thing at random, and checks what must hold of it.
fn random_step(rng: &mut Rng, play: &mut Play) {
    let (before, legal) = (play.clone(), play.legal_acts());
    let seats = rng.choice([&[Seat::First][..], &[Seat::Second], &Seat::BOTH]).unwrap();
    assert_eq!(legal.is_empty(), play.ending().is_some());
    match rng.u8(..40) {
        0..3 => {
            assert_eq!(play.undo(seats), before.can_undo(seats));
            assert!(
                !before.can_undo(seats)
                    || play.ending().is_none() && seats.contains(&play.actor())
                    || before.ending().is_some()
            );
            // What was undone before may be another seat's reply, which comes back too.
            let mut again = play.clone();
            assert!(
                !before.can_undo(seats)
                    || again.redo(seats) && (again == before || before.clone().redo(seats))
            );
        }
        3..5 => _ = play.redo(seats),
        5..8 => {
            let stray = rng
                .choice(
                    Act::WORDS
                        .into_iter()
                        .chain([Act::Count(9), Act::Point(point("j9")), Act::Point(point("e5"))])
                        .collect::<Vec<_>>(),
                )
                .unwrap();
            assert!(legal.contains(&stray) || play.act(stray).is_err() && *play == before);
        }
        8 => {
            let color = rng.choice(Color::BOTH).unwrap();
            let endings = [
                Ending::Resignation(color),
                Ending::Time(color),
                Ending::Forfeit(color),
                Ending::Declared(Outcome::Draw),
            ];
            assert_eq!(play.end(rng.choice(endings).unwrap()).is_ok(), before.ending().is_none());
        }
        _ if legal.is_empty() => _ = play.undo(seats),
        _ => {
            let act = rng.choice(legal).unwrap();
            assert_eq!((act.to_string().parse(), play.act(act)), (Ok(act), Ok(())));
            assert_eq!(play.acts().next_back(), Some((before.actor(), act)));
            assert!(!play.clone().redo(seats));
        }
    }
}

#[test]
fn random_acts_undo_redo_saving_and_loading_agree_under_every_rule_and_opening() {
    let (mut rng, mut endings) = (Rng::with_seed(26), std::collections::HashSet::new());
    let openings = [None, Some(Swap2), Some(Soosyrv8), Some(Taraguchi10)];
    for (rule, opening) in Rule::ALL.into_iter().flat_map(|rule| openings.map(|opening| (rule, opening))) {
        let mut finished_openings = 0;
        for _ in (0..12).filter(|_| opening.is_none_or(|opening| opening.suits(rule, Size::STANDARD))) {
            let mut play = random_start(&mut rng, rule, opening);
            for _ in 0..120 {
                random_step(&mut rng, &mut play);
                let loaded = reloaded(&play);
                assert_eq!(kept(&loaded), kept(&play), "{}", play.to_record().to_sgf());
                assert_eq!(play.to_record().ending(), Ok(play.ending()));
                endings.extend(play.ending().as_ref().map(std::mem::discriminant));
                if rng.u8(..30) == 0 {
                    play = loaded;
                }
            }
            finished_openings += usize::from(play.due().is_none());
            assert!(play.due().is_some() || play.offers().len() == play.offers_wanted());
        }
        assert!(finished_openings > 6 || opening.is_some_and(|opening| !opening.suits(rule, Size::STANDARD)));
    }
    assert!(endings.len() >= 7, "{endings:?}");
}
