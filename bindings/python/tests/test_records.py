import gzip
import os
import pickle

import pytest
import sente_gomoku as sg

STUDY = "(;GM[4]SZ[15]RU[renju]PB[Ann]RE[W+R];B[hh]C[centre](;W[hg]LB[aa:A]MA[ab];B[ao])(;W[ig]))"


def test_a_tree_is_walked_edited_and_kept():
    (record,) = sg.parse_records(STUDY)
    assert (record.rule, record.black, record.result, record.outcome) == ("renju", "Ann", "white", "white")
    first, second, _ = record.main_line
    assert (record.moves, first.comment, second.labels) == (["h8", "h9", "a1"], "centre", {"a15": "A"})
    assert second.marks == ["a14"]
    assert (first.parent, record.root.parent, record.root.move) == (record.root, None, None)
    assert first.add_variation("h9") == second

    added = first.add_variation("g7").add_variation((0, 0))
    added.comment, record.white, record.result = "a ] and 五", "Bo", "draw"
    added.set_label("b2", "x")
    with pytest.raises(sg.IllegalMoveError, match="g7 is occupied"):
        added.add_variation("g7")

    again = pickle.loads(pickle.dumps(record))
    assert [node.move for node in again.main_line[0].variations] == ["h9", "i9", "g7"]
    (node,) = again.main_line[0].variations[2].variations
    assert (node.comment, node.labels, again.white, again.result) == ("a ] and 五", {"b2": "x"}, "Bo", "draw")
    assert node.game() == sg.Game("h8 g7 a15", rule="renju")


def test_a_repeated_variation_is_not_mistaken_for_the_first():
    (record,) = sg.parse_records("(;GM[4];B[hh](;W[aa];B[bb])(;W[aa];B[cc]))")
    first, repeat = record.main_line[0].variations
    with pytest.raises(sg.RecordError, match="earlier variation"):
        repeat.comment = "mine"
    assert first.comment == ""


def test_a_foul_ends_its_line_and_an_illegal_move_is_named():
    (foul,) = sg.parse_records("f8 a1 g8 o1 h6 a15 h7 o15 h8", rule="renju")
    assert (foul.outcome, len(foul.game().moves)) == ("white", 8)
    with pytest.raises(sg.IllegalMoveError, match="after the end"):
        foul.main_line[-1].add_variation("b2")
    with pytest.raises(sg.RecordError, match=r"move 2 \(a15\) is occupied"):
        sg.parse_records("(;GM[4];B[aa];W[aa])")[0].game()


@pytest.mark.filterwarnings("ignore::sente_gomoku.RecordWarning")
@pytest.mark.parametrize("ending", ["sgf", "psq", "lib", "sav", "txt", "pos"])
def test_each_format_passes_to_the_command_and_back(ending, sente, tmp_path):
    game = sg.Game("h8 i9 a1 c14", rule="renju")
    sg.write_records(tmp_path / f"ours.{ending}", game)
    sente("convert", f"ours.{ending}", f"theirs.{ending}")
    sente("convert", "h8 i9 a1 c14", f"typed.{ending}")
    for name in ["theirs", "typed"]:
        assert sg.read_records(tmp_path / f"{name}.{ending}", rule="renju")[0].game() == game


def test_several_games_need_a_format_that_holds_them():
    games = [sg.Game("h8"), sg.Game("a1 b2", size=9)]
    assert [each.game() for each in sg.parse_records(gzip.compress(sg.dump_records(iter(games))))] == games
    with pytest.raises(sg.RecordError, match="only one game"):
        sg.dump_records(games, "psq")


def test_doubts_losses_and_skipped_games_are_told():
    with pytest.warns(sg.RecordWarning, match="cannot hold them: comments"):
        assert sg.dump_records(sg.parse_records(STUDY), "txt", rows="bottom") == b"h8h9a1\n"
    with pytest.warns(sg.RecordWarning, match="states no rule"):
        sg.parse_records("f8 a1 g8 o1 h6 a15 h7 o15 h8")
    damaged = "(;GM[4];B[hh];B[aa])(;GM[4];B[hh])"
    with pytest.raises(sg.RecordError, match="game 1"):
        sg.parse_records(damaged)
    with pytest.warns(sg.RecordWarning, match="left out: game 1"):
        assert len(sg.parse_records(damaged, skip_bad=True)) == 1


def test_text_that_does_not_decode_needs_its_encoding():
    content = "(;GM[4]PB[五子棋];B[hh])".encode("gbk")
    with pytest.raises(sg.RecordError, match="name its encoding"):
        sg.parse_records(content)
    assert sg.parse_records(content, encoding="gbk")[0].black == "五子棋"
    assert sg.parse_records("(;GM[4]CA[gbk]PB[五子棋];B[hh])")[0].black == "五子棋"


def test_a_file_over_the_limit_is_refused_by_name(tmp_path):
    with (tmp_path / "huge.sgf").open("wb") as file:
        file.truncate(1 << 36)
    with pytest.raises(sg.RecordError, match="huge.sgf: .* 128 MB"):
        sg.read_records(tmp_path / "huge.sgf")


def test_a_file_is_replaced_only_when_asked_and_by_a_whole_one(tmp_path, monkeypatch):
    path, link, game = tmp_path / "game.sgf", tmp_path / "link.sgf", sg.Game("h8")
    path.write_text("precious")
    path.chmod(0o640)
    link.symlink_to(path)
    with pytest.raises(FileExistsError):
        sg.write_records(path, game)
    for bad, error in [([], sg.RecordError), ([game, "h8"], TypeError)]:
        with pytest.raises(error):
            sg.write_records(path, bad, overwrite=True)
    with pytest.raises(ValueError, match="not .png."):
        sg.write_records(tmp_path / "game.png", game)

    def fill_the_disk(_):
        raise OSError("no space")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fill_the_disk)
        for target in [path, tmp_path / "new.sgf"]:
            with pytest.raises(OSError, match="no space"):
                sg.write_records(target, game, overwrite=True)
    assert (path.read_text(), sorted(tmp_path.iterdir())) == ("precious", [path, link])

    sg.write_records(link, game, overwrite=True)
    assert sg.read_records(path)[0].game() == game
    assert link.is_symlink() and path.stat().st_mode & 0o777 == 0o640
