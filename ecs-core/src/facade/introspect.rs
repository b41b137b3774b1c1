use alloc::vec::Vec;

use serde::{Serialize, Serializer};

use super::{Registry, Saveable};
use crate::base::entity::Entity;
use crate::base::error::Error;
use crate::base::mask::BITS;
use crate::base::record::{Label, MaskWord, Sink};
use crate::declare::SideState;
use crate::features::inspect::{CommandStats, QueueStats};
use crate::features::save;
use crate::features::snapshot::Rewinder;
use crate::features::tags::Tag;
use crate::state::core_of;

/// What a tool needs beyond [`ByName`](super::ByName) to work with any registry. Every registry has it, and where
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
///     R::rewinder().is_some()
/// }
/// assert!(can_rewind::<Plain>() && !can_rewind::<Wired>());
/// ```
pub trait Introspect: Registry {
    /// The name of the struct.
    fn registry_name() -> &'static str {
        Self::DECLARATION.name
    }

    /// The way to take and restore snapshots, if the registry is [`Restorable`](super::Restorable).
    fn rewinder() -> Option<Rewinder<Self>> {
        Rewinder::new()
    }

    /// [`try_duplicate`](Registry::try_duplicate), or `None` if a component is neither `Clone` nor transient.
    fn duplicate_if_cloneable(&mut self, entity: Entity) -> Option<Result<Entity, Error>> {
        Self::DUPLICATE_FN.map(|duplicate| duplicate(self, entity))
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
        let mut listing = Listing(Vec::new());
        core_of(self).side.save(&mut listing);
        listing.0.sort_unstable();
        listing.0
    }

    /// Like [`tags`](Registry::tags), but under `Inline` there are none.
    fn tags_on(&self, entity: Entity) -> impl Iterator<Item = Tag<'_>> {
        let core = core_of(self);
        core.entities.index_of(entity).into_iter().flat_map(|index| core.tags().of(index))
    }

    /// The registry's own `Serialize`, for generic code whose bound is [`Saveable`].
    fn as_save(&self) -> impl Serialize
    where
        Self: Saveable,
    {
        Save(self)
    }
}

impl<R: Registry> Introspect for R {}

struct Listing<'a>(Vec<Tag<'a>>);

impl<'a> Sink<'a> for Listing<'a> {
    fn set(&mut self, label: Label<'a>, _words: &'a [MaskWord]) {
        self.0.push(match label {
            Label::Number(number) => Tag::Number(number),
            Label::Name(name) => Tag::Name(name),
        });
    }
}

struct Save<'a, R>(&'a R);

impl<R: Saveable> Serialize for Save<'_, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        save::serialize(self.0, serializer)
    }
}
