//! The open list of the fast search. Most moves lead the wrong way and are never taken, so those
//! beyond a horizon wait unsorted.

use crate::grid::Buckets;

#[derive(Clone, Debug)]
pub(super) struct Queue<T> {
    within: Buckets<T>,
    beyond: Vec<(u64, T)>,
    horizon: u64,
    stretch: u64,
    /// Nothing beyond this bucket will be asked for.
    last: u64,
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        Self { within: Buckets::default(), beyond: Vec::new(), horizon: 0, stretch: 0, last: 0 }
    }
}

impl<T: Copy> Queue<T> {
    /// Empties the queue, and makes `bucket` the current one. The horizon starts `stretch` buckets
    /// ahead, and that distance doubles each time that it is reached.
    #[inline]
    pub fn reset(&mut self, bucket: u64, stretch: u64) {
        self.within.reset(bucket);
        self.beyond.clear();
        self.last = u64::MAX;
        (self.horizon, self.stretch) = (bucket + stretch, stretch);
    }

    /// Queues `item`, unless it `may_go_now` and its bucket has come: then it is handed back.
    #[inline(always)]
    pub fn push(&mut self, bucket: u64, item: T, may_go_now: bool) -> Option<T> {
        if bucket > self.horizon {
            if bucket <= self.last {
                self.beyond.push((bucket, item));
            }
        } else if bucket <= self.within.current() && may_go_now {
            return Some(item);
        } else {
            self.within.push(bucket, item);
        }
        None
    }

    /// Gives up on the items beyond `bucket`.
    pub fn end_at(&mut self, bucket: u64) {
        (self.last, self.horizon) = (bucket, self.horizon.min(bucket));
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        loop {
            let item = self.within.pop(self.horizon);
            if item.is_some() || self.horizon >= self.last || self.beyond.is_empty() {
                return item;
            }
            self.widen();
        }
    }

    #[inline(never)]
    fn widen(&mut self) {
        self.stretch *= 2;
        self.horizon = self.last.min(self.horizon + self.stretch);
        self.beyond.retain(|&(bucket, item)| {
            let stays = bucket > self.horizon;
            if !stays {
                self.within.push(bucket, item);
            }
            stays
        });
    }
}
