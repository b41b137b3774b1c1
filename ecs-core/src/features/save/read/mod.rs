//! Reading a save into a new registry, which replaces the old one only if all went well.
//!
//! The new registry is whole at every step, so an error or a panic just drops it. Nothing is sized by a count in the
//! save: each turn of a loop uses up input, or is one of the 64 at most of a block.

mod batch;
mod blocks;
mod column;
mod entries;
mod handles;
mod placement;
mod schedules;
mod sections;
mod seeds;
mod side;
mod slots;

use core::mem;

use serde::Deserializer;
use serde::de::Error;

pub use seeds::Key;

use self::entries::Seen;
use super::error::{Fault, Placed};
use super::format::{STRUCT, Section};
use super::{LoadError, LoadOptions, Loaded, LoadsContents, Nesting, SerdeVisitor, visit};
use crate::base::mask::Mask;
use crate::base::memory::{Blank, Owner};
use crate::declare::{Declared, ResourceOf};
use crate::features::hooks::{after_rewind, before_rewind};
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
        read(core_mut(&mut registry), deserializer, LoadOptions::default()).map_err(LoadError::into_inner)?;
        after_rewind(core_mut(&mut registry));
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
    let loaded = read(new, deserializer, options)?;
    before_rewind(old, &|_, _| false);
    for id in R::DECLARATION.resources().filter(|&id| R::DECLARATION.items[id].transient) {
        visit(id, Keeping { old, new });
    }
    // Copying keeps what the old table knows of transient schedules, so that they see the next frame's events.
    #[cfg(feature = "alloc")]
    {
        old.schedules.copy_from(&new.schedules);
        mem::swap(&mut old.schedules, &mut new.schedules);
    }
    profile!(new.count_load(old));
    mem::swap(old, new);
    after_rewind(old);
    drop(staged);
    Ok(loaded)
}

fn read<'de, R: LoadsContents, D: Deserializer<'de>>(
    core: &mut Core<R>,
    deserializer: D,
    options: LoadOptions,
) -> Result<Loaded, LoadError<D::Error>> {
    let mut reader = Reader {
        core,
        options,
        is_readable: deserializer.is_human_readable(),
        format: 1,
        loaded: Loaded::default(),
        sections: [false; _],
        items: Seen::NONE,
        listed: Mask::blank_for(&Owner { registry: R::DECLARATION.name, item: None }),
        place: None,
        fault: None,
    };
    let refusals = Nesting::refusals();
    let outcome = match Nesting::enter() {
        Ok(_level) => deserializer.deserialize_struct(STRUCT, Section::KEYS, &mut reader),
        Err(too_deep) => Err(Error::custom(too_deep)),
    };
    if Nesting::refusals() != refusals {
        reader.fault.get_or_insert(Fault::TooDeep);
    }
    match outcome {
        Ok(()) => Ok(reader.loaded),
        Err(error) => Err(LoadError { error, place: reader.place, fault: reader.fault }),
    }
}

/// A load in progress.
struct Reader<'a, R: Declared> {
    core: &'a mut Core<R>,
    options: LoadOptions,
    is_readable: bool,
    /// The version of the format, once it has been read.
    format: u32,
    loaded: Loaded,
    /// Which sections have been read.
    sections: [bool; Section::ALL.len()],
    items: Seen,
    /// The entities that `entities` has named. Until it has been read, others are alive on trust.
    listed: Mask<R::Layout>,
    /// What is being read, for an error to name.
    place: Option<&'static str>,
    fault: Option<Fault>,
}

impl<R: Declared> Reader<'_, R> {
    /// Makes the format's error, and keeps the fault in case that drops the message.
    #[cold]
    fn fail<E: Error>(&mut self, fault: Fault) -> E {
        E::custom(Placed(self.place, self.fault.insert(fault)))
    }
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
