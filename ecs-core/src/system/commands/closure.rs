//! Queueing a closure.

use super::Commands;
use crate::base::error::{Rejected, or_panic};
use crate::declare::{Declared, SendToCommands};

impl<R: Declared> Commands<'_, R> {
    /// Queues a closure, which gets the whole registry in its turn among the other commands. It takes its own size in
    /// the queue, and two pointers.
    ///
    /// While it runs, the handles that later spawns were promised stay reserved, a nested `run` applies only its own
    /// commands, and a copy or a save holds nothing of those that wait. If it panics, or restores, loads or replaces
    /// the registry, they are dropped.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.run(|mut commands: Commands<World>| {
    ///     let ship = commands.spawn((Ammo(5),));
    ///     commands.queue(move |world: &mut World| _ = world.duplicate(ship));
    /// });
    /// assert_eq!(world.count::<Ammo>(), 2);
    /// ```
    #[inline]
    #[track_caller]
    pub fn queue<F: FnOnce(&mut R) + SendToCommands + 'static>(&mut self, closure: F) {
        or_panic(self.try_queue(closure));
    }

    /// Like [`queue`](Self::queue), but hands the closure back with the error.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let path = [0; 1000];
    /// let lay = move |world: &mut World| world.spawn_batch(path.map(|x| (Position(x),)));
    /// assert!(world.run(|mut commands: Commands<World>| commands.try_queue(lay)).is_err()); // `commands: 256`
    /// ```
    #[inline]
    pub fn try_queue<F: FnOnce(&mut R) + SendToCommands + 'static>(&mut self, closure: F) -> Result<(), Rejected<F>> {
        self.queue.push_closure(closure)
    }
}
