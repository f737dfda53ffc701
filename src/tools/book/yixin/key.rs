//! A record's key: the rule, the board's sides, black's stones and white's.

use anyhow::{Context, Result, bail, ensure};

use crate::game::{Color, Rule, Setup, Size, Symmetry};

/// In the order of their numbers.
const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];
const MAX_SIDE: usize = 22;
const PASS: [u8; 2] = [0xff; 2];

/// `None` for a board that is too small for Sente.
pub fn read(key: &[u8]) -> Result<Option<Setup>> {
    let [rule, width, height, stones @ ..] = key else { bail!("its key is too short") };
    let rule = *RULES.get(usize::from(*rule)).with_context(|| format!("there is no rule {rule}"))?;
    ensure!(usize::from(*width.max(height)) <= MAX_SIDE, "a board of {width}x{height} is too large");
    let (pairs, []) = stones.as_chunks::<2>() else { bail!("its key ends in half a point") };
    let Ok(size) = Size::new((*width).into(), (*height).into()) else { return Ok(None) };
    let mut setup = Setup::new(rule, size);
    for (place, &[x, y]) in pairs.iter().enumerate().filter(|(_, pair)| **pair != PASS) {
        let point = size.point_at(x.into(), y.into()).with_context(|| format!("{x},{y} is off the board"))?;
        ensure!(setup.stone(point).is_none(), "{x},{y} holds two stones");
        setup.put(point, if place < pairs.len().div_ceil(2) { Color::Black } else { Color::White })?;
    }
    setup.set_turn(if pairs.len().is_multiple_of(2) { Color::Black } else { Color::White });
    Ok(Some(setup))
}

/// The key of the position's least image, and the symmetry that leads there; or else what the format cannot hold.
pub fn write(setup: &Setup) -> Result<(Vec<u8>, Symmetry), &'static str> {
    let size = setup.size();
    let rule = RULES.iter().position(|&rule| rule == setup.rule()).ok_or("caro")?;
    if size.width().max(size.height()) > MAX_SIDE {
        return Err("a board over 22 points wide");
    }
    let stones: Vec<_> = setup.stones().collect();
    // The number of pairs tells whose turn it is. A pass makes up for one stone too few.
    let black_lead =
        2 * stones.iter().filter(|stone| stone.1 == Color::Black).count() as i32 - stones.len() as i32;
    let passer = match black_lead - i32::from(setup.turn() == Color::White) {
        0 => None,
        1 => Some(Color::White),
        -1 => Some(Color::Black),
        _ => return Err("more than one pass"),
    };
    let image = |symmetry: Symmetry| {
        let mut key = vec![rule as u8, size.width() as u8, size.height() as u8];
        for color in [Color::Black, Color::White] {
            let points = stones.iter().filter(|stone| stone.1 == color).map(|stone| symmetry.apply(stone.0));
            let mut pairs: Vec<[u8; 2]> = points.map(|point| [point.x() as u8, point.y() as u8]).collect();
            pairs.extend((passer == Some(color)).then_some(PASS));
            pairs.sort_unstable();
            key.extend(pairs.as_flattened());
        }
        (key, symmetry)
    };
    Ok(Symmetry::all(size)
        .map(image)
        .min_by(|one, other| one.0.cmp(&other.0))
        .expect("every board has a symmetry"))
}
