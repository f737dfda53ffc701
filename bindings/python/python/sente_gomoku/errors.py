"""The exceptions that the package raises besides Python's own."""


class IllegalMoveError(ValueError):
    """A move is no point of the board, is occupied or forbidden, or comes after the end of the game."""


class GameOverError(ValueError):
    """The game has ended, so there is nothing to search, evaluate or solve."""


class RecordError(ValueError):
    """A record cannot be read, played through or written."""


class ProofError(ValueError):
    """The content is no proof, or the proof does not hold."""


class RecordWarning(UserWarning):
    """A file leaves something open, a game was skipped, or a format cannot hold all of a record."""
