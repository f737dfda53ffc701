//! The moves that the root chooses between, and the choice made without any search.

use super::params::FEW_STONES;
use crate::eval::threat_score;
use crate::game::Point;
use crate::threats::{Force, Legality, PointSet, Position};

/// The first of these that offers a move: fives, blocks of a four, answers to a three, points near the
/// stones, any point. Excluded points are a last resort, then points that may be fouls, and then fouls, for
/// there is no passing. The result is empty only on a full board.
pub fn root_moves(position: &mut Position, excluded: &[Point]) -> PointSet {
    let (mover, empty) = (position.turn(), *position.empty_points());
    let mut choices = vec![position.best_fives(), *position.points_making(Force::Five, mover)];
    if position.can_make(Force::Five, !mover) {
        choices.extend([position.blocks(), *position.points_making(Force::Five, !mover)]);
    } else if let Some(defences) = position.defences() {
        choices.extend([defences, *position.points_making(Force::WinningFour, !mover)]);
    }
    choices.extend([opening_points(position), empty]);
    let allowed = empty.without(&excluded.iter().copied().collect());
    for allowed in [allowed, empty] {
        for mut choice in choices.iter().map(|choice| choice.intersection(&allowed)) {
            choice.retain(|point| position.is_legal(point));
            if !choice.is_empty() {
                return choice;
            }
        }
    }
    let mut doubtful = empty;
    doubtful.retain(|point| position.legality(point) == Legality::Unsettled);
    if doubtful.is_empty() { empty } else { doubtful }
}

/// The points near the stones; and the centre, while there are so few that they may all hug an edge.
fn opening_points(position: &Position) -> PointSet {
    let (mut points, size) = (position.nearby_points(), position.size());
    if position.taken() < FEW_STONES {
        points.insert(size.centre());
    }
    points
}

/// The best move by threat scores alone, if a point is empty.
pub fn instant_move(position: &mut Position, excluded: &[Point]) -> Option<Point> {
    let (moves, centre) = (root_moves(position, excluded), position.size().centre());
    let wins = position.points_making(Force::WinningFour, position.turn());
    let merit = |&point: &Point| {
        (wins.contains(point), threat_score(position, point), std::cmp::Reverse(point.distance(centre)))
    };
    moves.iter().max_by_key(merit)
}
