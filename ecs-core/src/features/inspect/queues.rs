//! How full the queues are.

use alloc::vec::Vec;

use crate::base::memory::Store;
use crate::base::queue::{AnyQueue, Hold, Queue};
use crate::declare::Declared;
use crate::state::Core;

/// The queue of one event, from [`Introspect::event_queues`](crate::api::Introspect::event_queues).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct QueueStats {
    /// The event's name in the declaration.
    pub name: &'static str,
    /// How many events it holds for readers.
    pub held: usize,
    /// How many it was ever given. A restore rewinds this, and a load resets it.
    pub sent: u64,
    /// The most that it holds, unless it grows.
    pub limit: Option<usize>,
    /// The memory reserved for it.
    pub bytes: usize,
}

impl QueueStats {
    pub(crate) fn all<R: Declared>(core: &Core<R>) -> Vec<Self> {
        let mut all = Vec::new();
        let found = &mut all;
        each_event!(|core: &Core<R>, found: &mut Vec<QueueStats>| {
            let ring = core.ring::<T>();
            let held = ring.positions().runs().filter(|run| run.hold == Hold::Firm);
            found.push(QueueStats {
                name: R::DECLARATION.items[T::ID].name,
                held: held.map(|run| (run.end - run.start) as usize).sum(),
                sent: ring.positions().end(),
                limit: T::Store::LIMIT,
                bytes: ring.limit() * size_of::<T>(),
            });
        });
        all
    }
}

/// The queue of deferred commands, from [`Introspect::command_queue`](crate::api::Introspect::command_queue). It is
/// empty whenever one can ask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CommandStats {
    /// The most bytes that it has held since the registry was made or loaded.
    pub peak: usize,
    /// The most that it holds, unless it grows.
    pub limit: Option<usize>,
}

impl CommandStats {
    pub(crate) fn of<R: Declared>(core: &Core<R>) -> Self {
        Self { peak: core.commands.peak, limit: R::CommandBytes::LIMIT }
    }
}
