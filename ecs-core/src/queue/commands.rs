//! Deferred commands as bytes: each is a function pointer, then the command itself, unaligned.

use core::marker::PhantomData;

use crate::entity::Entity;
use crate::error::{Error, or_panic};
use crate::memory::{Blank, Store};
use crate::registry::{Core, Declared};
use crate::unwind::{empty_despite_panic, finally};

/// A change to a registry that waits until no view is alive.
pub trait Command<R: Declared>: Send + Sized + 'static {
    /// Makes the change, or none of it.
    fn apply(self, core: &mut Core<R>) -> Result<(), Error>;

    /// Drops the command unapplied.
    fn discard(self, _core: &mut Core<R>) {}
}

#[derive(Clone, Copy)]
enum Fate {
    Apply,
    Discard,
}

/// Takes the next command, which must be of the type that the function was made for, and settles it.
type Settle<R> = unsafe fn(&mut Core<R>, Fate) -> Result<(), Error>;

/// The bytes from `read` to `written` are whole records. It is empty whenever user code holds the registry, because
/// whoever runs a system plays or discards the queue before returning.
pub struct CommandQueue<R: Declared> {
    read: usize,
    written: usize,
    /// The free indices below this one are promised to queued spawns.
    reserved: usize,
    bytes: R::CommandBytes,
    registry: PhantomData<fn(R) -> R>,
}

// SAFETY: zero offsets hold nothing.
unsafe impl<R: Declared> Blank for CommandQueue<R> {
    const ZEROABLE: bool = R::CommandBytes::ZEROABLE;

    fn blank() -> Self {
        Self { read: 0, written: 0, reserved: 0, bytes: Blank::blank(), registry: PhantomData }
    }
}

impl<R: Declared> CommandQueue<R> {
    /// Makes sure that a `C` can be pushed.
    #[inline]
    pub fn make_room<C>(&mut self) -> Result<(), Error> {
        let needed = self.written + size_of::<Settle<R>>() + size_of::<C>();
        if needed <= self.bytes.slots().len() || self.bytes.grow(needed) {
            Ok(())
        } else {
            Err(Error::CommandsFull { bytes: self.bytes.slots().len() })
        }
    }

    /// Queues a command that [`make_room`](Self::make_room) found room for.
    #[inline]
    pub fn push<C: Command<R>>(&mut self, command: C) {
        let size = size_of::<Settle<R>>() + size_of::<C>();
        let record = self.bytes.slots_mut()[self.written..self.written + size].as_mut_ptr().cast::<Settle<R>>();
        // SAFETY: the record's bytes were just checked, and neither write needs alignment.
        unsafe {
            record.write_unaligned(settle::<R, C>);
            record.add(1).cast::<C>().write_unaligned(command);
        }
        self.written += size;
    }

    /// The lowest index that a new spawn may be promised.
    #[inline]
    pub fn unreserved(&self) -> usize {
        self.reserved
    }

    #[inline]
    pub fn reserve(&mut self, entity: Entity) {
        self.reserved = entity.index() as usize + 1;
    }

    /// # Safety
    ///
    /// The next unread bytes are a `T`.
    #[inline(always)]
    unsafe fn take<T>(&mut self) -> T {
        // SAFETY: the caller's; they are marked as read, so the value moves out once.
        let value = unsafe { self.bytes.slots().as_ptr().add(self.read).cast::<T>().read_unaligned() };
        self.read += size_of::<T>();
        value
    }
}

/// # Safety
///
/// The next unread bytes are a `C`.
unsafe fn settle<R: Declared, C: Command<R>>(core: &mut Core<R>, fate: Fate) -> Result<(), Error> {
    // SAFETY: the caller's.
    let command = unsafe { core.commands.take::<C>() };
    match fate {
        Fate::Apply => return command.apply(core),
        Fate::Discard => command.discard(core),
    }
    Ok(())
}

impl<R: Declared> Core<R> {
    /// Applies the queued commands in order. One that finds no room does not stop the others: the panic comes last.
    #[inline]
    #[track_caller]
    pub(crate) fn play_commands(&mut self) {
        if self.commands.written != 0 {
            let outcome = finally(self, |core| core.discard_commands()).settle_commands(Fate::Apply);
            or_panic(outcome);
        }
    }

    /// Drops the queued commands. The handles promised to them stay dead for good.
    #[inline]
    pub(crate) fn discard_commands(&mut self) {
        if self.commands.written != 0 {
            empty_despite_panic(self, |core| _ = core.settle_commands(Fate::Discard));
        }
    }

    fn settle_commands(&mut self, fate: Fate) -> Result<(), Error> {
        let mut first_error = None;
        while self.commands.read < self.commands.written {
            // SAFETY: a record is a `Settle`, then the command that it was made for.
            if let Err(error) = unsafe { self.commands.take::<Settle<R>>()(self, fate) } {
                first_error.get_or_insert(error);
            }
        }
        (self.commands.read, self.commands.written, self.commands.reserved) = (0, 0, 0);
        first_error.map_or(Ok(()), Err)
    }
}
