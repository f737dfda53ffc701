use encoding_rs::{Encoding, GBK, WINDOWS_1251};
use fastrand::Rng;

use super::file::{DbFile, Writer};
use super::key;
use crate::game::testing::{game, point, random_game};
use crate::game::{Color, Mirrors, Rule, Setup, Size, Symmetry};
use crate::tools::book::Opinion;
use crate::tools::book::notes::Notes;

type Positions = Vec<(Setup, Notes)>;

fn written(positions: &[(Setup, Notes)], encoding: Option<&'static Encoding>) -> anyhow::Result<Vec<u8>> {
    let (mut writer, mut bytes) = (Writer::new(encoding), Vec::new());
    positions.iter().try_for_each(|(setup, notes)| writer.add(setup, notes))?;
    writer.write(&mut bytes).map(|()| bytes)
}

fn read(bytes: &[u8], encoding: Option<&'static Encoding>) -> Result<Positions, String> {
    let (file, mut positions) = (DbFile::parse(bytes.to_vec(), "a.db", encoding), Vec::new());
    let take = |setup, notes| {
        positions.push((setup, notes));
        Ok(())
    };
    file.map_err(|error| format!("{error:#}"))?.each_position(take).unwrap();
    Ok(positions)
}

/// A plain file of these keys and values.
fn file(records: &[(&[u8], &[u8])]) -> Vec<u8> {
    let mut bytes = (records.len() as u32).to_le_bytes().to_vec();
    for field in records.iter().flat_map(|&(key, value)| [key, value]) {
        bytes.extend((field.len() as u16).to_le_bytes().iter().chain(field));
    }
    bytes
}

fn random_position(rng: &mut Rng) -> (Setup, Notes) {
    let rule = rng.choice([Rule::Freestyle, Rule::Standard, Rule::Renju]).unwrap();
    let (size, length) = (rng.choice(["5", "15", "22", "9x6"]).unwrap().parse().unwrap(), rng.usize(..7));
    let mut setup = random_game(rng, rule, size, length).setup();
    if rng.usize(..4) == 0 {
        setup.set_turn(!setup.turn());
    }
    let pieces = ["@BTXT@", "\n", " ", "中", "\"", "a"];
    let comment = (0..rng.usize(..4)).map(|_| rng.choice(pieces).unwrap()).collect();
    let opinion = rng.bool().then(|| Opinion {
        label: rng.choice(*b"wld!xA\xff").unwrap(),
        score: rng.i16(1..) * if rng.bool() { 1 } else { -1 },
        depth: rng.i16(-9..200),
        bound: rng.u8(..4),
        source: "a.db".into(),
    });
    let mut notes = Notes { opinion, comment, ..Notes::default() };
    for _ in 0..rng.usize(..3) {
        let (place, text) =
            (rng.choice(Vec::from_iter(size.points())).unwrap(), rng.choice(["A", "好7"]).unwrap());
        notes
            .labels
            .extend(Mirrors::of(&setup).images(place).into_iter().map(|image| (image, text.to_owned())));
    }
    (setup, notes)
}

fn image((setup, notes): &(Setup, Notes), symmetry: Symmetry) -> (Setup, Notes) {
    let mut image = Setup::new(setup.rule(), setup.size());
    setup.stones().for_each(|(point, color)| image.put(symmetry.apply(point), color).unwrap());
    image.set_turn(setup.turn());
    let mirrors = Mirrors::of(setup);
    let labels = notes.labels.iter().flat_map(|(&point, text)| {
        mirrors.images(point).into_iter().map(|point| (symmetry.apply(point), text.clone()))
    });
    (image, Notes { labels: labels.collect(), ..notes.clone() })
}

#[test]
fn every_image_of_a_position_is_written_alike_and_read_back() {
    let mut rng = Rng::with_seed(28);
    for _ in 0..300 {
        let (position, encoding) = (random_position(&mut rng), rng.bool().then_some(GBK));
        let images: Positions = Symmetry::all(position.0.size()).map(|way| image(&position, way)).collect();
        let bytes = written(&images[..1], encoding).unwrap();
        assert_eq!(written(&images[rng.usize(1..images.len())..][..1], encoding).unwrap(), bytes);
        let back = read(&bytes, encoding).unwrap();
        let unchanged = Symmetry::all(position.0.size()).next().unwrap();
        assert!(
            back.len() == 1 && images.contains(&image(&back[0], unchanged)),
            "{position:?} became {back:?}"
        );
    }
}

