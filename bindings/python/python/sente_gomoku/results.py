"""What a search, a review and the solver return, and a batch of training data. All can be pickled."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ._native import Proof, Record

Color = Literal["black", "white"]


@dataclass(frozen=True)
class Score:
    """What a position or a move is worth to one side.

    Attributes:
        winning_chance: The expected result, from 0 to 1, with a draw as one half.
        win_in: If a win is proven, the most moves of both sides that it takes, the five included.
        loss_in: The same for a loss.
        text: For people, such as "62%" or "win in 9". It is also what str() gives.
    """

    winning_chance: float
    win_in: int | None
    loss_in: int | None
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Line:
    """A move with the play that the engine expects after it, and its score for the side that makes it."""

    moves: list[str]
    score: Score

    def __str__(self) -> str:
        return f"{' '.join(self.moves)} ({self.score})"


@dataclass(frozen=True)
class Report:
    """A search after one depth, or at its end.

    Attributes:
        lines: The best first. There is at least one, and fewer than were asked for if the rest lose at once.
        depth: The last depth completed.
        seldepth: The length of the longest line searched.
        nodes: The moves made on the engine's board, in all threads.
        time: The seconds since the search began.
    """

    lines: list[Line]
    depth: int
    seldepth: int
    nodes: int
    time: float

    @property
    def best_move(self) -> str:
        """The move that the engine would play."""
        return self.lines[0].moves[0]

    @property
    def score(self) -> Score:
        """What the position is worth to the side to move."""
        return self.lines[0].score

    def __str__(self) -> str:
        return f"depth {self.depth}, {self.nodes} nodes: {'; '.join(map(str, self.lines))}"


@dataclass(frozen=True)
class Judgement:
    """What a review says of one move. Both scores are for the side that made it.

    Attributes:
        number: The move's place in the game, from 1.
        alternative: The best other move, if there was one worth naming.
        mark: "blunder" if it gave up a fifth of the winning chance, or a tenth and is proven to lose;
            "missed win" if another move was proven to win and this one was not.
        chance_lost: How much of the winning chance it gave up, from 0 to 1.
    """

    number: int
    color: Color
    move: str
    score: Score
    alternative: Line | None
    mark: Literal["blunder", "missed win"] | None
    chance_lost: float


@dataclass(frozen=True)
class Summary:
    """One player's judgements, added up. `worst_move` is the number of the mistake that gave up most."""

    moves: int
    blunders: int
    missed_wins: int
    mean_chance_lost: float
    worst_move: int | None


@dataclass(frozen=True)
class Review:
    """The judgements of a game, in the order of its moves.

    Attributes:
        record: A copy of the game, with the judgements as comments and the better lines as variations.
    """

    judgements: list[Judgement]
    black: Summary
    white: Summary
    record: Record


@dataclass(frozen=True)
class Solution:
    """What the solver found out about `side`.

    Attributes:
        answer: "no threat win" means that every run of threats fails, though a slower win may exist.
        proof: Of the win, or for a "loss" of the other side's win.
        limit_reached: Whether more effort might still find a win.
        time: In seconds.
    """

    answer: Literal["win", "loss", "no threat win", "unknown"]
    side: Color
    proof: Proof | None
    limit_reached: bool
    nodes: int
    time: float


@dataclass(frozen=True, eq=False)
class Batch:
    """Self-play positions of one rule and size. Every array has a row for each.

    Attributes:
        planes: Shape (n, 2, height, width), as Game.planes: the mover's stones, and the other side's.
        best_move: The search's choice, as y * width + x.
        value: The search's expected result for the side to move, from 0 to 1.
        result: What that side went on to earn: 0, 0.5 or 1.
        best_play_follows: False if this move or a later one was not the search's choice, but was played to
            explore. The result then says little about the position.
        game: The game's number in its run. Positions of one game give each other away, so hold out by this.
    """

    rule: str
    planes: NDArray[np.uint8]
    black_to_move: NDArray[np.bool_]
    best_move: NDArray[np.int64]
    value: NDArray[np.float32]
    result: NDArray[np.float32]
    best_play_follows: NDArray[np.bool_]
    game: NDArray[np.int64]

    def __len__(self) -> int:
        return len(self.planes)
