//! Deferred commands as bytes: each is a function pointer, then the command itself, unaligned. A command may have
//! more after it, which it takes when it is settled.

use core::marker::PhantomData;
use core::mem;

use super::{Bundle, Core, core_mut, core_ptr};
use crate::base::entity::Entity;
use crate::base::error::{Error, Rejected, or_panic};
use crate::base::memory::{Store, blank_struct};
use crate::base::serial::serial;
#[cfg(feature = "alloc")]
use crate::base::tag::Tag;
use crate::base::unwind::{empty_despite_panic, finally};
use crate::declare::Declared;

/// A change to a registry that waits until no view is alive.
pub trait Command<R: Declared>: Send + Sized + 'static {
    /// Makes the change, or none of it.
    fn apply(self, core: &mut Core<R>) -> Result<(), Error>;

    /// Drops the command unapplied.
    fn discard(self, _core: &mut Core<R>) {}
}

/// Components in the queue, which were found to be `Send` by their `Abilities` and not by a bound.
pub struct Sendable<T>(T);

// SAFETY: the caller of `new` has checked.
unsafe impl<T> Send for Sendable<T> {}

impl<T> Sendable<T> {
    /// # Safety
    ///
    /// `T` is `Send`.
    #[inline(always)]
    pub unsafe fn new(value: T) -> Self {
        Self(value)
    }

    #[inline(always)]
    pub fn into_inner(self) -> T {
        self.0
    }
}

/// A value of a trailer that no command took just drops.
impl<R: Declared, T: 'static> Command<R> for Sendable<T> {
    fn apply(self, _: &mut Core<R>) -> Result<(), Error> {
        Ok(())
    }
}

#[derive(Clone, Copy)]
enum Fate {
    Apply,
    Discard,
}

/// Takes the next command, which must be of the type that the function was made for, and settles it. The core is
/// borrowed exclusively, and to apply a command, so is the registry round it.
type Settle<R> = unsafe fn(*mut Core<R>, Fate) -> Result<(), Error>;

/// Where a stretch of records begins, and where reading goes on in the one below it. Zeros name the lowest.
///
/// A queued closure has the whole registry, so it may queue and play commands of its own. While it runs, the records
/// after it wait, and a new level begins above them. The level below is noted in the closure's spent record rather than
/// on the stack, so that a registry stays consistent wherever the closure moves it.
#[derive(Clone, Copy)]
struct Level {
    start: usize,
    resume: usize,
}

/// The bytes from `read` to `written` are whole records, and so are those from `level.resume` to `level.start`.
///
/// The top level is empty whenever user code can change the registry: whoever runs a system plays or discards it before
/// returning, and before a system that takes `&mut R`.
pub struct CommandQueue<R: Declared> {
    read: usize,
    written: usize,
    level: Level,
    /// The serial of the call of a closure that began the top level, or zero. Two registries may have equal levels.
    call: usize,
    /// How many spawns of the top level found no room. Their handles lie sorted at its start, over spent records.
    unborn: usize,
    /// The most bytes that it has held.
    pub(crate) peak: usize,
    bytes: R::CommandBytes,
    registry: PhantomData<fn(R) -> R>,
}

blank_struct!([R: Declared] CommandQueue<R> { read, written, level, call, unborn, peak, bytes, registry });
blank_struct!(Level { start, resume });

impl<R: Declared> CommandQueue<R> {
    /// The room that a `C` takes.
    pub const fn bytes_for<C>() -> usize {
        size_of::<Settle<R>>() + size_of::<C>()
    }

