//! The record of a relation.
//!
//! Each source has a rank, and keeps it for as long as the order allows. So moving one sibling sends one link, and the
//! visible siblings are in order whichever others are hidden.

use alloc::vec::Vec;
use core::marker::PhantomData;

use ecs_registry::{Entity, HasRelation};

use super::column::Column;
use super::{Audience, Source};
use crate::error::Error;
use crate::wire::Link;

/// The room that is left between ranks, for siblings that come between them later.
const STEP: i64 = 256;

pub struct LinkSource<L> {
    column: Column<Link>,
    siblings: Vec<Sibling>,
    relation: PhantomData<fn() -> L>,
}

struct Sibling {
    source: Entity,
    /// Its rank, if it had this target in the last tick.
    old: Option<i64>,
    /// The old rank of the nearest later sibling that has one.
    next: Option<i64>,
}

impl<L> LinkSource<L> {
    pub fn new(name: &'static str) -> Self {
        Self { column: Column::new(name), siblings: Vec::new(), relation: PhantomData }
    }
}

impl<R: HasRelation<L>, L: 'static> Source<R> for LinkSource<L> {
    fn record(&mut self, world: &R, tick: u64) {
        self.column.record(tick, |column| {
            for target in world.entities() {
                self.siblings.clear();
                let mut next = None;
                for source in world.sources::<L>(target).rev() {
                    let old = column.get(source.index()).filter(|link| link.0 == target).map(|link| link.1);
                    self.siblings.push(Sibling { source, old, next });
                    next = old.or(next);
                }
                let mut floor = None;
                for sibling in self.siblings.iter().rev() {
                    let rank = sibling.rank_above(floor);
                    column.put(sibling.source.index(), &(target, rank), tick);
                    floor = Some(rank);
                }
            }
        });
    }

    fn write(&mut self, item: usize, audience: &Audience, out: &mut Vec<u8>) -> Result<(), Error> {
        self.column.write(item, audience, out)
    }
}

impl Sibling {
    /// Its rank, given that of the sibling before it.
    fn rank_above(&self, floor: Option<i64>) -> i64 {
        let above = |rank: &i64| Some(*rank) > floor;
        let ceiling = self.next.filter(above);
        // An old rank past the next sibling's means that this one has moved forward.
        let kept = self.old.filter(above).filter(|&old| ceiling.is_none_or(|ceiling| old < ceiling));
        kept.unwrap_or(match (floor, ceiling) {
            (None, None) => 0,
            (None, Some(ceiling)) => ceiling - STEP,
            (Some(floor), None) => floor + STEP,
            (Some(floor), Some(ceiling)) => floor + ((ceiling - floor) / 2).clamp(1, STEP),
        })
    }
}
