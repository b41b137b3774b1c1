//! Reading and sending events.

use crate::base::error::{Error, Rejected, or_panic};
use crate::base::queue::{Hold, Items, Position, Positions, Queue, Reading};
use crate::declare::{Declared, EventOf};

/// A system parameter: the events of type `T` that the system has not seen, or outside a schedule those sent since the
/// last `end_frame`.
pub struct Events<'w, T> {
    items: Items<'w, T>,
    reading: Reading<'w>,
    positions: &'w Positions,
}

impl<'w, T> Events<'w, T> {
    #[inline]
    pub(crate) fn new(queue: &'w impl Queue<T>, reading: Reading<'w>) -> Self {
        let positions = queue.positions();
        Self { items: reading.read(&[], queue, positions.end()), reading, positions }
    }

    /// The events, oldest first.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.send(Hit(3));
    /// world.send(Hit(4));
    /// assert_eq!(world.run(|hits: Events<Hit>| hits.iter().map(|hit| hit.0).sum::<u32>()), 7);
    /// ```
    #[inline]
    pub fn iter(&self) -> Items<'w, T> {
        self.items.clone()
    }

    /// The number of events.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.send(Hit(3));
    /// assert_eq!(world.run(|hits: Events<Hit>| hits.len()), 1);
    /// ```
    #[inline]
    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// Whether there are none.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// assert!(world.run(|hits: Events<Hit>| hits.is_empty()));
    /// ```
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many events were gone before this system saw them: another system drained them, or they were too old for a
    /// transient schedule, or they gave way in a full queue.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.send(Hit(3));
    /// world.run(|mut hits: EventsMut<Hit>| hits.drain().count());
    /// assert_eq!(world.run(|hits: Events<Hit>| (hits.len(), hits.missed())), (0, 1));
    /// ```
    pub fn missed(&self) -> usize {
        self.reading.missed(self.positions)
    }
}

impl<'w, T> IntoIterator for Events<'w, T> {
    type Item = &'w T;
    type IntoIter = Items<'w, T>;

    fn into_iter(self) -> Items<'w, T> {
        self.items
    }
}

impl<'w, T> IntoIterator for &Events<'w, T> {
    type Item = &'w T;
    type IntoIter = Items<'w, T>;

    fn into_iter(self) -> Items<'w, T> {
        self.iter()
    }
}

/// A system parameter that sends events of type `T`, or takes them.
pub struct EventsMut<'w, T> {
    queue: &'w mut dyn Queue<T>,
    name: &'static str,
    reading: Reading<'w>,
    /// Where `iter` stops.
    end: Position,
    /// How many events it has drained.
    drained: usize,
}

impl<'w, T> EventsMut<'w, T> {
    #[inline]
    pub(crate) fn new<R: Declared>(queue: &'w mut dyn Queue<T>, reading: Reading<'w>) -> Self
    where
        T: EventOf<R>,
    {
        let mut end = Position::MAX;
        if reading.receipt.is_some() && !reading.is_lent {
            end = queue.positions().end();
            reading.give_to_sender(end);
        }
        Self { queue, name: R::DECLARATION.items[T::ID].name, reading, end, drained: 0 }
    }

    /// For code that only sends.
    #[inline]
    pub(crate) fn sending<R: Declared>(queue: &'w mut impl Queue<T>) -> Self
    where
        T: EventOf<R>,
    {
        let reading = Reading::of_frame(queue.positions());
        Self::new::<R>(queue, reading)
    }

    /// Sends an event. Panics if the queue is full.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.run(|mut hits: EventsMut<Hit>| hits.send(Hit(3)));
    /// assert_eq!(world.events::<Hit>().len(), 1);
    /// ```
    #[inline]
    #[track_caller]
    pub fn send(&mut self, event: T) {
        if let Err(rejected) = self.try_send(event) {
            self.overflow(rejected);
        }
    }

    /// Panics, unless a panic is what left the queue full. Otherwise one would lead to the next, in every frame.
    #[cold]
    #[track_caller]
    fn overflow(&mut self, rejected: Rejected<T>) {
        let marks = self.queue.positions().marks();
        let gave_way = self.queue.drop_oldest_before(marks.droppable.min(marks.frame_start));
        let outcome = if gave_way { self.try_send(rejected.value) } else { Err(rejected) };
        or_panic(outcome.inspect_err(|_| self.queue.positions_mut().mark_droppable()));
    }

    /// Like [`send`](Self::send), but hands the event back with the error.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let sent = world.run(|mut hits: EventsMut<Hit>| [1, 2, 3].map(|damage| hits.try_send(Hit(damage)).is_ok()));
    /// assert_eq!(sent, [true, true, false]); // declared as `Hit: 2`
    /// ```
    #[inline]
    pub fn try_send(&mut self, event: T) -> Result<(), Rejected<T>> {
        self.queue.push(event).inspect(|()| self.reading.note_sent()).map_err(|value| Rejected {
            value,
            error: Error::EventsFull {
                event: self.name,
                limit: self.queue.limit(),
                holder: self.queue.positions().holder(),
            },
        })
    }

    /// What [`Events::iter`] would give. In a schedule, what this run sends comes in the next.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.send(Hit(3));
    /// world.run(|mut hits: EventsMut<Hit>| assert!(hits.iter().eq([&Hit(3)])));
    /// ```
    pub fn iter(&mut self) -> Items<'_, T> {
        self.reading.read(&[], self.queue, self.end.min(self.queue.positions().end()))
    }

    /// Takes what `iter` would give and what this run has sent, so that no other reader sees it after this. Outside a
    /// schedule, it also takes the events of the last frames that still wait for a reader.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.send(Hit(3));
    /// assert_eq!(world.run(|mut hits: EventsMut<Hit>| hits.drain().collect::<Vec<_>>()), [Hit(3)]);
    /// assert!(world.events::<Hit>().is_empty());
    /// ```
    pub fn drain(&mut self) -> impl ExactSizeIterator<Item = T> {
        self.queue.drop_taken();
        let (reading, positions) = (self.reading, self.queue.positions());
        let (held, _) = reading.count(positions);
        let from = if reading.receipt.is_some() { reading.from } else { positions.first_for_newcomer(Hold::Firm) };
        reading.note_read(positions.end());
        reading
            .owed
            .iter()
            .cloned()
            .chain(core::iter::once(from..Position::MAX))
            .for_each(|range| self.queue.take(range));
        self.drained += held;
        Drain(&mut *self.queue)
    }

    /// As [`Events::missed`].
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.send(Hit(3));
    /// assert_eq!(world.run(|mut hits: EventsMut<Hit>| (hits.drain().count(), hits.missed())), (1, 0));
    /// ```
    pub fn missed(&self) -> usize {
        self.reading.missed(self.queue.positions()).saturating_sub(self.drained)
    }
}

/// Drops the events that it does not yield.
struct Drain<'a, T>(&'a mut dyn Queue<T>);

impl<T> Iterator for Drain<'_, T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.0.pop_taken()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.0.positions().taken();
        (len, Some(len))
    }
}

impl<T> ExactSizeIterator for Drain<'_, T> {}

impl<T> Drop for Drain<'_, T> {
    fn drop(&mut self) {
        self.0.drop_taken();
    }
}
