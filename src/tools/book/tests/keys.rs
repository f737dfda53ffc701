use super::mirrored;
use crate::game::testing::random_game;
use crate::game::{Mirrors, Rule, Size};
use crate::tools::book::key::{Canonical, Images, predecessors, successors};

#[test]
fn a_key_is_the_canonical_form_whichever_way_it_is_reached() {
    let mut rng = fastrand::Rng::with_seed(28);
    for size in ["15", "26", "5", "9x6"].map(|text| text.parse::<Size>().unwrap()) {
        for (length, rule) in (0..25).zip(Rule::ALL.into_iter().cycle()) {
            let mut game = random_game(&mut rng, rule, size, length);
            if length % 7 == 3 {
                game.pass().unwrap();
            }
            let (setup, mut images) = (game.setup(), Images::of(game.start()));
            game.moves().iter().for_each(|&made| images.make(made));
            let position = images.canonical();
            assert_eq!(position.key.setup().unwrap(), setup.canonical().0);
            assert_eq!(position.key.stone_count(), setup.stone_count());

            let (image, symmetry) = mirrored(&mut rng, &game);
            let (other, mirrors) = (Canonical::of(&image.setup()), Mirrors::of(&setup));
            assert_eq!(other.key, position.key);
            for point in size.points() {
                assert_eq!(other.store(symmetry.apply(point)), position.store(point));
                assert_eq!(position.mirrors(point), mirrors.images(point));
            }
            for (point, child) in successors(&setup).step_by(11) {
                let after = setup.after(&[point]);
                assert_eq!(child.key, Canonical::of(&after).key);
                assert!(predecessors(&after).any(|parent| parent == position.key));
            }
        }
    }
}
