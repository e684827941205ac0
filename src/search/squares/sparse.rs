//! Values for a few of many numbers, which are all forgotten in constant time.

#[derive(Clone, Debug, Default)]
pub(super) struct Sparse<T> {
    /// Each number's place in the lists. It counts only if `numbers` agrees.
    places: Vec<u32>,
    numbers: Vec<usize>,
    /// Those past the end of `numbers` are forgotten, and wait to be used again.
    values: Vec<T>,
}

impl<T: Default> Sparse<T> {
    /// Forgets all, and makes room for the numbers below `count`.
    pub fn reset(&mut self, count: usize) {
        self.places.resize(count.max(self.places.len()), 0);
        self.numbers.clear();
    }

    #[inline(always)]
    fn place(&self, number: usize) -> Option<usize> {
        let place = self.places[number] as usize;
        (self.numbers.get(place) == Some(&number)).then_some(place)
    }

    #[inline(always)]
    pub fn get(&self, number: usize) -> Option<&T> {
        Some(&self.values[self.place(number)?])
    }

    /// The value for `number`. If there is none, `renew` makes it out of a forgotten one.
    #[inline(always)]
    pub fn get_or(&mut self, number: usize, renew: impl FnOnce(&mut T)) -> &mut T {
        let place = self.place(number).unwrap_or_else(|| {
            let place = self.numbers.len();
            self.places[number] = place as u32;
            self.numbers.push(number);
            if place == self.values.len() {
                self.values.push(T::default());
            }
            renew(&mut self.values[place]);
            place
        });
        &mut self.values[place]
    }
}
