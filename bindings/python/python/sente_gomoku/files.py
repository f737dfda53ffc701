"""Records from and to files."""

from __future__ import annotations

import os
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypedDict

from ._native import Game, Record, dump_records, parse_records

if TYPE_CHECKING:
    from typing_extensions import Unpack

# One byte more than the library takes, so that it refuses a larger file before all of that is in memory.
_MOST_BYTES = 128_000_001


class ReadOptions(TypedDict, total=False):
    """The options of parse_records."""

    rule: str | None
    size: int | tuple[int, int] | None
    rows: Literal["top", "bottom"] | None
    encoding: str | None
    first: str | None
    one_game: bool | None
    first_named: str | None
    along_rows: bool | None
    skip_bad: bool


def read_records(path: str | os.PathLike[str], **options: Unpack[ReadOptions]) -> list[Record]:
    """The games of a file in any format that Sente reads, with the options of parse_records."""
    with Path(path).open("rb") as file:
        content = file.read(_MOST_BYTES)
    return parse_records(content, file_name=os.fsencode(path).decode(errors="replace"), **options)


def write_records(
    path: str | os.PathLike[str],
    records: Game | Record | Iterable[Game | Record],
    *,
    overwrite: bool = False,
    rows: Literal["top", "bottom"] = "top",
    encoding: str | None = None,
) -> None:
    """Writes one game or several, in the format of the path's ending. See dump_records.

    A file that exists raises FileExistsError. With `overwrite` it is replaced, once the new one is whole.
    """
    path = Path(path)
    content = dump_records(records, path.suffix.removeprefix("."), rows=rows, encoding=encoding)
    if overwrite and path.is_file():
        _replace(path.resolve(), content)
    else:
        _create(path, content)


def _create(path: Path, content: bytes) -> None:
    file = path.open("xb")
    try:
        with file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        path.unlink()
        raise


def _replace(path: Path, content: bytes) -> None:
    # Renaming would replace even a file that is read-only, which opening it refuses.
    path.open("r+b").close()
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        _create(draft, content)
        shutil.copymode(path, draft)
        draft.replace(path)
