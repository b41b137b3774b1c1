//! Reading a save into a new registry, which replaces the old one only if all went well.
//!
//! The new registry is whole at every step, so an error or a panic just drops it. Nothing is sized by a count in the
//! save: each turn of a loop uses up input, or is one of the 64 at most of a block.

mod adapter;
mod batch;
mod column;
mod depth;
mod entries;
mod handles;
mod input;
#[cfg(any(test, not(feature = "alloc")))]
mod no_progress;
mod order;
mod placement;
#[cfg(feature = "alloc")]
mod progress;
mod queues;
mod sections;
mod seeds;
mod side;
mod sink;
mod slots;
mod stamps;
mod values;

use core::mem;

use serde::Deserializer;
use serde::de::Error;

pub use depth::Skipped;
pub use seeds::next_name;

use self::entries::Seen;
use self::sink::State;
use super::bookkeeping::{History, Rows};
use super::error::Fault;
use super::format::{STRUCT, Section};
use super::nesting::Refusals;
use super::{LoadError, LoadOptions, Loaded, LoadsContents, Nesting, SerdeVisitor, visit_resource};
use crate::base::entity::Kind;
use crate::base::mask::Mask;
use crate::base::memory::{Blank, Owner};
use crate::declare::{Declared, ResourceOf};
use crate::features::hooks::{after_rewind, before_rewind, fill_missing};
use crate::state::{Core, core_mut};

/// `Deserialize`, as a bound with a lifetime, which makes the compiler take it at its word. Otherwise it tries the
/// impls, and refuses the declaration of a type such as `&'static str`, which deserializes for one lifetime only.
pub trait FromSave<'de>: Sized {
    /// `Deserialize::deserialize`.
    fn from_save<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error>;
}

impl<'de, R: LoadsContents> FromSave<'de> for R {
    fn from_save<D: Deserializer<'de>>(deserializer: D) -> Result<R, D::Error> {
        let mut registry = R::initial_registry();
        let (_, items) =
            read(core_mut(&mut registry), deserializer, LoadOptions::default()).map_err(LoadError::into_inner)?;
        resume(core_mut(&mut registry), &items);
        Ok(registry)
    }
}

/// `Registry::load`.
pub fn load<'de, R: LoadsContents, D: Deserializer<'de>>(
    registry: &mut R,
    deserializer: D,
    options: LoadOptions,
) -> Result<Loaded, LoadError<D::Error>> {
    let mut staged = R::initial_registry();
    let (old, new) = (core_mut(registry), core_mut(&mut staged));
    let (loaded, items) = read(new, deserializer, options)?;
    before_rewind(old, &|_, _| false);
    for id in R::DECLARATION.resources() {
        if R::DECLARATION.items[id].transient {
            visit_resource(id, Keeping { old, new });
        }
    }
    // Copying keeps what the old table knows of transient schedules, so that they see the next frame's events.
    #[cfg(feature = "alloc")]
    {
        old.schedules.copy_from(&new.schedules);
        mem::swap(&mut old.schedules, &mut new.schedules);
        new.lineage.keep_marks(&old.lineage, &new.entities);
    }
    profile!(new.count_load(old));
    mem::swap(old, new);
    resume(old, &items);
    drop(staged);
    Ok(loaded)
}

/// Ends the frame that the save was made in, if that was closing. Then runs the hooks that write what did not come back
/// with the save, whose items these were.
fn resume<R: Declared>(core: &mut Core<R>, items: &Seen) {
    core.end_copied_frame();
    fill_missing(core, &|id| items.lacks::<R>(id));
    after_rewind(core);
}

/// Reads a save into a registry of its own and shows that to `inspect`. No hook runs and no initial value is made, so a
/// resource that the save lacks has no value, and reading it panics.
#[cfg(feature = "alloc")]
pub fn read_copy<'de, R: LoadsContents, D: Deserializer<'de>, T>(
    deserializer: D,
    inspect: impl FnOnce(&R) -> T,
) -> Result<T, LoadError<D::Error>> {
    let mut copy = R::vacant_registry();
    read(core_mut(&mut copy), deserializer, LoadOptions::default())?;
    Ok(inspect(&copy))
}

fn read<'de, R: LoadsContents, D: Deserializer<'de>>(
    core: &mut Core<R>,
    deserializer: D,
    options: LoadOptions,
) -> Result<(Loaded, Seen), LoadError<D::Error>> {
    let mut reader = Reader {
        core,
        state: State::new(&R::DECLARATION, options, deserializer.is_human_readable()),
        listed: Mask::blank_for(&Owner { registry: R::DECLARATION.name, item: None }),
        kind: Kind::EMPTY,
        rows: None,
        history: None,
    };
    let refusals = Refusals::so_far();
    let outcome = match Nesting::enter() {
        Ok(_level) => deserializer.deserialize_struct(STRUCT, Section::KEYS, &mut reader),
        Err(too_deep) => Err(Error::custom(too_deep)),
    };
    let State { loaded, items, place, fault, .. } = reader.state;
    match outcome {
        Ok(()) => Ok((loaded, items)),
        Err(error) => Err(LoadError { error, place, fault: fault.or(refusals.since().map(Fault::TooDeep)) }),
    }
}

/// A load in progress.
struct Reader<'a, R: Declared> {
    core: &'a mut Core<R>,
    state: State,
    /// The entities that `entities` has named. Until it has been read, others are alive on trust.
    listed: Mask<R::Layout>,
    // What the run, the order and the stamps that are being read belong to.
    kind: Kind<R::Layout>,
    rows: Option<Rows<R>>,
    history: Option<History<R>>,
}

/// Hands a transient resource over to the new registry.
struct Keeping<'a, R: Declared> {
    old: &'a mut Core<R>,
    new: &'a mut Core<R>,
}

impl<R: Declared> SerdeVisitor<R> for Keeping<'_, R> {
    type Output = ();

    fn kept_resource<T: ResourceOf<R>>(self) {
        mem::swap(self.old.slot_mut::<T>(), self.new.slot_mut::<T>());
    }
}
