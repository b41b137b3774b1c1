//! The values of components and resources, by id.

use core::cell::Cell;
use core::ops::Range;

use serde::ser::{Error, SerializeMap, SerializeSeq, SerializeTuple};
use serde::{Serialize, Serializer};

use crate::base::mask::{Word, ones};
use crate::base::queue::{Position, Queue};
use crate::declare::{ComponentOf, Declared, EventOf, ResourceOf};
use crate::features::save::contents::shares_loops;
use crate::features::save::format::{Block, blocks};
use crate::features::save::{
    SavesContents, SavesEvents, SerdeVisitor, visit, visit_component, visit_event, visit_resource,
};
use crate::state::Core;

/// One value that saves hold.
pub struct Saved<'a, R: Declared> {
    core: &'a Core<R>,
    id: usize,
    /// The index of the entity, for a component.
    index: usize,
}

impl<'a, R: SavesContents> Saved<'a, R> {
    /// The component of an entity that has it.
    pub(crate) fn component(core: &'a Core<R>, id: usize, index: usize) -> Self {
        Self { core, id, index }
    }

    pub(crate) fn resource(core: &'a Core<R>, id: usize) -> Self {
        Self { core, id, index: 0 }
    }
}

impl<R: SavesContents> Serialize for Saved<'_, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        visit(self.id, WritingOne(self, serializer))
    }
}

/// A [`Saved`] that is known to be a resource. Under a binary format, each component's `serialize` is then left with one
/// caller, and is inlined there.
pub struct Resource<'a, R: Declared>(pub Saved<'a, R>);

impl<R: SavesContents> Serialize for Resource<'_, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        visit_resource(self.0.id, WritingOne(&self.0, serializer))
    }
}

struct WritingOne<'a, R: Declared, S>(&'a Saved<'a, R>, S);

impl<R: Declared, S: Serializer> SerdeVisitor<R> for WritingOne<'_, R, S> {
    type Output = Result<S::Ok, S::Error>;

    fn saved_component<T: ComponentOf<R> + Serialize>(self) -> Self::Output {
        held::<R, T>(self.0.core, self.0.index).serialize(self.1)
    }

    fn saved_resource<T: ResourceOf<R> + Serialize>(self) -> Self::Output {
        self.0.core.slot::<T>().get().serialize(self.1)
    }
}

/// One event that a queue holds.
pub struct Event<'a, R: Declared> {
    pub core: &'a Core<R>,
    pub id: usize,
    pub position: Position,
}

impl<R: SavesEvents> Serialize for Event<'_, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        visit_event(self.id, WritingEvent(self, serializer))
    }
}

struct WritingEvent<'a, R: Declared, S>(&'a Event<'a, R>, S);

impl<R: Declared, S: Serializer> SerdeVisitor<R> for WritingEvent<'_, R, S> {
    type Output = Result<S::Ok, S::Error>;

    fn saved_event<T: EventOf<R> + Serialize>(self) -> Self::Output {
        let Event { core, position, .. } = *self.0;
        let Some(event) = core.ring::<T>().between(position, position + 1).next() else { unreachable!() };
        event.serialize(self.1)
    }
}

/// A function of its own, so that a debug build has one for all formats.
#[inline]
fn held<R: Declared, T: ComponentOf<R>>(core: &Core<R>, index: usize) -> impl core::ops::Deref<Target = T> {
    let Some(value) = core.peek::<T>(index) else { unreachable!() };
    value
}

/// Writes an entry of a map, or fails if the format leaves it out, as TOML does with `None`.
pub fn write_entry<M: SerializeMap>(
    map: &mut M,
    key: &(impl Serialize + ?Sized),
    value: &impl Serialize,
    name: &str,
) -> Result<(), M::Error> {
    /// A value, and whether the last attempt to write it failed.
    struct Watched<'a, T>(&'a T, Cell<bool>);

    impl<T: Serialize> Serialize for Watched<'_, T> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let result = self.0.serialize(serializer);
            self.1.set(result.is_err());
            result
        }
    }

    let value = Watched(value, Cell::new(false));
    map.serialize_entry(key, &value)?;
    if value.1.get() {
        const FIX: &str = "make it a field of a struct, or use another format";
        return Err(Error::custom(format_args!("this format would lose a `{name}`, as TOML loses `None`; {FIX}")));
    }
    Ok(())
}

