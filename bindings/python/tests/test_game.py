import copy
import pickle
import random
from xml.etree import ElementTree

import numpy as np
import pytest
import sente_gomoku as sg


def test_names_count_rows_from_the_bottom_and_pairs_from_the_top():
    game = sg.Game(["A1", (6, 0), "pass", np.array([1, 1])], size=(7, 5))
    assert game.moves == ["a1", "g5", "pass", "b4"]
    assert (game.xy("a1"), game.name((0, 0)), game.size, game.turn) == ((0, 4), "a5", (7, 5), "black")
    assert game.stones == {"a1": "black", "g5": "white", "b4": "white"}
    assert np.argwhere(game.planes()).tolist() == [[0, 4, 0], [1, 0, 6], [1, 1, 1]]
    assert str(game).splitlines()[::4] == [" 5 . . . . . . O", " 1 X . . . . . ."]
    for text in ["a1 g5 pass b4", "a1g5passb4", "1. a1 g5\n2. pass b4"]:
        assert sg.Game(text, size=(7, 5)) == game


@pytest.mark.parametrize(
    ("rule", "outcome"), [("freestyle", "black"), ("standard", None), ("caro", None), ("caro6", "black")]
)
def test_the_rule_decides_whether_six_win(rule, outcome):
    assert sg.Game("d1", rule=rule, black="a1 b1 c1 e1 f1").outcome == outcome


def test_a_foul_is_refused_and_changes_nothing():
    game = sg.Game(rule="renju", black="f8 g8 h6 h7")
    assert game.forbidden == {"h8": "double three"}
    assert "h8" not in game.legal_moves and not game.is_legal("h8")
    with pytest.raises(sg.IllegalMoveError, match=r"h8 is forbidden \(double three\)"):
        game.play("h8")
    assert game.moves == []


def test_a_finished_game_goes_on_only_after_undo(won):
    assert (won.outcome, won.winning_line, won.legal_moves) == ("black", ["a1", "b1", "c1", "d1", "e1"], [])
    for move in ["h8", "pass"]:
        with pytest.raises(sg.IllegalMoveError, match="after the end"):
            won.play(move)
    assert (won.undo(), won.outcome, won.is_legal("pass")) == ("e1", None, True)
    with pytest.raises(IndexError):
        sg.Game().undo()


@pytest.mark.parametrize("seed", range(10))
def test_every_kind_of_copy_is_equal_and_independent(seed):
    rng = random.Random(seed)
    rule = ["freestyle", "standard", "renju", "caro", "caro6"][seed % 5]
    size, first = (rng.randint(5, 26), rng.randint(5, 26)), rng.choice(["black", "white"])
    game = sg.Game(rule=rule, size=size, black=["a1", "c2"][: seed % 3], white=[(4, 0)], first=first)
    for _ in range(7):
        game.play("pass" if rng.random() < 0.2 else rng.choice(game.legal_moves))
    pickled, printed = pickle.loads(pickle.dumps(game)), eval(repr(game), vars(sg))
    recorded = sg.parse_records(sg.Record(game).to_sgf())[0].game()
    for other in [game.copy(), copy.copy(game), copy.deepcopy(game), pickled, printed, recorded]:
        assert other == game
        other.undo()
        assert other != game


def test_mirror_images_and_transpositions_have_one_canonical_form():
    assert (
        sg.Game("a1 h8 b3").canonical() == sg.Game("n3 h8 o1").canonical() != sg.Game("a1 h8 b4").canonical()
    )


def test_jupyter_gets_a_diagram_with_numbered_stones_and_row_1_at_the_bottom():
    svg = ElementTree.fromstring(sg.Game("e1 e5", size=5)._repr_svg_())
    texts = sorted(svg.findall("{*}text"), key=lambda text: (int(text.get("y")), int(text.get("x"))))
    assert "".join(text.text for text in texts) == "52" + "432" + "11" + "abcde"


@pytest.mark.parametrize(
    "move", ["", "h", "p1", "a16", "a0", "é8", "h8h9", "h8", (-1, 0), (15, 0), (0, 2**62)]
)
def test_a_move_that_is_not_there_to_play_is_illegal(move):
    game = sg.Game("h8")
    assert not game.is_legal(move)
    with pytest.raises(sg.IllegalMoveError):
        game.play(move)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"size": 4}, ValueError, "5 to 26"),
        ({"size": (15, -15)}, ValueError, "5 to 26"),
        ({"size": 15.0}, TypeError, "a size is"),
        ({"rule": "go"}, ValueError, "not .go."),
        ({"first": "red"}, ValueError, "black or white"),
        ({"moves": 5}, TypeError, "not iterable"),
        ({"moves": [None]}, TypeError, "a point is"),
        ({"moves": [(1, 2, 3)]}, TypeError, "a point is"),
        ({"moves": "h8 a2 a2"}, sg.IllegalMoveError, r"move 3 \(a2\) is occupied"),
        ({"moves": "h8 z20"}, sg.IllegalMoveError, "z20"),
        ({"moves": "h8 oops"}, sg.IllegalMoveError, "oops"),
        ({"moves": "(;GM[4]SZ[20];B[aa])"}, sg.IllegalMoveError, "parse_records"),
        ({"black": "a1", "white": "a1"}, ValueError, "both"),
        ({"black": ["pass"]}, ValueError, "no point"),
    ],
)
def test_a_bad_argument_is_named(arguments, error, message):
    with pytest.raises(error, match=message):
        sg.Game(**arguments)
