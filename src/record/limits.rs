//! How much a file may hold. Within these limits, reading takes at most ten times its unpacked size.

/// Of a file, and of what a gzip unpacks to. The federation's whole database is less than half of it.
pub(crate) const MAX_MEGABYTES: usize = 128;
pub(crate) const MAX_BYTES: usize = MAX_MEGABYTES * 1_000_000;
pub(super) const MAX_GAMES: usize = 1_000_000;
/// Of one game, with all its variations.
pub(crate) const MAX_MOVES: usize = 10_000_000;
/// Of one line of play: the largest board, and passes to spare.
pub(crate) const MAX_LINE: usize = 900;
/// Of SGF's parentheses. A line that branches at every move stays below it.
pub(super) const MAX_NESTING: usize = 1000;
/// Of the points that one game sets up or clears, since seven bytes of SGF can name the whole board.
pub(super) const MAX_SET_UP: usize = 2000;
/// Of a RenLib file, where a mark takes no bytes of its own.
pub(super) const MAX_MARKS: usize = 200_000;
/// Of a comment that is written to a RenLib file, which is copied several times on its way.
pub(super) const MAX_COMMENT: usize = 1_000_000;
