//! The queues of events, and the logs of removals.

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess};

use super::adapter::Plain;
use super::depth::Skipped;
use super::input::{Input, Read};
use super::seeds::{ReadMap, ReadSeq, Seq, Tuple, next_name};
use super::sink::{ReadsItems, Sink};
use crate::base::queue::{Hold, Marks, Position, Removal};
use crate::features::save::error::{Fault, Name, Place};

/// A map from name to queue: of events, or else of removals.
pub struct Queues<'r, L> {
    pub reader: &'r mut L,
    pub of_events: bool,
}

/// Where the items of one queue go.
#[derive(Clone, Copy)]
enum Target {
    Event(usize),
    /// An event that the registry does not save, with its id if it is transient. That matters only if one is waiting.
    UnknownEvent(Name, Option<usize>),
    SkippedEvent(Option<usize>),
    /// The log of a component. Unless the registry tracks that, it has no reader here.
    Removals(Option<usize>),
}

impl<L: ReadsItems> ReadMap for Queues<'_, L> {
    const EXPECTED: &'static str = "a map from name to queue";

    fn read<'de, A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let Self { reader, of_events } = self;
        let section = reader.sink().state().place;
        while let Some(target) = next_target(&mut map, reader.sink(), of_events)? {
            map.next_value_seed(Tuple(OneQueue(reader, target), 2))?;
            reader.sink().state().place = section;
        }
        Ok(())
    }
}

fn next_target<'de, A: MapAccess<'de>>(
    map: &mut A,
    sink: &mut dyn Sink,
    of_events: bool,
) -> Result<Option<Target>, A::Error> {
    let state = sink.state();
    let declaration = state.declaration;
    next_name(map, false, &mut |name| match declaration.find(name, declaration.events()) {
        _ if !of_events => Target::Removals(declaration.find(name, declaration.components())),
        Some(id) if !declaration.items[id].transient => {
            state.place = Place::named(declaration.items[id].name);
            Target::Event(id)
        }
        id => Target::UnknownEvent(Name::new(name), id),
    })
}

struct OneQueue<'r, L>(&'r mut L, Target);

impl<L: ReadsItems> ReadSeq for OneQueue<'_, L> {
    const EXPECTED: &'static str = "a queue: its items and its marks";

    fn read<'de, A: SeqAccess<'de>>(mut self, mut parts: A) -> Result<(), A::Error> {
        let short = |len| Error::invalid_length(len, &Self::EXPECTED);
        parts.next_element_seed(Seq(Items(&mut self)))?.ok_or_else(|| short(0))?;
        let (sink, target) = (self.0.sink(), self.1);
        parts.next_element_seed(Plain(&mut |input| marks(sink, target, input)))?.ok_or_else(|| short(1))
    }
}

fn marks(sink: &mut dyn Sink, target: Target, input: &mut dyn Input) -> Read {
    input.tuple(5, "four positions, and whether the queue was full", &mut |parts| {
        let (end, frame_start, droppable, abandoned) = (parts.count()?, parts.count()?, parts.count()?, parts.count()?);
        let marks = Marks { end, frame_start, droppable, abandoned, refused: parts.bool()? };
        match target {
            Target::Event(id) | Target::UnknownEvent(_, Some(id)) | Target::SkippedEvent(Some(id)) => {
                sink.event_queue(id).positions_mut().resume(marks);
            }
            Target::Removals(Some(id)) if let Some(log) = sink.log(id) => log.resume(marks),
            _ => {}
        }
        Ok(())
    })
}

struct Items<'q, 'r, L>(&'q mut OneQueue<'r, L>);

impl<L: ReadsItems> ReadSeq for Items<'_, '_, L> {
    const EXPECTED: &'static str = "a list of the items of a queue";

    fn read<'de, A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(Tuple(Item(self.0), 3))?.is_some() {}
        Ok(())
    }
}

struct Item<'q, 'r, L>(&'q mut OneQueue<'r, L>);

impl<L: ReadsItems> ReadSeq for Item<'_, '_, L> {
    const EXPECTED: &'static str = "a position, whether a reader is sure to want it, and an item";

    fn read<'de, A: SeqAccess<'de>>(self, mut parts: A) -> Result<(), A::Error> {
        let short = |len| Error::invalid_length(len, &Self::EXPECTED);
        let (mut position, mut firm) = (0, false);
        parts
            .next_element_seed(Plain(&mut |input| input.count().map(|read| position = read)))?
            .ok_or_else(|| short(0))?;
        parts.next_element_seed(Plain(&mut |input| input.bool().map(|read| firm = read)))?.ok_or_else(|| short(1))?;
        let hold = if firm { Hold::Firm } else { Hold::Loose };
        parts.next_element_seed(Value(self.0, position, hold))?.ok_or_else(|| short(2))
    }
}

struct Value<'q, 'r, L>(&'q mut OneQueue<'r, L>, Position, Hold);

impl<'de, L: ReadsItems> DeserializeSeed<'de> for Value<'_, '_, L> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        let Self(OneQueue(reader, target), position, hold) = self;
        let sink = reader.sink();
        let skipped = Skipped(sink.state().options.max_depth);
        let outcome = match *target {
            Target::Event(id) if position < sink.event_queue(id).positions().end() => Err(Fault::Disorder),
            Target::Event(id) => {
                reader.read_event(id, (position, hold), deserializer)?.then_some(()).ok_or(Fault::QueueFull)
            }
            Target::UnknownEvent(name, id) => {
                let events = sink.state().declaration.events();
                sink.state().skip(name.as_str(), id, events).and_then(|()| {
                    *target = Target::SkippedEvent(id);
                    skipped.deserialize(deserializer).map_err(|_| Fault::Unskippable(name))
                })
            }
            Target::SkippedEvent(_) => return skipped.deserialize(deserializer),
            Target::Removals(id) => {
                return Plain(&mut |input| removal(sink, id, (position, hold), input)).deserialize(deserializer);
            }
        };
        reader.sink().state().check(outcome)
    }
}

/// As in a game, a log that cannot grow drops its oldest entry, which readers count as missed.
fn removal(sink: &mut dyn Sink, id: Option<usize>, (position, hold): (Position, Hold), input: &mut dyn Input) -> Read {
    input.tuple(2, "an entity and a tick", &mut |parts| {
        let removal = Removal { entity: parts.entity()?, added: parts.count()? };
        let Some(log) = id.and_then(|id| sink.log(id)) else { return Ok(()) };
        if position < log.positions().end() {
            return Err(sink.state().stop(Fault::Disorder));
        }
        while log.push_at(position, hold, removal).is_err() && log.drop_oldest_before(Position::MAX) {}
        Ok(())
    })
}
