use alloc::vec::Vec;
use core::marker::PhantomData;

use ecs_registry::HasRelation;

use super::column::Column;
use super::roster::{NOWHERE, position_of_remote};
use super::{Roster, Sink};
use crate::error::Error;
use crate::wire::{Link, Reader};

/// The mirror of a relation. It keeps a link to a target that is out of sight, for when that returns.
pub struct LinkSink<L> {
    column: Column<Link>,
    /// The position of each member's target, or `NOWHERE` if it has none in sight.
    targets: Vec<u32>,
    /// The target, rank and source of each link in sight, in ascending order.
    siblings: Vec<(u32, i64, u32)>,
    /// Whether those two stand for what the column holds, rather than for a plan.
    is_settled: bool,
    /// For the search for cycles: the member from which each was first reached.
    reached_from: Vec<u32>,
    relation: PhantomData<fn() -> L>,
}

impl<L> LinkSink<L> {
    pub fn new(name: &'static str) -> Self {
        let column = Column::new(name);
        Self {
            column,
            targets: Vec::new(),
            siblings: Vec::new(),
            is_settled: true,
            reached_from: Vec::new(),
            relation: PhantomData,
        }
    }

    fn has_cycle(&mut self) -> bool {
        self.reached_from.clear();
        self.reached_from.resize(self.targets.len(), NOWHERE);
        (0..self.targets.len() as u32).any(|start| {
            let mut at = start;
            while at != NOWHERE && self.reached_from[at as usize] == NOWHERE {
                self.reached_from[at as usize] = start;
                at = self.targets[at as usize];
            }
            at != NOWHERE && self.reached_from[at as usize] == start
        })
    }
}

impl<R: HasRelation<L>, L: 'static> Sink<R> for LinkSink<L> {
    fn read(&mut self, item: usize, reader: &mut Reader<'_>, roster: &Roster) -> Result<(), Error> {
        self.column.read(item, reader, roster)?;
        self.is_settled &= self.column.is_untouched(roster);
        if self.is_settled {
            return Ok(());
        }
        self.siblings.clear();
        self.targets.clear();
        self.targets.resize(roster.planned().len(), NOWHERE);
        for (source, &(target, rank)) in self.column.planned(roster) {
            if let Some(target) = position_of_remote(roster.planned(), target) {
                self.targets[source as usize] = target as u32;
                self.siblings.push((target as u32, rank, source));
            }
        }
        Ok(())
    }

    fn check(&mut self, _world: &R, _roster: &Roster) -> Result<(), Error> {
        if !self.is_settled && !R::allows_cycles::<L>() && self.has_cycle() {
            return Err(Error::Cycle { relation: self.column.name });
        }
        Ok(())
    }

    fn commit(&mut self, roster: &Roster) {
        self.column.commit(roster);
        if !self.is_settled {
            self.siblings.sort_unstable();
            self.is_settled = true;
        }
    }

    /// With every wrong link gone, no member dies in a cascade, and no right link can close a cycle.
    fn retract(&mut self, world: &mut R, roster: &Roster) {
        for (member, &target) in roster.members.iter().zip(&self.targets) {
            if let Some(current) = world.target::<L>(member.local)
                && (target == NOWHERE || roster.local_at(target) != current)
            {
                world.unlink::<L>(member.local);
            }
        }
    }

    fn write(&mut self, world: &mut R, roster: &Roster) {
        for siblings in self.siblings.chunk_by(|a, b| a.0 == b.0) {
            let target = roster.local_at(siblings[0].0);
            // The client's own entities may stand between them.
            let current = world.sources::<L>(target).filter_map(|source| roster.position_of_local(source));
            let in_place = current.zip(siblings).take_while(|(position, wanted)| *position == wanted.2).count();
            for &(_, _, source) in &siblings[in_place..] {
                world.link::<L>(roster.local_at(source), target);
            }
        }
    }
}
