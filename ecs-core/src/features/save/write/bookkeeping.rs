//! The sections that make a load exact: queues, stamps, and the order of rows.

use core::iter;
use core::ops::Range;

use serde::ser::{SerializeMap, SerializeSeq};
use serde::{Serialize, Serializer};

use super::values::Event;
use crate::base::mask::BITS;
use crate::base::queue::{Hold, Marks, Position, Positions};
use crate::declare::Declared;
use crate::features::save::SavesEvents;
use crate::features::save::bookkeeping::{Horizon, event_queue, history, rows};
use crate::features::save::format::STAMP_BLOCK;
use crate::state::Core;

/// A map from name to queue, for each event that was ever sent. Of a transient one only the marks are kept, which the
/// positions of its readers refer to.
pub fn write_events<R: SavesEvents, S: Serializer>(core: &Core<R>, serializer: S) -> Result<S::Ok, S::Error> {
    write_named::<R, _, _>(R::DECLARATION.events(), serializer, |id| {
        let positions = (event_queue::<R>(id).get)(core).positions();
        let held = move || held(positions).filter(move |_| !R::DECLARATION.items[id].transient);
        let items = List(move || held().map(move |(position, firm)| (position, firm, Event { core, id, position })));
        (positions.end() != 0).then(|| (items, marks(positions)))
    })
}

/// The same for the log of each tracked component.
pub fn write_removals<R: Declared, S: Serializer>(core: &Core<R>, serializer: S) -> Result<S::Ok, S::Error> {
    let horizon = Horizon::of(core);
    write_named::<R, _, _>(R::DECLARATION.components(), serializer, |id| {
        let log = (history::<R>(id)?.log)(core);
        let removals = move || log.positions().saved_runs().flat_map(|run| log.between(run.start, run.end));
        let items = List(move || {
            let items = held(log.positions()).zip(removals());
            items.map(move |((position, firm), removal)| {
                (position, firm, (removal.entity, horizon.shorten(removal.added)))
            })
        });
        (log.positions().end() != 0).then(|| (items, marks(log.positions())))
    })
}

/// The position of each item that is saved, and whether a reader holds it firmly.
pub fn held(positions: &Positions) -> impl Iterator<Item = (Position, bool)> {
    positions.saved_runs().flat_map(|run| (run.start..run.end).zip(iter::repeat(run.hold == Hold::Firm)))
}

fn marks(positions: &Positions) -> (Position, Position, Position, Position, bool) {
    let Marks { end, frame_start, droppable, abandoned, refused } = positions.marks();
    (end, frame_start, droppable, abandoned, refused)
}

/// For each tracked component, groups of neighbours whose values have the same stamps.
pub fn write_changes<R: Declared, S: Serializer>(core: &Core<R>, serializer: S) -> Result<S::Ok, S::Error> {
    let horizon = Horizon::of(core);
    write_named::<R, _, _>(R::DECLARATION.components(), serializer, |id| {
        let history = history::<R>(id).filter(|_| !R::DECLARATION.items[id].transient)?;
        let (holders, stamps) = (history.holders, history.stamps);
        let groups = move |block: usize| {
            let first = block * STAMP_BLOCK;
            let mut left = (holders(core, first / BITS) >> (first % BITS)) as u32;
            let stamps_at =
                move |offset: u32| stamps(core, first + offset as usize).map(|stamp| horizon.shorten(stamp));
            iter::from_fn(move || {
                let [added, changed] = stamps_at((left != 0).then(|| left.trailing_zeros())?);
                let is_alike = |&offset: &u32| left >> offset & 1 != 0 && stamps_at(offset) == [added, changed];
                let mask: u32 = (0..u32::BITS).filter(is_alike).map(|offset| 1 << offset).sum();
                left &= !mask;
                Some((block as u32, mask, added, changed))
            })
        };
        let all = move || (0..core.entities.words() * BITS / STAMP_BLOCK).flat_map(groups);
        all().next().map(|_| List(all))
    })
}

pub fn write_resource_changes<R: Declared, S: Serializer>(core: &Core<R>, serializer: S) -> Result<S::Ok, S::Error> {
    let horizon = Horizon::of(core);
    write_named::<R, _, _>(R::DECLARATION.resources(), serializer, |id| {
        core.resource_stamp(id).filter(|_| !R::DECLARATION.items[id].transient).map(|stamp| horizon.shorten(stamp))
    })
}

/// For each component whose slice is not in ascending index, the index of each row.
pub fn write_order<R: Declared, S: Serializer>(core: &Core<R>, serializer: S) -> Result<S::Ok, S::Error> {
    write_named::<R, _, _>(R::DECLARATION.components(), serializer, |id| {
        Some((rows::<R>(id)?.order)(core)).filter(|order| !R::DECLARATION.items[id].transient && !order.is_sorted())
    })
}

/// A map from the name of each item to its value, if it has one.
fn write_named<R: Declared, V: Serialize, S: Serializer>(
    ids: Range<usize>,
    serializer: S,
    value: impl Fn(usize) -> Option<V>,
) -> Result<S::Ok, S::Error> {
    let mut map = serializer.serialize_map(Some(ids.clone().filter_map(&value).count()))?;
    for id in ids {
        value(id).map_or(Ok(()), |value| map.serialize_entry(R::DECLARATION.items[id].name, &value))?;
    }
    map.end()
}

/// A list that is gone through twice, since some formats must know its length first.
struct List<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for List<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.0().count()))?;
        self.0().try_for_each(|item| list.serialize_element(&item))?;
        list.end()
    }
}
