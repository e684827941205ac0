//! One bit for each node, with a clear border so that neighbours need no bounds check.

use super::Coord;

#[derive(Clone, Debug)]
pub(crate) struct BitGrid {
    bytes: Vec<u8>,
    row_bits: usize,
}

impl BitGrid {
    pub fn new(width: i32, height: i32) -> Self {
        let row_bits = (width as usize + 2).next_multiple_of(8);
        // The spare word lets the last row be read eight bytes at a time.
        Self {
            bytes: vec![0; row_bits / 8 * (height as usize + 2) + 8],
            row_bits,
        }
    }

    fn position(&self, at: Coord) -> usize {
        (at.y + 1) as usize * self.row_bits + (at.x + 1) as usize
    }

    pub fn get(&self, at: Coord) -> bool {
        self.word(self.position(at)) & 1 != 0
    }

    pub fn set(&mut self, at: Coord, value: bool) {
        let bit = self.position(at);
        let byte = &mut self.bytes[bit / 8];
        *byte = *byte & !(1 << (bit % 8)) | u8::from(value) << (bit % 8);
    }

    /// At least 57 bits, from `bit` onwards.
    fn word(&self, bit: usize) -> u64 {
        let bytes = self.bytes[bit / 8..]
            .first_chunk()
            .expect("rows are padded");
        u64::from_le_bytes(*bytes) >> (bit % 8)
    }

    /// The eight neighbours of `at`. Bits follow `STEPS`.
    pub fn neighbours(&self, at: Coord) -> u8 {
        let left = self.position(at) - 1;
        let [above, level, below] =
            [left - self.row_bits, left, left + self.row_bits].map(|bit| self.word(bit) as u8);
        let sides = level >> 2 & 1 | below & 2 | (level & 1) << 2 | (above & 2) << 2;
        let corners = below >> 2 & 1 | (below & 1) << 1 | (above & 1) << 2 | (above & 4) << 1;
        sides | corners << 4
    }
}