    /// Whether the top level holds nothing.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.written == self.level.start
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
        // SAFETY: `settle` takes a `C`.
        unsafe { self.push_record(settle::<R, C>, command) };
    }

    /// Queues a closure, or hands it back.
    #[inline]
    pub fn push_closure<F: FnOnce(&mut R) + Send + 'static>(&mut self, closure: F) -> Result<(), Rejected<F>> {
        match self.make_room(Self::bytes_for::<Closure<F>>()) {
            // SAFETY: `settle_closure` takes a `Closure<F>`.
            Ok(()) => unsafe { self.push_record(settle_closure::<R, F>, Closure { closure, _room: 0 }) },
            Err(error) => return Err(Rejected { value: closure, error }),
        }
        Ok(())
    }

    /// # Safety
    ///
    /// `settle` takes one `C`.
    #[inline]
    unsafe fn push_record<C>(&mut self, settle: Settle<R>, command: C) {
        let size = Self::bytes_for::<C>();
        let record = self.bytes.slots_mut()[self.written..self.written + size].as_mut_ptr().cast::<Settle<R>>();
        // SAFETY: the record's bytes were just checked, and neither write needs alignment.
        unsafe {
            record.write_unaligned(settle);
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

    /// Queues the command that `make` builds, and the bundle's trailer: all of it, or if there is no room or a clone
    /// panics, none.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn push_bundle<B: Bundle<R>, C: Command<R>>(
        &mut self,
        bundle: B,
        make: impl FnOnce(Sendable<B::Queued>) -> C,
    ) -> Result<(), Rejected<B>> {
        const { B::ASSERT_SEND };
        if let Err(error) = self.make_room(Self::bytes_for::<C>() + bundle.trailer_bytes()) {
            return Err(Rejected { value: bundle, error });
        }
        // SAFETY: the trailer follows the command that holds the other half.
        let (queued, trailer) = unsafe { bundle.split_for_queue() };
        // SAFETY: `ASSERT_SEND` has been evaluated.
        self.push(make(unsafe { Sendable::new(queued) }));
        B::push_trailer(trailer, self);
        Ok(())
    }

    /// Queues giving an entity a tag, or taking it away. A name is copied in after the record, so nothing is allocated.
    #[cfg(feature = "alloc")]
    pub fn push_tag<const PRESENT: bool>(&mut self, entity: Entity, tag: Tag<'_>) -> Result<(), Error> {
        let name = match tag {
            Tag::Number(number) => {
                return Ok(self.push_with(number, |number| SetTag::<PRESENT, false>(entity, number))?);
            }
            Tag::Name(name) => name,
        };
        self.make_room(Self::bytes_for::<SetTag<PRESENT, true>>() + name.len())?;
        self.push(SetTag::<PRESENT, true>(entity, name.len() as u64));
        self.bytes.slots_mut()[self.written..][..name.len()].write_copy_of_slice(name.as_bytes());
        self.written += name.len();
        Ok(())
    }

    /// For a `C` that is being applied: hands `take` the next command if it is seen to be a `C` too, and drops it if `take`
    /// has a use for it.
    #[inline(always)]
    pub fn take_next<C: Command<R> + Copy, T>(
        core: &mut Core<R>,
        take: impl FnOnce(&Core<R>, C) -> Option<T>,
    ) -> Option<T> {
        let (queue, end) = (&core.commands, core.commands.read + Self::bytes_for::<C>());
        let record = queue.bytes.slots()[..queue.written].get(queue.read..end)?;
        let record = record.as_ptr().cast::<Settle<R>>();
        // SAFETY: a record starts at `read`. Functions with one address do the same, so its command is laid out as a `C`.
        let next = unsafe {
            let is_one = core::ptr::fn_addr_eq(record.read_unaligned(), settle::<R, C> as Settle<R>);
            is_one.then(|| record.add(1).cast::<C>().read_unaligned())
        };
        take(core, next?).inspect(|_| core.commands.read = end)
    }

    /// Takes a command out of turn, without settling it.
    ///
    /// # Safety
    ///
    /// The next unread record is a `C`.
    #[inline(always)]
    pub unsafe fn take_record<C>(&mut self) -> C {
        self.read += size_of::<Settle<R>>();
        // SAFETY: a `C` follows the record's function.
        unsafe { self.take() }
    }

    /// # Safety
    ///
    /// The next unread bytes are a `T`.
    #[inline(always)]
    unsafe fn take<T>(&mut self) -> T {
        // SAFETY: the bytes are a `T`, and are marked as read, so the value moves out once.
        let value = unsafe { self.bytes.slots().as_ptr().add(self.read).cast::<T>().read_unaligned() };
        self.read += size_of::<T>();
        value
    }

    /// Notes that the spawn that is being applied found no room. Its record is longer than the note.
    pub fn note_unborn(&mut self, entity: Entity) {
        let (Ok(place) | Err(place)) = self.find_unborn(entity);
        let notes = self.bytes.slots_mut()[self.level.start..self.read].as_chunks_mut::<8>().0;
        notes.copy_within(place..self.unborn, place + 1);
        notes[place].write_copy_of_slice(&unborn_note(entity));
        self.unborn += 1;
    }

    /// Whether an earlier one of the commands that are being applied was to spawn this entity, and found no room.
    pub fn is_unborn(&self, entity: Entity) -> bool {
        self.find_unborn(entity).is_ok()
    }

    fn find_unborn(&self, entity: Entity) -> Result<usize, usize> {
        let notes = &self.bytes.slots()[self.level.start..][..self.unborn * 8];
        // SAFETY: `note_unborn` wrote these bytes, and nothing else writes below `read` until the level is empty.
        unsafe { notes.assume_init_ref() }.as_chunks().0.binary_search(&unborn_note(entity))
    }

    /// The end of the record that was taken just before `read`.
    fn note_before(&mut self, read: usize) -> *mut Level {
        self.bytes.slots_mut()[read - size_of::<Level>()..read].as_mut_ptr().cast()
    }

    /// Begins a level, right after a `Closure` was taken.
    fn suspend(&mut self) {
        // SAFETY: the bytes were checked, and belong to the closure's spent record, which is at least as long.
        unsafe { self.note_before(self.read).write_unaligned(self.level) };
        self.level = Level { start: self.written, resume: self.read };
        self.read = self.written;
    }

    /// Ends an empty level, unless it is the lowest.
    fn resume(&mut self) -> bool {
        let is_nested = self.level.resume != 0;
        if is_nested {
            (self.read, self.written) = (self.level.resume, self.level.start);
            // SAFETY: `suspend` wrote a level there, and nothing is written below `level.start`.
            self.level = unsafe { self.note_before(self.read).read_unaligned() };
        }
        is_nested
    }
}

