//! Numbers as exponential-Golomb codes, in which small ones take few bits.
//!
//! The code of order `k` for `n` is `n + 2^k` in binary, after as many zeros as that has digits beyond `k + 1`.

use anyhow::{Context, Result, ensure};

#[derive(Default)]
pub struct BitWriter {
    bytes: Vec<u8>,
    length: usize,
}

impl BitWriter {
    pub fn number(&mut self, number: u32, order: u32) {
        let code = u64::from(number) + (1 << order);
        for place in (0..=2 * code.ilog2() - order).rev() {
            if self.length.is_multiple_of(8) {
                self.bytes.push(0);
            }
            let bit = code.checked_shr(place).unwrap_or(0) as u8 & 1;
            self.bytes[self.length / 8] |= bit << (7 - self.length % 8);
            self.length += 1;
        }
    }

    /// The last byte is filled with zeros.
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}

pub struct BitReader<'a> {
    bytes: &'a [u8],
    read: usize,
}

impl<'a> BitReader<'a> {
    pub fn new(bytes: &'a [u8]) -> BitReader<'a> {
        BitReader { bytes, read: 0 }
    }

    pub fn number(&mut self, order: u32) -> Result<u32> {
        let mut digits = order;
        while self.bit()? == 0 {
            digits += 1;
            ensure!(digits <= u32::BITS, "a number is too large");
        }
        let mut code = 1;
        for _ in 0..digits {
            code = code << 1 | self.bit()?;
        }
        u32::try_from(code - (1 << order)).context("a number is too large")
    }

    fn bit(&mut self) -> Result<u64> {
        let byte = self.bytes.get(self.read / 8).context("it ends too soon")?;
        let bit = byte >> (7 - self.read % 8) & 1;
        self.read += 1;
        Ok(bit.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_numbers_have_short_codes() {
        let mut writer = BitWriter::default();
        [(0, 0), (1, 0), (3, 0), (3, 2)].into_iter().for_each(|(number, order)| writer.number(number, order));
        assert_eq!(writer.into_bytes(), [0b1010_0010, 0b0111_0000]);
    }

    #[test]
    fn numbers_of_every_length_survive_a_round_trip() {
        let mut rng = fastrand::Rng::with_seed(21);
        let mut numbers: Vec<_> = (0..2000).map(|_| (rng.u32(..) >> rng.u32(..32), rng.u32(..9))).collect();
        numbers.push((u32::MAX, 0));
        let mut writer = BitWriter::default();
        numbers.iter().for_each(|&(number, order)| writer.number(number, order));
        let bytes = writer.into_bytes();
        let mut reader = BitReader::new(&bytes);
        assert!(numbers.iter().all(|&(number, order)| reader.number(order).unwrap() == number));
        assert!(reader.number(0).is_err());
    }
}
