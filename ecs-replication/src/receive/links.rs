use alloc::vec::Vec;
use core::marker::PhantomData;

use ecs_registry::HasRelation;

use super::column::Column;
use super::members::NOWHERE;
use super::{Members, Sink};
use crate::error::{Error, damaged};
use crate::wire::{Before, Reader};

/// The mirror of a relation.
pub struct LinkSink<L> {
    column: Column<u32>,
    /// The position of each member's target, or `NOWHERE`.
    targets: Vec<u32>,
    /// The target and source of each link, by ascending target and in the order of siblings.
    siblings: Vec<(u32, u32)>,
    /// Whether those two stand for what the column holds, rather than for a plan.
    is_settled: bool,
    /// What follows each member as a target, and as a sibling.
    followers: Vec<[u32; 2]>,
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
            followers: Vec::new(),
            reached_from: Vec::new(),
            relation: PhantomData,
        }
    }

    /// Follows the chain of siblings from each target.
    fn line_up(&mut self, members: &Members) -> Result<(), Error> {
        let (len, mut links) = (members.planned().len(), 0);
        self.followers.clear();
        self.followers.resize(len, [NOWHERE; 2]);
        for (source, before) in self.column.planned(members).map(|(source, &before)| (source, Before(before))) {
            let position = members.planned_position(before.slot(), 0)?;
            self.followers[position as usize][usize::from(before.is_sibling())] = source;
            links += 1;
        }
        self.siblings.clear();
        self.targets.clear();
        self.targets.resize(len, NOWHERE);
        for (target, &[mut source, _]) in (0..).zip(&self.followers) {
            // A source follows one other at most, so this meets none twice.
            while source != NOWHERE {
                self.targets[source as usize] = target;
                self.siblings.push((target, source));
                source = self.followers[source as usize][1];
            }
        }
        if self.siblings.len() == links {
            Ok(())
        } else {
            damaged("its siblings are not in one line from their target")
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
    fn read(&mut self, item: usize, reader: &mut Reader<'_>, members: &Members) -> Result<(), Error> {
        self.column.read(item, reader, members)?;
        self.is_settled &= self.column.is_untouched(members);
        if self.is_settled { Ok(()) } else { self.line_up(members) }
    }

    fn check(&mut self, _world: &R, _members: &Members) -> Result<(), Error> {
        if !self.is_settled && !R::allows_cycles::<L>() && self.has_cycle() {
            return Err(Error::Cycle { relation: self.column.name });
        }
        Ok(())
    }

    fn commit(&mut self, members: &Members) {
        self.column.commit(members);
        self.is_settled = true;
    }

    /// With every wrong link gone, no member dies in a cascade, and no right link can close a cycle.
    fn unlink(&mut self, world: &mut R, members: &Members) {
        for (&local, &target) in members.locals().iter().zip(&self.targets) {
            if let Some(current) = world.target::<L>(local)
                && (target == NOWHERE || members.local_at(target) != current)
            {
                world.unlink::<L>(local);
            }
        }
    }

    fn write(&mut self, world: &mut R, members: &Members) {
        for siblings in self.siblings.chunk_by(|a, b| a.0 == b.0) {
            let target = members.local_at(siblings[0].0);
            // The client's own entities may stand between them.
            let current = world.sources::<L>(target).filter_map(|source| members.position_of_local(source));
            let in_place = current.zip(siblings).take_while(|(position, wanted)| *position == wanted.1).count();
            for &(_, source) in &siblings[in_place..] {
                world.link::<L>(members.local_at(source), target);
            }
        }
    }
}