/// Bytes that sort by index. Handles are mostly promised in that order, so a new note seldom moves others.
fn unborn_note(entity: Entity) -> [u8; 8] {
    (u64::from(entity.index()) << 32 | u64::from(entity.generation())).to_be_bytes()
}

/// The number is the tag, or if it is `NAMED`, the length of the name right after the record.
#[cfg(feature = "alloc")]
#[derive(Clone, Copy)]
struct SetTag<const PRESENT: bool, const NAMED: bool>(Entity, u64);

#[cfg(feature = "alloc")]
impl<R: Declared, const PRESENT: bool, const NAMED: bool> Command<R> for SetTag<PRESENT, NAMED> {
    fn apply(self, core: &mut Core<R>) -> Result<(), Error> {
        let (Self(entity, number), start) = (self, core.commands.read);
        self.discard(core);
        let name = &core.commands.bytes.slots()[start..core.commands.read];
        let tag = if NAMED {
            // SAFETY: `push_tag` wrote these bytes from a `str`.
            Tag::Name(unsafe { str::from_utf8_unchecked(name.assume_init_ref()) })
        } else {
            number.into()
        };
        if let Some(index) = core.entities.index_of(entity) {
            _ = if PRESENT { core.side.tags.insert(index, tag) } else { core.side.tags.remove(index, tag) };
        }
        Ok(())
    }

    fn discard(self, core: &mut Core<R>) {
        core.commands.read += if NAMED { self.1 as usize } else { 0 };
    }
}

/// With its function, its record has room for a [`Level`].
#[repr(C, packed)]
struct Closure<F> {
    closure: F,
    _room: usize,
}

