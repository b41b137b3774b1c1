//! The same operations on the collections that one would write by hand.
//!
//! Like a registry, each checks a handle's generation. Unlike one, each iterates in whatever order is fastest for it.

mod collections;

use std::collections::HashMap;

use collections::{Collection, OptionVec, SortedVec, SparseSet};
use common::axes::{BATCH, Contender, Operation};
use common::scene::Scene;
use common::timing::{Job, job};

use crate::component::{Build, Sample, Subject};
use crate::cycle::Cycle;

pub fn contenders<T: Sample>() -> [(Contender, Build); 4] {
    [
        (Contender::OptionVec, Plain::<OptionVec<T>>::build),
        (Contender::SortedVec, Plain::<SortedVec<T>>::build),
        (Contender::SparseSet, Plain::<SparseSet<T>>::build),
        (Contender::HashMap, Plain::<HashMap<u32, T>>::build),
    ]
}

/// An index and its generation.
type Handle = (u32, u32);

struct Plain<C> {
    generations: Vec<u32>,
    anchors: Vec<u32>,
    values: C,
}

impl<C: Collection<Value: Sample>> Plain<C> {
    fn empty(capacity: usize) -> Self {
        Self { generations: vec![1; capacity], anchors: (0..capacity as u32).collect(), values: C::new(capacity) }
    }

    fn build(scene: &Scene) -> Box<dyn Subject> {
        let mut plain = Self::empty(scene.capacity);
        scene.holders.iter().for_each(|&index| plain.values.insert(index, C::Value::first()));
        Box::new(plain)
    }

    #[inline(always)]
    fn live(&self, (index, generation): Handle) -> Option<u32> {
        (self.generations.get(index as usize) == Some(&generation)).then_some(index)
    }

    fn probes(&self, batches: &[[u32; BATCH]]) -> Option<Cycle<[Handle; BATCH]>> {
        Cycle::new(batches.iter().map(|batch| batch.map(|index| (index, self.generations[index as usize]))))
    }

    fn lookups(&mut self, batches: &[[u32; BATCH]]) -> Option<Job<'_>> {
        let mut probes = self.probes(batches)?;
        Some(job(self, move |plain| {
            let mut touch = |handle| Some(plain.values.get_mut(plain.live(handle)?)?.touch());
            probes.next().iter().map(|&handle| touch(handle).unwrap_or(0)).fold(0, u32::wrapping_add)
        }))
    }

    fn edits(&mut self, batches: &[[u32; BATCH]]) -> Option<Job<'_>> {
        let mut probes = self.probes(batches)?;
        Some(job(self, move |plain| {
            let batch = probes.next();
            let mut remove = |handle| plain.values.remove(plain.live(handle)?);
            let removed = batch.iter().filter(|&&handle| remove(handle).is_some()).count();
            for &handle in batch {
                let index = plain.live(handle).expect("no entity is destroyed");
                plain.values.insert(index, C::Value::first());
            }
            removed as u32
        }))
    }
}

impl<C: Collection<Value: Sample>> Subject for Plain<C> {
    fn job<'a>(&'a mut self, operation: Operation, scene: &'a Scene) -> Option<Job<'a>> {
        match operation {
            Operation::Slice if !C::IS_SLICE => None,
            Operation::Iterate | Operation::Slice => Some(job(self, |plain| {
                plain.values.iter_mut().fold(0, |sum, (_, value)| sum.wrapping_add(value.touch()))
            })),
            Operation::Join => Some(job(self, |Self { anchors, values, .. }| {
                values
                    .iter_mut()
                    .fold(0, |sum, (index, value)| sum.wrapping_add(value.touch() ^ anchors[index as usize]))
            })),
            Operation::Get => self.lookups(&scene.hits),
            Operation::Miss => self.lookups(&scene.misses),
            Operation::Snapshot => Some(job((Self::empty(scene.capacity), self), |(copy, plain)| {
                copy.generations.clone_from(&plain.generations);
                copy.anchors.clone_from(&plain.anchors);
                copy.values.copy_from(&plain.values);
                0
            })),
            Operation::Edit => self.edits(&scene.hits),
            Operation::Narrow | Operation::Optional | Operation::With | Operation::Without | Operation::Destroy => None,
        }
    }

    fn age(&mut self, scene: &Scene) {
        if let Some(mut edits) = self.edits(scene.ageing()) {
            edits(scene.ageing().len());
        }
    }
}