#[test]
fn keys_and_labels_are_laid_out_as_the_format_says() {
    let key = |setup: &Setup| key::write(setup).map(|(key, _)| key);
    let mut setup = game(Rule::Renju, "h8 i9 h9").setup();
    assert_eq!(key(&setup).unwrap(), [2, 15, 15, 6, 7, 7, 7, 6, 6]);
    setup.set_turn(Color::Black);
    assert_eq!(key(&setup).unwrap(), [2, 15, 15, 6, 7, 7, 7, 6, 6, 255, 255]);
    setup.put(point("a1"), Color::Black).unwrap();
    assert_eq!(key(&setup), Err("more than one pass"));
    assert_eq!(key(&Setup::new(Rule::Caro, Size::STANDARD)), Err("caro"));
    assert!(key(&Setup::new(Rule::Renju, Size::new(23, 23).unwrap())).unwrap_err().contains("over 22"));

    let labels = [(point("i8"), "A b".to_owned()), (point("o15"), String::new())].into();
    let centre = (game(Rule::Renju, "h8").setup(), Notes { opinion: None, comment: "c".into(), labels });
    let expected = file(&[(&[2, 15, 15, 7, 7], b"\xff\0\0\0\0@BTXT@00*\n76Ab\x08c")]);
    assert_eq!(written(&[centre], Some(GBK)).unwrap(), expected);
}

#[test]
fn text_is_never_garbled() {
    let (empty, old) = (&[0, 15, 15][..], &b"\xff\0\0\0\0\xd6\xd0\0"[..]);
    let declaration = (&[0; 3][..], &b"\0\0\0\0\0charset=\"UTF-8\""[..]);
    let comments = |bytes: &[u8], encoding| {
        read(bytes, encoding)
            .map(|positions| Vec::from_iter(positions.into_iter().map(|(_, notes)| notes.comment)))
    };
    assert!(comments(&file(&[(empty, old)]), None).unwrap_err().contains("--encoding"));
    let mixed = file(&[declaration, (empty, old), (&[1, 15, 15], "w\0\0\0\0文文".as_bytes())]);
    assert_eq!(comments(&mixed, Some(GBK)).unwrap(), ["中", "文文"]);

    let commented =
        |comment: String| [(game(Rule::Renju, "h8").setup(), Notes { comment, ..Notes::default() })];
    let refusal = |comment, encoding| format!("{:#}", written(&commented(comment), encoding).unwrap_err());
    assert!(
        refusal("中".into(), Some(WINDOWS_1251))
            .ends_with("[black h8]: its text cannot be written in windows-1251")
    );
    assert!(refusal("x".repeat(70_000), None).contains("64 KiB"));
}

#[test]
fn a_bad_record_is_named_with_its_place() {
    let cases: [(&[u8], &str); 6] = [
        (&[3, 15, 15], "there is no rule 3"),
        (&[0, 23, 15], "too large"),
        (&[0, 15], "too short"),
        (&[0, 15, 15, 7], "half a point"),
        (&[0, 15, 15, 15, 0], "15,0 is off the board"),
        (&[0, 15, 15, 7, 7, 7, 7], "two stones"),
    ];
    for (key, cause) in cases {
        let error = read(&file(&[(&[0, 15, 15], &[]), (key, &[])]), None).unwrap_err();
        assert!(error.starts_with("record 2 of 2, at byte 11: ") && error.contains(cause), "{error}");
    }
    assert!(read(&[0; 9], None).unwrap_err().contains("goes on at byte 4"));
    let tiny = DbFile::parse(file(&[(&[0, 4, 4], &[])]), "a.db", None).unwrap();
    assert!(tiny.omission().unwrap().contains("left out 1 position"));
}

#[test]
fn damage_is_refused_or_harmless() {
    let mut rng = Rng::with_seed(29);
    let positions: Positions = (0..12).map(|_| random_position(&mut rng)).collect();
    for encoding in [None, Some(GBK)] {
        let bytes = written(&positions, encoding).unwrap();
        let (whole, mut refused) = (read(&bytes, encoding).unwrap(), 0);
        for length in 0..bytes.len() {
            // A frame that has lost only its end mark still holds every record.
            assert!(
                read(&bytes[..length], encoding).map_or(true, |read| encoding.is_none() && read == whole)
            );
        }
        for _ in 0..500 {
            let mut damaged = bytes.clone();
            damaged[rng.usize(..bytes.len())] ^= rng.u8(1..);
            match read(&damaged, encoding) {
                Err(_) => refused += 1,
                // Only a frame has a checksum.
                Ok(read) => assert!(encoding.is_some() || read == whole),
            }
        }
        assert!(refused > 100, "{refused}");
    }
}

#[test]
fn a_frame_is_unpacked_only_to_the_limit() {
    let (header, zeros) = (b"\x04\x22\x4d\x18\x44\x40\x5e", lz4_flex::block::compress(&[0; 60_000]));
    let block = [&(zeros.len() as u32).to_le_bytes()[..], &zeros].concat();
    let bomb = [&header[..], &block.repeat(2200)].concat();
    assert_eq!(read(&bomb, None).unwrap_err(), "cannot unpack it: it is over the limit of 128 MB");
}
