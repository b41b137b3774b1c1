//! A blueprint as a bundle. Every value is cloned before the registry changes.
//!
//! In the command queue it is a command that holds its outline, then a record for each value that it has, so it takes
//! only the bytes that it uses. If the command is refused or discarded, playback goes on to the values, which as commands
//! of their own just drop.

use super::Blueprint;
use crate::base::error::Error;
use crate::base::message::fail;
use crate::declare::{ComponentOf, Declared, ItemVisitor};
use crate::state::{Bundle, Command, CommandQueue, Core, Signature, Words};

/// The components whose values follow in the queue. It is used only by the command that holds it, as that is applied.
pub struct Outline<R: Declared>(Signature<R>);

/// What the two bundles have in common: their values become a blueprint of their own, which is swapped into the entity.
macro_rules! stored_as_a_blueprint {
    () => {
        const TUPLE_WORDS: Words = [0; _];

        type ReadyValues = Blueprint<R>;
        type ReplacedValues = Blueprint<R>;
        type Queued = Outline<R>;

        #[inline]
        fn fits(&self, core: &Core<R>, index: Option<usize>) -> Result<(), Error> {
            let mut fitting = Fitting { core, wanted: self.bundled_components(), index, outcome: Ok(()) };
            R::visit_components(&mut fitting);
            fitting.outcome
        }

        #[inline]
        unsafe fn store_ready(mut values: Blueprint<R>, core: &mut Core<R>, index: usize) -> Blueprint<R> {
            R::visit_components(&mut Swapping { values: &mut values, core, index });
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
        let mut measuring = Measuring { outline: self.signature(), bytes: 0 };
        R::visit_components(&mut measuring);
        measuring.bytes
    }

    #[inline]
    fn split_for_queue(self) -> (Outline<R>, Blueprint<R>) {
        let values = self.clone();
        (Outline(values.signature()), values)
    }

    #[inline]
    fn push_trailer(mut values: Blueprint<R>, queue: &mut CommandQueue<R>) {
        R::visit_components(&mut Pushing { values: &mut values, queue });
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
        let mut values = Blueprint::new();
        R::visit_components(&mut Taking { outline: self.0, except, values: &mut values, queue });
        values
    }

    fn trailer_bytes(&self) -> usize {
        0
    }

    fn split_for_queue(self) -> (Self, ()) {
        unreachable!("an outline is already in the queue")
    }

    fn push_trailer((): (), _: &mut CommandQueue<R>) {}
}

struct Fitting<'a, R: Declared> {
    core: &'a Core<R>,
    wanted: Signature<R>,
    index: Option<usize>,
    outcome: Result<(), Error>,
}

impl<R: Declared> ItemVisitor<R> for Fitting<'_, R> {
    #[inline]
    fn component<T: ComponentOf<R>>(&mut self) {
        if self.outcome.is_ok() && self.wanted.contains::<T>() {
            self.outcome = self.core.room_for::<T>(self.index);
        }
    }
}

/// Only `store_ready` makes one.
struct Swapping<'a, R: Declared> {
    values: &'a mut Blueprint<R>,
    core: &'a mut Core<R>,
    index: usize,
}

impl<R: Declared> ItemVisitor<R> for Swapping<'_, R> {
    #[inline]
    fn component<T: ComponentOf<R>>(&mut self) {
        // SAFETY: the caller of `store_ready` found the entity alive, and room for each value.
        if let Some(old) = self.values.take::<T>().and_then(|value| unsafe { self.core.put(self.index, value) }.1) {
            self.values.replace(old);
        }
    }
}

struct Value<T>(T);

// SAFETY: only `Pushing` makes one, which fails the build unless `T` is `Send`.
unsafe impl<T> Send for Value<T> {}

impl<R: Declared, T: 'static> Command<R> for Value<T> {
    fn apply(self, _: &mut Core<R>) -> Result<(), Error> {
        Ok(())
    }
}

struct Measuring<R: Declared> {
    outline: Signature<R>,
    bytes: usize,
}

impl<R: Declared> ItemVisitor<R> for Measuring<R> {
    #[inline]
    fn component<T: ComponentOf<R>>(&mut self) {
        if self.outline.contains::<T>() {
            self.bytes += CommandQueue::<R>::bytes_for::<Value<T>>();
        }
    }
}

struct Pushing<'a, R: Declared> {
    values: &'a mut Blueprint<R>,
    queue: &'a mut CommandQueue<R>,
}

impl<R: Declared> ItemVisitor<R> for Pushing<'_, R> {
    #[inline]
    fn component<T: ComponentOf<R>>(&mut self) {
        const {
            if T::ABILITIES.clone.is_some() && !T::ABILITIES.send {
                let name = R::DECLARATION.items[T::ID].name;
                fail(&[
                    "a blueprint may hold `",
                    name,
                    "`, which is not `Send`; spawn it on the registry, not through `Commands`",
                ]);
            }
        }
        // A value that cannot be cloned is never in a blueprint that is being queued: that one is a clone.
        if let Some(value) = self.values.take::<T>() {
            self.queue.push(Value(value));
        }
    }
}

/// Only `Outline::prepare` makes one.
struct Taking<'a, R: Declared> {
    outline: Signature<R>,
    except: Signature<R>,
    values: &'a mut Blueprint<R>,
    queue: &'a mut CommandQueue<R>,
}

impl<R: Declared> ItemVisitor<R> for Taking<'_, R> {
    #[inline]
    fn component<T: ComponentOf<R>>(&mut self) {
        if self.outline.contains::<T>() {
            // SAFETY: the outline's trailer is next in the queue, and `Pushing` put its values there in this order.
            let Value(value) = unsafe { self.queue.take_record::<Value<T>>() };
            if !self.except.contains::<T>() {
                self.values.replace(value);
            }
        }
    }
}
