from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar, Literal, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from .results import Batch, Color, Judgement, Report, Review, Solution

__all__ = [
    "VERSION",
    "Engine",
    "Game",
    "League",
    "Node",
    "Proof",
    "Record",
    "bench",
    "dump_records",
    "parse_records",
    "read_shards",
    "solve",
    "verify",
]

_Point: TypeAlias = str | tuple[int, int]
_Points: TypeAlias = str | Iterable[_Point]
_Size: TypeAlias = int | tuple[int, int]
_Outcome: TypeAlias = Literal["black", "white", "draw"]
_Rows: TypeAlias = Literal["top", "bottom"]
_Stop: TypeAlias = Callable[[], object]

VERSION: str

@final
class Game:
    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __new__(
        cls,
        moves: _Points | None = None,
        *,
        rule: str = "freestyle",
        size: _Size = 15,
        black: _Points | None = None,
        white: _Points | None = None,
        first: str = "black",
    ) -> Game: ...
    @property
    def rule(self) -> str: ...
    @property
    def size(self) -> tuple[int, int]: ...
    @property
    def turn(self) -> Color: ...
    @property
    def moves(self) -> list[str]: ...
    @property
    def stones(self) -> dict[str, Color]: ...
    @property
    def legal_moves(self) -> list[str]: ...
    @property
    def forbidden(self) -> dict[str, Literal["double three", "double four", "overline"]]: ...
    @property
    def outcome(self) -> _Outcome | None: ...
    @property
    def winning_line(self) -> list[str] | None: ...
    def is_legal(self, move: _Point, /) -> bool: ...
    def play(self, move: _Point, /) -> None: ...
    def undo(self) -> str: ...
    def copy(self) -> Game: ...
    def canonical(self) -> Game: ...
    def xy(self, point: _Point, /) -> tuple[int, int]: ...
    def name(self, point: _Point, /) -> str: ...
    def planes(self) -> NDArray[np.uint8]: ...
    def to_svg(self) -> str: ...
    def _repr_svg_(self) -> str: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __copy__(self) -> Game: ...
    def __deepcopy__(self, memo: object, /) -> Game: ...
    def __getnewargs_ex__(self) -> tuple[tuple[()], dict[str, object]]: ...

@final
class Record:
    rule: str | None
    black: str
    white: str
    remark: str
    result: _Outcome | None
    def __new__(cls, game: Game, /) -> Record: ...
    @property
    def size(self) -> tuple[int, int]: ...
    @property
    def outcome(self) -> _Outcome | None: ...
    @property
    def moves(self) -> list[str]: ...
    @property
    def root(self) -> Node: ...
    @property
    def main_line(self) -> list[Node]: ...
    def game(self) -> Game: ...
    def to_sgf(self) -> str: ...

@final
class Node:
    comment: str
    @property
    def move(self) -> str | None: ...
    @property
    def moves(self) -> list[str]: ...
    @property
    def parent(self) -> Node | None: ...
    @property
    def variations(self) -> list[Node]: ...
    @property
    def labels(self) -> dict[str, str]: ...
    @property
    def marks(self) -> list[str]: ...
    @property
    def time(self) -> float | None: ...
    def set_label(self, point: _Point, text: str) -> None: ...
    def add_variation(self, move: _Point, /) -> Node: ...
    def game(self) -> Game: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

def parse_records(
    content: str | bytes,
    /,
    *,
    rule: str | None = None,
    size: _Size | None = None,
    rows: _Rows | None = None,
    encoding: str | None = None,
    first: str | None = None,
    one_game: bool | None = None,
    first_named: str | None = None,
    along_rows: bool | None = None,
    skip_bad: bool = False,
    file_name: str = "",
) -> list[Record]: ...
def dump_records(
    records: Game | Record | Iterable[Game | Record],
    /,
    format: str = "sgf",
    *,
    rows: _Rows = "top",
    encoding: str | None = None,
) -> bytes: ...

@final
class Engine:
    def __new__(
        cls,
        *,
        threads: int = 1,
        memory_mb: int | None = None,
        seed: int | None = None,
        weights: bytes | None = None,
    ) -> Engine: ...
    def search(
        self,
        game: Game,
        /,
        *,
        time: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        lines: int = 1,
        exclude: _Points | None = None,
        progress: Callable[[Report], object] | None = None,
        stop: _Stop | None = None,
    ) -> Report: ...
    def choose(
        self,
        game: Game,
        /,
        *,
        level: int = 5,
        time: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        stop: _Stop | None = None,
    ) -> str: ...
    def review(
        self,
        game: Game | Record,
        /,
        *,
        time: float | None = None,
        nodes: int | None = None,
        skip: int | None = None,
        progress: Callable[[Judgement], object] | None = None,
    ) -> Review: ...
    def evaluate(self, game: Game, /) -> tuple[float, NDArray[np.float32]]: ...
    def evaluate_batch(self, games: Iterable[Game], /) -> tuple[NDArray[np.float32], NDArray[np.float32]]: ...
    def clear(self) -> None: ...

def bench(depth: int) -> tuple[int, float]: ...

@final
class Proof:
    @property
    def winner(self) -> Color: ...
    @property
    def line(self) -> list[str]: ...
    def game(self) -> Game: ...
    def reply(self, game: Game, /) -> str | None: ...
    def to_sgf(self) -> str: ...
    def to_packed(self) -> bytes: ...

def solve(
    game: Game,
    /,
    *,
    side: str | None = None,
    time: float | None = None,
    nodes: int | None = None,
    memory_mb: int = 256,
    progress: Callable[[int], object] | None = None,
    stop: _Stop | None = None,
) -> Solution: ...
def verify(content: str | bytes, /) -> Proof: ...

@final
class League:
    @property
    def rule(self) -> str: ...
    @property
    def size(self) -> tuple[int, int]: ...
    def take(self, indices: Sequence[int] | NDArray[np.integer], /) -> Batch: ...
    def __len__(self) -> int: ...

def read_shards(
    shards: Iterable[tuple[str, bytes]], rule: str | None, size: _Size | None
) -> list[League]: ...
