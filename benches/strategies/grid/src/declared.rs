//! The operations on a registry, through the calls that every strategy has.

use common::axes::{BATCH, Operation};
use common::scene::Scene;
use common::timing::{Job, job};
use ecs_registry::Restorable;
use ecs_registry::prelude::*;

use crate::component::{Sample, Subject};
use crate::cycle::Cycle;

/// What every entity has.
#[derive(Clone)]
pub struct Anchor(u32);

/// What `Scene::marked` have.
#[derive(Clone)]
pub struct Mark;

/// A registry that declares the component under test first.
pub trait Stage: Restorable + Has<Anchor> + Has<Mark> + Has<<Self as Stage>::Value> {
    type Value: Sample;

    /// The values, if the strategy has them as a slice.
    fn slice(&mut self) -> Option<&mut [Self::Value]> {
        None
    }
}

pub struct Declared<R> {
    world: R,
    /// By index.
    handles: Vec<Entity>,
}

impl<R: Stage> Declared<R> {
    pub fn build(scene: &Scene) -> Box<dyn Subject> {
        let mut world = R::new();
        let handles: Vec<_> = (0..scene.capacity as u32).map(|index| world.spawn((Anchor(index),))).collect();
        for &index in &scene.holders {
            world.insert(handles[index as usize], (R::Value::first(),));
        }
        Box::new(Self { world, handles })
    }

    fn probes(&self, batches: &[[u32; BATCH]]) -> Option<Cycle<[Entity; BATCH]>> {
        Cycle::new(batches.iter().map(|batch| batch.map(|index| self.handles[index as usize])))
    }

    fn lookups(&mut self, batches: &[[u32; BATCH]]) -> Option<Job<'_>> {
        let mut probes = self.probes(batches)?;
        Some(job(&mut self.world, move |world| {
            let found = probes.next().iter().map(|&entity| world.update(entity, R::Value::touch).unwrap_or(0));
            found.fold(0, u32::wrapping_add)
        }))
    }

    fn edits(&mut self, batches: &[[u32; BATCH]]) -> Option<Job<'_>> {
        let mut probes = self.probes(batches)?;
        Some(job(&mut self.world, move |world| {
            let batch = probes.next();
            let removed = batch.iter().filter(|&&entity| world.remove::<R::Value>(entity).is_some()).count();
            for &entity in batch {
                world.insert(entity, (R::Value::first(),));
            }
            // Lets a tracked component forget the removals.
            world.end_frame(Default::default());
            removed as u32
        }))
    }

    /// The new entities are of the one kind and take the indices of the old, so the scene stays as it is.
    fn respawns(&mut self, scene: &Scene) -> Option<Job<'_>> {
        let mut batches = Cycle::new(scene.hits.iter().copied())?;
        Some(job(self, move |Self { world, handles }| {
            let destroyed = batches.next().iter().filter(|&&index| world.destroy(handles[index as usize])).count();
            for _ in 0..destroyed {
                let entity = world.spawn((Anchor(0),));
                world.insert(entity, (R::Value::first(),));
                handles[entity.index() as usize] = entity;
            }
            world.end_frame(Default::default());
            destroyed as u32
        }))
    }
}

/// Adds up what the work gives for each item of a view.
macro_rules! sum {
    ($view:expr, |$item:pat_param| $work:expr) => {{
        let mut sum = 0u32;
        $view.each(|$item| sum = sum.wrapping_add($work));
        sum
    }};
}

impl<R: Stage> Subject for Declared<R> {
    fn job<'a>(&'a mut self, operation: Operation, scene: &'a Scene) -> Option<Job<'a>> {
        let touch = |sum: u32, value: &mut R::Value| sum.wrapping_add(value.touch());
        Some(match operation {
            Operation::Iterate => {
                job(&mut self.world, |world| sum!(world.view_mut::<&mut R::Value>(), |value| value.touch()))
            }
            Operation::Slice => job(self.world.slice()?, move |values| values.iter_mut().fold(0, touch)),
            Operation::Join => job(&mut self.world, |world| {
                sum!(world.view_mut::<(&mut R::Value, &Anchor)>(), |(value, anchor)| value.touch() ^ anchor.0)
            }),
            Operation::Narrow => {
                scene.marked.iter().for_each(|&index| _ = self.world.add(self.handles[index as usize], Mark));
                job(&mut self.world, move |world| {
                    sum!(world.view_mut::<&mut R::Value>().with::<Mark>(), |value| value.touch())
                })
            }
            Operation::Optional => job(&mut self.world, |world| {
                let mut view = world.view_mut::<(Option<&mut R::Value>, &Anchor)>();
                sum!(view, |(value, anchor)| value.map_or(anchor.0, Sample::touch))
            }),
            Operation::With => job(&mut self.world, |world| {
                let view = world.view::<&Anchor>().with::<R::Value>();
                view.into_iter().fold(0, |sum, anchor| sum.wrapping_add(anchor.0))
            }),
            Operation::Without => {
                job(&mut self.world, |world| world.view::<&Anchor>().without::<R::Value>().count() as u32)
            }
            Operation::Get => self.lookups(&scene.hits)?,
            Operation::Miss => self.lookups(&scene.misses)?,
            Operation::Snapshot => job((self.world.snapshot(), &mut self.world), |(snapshot, world)| {
                world.snapshot_into(snapshot);
                0
            }),
            Operation::Edit => self.edits(&scene.hits)?,
            Operation::Destroy => self.respawns(scene)?,
        })
    }

    fn age(&mut self, scene: &Scene) {
        if let Some(mut edits) = self.edits(scene.ageing()) {
            edits(scene.ageing().len());
        }
    }

    fn bytes(&self) -> Option<usize> {
        let row = self.world.stats().iter().next()?;
        let has_rows = ["Sparse", "Packed"].iter().any(|name| row.strategy.to_string().starts_with(name));
        let unused = if has_rows { row.limit - row.count } else { 0 };
        Some(row.bytes - unused * (size_of::<R::Value>() + size_of::<u32>()))
    }
}
