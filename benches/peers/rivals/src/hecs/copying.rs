//! Copies and saves of a world of actors. All of it knows the one archetype in advance, which favours hecs.

use hecs::serialize::column::{self, DeserializeContext, SerializeContext, deserialize_column, try_serialize};
use hecs::{Archetype, ColumnBatchBuilder, ColumnBatchType, Component, Entity, World};
use serde::de::SeqAccess;
use serde::ser::SerializeTuple;
use work::*;

use super::{Hecs, actor_columns, column_batch};

fn actors(count: u32) -> World {
    let mut world = World::new();
    world.spawn_batch((0..count).map(actor));
    world
}

/// A hecs world is not `Clone`; column batches at the same handles are the way that it documents.
pub fn copy(count: u32) -> Case {
    fn column<T: Component>(archetype: &Archetype) -> hecs::ArchetypeColumn<'_, T> {
        archetype.get::<&T>().expect("every entity is an actor")
    }
    let mut original = actors(count);
    let mut handles = Vec::new();
    let copy = move || {
        handles.clear();
        original.query_mut::<Entity>().into_iter().for_each(|entity| handles.push(entity));
        let archetype = original.archetypes().find(|archetype| !archetype.is_empty()).expect("there are actors");
        let batch = column_batch(
            archetype.len(),
            column(archetype).iter().copied(),
            column(archetype).iter().copied(),
            column(archetype).iter().copied(),
            column(archetype).iter().copied(),
        );
        let mut copy = World::new();
        copy.spawn_column_batch_at(&handles, batch);
        Hecs(copy)
    };
    Case::building(copy, Hecs::digest).named("columns")
}

pub fn save(count: u32) -> Case {
    let world = actors(count);
    Case::new(Vec::new(), move |bytes| write(&world, bytes), |bytes| read(bytes).digest()).named("columns")
}

pub fn load(count: u32) -> Case {
    let mut bytes = Vec::new();
    write(&actors(count), &mut bytes);
    Case::building(move || read(&bytes), Hecs::digest).named("columns")
}

fn write(world: &World, bytes: &mut Vec<u8>) {
    struct Saved<'a>(&'a World);
    impl serde::Serialize for Saved<'_> {
        fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            column::serialize(self.0, &mut Actors, serializer)
        }
    }
    bytes.clear();
    postcard::to_io(&Saved(world), bytes).expect("a Vec has room");
}

fn read(bytes: &[u8]) -> Hecs {
    Hecs(column::deserialize(&mut Actors, &mut postcard::Deserializer::from_bytes(bytes)).expect("the save is whole"))
}

struct Actors;

impl SerializeContext for Actors {
    fn component_count(&self, _: &Archetype) -> usize {
        4
    }

    fn serialize_component_ids<S: SerializeTuple>(&mut self, _: &Archetype, mut out: S) -> Result<S::Ok, S::Error> {
        (0..4u8).try_for_each(|id| out.serialize_element(&id))?;
        out.end()
    }

    fn serialize_components<S: SerializeTuple>(&mut self, from: &Archetype, mut out: S) -> Result<S::Ok, S::Error> {
        try_serialize::<Position, _>(from, &mut out)?;
        try_serialize::<Velocity, _>(from, &mut out)?;
        try_serialize::<Rotation, _>(from, &mut out)?;
        try_serialize::<Transform, _>(from, &mut out)?;
        out.end()
    }
}

impl DeserializeContext for Actors {
    fn deserialize_component_ids<'de, A: SeqAccess<'de>>(&mut self, mut ids: A) -> Result<ColumnBatchType, A::Error> {
        while ids.next_element::<u8>()?.is_some() {}
        Ok(actor_columns())
    }

    fn deserialize_components<'de, A: SeqAccess<'de>>(
        &mut self,
        count: u32,
        mut columns: A,
        batch: &mut ColumnBatchBuilder,
    ) -> Result<(), A::Error> {
        deserialize_column::<Position, _>(count, &mut columns, batch)?;
        deserialize_column::<Velocity, _>(count, &mut columns, batch)?;
        deserialize_column::<Rotation, _>(count, &mut columns, batch)?;
        deserialize_column::<Transform, _>(count, &mut columns, batch)
    }
}
