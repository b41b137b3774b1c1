//! The queues of events, and the logs of removals.

use core::marker::PhantomData;

use serde::de::{
    Deserialize, DeserializeOwned, DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess,
};

use super::Reader;
use super::column::read_empty;
use super::seeds::{Key, ReadMap, ReadSeq, Seq, Tuple};
use crate::base::queue::{Hold, Marks, Position, Queue, Removal};
use crate::declare::{Declared, EventOf};
use crate::features::save::bookkeeping::{Count, event_queue, history};
use crate::features::save::error::{Fault, Name, Place};
use crate::features::save::{LoadsContents, SerdeVisitor, visit_event};
use crate::state::Core;

/// A map from name to queue: of events, or else of removals.
pub struct Queues<'r, 'a, R: Declared> {
    pub reader: &'r mut Reader<'a, R>,
    pub of_events: bool,
}

/// Where the items of one queue go.
#[derive(Clone, Copy)]
enum Target {
    Event(usize),
    /// An event that the registry does not save, with its id if it is transient. That matters only if one is waiting.
    UnknownEvent(Name, Option<usize>),
    SkippedEvent(Option<usize>),
    /// The log of a component, if the registry tracks it. Otherwise it has no reader here.
    Removals(Option<usize>),
}

impl<R: LoadsContents> ReadMap for Queues<'_, '_, R> {
    const EXPECTED: &'static str = "a map from name to queue";

    fn read<'de, A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let (Self { reader, of_events }, declaration) = (self, &R::DECLARATION);
        let ids = if of_events { declaration.events() } else { declaration.components() };
        let section = reader.place;
        let resolve = |name: &str| (Name::new(name), declaration.find(name, ids.clone()));
        while let Some((name, id)) = map.next_key_seed(Key::name(resolve))? {
            let target = match id {
                _ if !of_events => Target::Removals(id.filter(|&id| history::<R>(id).is_some())),
                Some(id) if !declaration.items[id].transient => {
                    reader.place = Place::named(declaration.items[id].name);
                    Target::Event(id)
                }
                _ => Target::UnknownEvent(name, id),
            };
            map.next_value_seed(Tuple(OneQueue(reader, target), 2))?;
            reader.place = section;
        }
        Ok(())
    }
}

struct OneQueue<'r, 'a, R: Declared>(&'r mut Reader<'a, R>, Target);

impl<R: LoadsContents> ReadSeq for OneQueue<'_, '_, R> {
    const EXPECTED: &'static str = "a queue: its items and its marks";

    fn read<'de, A: SeqAccess<'de>>(mut self, mut parts: A) -> Result<(), A::Error> {
        let short = |len| Error::invalid_length(len, &Self::EXPECTED);
        parts.next_element_seed(Seq(Items(&mut self)))?.ok_or_else(|| short(0))?;
        let (Count(end), Count(frame_start), Count(droppable), Count(abandoned), refused) =
            parts.next_element()?.ok_or_else(|| short(1))?;
        let marks = Marks { end, frame_start, droppable, abandoned, refused };
        let Self(Reader { core, .. }, target) = self;
        match target {
            Target::Event(id) | Target::UnknownEvent(_, Some(id)) | Target::SkippedEvent(Some(id)) => {
                (event_queue::<R>(id).get_mut)(core).positions_mut().resume(marks);
            }
            Target::Removals(Some(id)) => log(core, id).resume(marks),
            _ => {}
        }
        Ok(())
    }
}

fn log<R: Declared>(core: &mut Core<R>, id: usize) -> &mut dyn Queue<Removal> {
    (history::<R>(id).expect("it was found to be tracked").log_mut)(core)
}

struct Items<'q, 'r, 'a, R: Declared>(&'q mut OneQueue<'r, 'a, R>);

impl<R: LoadsContents> ReadSeq for Items<'_, '_, '_, R> {
    const EXPECTED: &'static str = "a list of the items of a queue";

    fn read<'de, A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(Tuple(Item(self.0), 3))?.is_some() {}
        Ok(())
    }
}

struct Item<'q, 'r, 'a, R: Declared>(&'q mut OneQueue<'r, 'a, R>);

impl<R: LoadsContents> ReadSeq for Item<'_, '_, '_, R> {
    const EXPECTED: &'static str = "a position, whether a reader is sure to want it, and an item";

    fn read<'de, A: SeqAccess<'de>>(self, mut parts: A) -> Result<(), A::Error> {
        let short = |len| Error::invalid_length(len, &Self::EXPECTED);
        let Count(position) = parts.next_element()?.ok_or_else(|| short(0))?;
        let hold = if parts.next_element()?.ok_or_else(|| short(1))? { Hold::Firm } else { Hold::Loose };
        parts.next_element_seed(Value(self.0, position, hold))?.ok_or_else(|| short(2))
    }
}

struct Value<'q, 'r, 'a, R: Declared>(&'q mut OneQueue<'r, 'a, R>, Position, Hold);

impl<'de, R: LoadsContents> DeserializeSeed<'de> for Value<'_, '_, '_, R> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        let Self(OneQueue(reader, target), position, hold) = self;
        let outcome = match *target {
            Target::Event(id) if position < (event_queue::<R>(id).get)(reader.core).positions().end() => {
                Err(Fault::Disorder)
            }
            Target::Event(id) => {
                let event = ReadingEvent { core: reader.core, position, hold, deserializer, lifetime: PhantomData };
                visit_event(id, event)?.then_some(()).ok_or(Fault::QueueFull)
            }
            Target::UnknownEvent(name, id) => reader.skip(name.as_str(), id, R::DECLARATION.events()).and_then(|()| {
                *target = Target::SkippedEvent(id);
                IgnoredAny::deserialize(deserializer).map(drop).map_err(|_| Fault::Unskippable(name))
            }),
            Target::SkippedEvent(_) => Ok(_ = IgnoredAny::deserialize(deserializer)?),
            Target::Removals(id) => {
                let (entity, Count(added)) = Deserialize::deserialize(deserializer)?;
                id.map_or(Ok(()), |id| log_removal(log(reader.core, id), position, hold, Removal { entity, added }))
            }
        };
        outcome.map_err(|fault| reader.fail(fault))
    }
}

/// As in a game, a log that cannot grow drops its oldest entry, which readers count as missed.
fn log_removal(log: &mut dyn Queue<Removal>, position: Position, hold: Hold, removal: Removal) -> Result<(), Fault> {
    if position < log.positions().end() {
        return Err(Fault::Disorder);
    }
    while log.push_at(position, hold, removal).is_err() && log.drop_oldest_before(Position::MAX) {}
    Ok(())
}

struct ReadingEvent<'a, 'de, R: Declared, D> {
    core: &'a mut Core<R>,
    position: Position,
    hold: Hold,
    deserializer: D,
    lifetime: PhantomData<&'de ()>,
}

impl<'de, R: Declared, D: Deserializer<'de>> SerdeVisitor<R> for ReadingEvent<'_, 'de, R, D> {
    /// Whether there was room.
    type Output = Result<bool, D::Error>;

    fn loaded_event<T: EventOf<R> + DeserializeOwned>(self) -> Self::Output {
        let event = match const { size_of::<T>() } {
            0 => read_empty(self.deserializer, &R::DECLARATION.items[T::ID])?,
            _ => T::deserialize(self.deserializer)?,
        };
        Ok(self.core.ring_mut::<T>().push_at(self.position, self.hold, event).is_ok())
    }
}
