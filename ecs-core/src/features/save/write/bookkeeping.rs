//! The sections that make a load exact: queues, stamps, and the order of rows.

use core::iter;
use core::ops::Range;

use serde::ser::{SerializeMap, SerializeSeq};
use serde::{Serialize, Serializer};

use super::source::{self, Source};
use crate::base::mask::{BITS, ones};
use crate::base::queue::{Hold, Marks, Position, Positions};
use crate::features::save::bookkeeping::Horizon;
use crate::features::save::format::STAMP_BLOCK;
use crate::storage::tracking::Tick;

/// A map from name to queue, for each event that was ever sent. Of a transient one only the marks are kept, which the
/// positions of its readers refer to.
pub fn write_events<E: Serialize, S: Serializer>(
    source: &dyn Source,
    event: &dyn Fn(usize, Position) -> E,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    write_named(source, source.declaration().events(), serializer, |id| {
        let positions = source.event_positions(id);
        let held = move || held(positions).filter(move |_| !source.declaration().items[id].transient);
        let items = List(move || held().map(move |(position, firm)| (position, firm, event(id, position))));
        (positions.end() != 0).then(|| (items, marks(positions)))
    })
}

/// The same for the log of each tracked component.
pub fn write_removals<S: Serializer>(source: &dyn Source, serializer: S) -> Result<S::Ok, S::Error> {
    let horizon = source.horizon();
    write_named(source, source.declaration().components(), serializer, |id| {
        let log = source.log(id)?;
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
pub fn write_changes<S: Serializer>(source: &dyn Source, serializer: S) -> Result<S::Ok, S::Error> {
    let horizon = source.horizon();
    write_named(source, source.declaration().components(), serializer, |id| {
        let declaration = source.declaration();
        let all = move || groups(source, id, horizon);
        (declaration.strategies[id].tracked && !declaration.items[id].transient).then_some(())?;
        all().next().map(|_| List(all))
    })
}

/// A block, a mask of neighbours in it, and when their values were added and changed.
fn groups(source: &dyn Source, id: usize, horizon: Horizon) -> impl Iterator<Item = (u32, u32, Tick, Tick)> {
    let mut blocks = 0..source.slots().word_count(source::List::Live) * BITS / STAMP_BLOCK;
    let (mut block, mut left, mut stamps) = (0, 0_u32, [[0; 2]; STAMP_BLOCK]);
    iter::from_fn(move || {
        while left == 0 {
            block = blocks.next()?;
            left = source.stamps(id, block, &mut stamps);
        }
        let stamps_at = |offset: usize| stamps[offset].map(|stamp| horizon.shorten(stamp));
        let [added, changed] = stamps_at(left.trailing_zeros() as usize);
        let alike = ones(0, left as _).filter(|&offset| stamps_at(offset) == [added, changed]);
        let mask: u32 = alike.map(|offset| 1 << offset).sum();
        left &= !mask;
        Some((block as u32, mask, added, changed))
    })
}

pub fn write_resource_changes<S: Serializer>(source: &dyn Source, serializer: S) -> Result<S::Ok, S::Error> {
    let horizon = source.horizon();
    write_named(source, source.declaration().resources(), serializer, |id| {
        source
            .stamp_of_resource(id)
            .filter(|_| !source.declaration().items[id].transient)
            .map(|stamp| horizon.shorten(stamp))
    })
}

/// For each component whose slice is not in ascending index, the index of each row.
pub fn write_order<S: Serializer>(source: &dyn Source, serializer: S) -> Result<S::Ok, S::Error> {
    write_named(source, source.declaration().components(), serializer, |id| {
        source.order(id).filter(|order| !source.declaration().items[id].transient && !order.is_sorted())
    })
}

/// A map from the name of each item to its value, if it has one.
fn write_named<V: Serialize, S: Serializer>(
    source: &dyn Source,
    ids: Range<usize>,
    serializer: S,
    value: impl Fn(usize) -> Option<V>,
) -> Result<S::Ok, S::Error> {
    // Plain loops, since each adapter would be compiled for each section and format.
    let mut len = 0;
    for id in ids.clone() {
        len += usize::from(value(id).is_some());
    }
    let mut map = serializer.serialize_map(Some(len))?;
    for id in ids {
        if let Some(value) = value(id) {
            map.serialize_entry(source.declaration().items[id].name, &value)?;
        }
    }
    map.end()
}

/// A list that is gone through twice, since some formats must know its length first.
struct List<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for List<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut len = 0;
        for _ in self.0() {
            len += 1;
        }
        let mut list = serializer.serialize_seq(Some(len))?;
        for item in self.0() {
            list.serialize_element(&item)?;
        }
        list.end()
    }
}
