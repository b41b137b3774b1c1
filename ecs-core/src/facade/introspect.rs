use alloc::vec::Vec;

use serde::{Serialize, Serializer};

use super::{Registry, Saveable};
use crate::base::entity::Entity;
use crate::base::error::Error;
use crate::base::mask::BITS;
use crate::features::duplicate::{all_are_copyable, duplicate};
use crate::features::inspect::{CommandStats, QueueStats};
use crate::features::save;
use crate::features::snapshot::Snapshot;
use crate::features::tags::Tag;
use crate::state::{core_mut, core_of};

/// What a tool needs beyond `ByName` to work with any registry. Every registry has it, and where
/// [`Registry`] would refuse to compile, this answers that there is nothing.
///
/// ```
/// # use ecs_registry::prelude::*;
/// use ecs_registry::Introspect;
/// struct Socket;
/// registry! { struct Plain { capacity: 8, components: { Health = u32: Dense } } }
/// registry! { struct Wired { capacity: 8, components: { Socket: Dense } } }
///
/// fn can_rewind<R: Registry>() -> bool {
///     R::is_restorable()
/// }
/// assert!(can_rewind::<Plain>() && !can_rewind::<Wired>());
/// ```
pub trait Introspect: Registry {
    /// The name of the struct.
    fn registry_name() -> &'static str {
        Self::DECLARATION.name
    }

    /// Whether the registry is [`Restorable`](super::Restorable).
    fn is_restorable() -> bool {
        Self::SNAPSHOT_FN.is_some()
    }

    /// [`snapshot`](Registry::snapshot), or `None` if the registry cannot be restored. The advisor does not count this or
    /// the next two as the game's work.
    fn snapshot_if_restorable(&self) -> Option<Snapshot<Self>> {
        let snapshot = Snapshot::of(self, Self::SNAPSHOT_FN?);
        profile!(core_of(self).uncount_copy());
        Some(snapshot)
    }

    /// [`snapshot_into`](Registry::snapshot_into), with no bound.
    fn refill_snapshot(&self, snapshot: &mut Snapshot<Self>) {
        snapshot.refill(self);
        profile!(core_of(self).uncount_copy());
    }

    /// [`restore`](Registry::restore), with no bound.
    #[track_caller]
    fn rewind_to(&mut self, snapshot: &Snapshot<Self>) {
        snapshot.restore(self);
        profile!(core_of(self).uncount_copy());
    }

    /// [`try_duplicate`](Registry::try_duplicate), or `None` if a component is neither `Clone` nor transient.
    fn duplicate_if_cloneable(&mut self, entity: Entity) -> Option<Result<Entity, Error>> {
        all_are_copyable::<Self>().then(|| duplicate(core_mut(self), entity))
    }

    /// A bound on the indices of the live entities: views look at this many slots.
    fn slots_used(&self) -> usize {
        (core_of(self).entities.words() * BITS).min(Self::CAPACITY)
    }

    /// The queue of each event, in the order declared.
    fn event_queues(&self) -> Vec<QueueStats> {
        QueueStats::all(core_of(self))
    }

    /// The queue of deferred commands.
    fn command_queue(&self) -> CommandStats {
        CommandStats::of(core_of(self))
    }

    /// Each tag that some entity has, in ascending order.
    fn tags_in_use(&self) -> Vec<Tag<'_>> {
        core_of(self).side.tags.sorted().into_iter().map(|(tag, _)| tag).collect()
    }

    /// The memory that a snapshot takes for the tags, which `stats()` leaves out. It visits each tagged entity.
    fn tag_bytes(&self) -> usize {
        core_of(self).side.tags.bytes()
    }

    /// Like [`tags`](Registry::tags), but under `Inline` there are none.
    fn tags_on(&self, entity: Entity) -> impl Iterator<Item = Tag<'_>> {
        let core = core_of(self);
        core.entities.index_of(entity).into_iter().flat_map(|index| core.side.tags.of(index))
    }

    /// The registry's own `Serialize`, for generic code whose bound is [`Saveable`].
    fn as_save(&self) -> impl Serialize
    where
        Self: Saveable + save::SavesEvents,
    {
        Save(self)
    }
}

impl<R: Registry> Introspect for R {}

struct Save<'a, R>(&'a R);

impl<R: Saveable + save::SavesEvents> Serialize for Save<'_, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        save::serialize(self.0, serializer)
    }
}
