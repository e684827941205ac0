//! A set of nodes with a bit for each, which is read 64 columns at a time.

use crate::grid::Coord;

pub(super) const WORD: i32 = 64;

#[derive(Clone, Debug)]
pub(super) struct Bits {
    /// Each row ends in an empty word, so that a window never reads into the next.
    words: Vec<u64>,
    stride: usize,
    size: Coord,
}

impl Bits {
    pub fn new(size: Coord) -> Self {
        let stride = (size.x as usize).div_ceil(WORD as usize) + 1;
        Self { words: vec![0; stride * size.y as usize], stride, size }
    }

    #[inline]
    fn index(&self, x: i32, y: i32) -> Option<usize> {
        let inside = (x as u32) < self.size.x as u32 && (y as u32) < self.size.y as u32;
        inside.then(|| y as usize * self.stride + x as usize / WORD as usize)
    }

    /// The word that holds column `x`.
    #[inline]
    pub fn word(&self, x: i32, y: i32) -> u64 {
        self.index(x, y).map_or(0, |index| self.words[index])
    }

    pub fn set_word(&mut self, x: i32, y: i32, word: u64) {
        if let Some(index) = self.index(x, y) {
            self.words[index] = word;
        }
    }

    /// The 64 columns from `x` on, lowest bit first. It is empty if `x` is off the grid.
    #[inline]
    pub fn window(&self, x: i32, y: i32) -> u64 {
        self.index(x, y).map_or(0, |index| {
            let pair = u128::from(self.words[index + 1]) << WORD | u128::from(self.words[index]);
            (pair >> (x & (WORD - 1))) as u64
        })
    }

    #[inline]
    pub fn contains(&self, at: Coord) -> bool {
        self.word(at.x, at.y) & bit(at.x) != 0
    }

    /// Tells whether `at` is new.
    pub fn insert(&mut self, at: Coord) -> bool {
        let word = self.word(at.x, at.y);
        self.set_word(at.x, at.y, word | bit(at.x));
        word & bit(at.x) == 0
    }

    /// The nodes of the set, row by row.
    pub fn coords(&self) -> impl Iterator<Item = Coord> {
        self.words.iter().enumerate().flat_map(|(index, &word)| {
            let (x, y) = ((index % self.stride) as i32, (index / self.stride) as i32);
            ones(word).map(move |bit| Coord::new(x * WORD + bit, y))
        })
    }
}

/// The bit of column `x` in its word.
#[inline]
pub(super) fn bit(x: i32) -> u64 {
    1 << (x & (WORD - 1))
}

pub(super) fn ones(mut word: u64) -> impl Iterator<Item = i32> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as i32)?;
        word &= word - 1;
        Some(lowest)
    })
}

/// Calls `visit` with the first and last column of each run of set bits among some `columns`.
#[inline(always)]
pub(super) fn runs(
    window: impl Fn(i32) -> u64,
    (first, last): (i32, i32),
    mut visit: impl FnMut(i32, i32),
) {
    let mut begun = None;
    let mut x = first.max(0);
    while x <= last {
        let mut bits = window(x) & (u64::MAX >> (WORD - 1 - (last - x)).max(0));
        // A run that filled the last window may stop right at its end.
        if let Some(start) = begun.take_if(|_| bits & 1 == 0) {
            visit(start, x - 1);
        }
        while bits != 0 {
            let lowest = bits & bits.wrapping_neg();
            let start = begun.take().unwrap_or(x + lowest.trailing_zeros() as i32);
            let carried = bits.wrapping_add(lowest);
            bits &= carried;
            if carried == 0 {
                begun = Some(start);
            } else {
                visit(start, x + carried.trailing_zeros() as i32 - 1);
            }
        }
        x += WORD;
    }
    if let Some(start) = begun {
        visit(start, last);
    }
}
