//! The feature transformer as inference reads it: under one rule, every line's row, summed from its factors.

use super::factors::{BLOCK_LENGTH, Factors, VIEW, slant};
use super::layout::{CHANNELS, LINE, Layout, LineLayout, Quantisation, ROW, SEND};
use crate::eval::UNIT;
use crate::game::{Color, Direction, Rule};
use crate::simd::{Half, Isa, Lanes, LineLayer, QUARTER, Row, dispatch};
use crate::threats::Rays;

/// By slant, then by dense line index.
pub struct RowTable<T>([Vec<T>; 2]);

/// The weights with which a point sends to one of its board lines, and receives from it.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Link {
    pub send: Half,
    pub receive: Half,
}

pub struct LineTables {
    pub links: RowTable<Link>,
    pub layer: LineLayer,
}

pub struct RowTables {
    pub rays: usize,
    pub blocks: Vec<RowTable<Row>>,
    pub lines: Option<LineTables>,
}

impl RowTables {
    pub fn new(layout: &Layout, parameters: &[i16], rule: Rule) -> RowTables {
        let (rays, factors) = (Rays::of(rule), Factors::new(rule));
        let tables = |block: usize| &parameters[block * BLOCK_LENGTH..][..BLOCK_LENGTH];
        let rows =
            |block| dispatch!(Isa::best(), |_| RowTable::new(tables(block), &factors, rays, ROW, |row| row));
        let lines = |lines| LineTables {
            links: dispatch!(Isa::best(), |lanes| {
                RowTable::new(tables(layout.blocks), &factors, rays, SEND, |row| {
                    let [send, receive] = lanes.halves(&row);
                    Link { send, receive }
                })
            }),
            layer: line_layer(lines, parameters),
        };
        RowTables {
            rays: rays.count(),
            blocks: (0..layout.blocks).map(rows).collect(),
            lines: layout.lines.as_ref().map(lines),
        }
    }
}

impl<T: Copy> RowTable<T> {
    /// The first half of each view is quantised as `first` says, and the second as rows are.
    #[inline(always)]
    fn new(
        tables: &[i16],
        factors: &Factors,
        rays: &Rays,
        first: Quantisation,
        keep: impl Fn(Row) -> T,
    ) -> Self {
        let mut table = RowTable([Vec::new(), Vec::new()]);
        for (slant, entries) in table.0.iter_mut().enumerate() {
            entries.reserve_exact(rays.count() * rays.count());
            for line in rays.lines() {
                if let Some(&mirrored) = entries.get(line.reversed().dense(rays.count())) {
                    entries.push(mirrored);
                    continue;
                }
                let mut row = Row([0; CHANNELS]);
                for (viewer, view) in Color::BOTH.into_iter().zip(row.0.as_chunks_mut::<VIEW>().0) {
                    let Some(starts) = factors.of(line, slant, viewer) else { continue };
                    let mut sums = [0i16; VIEW];
                    for start in starts {
                        for (sum, &parameter) in sums.iter_mut().zip(&tables[start..start + VIEW]) {
                            *sum = sum.saturating_add(parameter);
                        }
                    }
                    for (start, quantisation) in [(0, first), (QUARTER, ROW)] {
                        for at in start..start + QUARTER {
                            view[at] = quantise(sums[at], quantisation);
                        }
                    }
                }
                entries.push(keep(row));
            }
        }
        table
    }

    /// From a star's dense indices to its four entries. It holds plain values, which stay in registers through a loop.
    #[inline(always)]
    pub fn lookup<'a>(&'a self) -> impl Fn([u16; 4]) -> [&'a T; 4] + Copy {
        let by_slant = [&self.0[0][..], &self.0[1][..self.0[0].len()]];
        #[inline(always)]
        move |lines| {
            let entry = |direction| &by_slant[slant(direction)][usize::from(lines[direction as usize])];
            [
                entry(Direction::Row),
                entry(Direction::Column),
                entry(Direction::Falling),
                entry(Direction::Rising),
            ]
        }
    }
}

#[inline(always)]
fn quantise(parameter: i16, Quantisation { unit, limit }: Quantisation) -> i8 {
    let step = (UNIT / unit) as i16;
    (parameter.saturating_add(step / 2) >> step.ilog2()).clamp(-limit as i16, limit as i16) as i8
}

fn line_layer(LineLayout { input_biases, layer }: &LineLayout, parameters: &[i16]) -> LineLayer {
    // The layer's shifts round down, so each bias gains half a step. Its own last bits are cut and not rounded, which
    // gives exactly the trainer's results: an error here would be repeated on every line.
    const STEP: i16 = (UNIT / (LINE.unit << LineLayer::SHIFT)) as i16;
    let bias = |place: usize| parameters[place].div_euclid(STEP) + (1 << LineLayer::SHIFT) / 2;
    LineLayer::new(
        |input| bias(input_biases.start + input),
        |from, to| quantise(parameters[layer.weights.start + from * layer.outputs + to], LINE),
        |output| bias(layer.biases.start + output),
    )
}
