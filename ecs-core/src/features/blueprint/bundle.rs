//! A blueprint as a bundle. Every value is cloned before the registry changes.
//!
//! In the command queue it is a command that holds its outline, then a record for each value that it has, so it takes
//! only the bytes that it uses. If the command is refused or discarded, playback goes on to the values, which as commands
//! of their own just drop.

use super::Blueprint;
use crate::base::error::Error;
use crate::base::message::fail;
use crate::declare::{ComponentOf, Declared};
use crate::state::{Bundle, CommandQueue, Core, Sendable, Signature, Words};

/// The components whose values follow in the queue. It is used only by the command that holds it, as that is applied.
pub struct Outline<R: Declared>(Signature<R>);

/// What the two bundles have in common: their values become a blueprint of their own, which is swapped into the entity.
macro_rules! stored_as_a_blueprint {
    () => {
        const TUPLE_WORDS: Words = [0; _];
        // An outline is only bits. `push_trailer` checks the values.
        const ASSERT_SEND: () = ();

        type ReadyValues = Blueprint<R>;
        type Queued = Outline<R>;

        #[inline]
        fn fits(&self, core: &Core<R>, index: Option<usize>) -> Result<(), Error> {
            room_for(self.bundled_components(), core, index)
        }

        #[inline]
        #[allow(refining_impl_trait, reason = "the values outlive the borrow of the blueprint")]
        unsafe fn store_ready(mut values: Blueprint<R>, core: &mut Core<R>, index: usize) -> impl Sized + use<R> {
            // SAFETY: the entity is alive, and `fits` found room for each value.
            unsafe { values.swap_into(core, index) };
            values
        }
    };
}

// SAFETY: a blueprint holds each component once, and its clone holds no others. The outline is that of the trailer.
unsafe impl<R: Declared> Bundle<R> for &Blueprint<R> {
    stored_as_a_blueprint!();

    type QueuedTrailer = Blueprint<R>;

    #[inline]
    fn bundled_components(&self) -> Signature<R> {
        self.signature()
    }

    #[inline]
    unsafe fn make_ready(self, _: &mut CommandQueue<R>, except: Signature<R>) -> Blueprint<R> {
        self.clone_except(except)
    }

    #[inline]
    fn trailer_bytes(&self) -> usize {
        let (outline, bytes) = (self.signature(), &mut 0);
        each_component!(
            #[inline]
            |outline: Signature<R>, bytes: &mut usize| {
                if outline.contains::<T>() {
                    *bytes += CommandQueue::<R>::bytes_for::<Sendable<T>>();
                }
            }
        );
        *bytes
    }

    #[inline]
    unsafe fn split_for_queue(self) -> (Outline<R>, Blueprint<R>) {
        let values = self.clone();
        (Outline(values.signature()), values)
    }

    #[inline]
    fn push_trailer(mut values: Blueprint<R>, queue: &mut CommandQueue<R>) {
        let values = &mut values;
        each_component!(
            #[inline]
            |values: &mut Blueprint<R>, queue: &mut CommandQueue<R>| {
                const { assert_send_if_cloneable::<R, T>() };
                if const { T::ABILITIES.send }
                    && let Some(value) = values.take::<T>()
                {
                    // SAFETY: `ABILITIES` are true.
                    queue.push(unsafe { Sendable::new(value) });
                }
            }
        );
    }
}

// SAFETY: it adds the components of its signature, each once, and takes their records.
unsafe impl<R: Declared> Bundle<R> for Outline<R> {
    stored_as_a_blueprint!();

    type QueuedTrailer = ();

    #[inline]
    fn bundled_components(&self) -> Signature<R> {
        self.0
    }

    #[inline]
    unsafe fn make_ready(self, queue: &mut CommandQueue<R>, except: Signature<R>) -> Blueprint<R> {
        let mut blueprint = Blueprint::new();
        let (outline, values) = (self.0, &mut blueprint);
        each_component!(
            #[inline]
            |outline: Signature<R>, except: Signature<R>, values: &mut Blueprint<R>, queue: &mut CommandQueue<R>| {
                if outline.contains::<T>() {
                    // SAFETY: the outline's trailer is next in the queue, and `push_trailer` wrote it in this order.
                    let value = unsafe { queue.take_record::<Sendable<T>>() }.into_inner();
                    if !except.contains::<T>() {
                        values.replace(value);
                    }
                }
            }
        );
        blueprint
    }

    fn trailer_bytes(&self) -> usize {
        0
    }

    unsafe fn split_for_queue(self) -> (Self, ()) {
        unreachable!("an outline is already in the queue")
    }

    fn push_trailer((): (), _: &mut CommandQueue<R>) {}
}

#[inline]
fn room_for<R: Declared>(wanted: Signature<R>, core: &Core<R>, index: Option<usize>) -> Result<(), Error> {
    let outcome = &mut Ok(());
    each_component!(
        #[inline]
        |wanted: Signature<R>, core: &Core<R>, index: Option<usize>, outcome: &mut Result<(), Error>| {
            if outcome.is_ok() && wanted.contains::<T>() {
                *outcome = core.room_for::<T>(index);
            }
        }
    );
    *outcome
}

#[cfg(feature = "alloc")]
impl<R: Declared> Outline<R> {
    /// Takes its values from the queue.
    ///
    /// # Safety
    ///
    /// Its trailer is next there.
    #[inline]
    pub(crate) unsafe fn into_values(self, queue: &mut CommandQueue<R>) -> Blueprint<R> {
        // SAFETY: the trailer is next.
        unsafe { self.make_ready(queue, Signature::EMPTY) }
    }
}

impl<R: Declared> Blueprint<R> {
    /// Moves its values to an entity, and takes those that they replace. If a hook panics, it keeps the rest.
    #[cfg(feature = "alloc")]
    #[inline]
    pub(crate) fn move_into(&mut self, core: &mut Core<R>, entity: crate::base::entity::Entity) -> Result<(), Error> {
        let index = core.live(entity)?;
        room_for(self.signature(), core, Some(index))?;
        // SAFETY: the entity is alive, and has room for each value.
        unsafe { self.swap_into(core, index) };
        Ok(())
    }

    /// Moves its values to an entity, and takes those that they replace.
    ///
    /// # Safety
    ///
    /// The entity at `index` is alive, and has room for each value.
    #[inline]
    unsafe fn swap_into(&mut self, core: &mut Core<R>, index: usize) {
        let values = self;
        each_component!(
            #[inline]
            |values: &mut Blueprint<R>, core: &mut Core<R>, index: usize| {
                // SAFETY: the entity is alive, and there is room.
                if let Some(old) = values.take::<T>().and_then(|value| unsafe { core.put(index, value) }.1) {
                    values.replace(old);
                }
            }
        );
    }
}

/// A blueprint that is being queued is a clone, so it holds no value that cannot be cloned.
const fn assert_send_if_cloneable<R: Declared, T: ComponentOf<R>>() {
    if T::ABILITIES.clone.is_some() && !T::ABILITIES.send {
        let name = R::DECLARATION.items[T::ID].name;
        fail(&[
            "a blueprint may hold `",
            name,
            "`, which is not `Send`; spawn it on the registry, not through `Commands`",
        ]);
    }
}
