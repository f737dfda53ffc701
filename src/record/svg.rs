//! A game as a diagram.

use std::fmt;

use crate::game::{Color, Game, Point, Rows, Size};

/// From one line of the board to the next, in pixels.
const SPACING: usize = 40;
/// From the outer lines to the edge.
const MARGIN: usize = 46;
/// From the outer lines to the middle of their names.
const NAME_GAP: usize = 32;
const STONE_RADIUS: usize = 19;
const WOOD: &str = "#e6bd78";
const INK: &str = "#3d2a10";

impl Game {
    /// A diagram of the board as SVG. Each stone that was played has the number of its move, and the last is in red.
    ///
    /// ```
    /// use sente::{Game, Rows, Rule, Size};
    ///
    /// let mut game = Game::new(Rule::Renju, Size::STANDARD);
    /// game.play(Size::STANDARD.centre())?;
    /// assert!(game.to_svg(Rows::Bottom).starts_with("<svg"));
    /// # Ok::<(), sente::IllegalMove>(())
    /// ```
    pub fn to_svg(&self, rows: Rows) -> String {
        Diagram { game: self, rows }.to_string()
    }
}

/// It has no style sheet and no ids, so it can stand inside any page, and beside other diagrams.
struct Diagram<'a> {
    game: &'a Game,
    rows: Rows,
}

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let game = self.game;
        let [width, height] = [game.size().width(), game.size().height()].map(|lines| at(lines - 1) + MARGIN);
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle">"#
        )?;
        writeln!(f, "<title>{} {}</title>", game.rule(), game.size())?;
        writeln!(f, r#"<rect width="{width}" height="{height}" fill="{WOOD}"/>"#)?;
        self.grid(f)?;
        for (point, color) in game.start().stones() {
            self.stone(f, point, color, None)?;
        }
        for (place, made) in game.moves().iter().enumerate() {
            if let Some(point) = made.point() {
                self.stone(f, point, game.mover(place), Some(place + 1))?;
            }
        }
        writeln!(f, "</svg>")
    }
}

impl Diagram<'_> {
    fn grid(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let size = self.game.size();
        let (right, bottom) = (at(size.width() - 1), at(size.height() - 1));
        let columns = (0..size.width()).map(|x| format!("M{} {MARGIN}V{bottom}", at(x)));
        let rows = (0..size.height()).map(|y| format!("M{MARGIN} {}H{right}", at(y)));
        writeln!(f, r#"<path d="{}" stroke="{INK}"/>"#, columns.chain(rows).collect::<String>())?;
        writeln!(
            f,
            r#"<path d="M{MARGIN} {MARGIN}H{right}V{bottom}H{MARGIN}Z" fill="none" stroke="{INK}" stroke-width="2"/>"#
        )?;
        for star in size.points().filter(|&point| is_star(point, size)) {
            writeln!(f, r#"<circle cx="{}" cy="{}" r="4" fill="{INK}"/>"#, at(star.x()), at(star.y()))?;
        }
        for (x, letter) in (0..size.width()).zip('a'..) {
            text(f, (at(x), bottom + NAME_GAP), 14, INK, letter)?;
        }
        for y in 0..size.height() {
            let number = self.rows.orient(size, Point::new(0, y)).y() + 1;
            text(f, (MARGIN - NAME_GAP, at(y)), 14, INK, number)?;
        }
        Ok(())
    }

    fn stone(
        &self,
        f: &mut fmt::Formatter,
        point: Point,
        color: Color,
        number: Option<usize>,
    ) -> fmt::Result {
        let (x, y) = (at(point.x()), at(point.y()));
        let (body, plain, red) = match color {
            Color::Black => ("#16171a", "#fff", "#ff7a5e"),
            Color::White => ("#fff", "#16171a", "#d6331f"),
        };
        let wins = self.game.winning_line().is_some_and(|line| line.contains(&point));
        let rim = if wins { r##"stroke="#e23b22" stroke-width="3""## } else { r##"stroke="#16171a""## };
        writeln!(f, r#"<circle cx="{x}" cy="{y}" r="{STONE_RADIUS}" fill="{body}" {rim}/>"#)?;
        let Some(number) = number else { return Ok(()) };
        let ink = if number == self.game.moves().len() { red } else { plain };
        text(f, (x, y), if number < 100 { 20 } else { 16 }, ink, number)
    }
}

/// Where a line of the board lies.
fn at(line: usize) -> usize {
    MARGIN + line * SPACING
}

/// The centre has a dot, if there is one, and so has a point near each corner of a large board.
fn is_star(point: Point, size: Size) -> bool {
    let axes = [(point.x(), size.width()), (point.y(), size.height())];
    axes.iter().all(|&(line, lines)| 2 * line + 1 == lines)
        || axes.iter().all(|&(line, lines)| lines >= 11 && (line == 3 || line == lines - 4))
}

/// Centred on a place by hand, since many programs that read SVG ignore `dominant-baseline`.
fn text(
    f: &mut fmt::Formatter,
    (x, y): (usize, usize),
    font_size: usize,
    ink: &str,
    content: impl fmt::Display,
) -> fmt::Result {
    let baseline = y + font_size * 36 / 100;
    writeln!(f, r#"<text x="{x}" y="{baseline}" font-size="{font_size}" fill="{ink}">{content}</text>"#)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Rule, Setup};

    #[test]
    fn played_stones_have_their_colours_and_numbers_and_set_up_stones_have_no_number() {
        let mut setup = Setup::new(Rule::Freestyle, Size::new(7, 5).unwrap());
        setup.put(Point::new(0, 0), Color::White).unwrap();
        let mut game = Game::from_setup(setup);
        game.play(Point::new(6, 0)).unwrap();
        game.pass().unwrap();
        game.play(Point::new(0, 4)).unwrap();
        let svg = game.to_svg(Rows::Bottom);
        let stones: Vec<&str> = svg.lines().skip_while(|line| !line.contains(r#"r="19""#)).collect();
        assert_eq!(
            stones,
            [
                r##"<circle cx="46" cy="46" r="19" fill="#fff" stroke="#16171a"/>"##,
                r##"<circle cx="286" cy="46" r="19" fill="#16171a" stroke="#16171a"/>"##,
                r##"<text x="286" y="53" font-size="20" fill="#fff">1</text>"##,
                r##"<circle cx="46" cy="206" r="19" fill="#16171a" stroke="#16171a"/>"##,
                r##"<text x="46" y="213" font-size="20" fill="#ff7a5e">3</text>"##,
                "</svg>"
            ]
        );
        assert!(svg.contains(r#"viewBox="0 0 332 252""#));
        let top_row =
            |svg: &str| svg.lines().find(|line| line.contains(r#"x="14" y="51""#)).unwrap().to_owned();
        assert!(top_row(&svg).contains(">5<") && top_row(&game.to_svg(Rows::Top)).contains(">1<"));
    }
}