/// # Safety
///
/// As `Settle` says, and the next unread bytes are a `C`.
unsafe fn settle<R: Declared, C: Command<R>>(core: *mut Core<R>, fate: Fate) -> Result<(), Error> {
    // SAFETY: the core is borrowed exclusively, and a `C` is next.
    let (command, core) = unsafe { ((*core).commands.take::<C>(), &mut *core) };
    match fate {
        Fate::Apply => return command.apply(core),
        Fate::Discard => command.discard(core),
    }
    Ok(())
}

/// # Safety
///
/// As `Settle` says, and the next unread bytes are a `Closure<F>`.
unsafe fn settle_closure<R: Declared, F: FnOnce(&mut R)>(core: *mut Core<R>, fate: Fate) -> Result<(), Error> {
    // SAFETY: the core is borrowed exclusively, and a `Closure<F>` is next.
    let closure = unsafe { (*core).commands.take::<Closure<F>>() }.closure;
    if let Fate::Apply = fate {
        // SAFETY: the registry is borrowed exclusively, and `Declared` says where in it the core is.
        let registry = unsafe { &mut *core.byte_sub(R::CORE_OFFSET).cast::<R>() };
        let (queue, call) = (&mut core_mut(registry).commands, serial().get());
        let outer = (mem::replace(&mut queue.call, call), mem::take(&mut queue.unborn));
        queue.suspend();
        closure(*finally(registry, |registry| core_mut(*registry).return_from(call, outer)));
    }
    Ok(())
}

/// Applies the queued commands in order. One that finds no room does not stop the others: the panic comes last.
#[inline]
#[track_caller]
pub fn play_commands<R: Declared>(registry: &mut R) {
    if !core_mut(registry).commands.is_empty() {
        let mut registry = finally(registry, |registry| core_mut(*registry).discard_commands());
        // SAFETY: the whole registry is borrowed exclusively.
        or_panic(unsafe { settle_all(core_ptr(&raw mut **registry), Fate::Apply) });
    }
}

/// Settles the commands of the top level.
///
/// # Safety
///
/// The core is borrowed exclusively, and to apply them, so is the registry round it.
unsafe fn settle_all<R: Declared>(core: *mut Core<R>, fate: Fate) -> Result<(), Error> {
    let mut first_error = None;
    // SAFETY: the core is borrowed exclusively. A record is a `Settle`, then the command that it was made for.
    unsafe {
        while (*core).commands.read < (*core).commands.written {
            if let Err(error) = (*core).commands.take::<Settle<R>>()(core, fate) {
                first_error.get_or_insert(error);
            }
        }
        let queue = &mut (*core).commands;
        queue.peak = queue.peak.max(queue.written);
        (queue.read, queue.written, queue.unborn) = (queue.level.start, queue.level.start, 0);
    }
    first_error.map_or(Ok(()), Err)
}

impl<R: Declared> Core<R> {
    /// Keeps a command's error for the handler of the schedule that is running, or hands it back if there is none.
    #[cold]
    pub(crate) fn report(&mut self, error: Error) -> Result<(), Error> {
        #[cfg(feature = "alloc")]
        return self.schedules.report(error);
        #[cfg(not(feature = "alloc"))]
        Err(error)
    }

    /// Drops the commands of the top level. The handles promised to them stay dead for good.
    #[inline]
    pub(crate) fn discard_commands(&mut self) {
        if !self.commands.is_empty() {
            // SAFETY: the core is borrowed exclusively, and nothing is applied.
            empty_despite_panic(self, |core| _ = unsafe { settle_all(core, Fate::Discard) });
        }
    }

    /// Drops the commands that wait behind a closure, for a registry that it overwrites or drops.
    pub(crate) fn abandon_commands(&mut self) {
        self.commands.call = 0;
        self.discard_commands();
        while self.commands.resume() {
            self.discard_commands();
        }
    }

    /// Goes back to the commands after a closure, unless this is no longer the registry that it was called with.
    fn return_from(&mut self, call: usize, outer: (usize, usize)) {
        if self.commands.call != call {
            return self.abandon_commands();
        }
        (self.commands.call, self.commands.unborn) = outer;
        self.commands.resume();
    }
}
