/// A list that is read round and round.
pub struct Cycle<T> {
    items: Vec<T>,
    next: usize,
}

impl<T> Cycle<T> {
    /// `None` if there are no items.
    pub fn new(items: impl Iterator<Item = T>) -> Option<Self> {
        let items: Vec<T> = items.collect();
        (!items.is_empty()).then_some(Self { items, next: 0 })
    }

    #[inline(always)]
    pub fn next(&mut self) -> &T {
        let item = &self.items[self.next];
        self.next = if self.next + 1 == self.items.len() { 0 } else { self.next + 1 };
        item
    }
}
