use super::*;

fn library(nodes: &[u8]) -> Vec<u8> {
    [&b"\xffRenLib\xff\x03\x00"[..], &[0xff; 10], nodes].concat()
}

#[test]
fn the_tree_is_read_with_its_comments_labels_and_marks() {
    let nodes: [&[u8]; 7] = [
        b"\x00\x08Title\x08a\r\nb\0\0",
        b"\x78\x00",
        b"\x68\x91\x00\x01A\0",
        b"\x00\x00",
        b"\x01\x60old\xa1",
        b"\x69\xc9\x00\x01good\0\0BB\0\0",
        b"\xef\x43\x00\x01x\0",
    ];
    let record = read(library(&nodes.concat()));
    assert_eq!(
        outline(record.root()),
        r#""Title\na\nb" h8 h7=A i7=BB o15=x (h7 *h7 pass a1"old!") (i7"good")"#
    );
    assert_eq!((record.size, record.rule), (Some(Size::STANDARD), Some(Rule::Renju)));
}

#[test]
fn a_plain_line_is_two_bytes_a_move() {
    assert_eq!(write(&read("h8i7"), Format::RenLib)[20..], [0x78, 0, 0x69, 0x40]);
}

#[test]
fn a_study_survives_the_way_there_and_back() {
    let mut rng = fastrand::Rng::with_seed(17);
    let studies = (0..200).map(|_| random_study(&mut rng, Rule::Freestyle, Size::STANDARD));
    for record in studies.chain(["(;)", "(;B[];W[hh])", "(;LB[aa:x])"].map(read)) {
        let library = write(&record, Format::RenLib);
        let again = read(read(&library).to_sgf());
        assert_eq!(outline(again.root()), outline(record.root()));
        assert_eq!(write(&again, Format::RenLib), library);
    }
}

#[test]
fn text_is_in_the_code_page_that_is_named() {
    let in_encoding = |name: &str| WriteOptions { encoding: Some(name.into()), ..WriteOptions::default() };
    let record = read("(;B[hh]C[天元])");
    let library = record.write(Format::RenLib, &in_encoding("gbk")).unwrap();
    assert_eq!(library[20..], *b"\x78\x48\xcc\xec\xd4\xaa\0\0");
    assert_eq!(read(&library).doubts(), [RecordDoubt::Encoding("UTF-8")]);
    assert_eq!(
        outline(read_with(&library, ReadOptions { encoding: Some("gbk".into()), ..named("") }).root()),
        "h8\"天元\""
    );
    assert!(record.write(Format::RenLib, &in_encoding("windows-1251")).is_err());
}

#[test]
fn a_file_cut_anywhere_is_refused_with_the_byte_or_in_doubt() {
    let whole = write(&read("(;B[hh]C[one]LB[ii:a](;W[ii])(;W[jj];B[aa]))"), Format::RenLib);
    for length in (1..whole.len()).filter(|&length| length != 20) {
        match Record::read(&whole[..length]) {
            Ok(record) => assert_eq!(record.doubts(), [RecordDoubt::OpenEnd], "{length}"),
            Err(error) => {
                assert!(matches!(error.kind(), RecordErrorKind::CutShort(_)), "{length}: {error}");
                assert!(error.place().byte.is_some_and(|byte| byte <= length));
            }
        }
    }
}

#[test]
fn a_saved_branch_announces_nodes_that_never_come() {
    let tree = |nodes: &[u8]| outline(read(library(nodes)).root());
    assert_eq!(tree(b"\x78\x80\x67\x80\x01\xc0\x02\x40"), "h8 g7 (a1) (b1)");
    assert_eq!([&b"\x78\x80\x67\x00"[..], b"\x78\x00\x67\x00\0\0\0", b""].map(tree), ["h8 g7", "h8 g7", ""]);
}

#[test]
fn a_pass_anywhere_needs_a_root() {
    for game in ["h8 pass i9", "(;B[hh](;W[aa])(;W[]))", "(;AB[aa][bb]PL[B])"] {
        assert_eq!(write(&read(game), Format::RenLib)[20..22], [0, 0], "{game}");
    }
    assert_eq!(line(&read(library(b"\x78\x00\x00\x00\x01\x40"))), "h8passa1", "as earlier releases wrote it");
}

#[test]
fn an_empty_title_stays_empty() {
    let nodes = b"\x00\x08\x08root\0\x78\x48\x08a\r\nb\0";
    assert_eq!(write(&read(read(library(nodes)).to_sgf()), Format::RenLib)[20..], *nodes);
}

#[test]
fn damage_is_refused_with_the_byte() {
    assert_eq!(fault(library(b"\x78\x00\x10\x40")), "game 1: byte 22: 0x10 is no point of the board");
    assert_eq!(
        fault(library(b"\x78\x40\x79\x40")),
        "game 1: byte 22: more follows after the tree's last node"
    );
    assert_eq!(fault(b"\xffRenLob\xff\x03"), "game 1: byte 5: this is not RenLib's header");
    assert!(read("(;SZ[20])").write(Format::RenLib, &WriteOptions::default()).is_err());
}
