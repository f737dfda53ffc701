//! Links, diagrams and the other formats.

use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD, Engine};
use fastrand::Rng;

use super::*;
use crate::game::testing::random_game;
use crate::game::{Rule, Size};
use crate::record::Record;
use crate::session::link::{game_link, position_link};

const SITE: &str = "https://example.org/sente/";

impl Tab {
    fn follow(&mut self, fragment: &str) -> String {
        self.open(None, &format!("{SITE}{fragment}"))
    }

    fn shared(&mut self, field: &str) -> String {
        self.order("share");
        self.last("shared")[field].as_str().unwrap().to_owned()
    }
}

#[test]
fn the_link_to_any_position_opens_that_position() {
    let (mut tab, rng) = (Tab::new(), &mut Rng::with_seed(1));
    for _ in 0..100 {
        let size = Size::new(rng.usize(5..=26), rng.usize(5..=26)).unwrap();
        let (rule, length) = (rng.choice(Rule::ALL).unwrap(), rng.usize(..60));
        let mut game = random_game(rng, rule, size, length);
        if rng.bool() && game.outcome().is_none() {
            game = crate::game::Game::from_setup(game.setup());
        }
        if rng.bool() {
            _ = game.pass();
        }
        let link = position_link(&game);
        assert_eq!(tab.follow(&link), "", "{link}");
        assert_eq!(Record::from_sgf(&tab.saved()).unwrap().game().unwrap(), game, "{link}");
        assert_eq!(tab.shared("positionLink"), link);
    }
}

#[test]
fn the_link_to_a_game_holds_all_of_it_and_the_game_that_it_replaces_is_kept() {
    let mut tab = Tab::with("(;RU[renju]PB[黑]RE[B+R];B[hh]C[<b>&#](;W[hg])(;W[ig]LB[aa:x]))");
    let (link, saved) = (tab.shared("gameLink"), tab.saved());
    let mut other = Tab::new();
    other.play("a1");
    assert_eq!(other.follow(&link), "");
    assert_eq!(other.saved(), saved);
    assert_eq!(other.recent().len(), 2);
}

#[test]
fn a_link_counts_rows_from_the_bottom_whatever_the_settings_and_ignores_unknown_fields() {
    let mut tab = Tab::new();
    tab.ask(json!({"type": "settings", "settings": {"rows": "top"}}));
    for fragment in ["#/h8a1", "#H8A1/", "#/h8a1?utm=x&rule=freestyle"] {
        assert_eq!(tab.follow(fragment), "");
        assert_eq!(tab.position(), "h8a15");
    }
}

#[test]
fn a_bad_link_is_refused_with_its_fault_and_changes_nothing() {
    let packed = |content: &[u8]| {
        let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
        std::io::Write::write_all(&mut encoder, content).unwrap();
        format!("#game={}", BASE64_URL_SAFE_NO_PAD.encode(encoder.finish().unwrap()))
    };
    let mut tab = Tab::with(GAME);
    let (sound, saved) = (tab.shared("gameLink"), tab.saved());
    let mut faults = vec![
        ("#/h8h8".to_owned(), "occupied"),
        ("#/h8z9".to_owned(), "off the"),
        ("#/settings".to_owned(), ""),
        ("#/<img>".to_owned(), "neither a game nor moves"),
        ("#/h8?rule=go".to_owned(), "the rule must be"),
        ("#/h8?size=99".to_owned(), "26"),
        (format!("#/{}", "h8".repeat(40_000)), "over the limit of 60000 letters"),
        (packed(&[b'('; 2_000_000]), "over the limit of 1 MB"),
        (packed(b"\x1f\x8b\x08"), "not SGF"),
    ];
    faults.extend(("#game=".len()..sound.len()).map(|cut| (sound[..cut].to_owned(), "damaged or cut short")));
    for (fragment, fault) in faults {
        let refusal = tab.follow(&fragment);
        assert!(refusal.starts_with("the link: ") && refusal.contains(fault), "{fragment:.80}: {refusal}");
        assert_eq!(tab.saved(), saved);
    }
}

#[test]
fn a_game_that_no_link_would_open_gets_none() {
    let rng = &mut Rng::with_seed(2);
    let noise: String = (0..100_000).map(|_| rng.alphanumeric()).collect();
    for comment in [noise, "a".repeat(1_000_000)] {
        assert_eq!(game_link(&format!("(;C[{comment}])")), None);
    }
}

#[test]
fn every_format_that_is_saved_opens_again_and_says_what_it_lacks() {
    for ending in ["psq", "lib", "sav", "txt"] {
        let mut tab = Tab::with(GAME);
        let position = tab.position().clone();
        assert_eq!(tab.ask(json!({"type": "saveAs", "ending": ending})), "");
        assert!(tab.last("notice")["text"].as_str().unwrap().contains("the stated result"));
        let file = tab.last("downloadBytes").clone();
        assert_eq!(file["name"], format!("A-B.{ending}"));
        tab.feed(Event::Upload(BASE64_STANDARD.decode(file["base64"].as_str().unwrap()).unwrap()));
        assert_eq!(tab.ask(json!({"type": "open", "name": file["name"], "options": {}})), "");
        assert_eq!(*tab.position(), position, "{ending}");
    }
    let refusal = Tab::with("(;SZ[9];B[aa])").ask(json!({"type": "saveAs", "ending": "lib"}));
    assert!(refusal.contains("RenLib's board is 15x15"), "{refusal}");
}