/// The values of one component: a map from entity to value, or in a binary format, blocks of values alone.
pub struct Column<'a, R: Declared> {
    core: &'a Core<R>,
    id: usize,
    holders: fn(&Core<R>, usize) -> Word,
}

impl<'a, R: SavesContents> Column<'a, R> {
    /// The column of each component that saves hold and some entity has.
    pub fn all(core: &'a Core<R>) -> Columns<'a, R> {
        Columns(core, R::DECLARATION.components())
    }

    /// The column of a component, unless it is transient.
    pub fn new(core: &'a Core<R>, id: usize) -> Option<Self> {
        Some(Self { core, id, holders: R::pick_component(id)?(Holders) })
    }

    pub fn id(&self) -> usize {
        self.id
    }

    pub fn words(&self) -> Words<'_> {
        Words(self, 0..self.core.entities.words())
    }
}

/// Hides the registry's type from iterator adapters. A debug build describes that type anew in each module of `core` that
/// meets it, and compiles the module again whenever the declaration changes.
trait Holding {
    fn holders(&self, word: usize) -> Word;
}

impl<R: Declared> Holding for Column<'_, R> {
    fn holders(&self, word: usize) -> Word {
        (self.holders)(self.core, word)
    }
}

/// The words of a column's mask that are not empty, with their positions.
pub struct Words<'a>(&'a dyn Holding, Range<usize>);

impl Iterator for Words<'_> {
    type Item = (usize, Word);

    #[inline]
    fn next(&mut self) -> Option<(usize, Word)> {
        self.1.by_ref().map(|word| (word, self.0.holders(word))).find(|&(_, bits)| bits != 0)
    }
}

pub fn indices(words: Words<'_>) -> impl Iterator<Item = usize> {
    words.flat_map(|(word, bits)| ones(word, bits))
}

fn count(words: Words<'_>) -> usize {
    words.map(|(_, bits)| bits.count_ones() as usize).sum()
}

pub struct Columns<'a, R: Declared>(&'a Core<R>, Range<usize>);

impl<'a, R: SavesContents> Iterator for Columns<'a, R> {
    type Item = Column<'a, R>;

    fn next(&mut self) -> Option<Column<'a, R>> {
        for id in &mut self.1 {
            let Some(column) = Column::new(self.0, id) else { continue };
            if column.words().next().is_some() {
                return Some(column);
            }
        }
        None
    }
}

struct Holders;

impl<R: Declared> SerdeVisitor<R> for Holders {
    type Output = fn(&Core<R>, usize) -> Word;

    fn saved_component<T: ComponentOf<R>>(self) -> Self::Output {
        Core::holders::<T>
    }
}

impl<R: SavesContents> Serialize for Column<'_, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            let mut list = serializer.serialize_seq(Some(blocks(self.words()).count()))?;
            for (gap, block) in blocks(self.words()) {
                list.serialize_element(&(gap, block.mask, Values(self, block)))?;
            }
            return list.end();
        }
        let Self { core, id, .. } = *self;
        let mut map = serializer.serialize_map(Some(count(self.words())))?;
        for index in indices(self.words()) {
            let (entity, name) = (core.entities.entity_at(index), R::DECLARATION.items[id].name);
            write_entry(&mut map, &entity, &Saved::component(core, id, index), name)?;
        }
        map.end()
    }
}

struct Values<'a, R: Declared>(&'a Column<'a, R>, Block);

impl<R: SavesContents> Serialize for Values<'_, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(Column { core, id, .. }, block) = *self;
        let mut values = serializer.serialize_tuple(block.len())?;
        if const { !shares_loops::<R>() } {
            return visit_component(*id, WritingBlock { core, block, values });
        }
        for index in block.indices() {
            values.serialize_element(&Saved::component(core, *id, index as usize))?;
        }
        values.end()
    }
}

struct WritingBlock<'a, R: Declared, S> {
    core: &'a Core<R>,
    block: Block,
    values: S,
}

impl<R: Declared, S: SerializeTuple> SerdeVisitor<R> for WritingBlock<'_, R, S> {
    type Output = Result<S::Ok, S::Error>;

    fn saved_component<T: ComponentOf<R> + Serialize>(self) -> Self::Output {
        let Self { core, block, mut values } = self;
        for (word, _) in block.words() {
            for value in core.values_in::<T>(word) {
                values.serialize_element(&*value)?;
            }
        }
        values.end()
    }
}
