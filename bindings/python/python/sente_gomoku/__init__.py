"""Gomoku, Renju and Caro: the rules, game records, Sente's engine and solver, and its training data.

Game                                 a board, with legal moves, fouls and undo
read_records, write_records, Record  files of games, with variations and comments
Engine                               search, levels, review, and the network's value and policy
solve, verify                        proofs of a win
TrainingData                         self-play positions as NumPy arrays
"""

from ._native import (
    VERSION,
    Engine,
    Game,
    League,
    Node,
    Proof,
    Record,
    dump_records,
    parse_records,
    solve,
    verify,
)
from .errors import GameOverError, IllegalMoveError, ProofError, RecordError, RecordWarning
from .files import read_records, write_records
from .results import Batch, Judgement, Line, Report, Review, Score, Solution, Summary
from .training import TrainingData

__version__ = VERSION

__all__ = [
    "Batch",
    "Engine",
    "Game",
    "GameOverError",
    "IllegalMoveError",
    "Judgement",
    "League",
    "Line",
    "Node",
    "Proof",
    "ProofError",
    "Record",
    "RecordError",
    "RecordWarning",
    "Report",
    "Review",
    "Score",
    "Solution",
    "Summary",
    "TrainingData",
    "dump_records",
    "parse_records",
    "read_records",
    "solve",
    "verify",
    "write_records",
]
