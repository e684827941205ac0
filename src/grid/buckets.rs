//! A queue that sorts only as far as whole buckets, which takes constant time.

use std::{cmp::Reverse, collections::BinaryHeap};

const RING: usize = 2048;
const END: u32 = u32::MAX;

/// Gives out items by rising bucket number. Within a bucket it works in rounds: what is pushed
/// during one round waits for the next, so no item starves.
#[derive(Clone, Debug)]
pub(crate) struct Buckets<T> {
    /// Items, each with the next in its list.
    slots: Vec<(T, u32)>,
    /// The list of spare slots. It ends at `slots.len()`.
    spare: u32,
    /// The lists of the next `RING` buckets, valid where `filled` has a bit.
    heads: Box<[u32; RING]>,
    filled: [u64; RING / 64],
    /// The items that were pushed beyond the ring.
    far: BinaryHeap<Reverse<(u64, u32)>>,
    current: u64,
    round: u32,
}

impl<T> Default for Buckets<T> {
    fn default() -> Self {
        Self {
            slots: Vec::new(),
            spare: 0,
            heads: Box::new([0; RING]),
            filled: [0; RING / 64],
            far: BinaryHeap::new(),
            current: 0,
            round: END,
        }
    }
}

impl<T: Copy> Buckets<T> {
    /// Empties the queue, and makes `bucket` the current one.
    #[inline]
    pub fn reset(&mut self, bucket: u64) {
        self.slots.clear();
        self.far.clear();
        self.filled.fill(0);
        (self.spare, self.current, self.round) = (0, bucket, END);
    }

    /// The bucket that items now come from.
    pub fn current(&self) -> u64 {
        self.current
    }

    pub fn is_empty(&self) -> bool {
        self.round == END && self.far.is_empty() && self.filled.iter().all(|&word| word == 0)
    }

    /// An item for an earlier bucket joins the current one.
    #[inline(always)]
    pub fn push(&mut self, bucket: u64, item: T) {
        let (bucket, slot) = (bucket.max(self.current), self.spare);
        let mut next = END;
        if bucket - self.current < RING as u64 {
            let place = bucket as usize % RING;
            let (word, bit) = (&mut self.filled[place / 64], place % 64);
            // All ones for an empty bucket, without a branch that could not be predicted.
            next = self.heads[place] | ((*word >> bit & 1) as u32).wrapping_sub(1);
            *word |= 1 << bit;
            self.heads[place] = slot;
        } else {
            self.push_far(bucket, slot);
        }
        if let Some(spare) = self.slots.get_mut(slot as usize) {
            self.spare = std::mem::replace(spare, (item, next)).1;
        } else {
            self.slots.push((item, next));
            self.spare = slot + 1;
        }
    }

    #[cold]
    fn push_far(&mut self, bucket: u64, slot: u32) {
        self.far.push(Reverse((bucket, slot)));
    }

    /// The next item, unless it lies beyond bucket `last`.
    #[inline(always)]
    pub fn pop(&mut self, last: u64) -> Option<T> {
        if self.round == END {
            self.begin_round(last)?;
        }
        let slot = self.round;
        let (item, next) = &mut self.slots[slot as usize];
        self.round = std::mem::replace(next, self.spare);
        self.spare = slot;
        Some(*item)
    }

    /// Whether the current bucket has more items.
    #[inline]
    pub fn has_current(&self) -> bool {
        let place = self.current as usize % RING;
        self.round != END
            || self.filled[place / 64] >> (place % 64) & 1 != 0
            || self.far.peek().is_some_and(|far| far.0.0 == self.current)
    }

    #[inline(always)]
    fn begin_round(&mut self, last: u64) -> Option<()> {
        let near = self.first_filled(last);
        if let Some(&Reverse((bucket, slot))) = self.far.peek()
            && bucket <= last
            && near.is_none_or(|near| bucket < near)
        {
            self.far.pop();
            (self.current, self.round) = (bucket, slot);
        } else {
            self.current = near?;
            let place = self.current as usize % RING;
            self.filled[place / 64] ^= 1 << (place % 64);
            self.round = self.heads[place];
        }
        Some(())
    }

    /// The first bucket in the ring that holds anything, up to `last`.
    #[inline(always)]
    fn first_filled(&self, last: u64) -> Option<u64> {
        let last = last.min(self.current + RING as u64);
        let mut bucket = self.current;
        while bucket <= last {
            let word = self.filled[bucket as usize % RING / 64] >> (bucket % 64);
            if word != 0 {
                return Some(bucket + u64::from(word.trailing_zeros())).filter(|&at| at <= last);
            }
            bucket = (bucket | 63) + 1;
        }
        None
    }
}
