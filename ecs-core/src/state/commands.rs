//! Deferred commands as bytes: each is a function pointer, then the command itself, unaligned. A command may have
//! more after it, which it takes when it is settled.

use core::marker::PhantomData;

use super::Core;
use crate::base::error::{Error, Rejected, or_panic};
use crate::base::memory::{Blank, Store};
use crate::base::unwind::{empty_despite_panic, finally};
use crate::declare::Declared;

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

/// The bytes from `read` to `written` are whole records. It is empty whenever user code can change the registry:
/// whoever runs a system plays or discards the queue before returning, and before a system that takes `&mut R`.
pub struct CommandQueue<R: Declared> {
    read: usize,
    written: usize,
    bytes: R::CommandBytes,
    registry: PhantomData<fn(R) -> R>,
}

// SAFETY: zero offsets hold nothing.
unsafe impl<R: Declared> Blank for CommandQueue<R> {
    const ZEROABLE: bool = R::CommandBytes::ZEROABLE;

    fn blank() -> Self {
        Self { read: 0, written: 0, bytes: Blank::blank(), registry: PhantomData }
    }
}

impl<R: Declared> CommandQueue<R> {
    /// The room that a `C` takes.
    pub const fn bytes_for<C>() -> usize {
        size_of::<Settle<R>>() + size_of::<C>()
    }

    /// Makes sure that this many more bytes can be pushed.
    #[inline]
    pub fn make_room(&mut self, bytes: usize) -> Result<(), Error> {
        let needed = self.written + bytes;
        if needed <= self.bytes.slots().len() || self.bytes.grow(needed) {
            Ok(())
        } else {
            Err(Error::CommandsFull { bytes: self.bytes.slots().len() })
        }
    }

    /// Queues a command that [`make_room`](Self::make_room) found room for.
    #[inline]
    pub fn push<C: Command<R>>(&mut self, command: C) {
        let size = Self::bytes_for::<C>();
        let record = self.bytes.slots_mut()[self.written..self.written + size].as_mut_ptr().cast::<Settle<R>>();
        // SAFETY: the record's bytes were just checked, and neither write needs alignment.
        unsafe {
            record.write_unaligned(settle::<R, C>);
            record.add(1).cast::<C>().write_unaligned(command);
        }
        self.written += size;
    }

    /// Queues the command that `make` builds from `value`, or hands the value back.
    #[inline(always)]
    pub fn push_with<V, C: Command<R>>(&mut self, value: V, make: impl FnOnce(V) -> C) -> Result<(), Rejected<V>> {
        match self.make_room(Self::bytes_for::<C>()) {
            Ok(()) => self.push(make(value)),
            Err(error) => return Err(Rejected { value, error }),
        }
        Ok(())
    }

    /// Adds a text, which `make_room` found room for, to the last command.
    ///
    /// # Safety
    ///
    /// That command takes the text however it is settled. Playback would read anything left as a record.
    #[cfg(feature = "alloc")]
    pub unsafe fn push_text(&mut self, text: &str) {
        self.bytes.slots_mut()[self.written..][..text.len()].write_copy_of_slice(text.as_bytes());
        self.written += text.len();
    }

    /// # Safety
    ///
    /// The next unread bytes are a text of this length.
    #[cfg(feature = "alloc")]
    pub unsafe fn take_text(&mut self, len: usize) -> &str {
        let bytes = &self.bytes.slots()[self.read..][..len];
        self.read += len;
        // SAFETY: the caller's.
        unsafe { str::from_utf8_unchecked(bytes.assume_init_ref()) }
    }

    /// Takes a command out of turn, without settling it.
    ///
    /// # Safety
    ///
    /// The next unread record is a `C`.
    #[inline(always)]
    pub unsafe fn take_record<C>(&mut self) -> C {
        self.read += size_of::<Settle<R>>();
        // SAFETY: the caller's.
        unsafe { self.take() }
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
        (self.commands.read, self.commands.written) = (0, 0);
        first_error.map_or(Ok(()), Err)
    }
}
