//! The sections that make a load exact: queues, stamps, and the order of rows. Each is a map from an item's name.

use core::iter;

use super::part::{Emit, Part, Parts};
use super::source::{self, Source};
use crate::base::mask::{BITS, ones};
use crate::base::queue::{Hold, Marks, Position, Positions};
use crate::features::save::bookkeeping::Horizon;
use crate::features::save::format::STAMP_BLOCK;
use crate::storage::tracking::Tick;

fn entry(source: &dyn Source, id: usize, value: Part<'_>, emit: Emit<'_>) {
    emit(Part::Text(source.declaration().items[id].name));
    emit(value);
}

fn is_saved(source: &dyn Source, id: usize) -> bool {
    !source.declaration().items[id].transient
}

/// The queue of each event that was ever sent. Of a transient one only the marks are kept, which the positions of its
/// readers refer to.
pub fn events(source: &dyn Source, emit: Emit<'_>) {
    for id in source.declaration().events() {
        let positions = source.event_positions(id);
        let items = |emit: Emit<'_>| {
            for (position, firm) in held(positions).take_while(|_| is_saved(source, id)) {
                emit(Part::Tuple(&[Part::U64(position), Part::Bool(firm), Part::Event(id, position)]));
            }
        };
        queue(source, id, positions, &items, emit);
    }
}

/// The same for the log of each tracked component.
pub fn removals(source: &dyn Source, emit: Emit<'_>) {
    let horizon = source.horizon();
    for (id, log) in source.declaration().components().filter_map(|id| Some((id, source.log(id)?))) {
        let items = |emit: Emit<'_>| {
            let removals = log.positions().saved_runs().flat_map(|run| log.between(run.start, run.end));
            for ((position, firm), removal) in held(log.positions()).zip(removals) {
                let removal = [Part::Entity(removal.entity), Part::U64(horizon.shorten(removal.added))];
                emit(Part::Tuple(&[Part::U64(position), Part::Bool(firm), Part::Tuple(&removal)]));
            }
        };
        queue(source, id, log.positions(), &items, emit);
    }
}

fn queue(source: &dyn Source, id: usize, positions: &Positions, items: Parts<'_>, emit: Emit<'_>) {
    let Marks { end, frame_start, droppable, abandoned, refused } = positions.marks();
    let marks =
        [Part::U64(end), Part::U64(frame_start), Part::U64(droppable), Part::U64(abandoned), Part::Bool(refused)];
    if positions.end() != 0 {
        entry(source, id, Part::Tuple(&[Part::List(items), Part::Tuple(&marks)]), emit);
    }
}

/// The position of each item that is saved, and whether a reader holds it firmly.
pub fn held(positions: &Positions) -> impl Iterator<Item = (Position, bool)> {
    positions.saved_runs().flat_map(|run| (run.start..run.end).zip(iter::repeat(run.hold == Hold::Firm)))
}

/// For each tracked component, groups of neighbours whose values have the same stamps.
pub fn changes(source: &dyn Source, emit: Emit<'_>) {
    let (declaration, horizon) = (source.declaration(), source.horizon());
    for id in declaration.components().filter(|&id| declaration.strategies[id].tracked && is_saved(source, id)) {
        let all = |emit: Emit<'_>| {
            for (block, mask, added, changed) in groups(source, id, horizon) {
                emit(Part::Tuple(&[Part::U32(block), Part::U32(mask), Part::U64(added), Part::U64(changed)]));
            }
        };
        if groups(source, id, horizon).next().is_some() {
            entry(source, id, Part::List(&all), emit);
        }
    }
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

pub fn resource_changes(source: &dyn Source, emit: Emit<'_>) {
    let horizon = source.horizon();
    for id in source.declaration().resources().filter(|&id| is_saved(source, id)) {
        if let Some(stamp) = source.stamp_of_resource(id) {
            entry(source, id, Part::U64(horizon.shorten(stamp)), emit);
        }
    }
}

/// For each component whose slice is not in ascending index, the index of each row.
pub fn order(source: &dyn Source, emit: Emit<'_>) {
    for id in source.declaration().components().filter(|&id| is_saved(source, id)) {
        if let Some(order) = source.order(id).filter(|order| !order.is_sorted()) {
            entry(source, id, Part::List(&|emit| order.iter().for_each(|&index| emit(Part::U32(index)))), emit);
        }
    }
}
