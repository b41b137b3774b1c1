//! Reading and sending events.

use crate::base::error::{Error, Rejected, or_panic};
use crate::base::queue::{Cursor, Items, Position, Queue, Role, advance};
use crate::declare::{Declared, EventOf};

/// A system parameter: the events of type `T` that the system has not seen, or outside a schedule those sent since the
/// last `end_frame`.
pub struct Events<'w, T>(Items<'w, T>);

impl<'w, T> Events<'w, T> {
    #[inline]
    pub(crate) fn new(queue: &'w impl Queue<T>, cursor: Option<&mut Cursor>) -> Self {
        Self(queue.between(advance(cursor, queue.span()), Position::MAX))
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
        self.0.clone()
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
        self.0.len()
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
}

impl<'w, T> IntoIterator for Events<'w, T> {
    type Item = &'w T;
    type IntoIter = Items<'w, T>;

    fn into_iter(self) -> Items<'w, T> {
        self.0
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
    /// The positions that `iter` covers.
    unseen: (Position, Position),
    /// The role in its cursor.
    role: Option<&'w mut Role>,
}

impl<'w, T> EventsMut<'w, T> {
    #[inline]
    pub(crate) fn new<R: Declared>(queue: &'w mut dyn Queue<T>, cursor: Option<&'w mut Cursor>) -> Self
    where
        T: EventOf<R>,
    {
        let (span, name) = (queue.span(), R::DECLARATION.items[T::ID].name);
        let (unseen, role) = match cursor {
            Some(Cursor { position, role, .. }) => {
                let oldest = match role {
                    Role::Sender => span.kept,
                    Role::Unknown | Role::Reader => span.owed,
                    Role::Onlooker => span.first,
                };
                if *role == Role::Unknown {
                    *role = Role::Sender;
                }
                ((core::mem::replace(position, span.end).max(oldest), span.end), Some(role))
            }
            None => ((span.frame_start, Position::MAX), None),
        };
        Self { queue, name, unseen, role }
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
        let outcome = if self.queue.give_way() { self.try_send(rejected.value) } else { Err(rejected) };
        or_panic(outcome.inspect_err(|_| self.queue.mark_unread()));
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
        self.queue.push(event).map_err(|value| Rejected {
            value,
            error: Error::EventsFull { event: self.name, limit: self.queue.limit() },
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
        self.start_reading();
        self.queue.between(self.unseen.0, self.unseen.1)
    }

    /// Takes every event that the queue holds, oldest first, so that no other reader sees it after this.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.send(Hit(3));
    /// assert_eq!(world.run(|mut hits: EventsMut<Hit>| hits.drain().collect::<Vec<_>>()), [Hit(3)]);
    /// assert!(world.events::<Hit>().is_empty());
    /// ```
    pub fn drain(&mut self) -> impl ExactSizeIterator<Item = T> {
        self.start_reading();
        self.queue.release(self.queue.span().kept.min(self.unseen.0));
        Drain(&mut *self.queue)
    }

    fn start_reading(&mut self) {
        if let Some(role @ Role::Sender) = self.role.as_deref_mut() {
            *role = Role::Reader;
        }
    }
}

/// Drops the events that it does not yield.
struct Drain<'a, T>(&'a mut dyn Queue<T>);

impl<T> Iterator for Drain<'_, T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.0.pop()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.between(0, Position::MAX).size_hint()
    }
}

impl<T> ExactSizeIterator for Drain<'_, T> {}

impl<T> Drop for Drain<'_, T> {
    fn drop(&mut self) {
        self.0.release(Position::MAX);
    }
}
