//! A blueprint in the command queue: a command that holds its outline, then a record for each value that it has.
//!
//! So it takes only the bytes that it uses. If the command is refused or discarded, playback goes on to the values,
//! which as commands of their own just drop.

use super::Blueprint;
use crate::base::error::{Error, Rejected};
use crate::base::message::fail;
use crate::declare::{ComponentOf, ComponentVisitor, Declared};
use crate::state::{Bundle, Command, CommandQueue, Core, Signature};

/// The components whose values follow in the queue. It is used only by the command that holds it, as that is applied.
pub struct Outline<R: Declared>(Signature<R>);

struct Value<T>(T);

// SAFETY: only `Pushing` makes one, which fails the build unless `T` is `Send`.
unsafe impl<T> Send for Value<T> {}

impl<R: Declared, T: 'static> Command<R> for Value<T> {
    fn apply(self, _: &mut Core<R>) -> Result<(), Error> {
        Ok(())
    }
}

/// Queues a command and the values for it: all of them, or if there is no room or a clone panics, none.
#[inline]
pub fn queue<R: Declared, C: Command<R>>(
    blueprint: &Blueprint<R>,
    queue: &mut CommandQueue<R>,
    make: impl FnOnce(Outline<R>) -> C,
) -> Result<(), Error> {
    let mut measuring = Measuring { outline: blueprint.signature(), bytes: CommandQueue::<R>::bytes_for::<C>() };
    R::visit_components(&mut measuring);
    queue.make_room(measuring.bytes)?;
    let mut values = blueprint.clone();
    queue.push(make(Outline(values.signature())));
    R::visit_components(&mut Pushing { values: &mut values, queue });
    Ok(())
}

// SAFETY: it adds the components of its signature, each once.
unsafe impl<R: Declared> Bundle<R> for Outline<R> {
    type Queued = Self;

    fn defer<C: Command<R>>(
        self,
        queue: &mut CommandQueue<R>,
        make: impl FnOnce(Self) -> C,
    ) -> Result<(), Rejected<Self>> {
        queue.push_with(self, make)
    }

    #[inline]
    fn components(&self) -> Signature<R> {
        self.0
    }

    #[inline]
    fn fits(&self, core: &Core<R>, index: Option<usize>) -> Result<(), Error> {
        core.room_for_all(self.0, index)
    }

    #[inline]
    unsafe fn fill(self, core: &mut Core<R>, index: usize) {
        // SAFETY: the caller's.
        unsafe { self.put(core, index) };
    }

    #[inline]
    unsafe fn put(self, core: &mut Core<R>, index: usize) {
        let mut values = Blueprint::new();
        R::visit_components(&mut Taking { outline: self.0, values: &mut values, queue: &mut core.commands });
        // SAFETY: the caller's.
        unsafe { values.swap_into(core, index) };
    }
}

struct Measuring<R: Declared> {
    outline: Signature<R>,
    bytes: usize,
}

impl<R: Declared> ComponentVisitor<R> for Measuring<R> {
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

impl<R: Declared> ComponentVisitor<R> for Pushing<'_, R> {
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

struct Taking<'a, R: Declared> {
    outline: Signature<R>,
    values: &'a mut Blueprint<R>,
    queue: &'a mut CommandQueue<R>,
}

impl<R: Declared> ComponentVisitor<R> for Taking<'_, R> {
    #[inline]
    fn component<T: ComponentOf<R>>(&mut self) {
        if self.outline.contains::<T>() {
            // SAFETY: the outline's command was just taken, and `Pushing` put its values after it, in this order.
            self.values.replace(unsafe { self.queue.take_record::<Value<T>>() }.0);
        }
    }
}
