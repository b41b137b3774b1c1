//! A registry and its model, stepped together.

use ecs_registry::prelude::*;

use crate::map::{Model, Refusal};
use crate::operation::{Kind, Operation};
use crate::probe;
use crate::worlds::{COLUMNS, PLAIN, Subject, TRACKED};

pub struct Trial<R> {
    world: R,
    model: Model,
    /// An earlier state, for `clone_from` to overwrite.
    spare: R,
    next_id: u32,
}

#[track_caller]
fn assert_same<T: PartialEq + std::fmt::Debug>(real: Result<T, Error>, expected: Result<T, Refusal>) {
    match (real.map_err(Refusal::from), expected) {
        // When the registry and a storage are both full, either may be named.
        (Err(Refusal::StorageFull), Err(Refusal::RegistryFull)) => {}
        (real, expected) => assert_eq!(real, expected),
    }
}

impl<R: Subject> Trial<R> {
    pub fn new() -> Self {
        Self { world: R::new(), model: Model::new(R::CAPACITY, R::LIMITS, R::BY_KIND), spare: R::new(), next_id: 1 }
    }

    pub fn step(&mut self, operation: Operation) {
        let (id, entity) = (self.next_id, self.model.handle(operation.slot, operation.age));
        self.next_id += operation.amount + 1;
        match operation.fault {
            None => self.apply(operation, entity, id),
            Some((fault, spared)) => {
                if probe::inject(fault, spared, || self.apply(operation, entity, id)).is_none() {
                    self.recover(operation, entity, id);
                }
            }
        }
        assert_eq!(self.world.len(), self.model.entities.len(), "after {operation:?}");
        self.compare(entity, operation.column);
    }

    /// The registry goes first, so a panic leaves the model as it was before the operation.
    fn apply(&mut self, Operation { kind, column: t, amount, .. }: Operation, entity: Entity, id: u32) {
        let Self { world, model, spare, .. } = self;
        let (column, u, v) = (R::COLUMNS[t], (t + 1) % COLUMNS, (t + 2) % COLUMNS);
        match kind {
            Kind::Create => assert_same(world.try_create(), model.spawn(&[], id)),
            Kind::Spawn => assert_same(column.spawn(world, id), model.spawn(&[t, u], id)),
            Kind::SpawnBatch => assert_same(
                column.spawn_batch(world, id..id + amount),
                (id..id + amount).try_for_each(|id| model.spawn(&[t, u], id).map(drop)),
            ),
            Kind::Destroy => assert_eq!(world.destroy(entity), model.destroy(entity)),
            Kind::Add => assert_same(
                column.add(world, entity, id),
                model.insert(entity, &[t], id).map(|()| model.get(t, entity).unwrap()),
            ),
            Kind::Insert => assert_same(column.insert(world, entity, id), model.insert(entity, &[t, u], id)),
            Kind::GetOrInsert => assert_same(
                column.get_or_insert(world, entity, id),
                model.insert(entity, &[t], model.get(t, entity).unwrap_or(id)).map(|()| model.get(t, entity).unwrap()),
            ),
            Kind::Write => assert_eq!(
                column.write(world, entity, id),
                model.get(t, entity).is_some() && model.insert(entity, &[t], id).is_ok()
            ),
            Kind::Remove => assert_eq!(column.remove(world, entity), model.remove(t, entity)),
            Kind::Take => {
                let both = model.get(t, entity).zip(model.get(u, entity));
                assert_eq!(column.take(world, entity), both);
                if both.is_some() {
                    _ = (model.remove(t, entity), model.remove(u, entity));
                }
            }
            Kind::Strip => {
                column.strip(world, entity);
                _ = (model.remove(t, entity), model.remove(u, entity));
            }
            Kind::SetEnabled => {
                assert_same(world.try_set_enabled(entity, amount > 40), model.set_enabled(entity, amount > 40));
            }
            Kind::Join => {
                let mut expected = Vec::new();
                for entity in model.matches(&[t, u]) {
                    let [first, second, third] = [t, u, v].map(|column| model.get(column, entity));
                    expected.push((entity, first.unwrap(), second.unwrap(), third));
                    model.insert(entity, &[t], id).unwrap();
                }
                assert_eq!(column.join(world, id, amount.saturating_sub(70) as usize), expected);
            }
            Kind::Filter => {
                let has = |column: usize, entity: &Entity| model.columns[column].contains_key(&entity.index());
                let expected = model.entities.values().copied().filter(|e| (has(t, e) || has(u, e)) && !has(v, e));
                assert_eq!(column.filter(world), Vec::from_iter(expected));
            }
            Kind::Chunks => {
                let pair = |entity| model.get(t, entity).zip(model.get(u, entity)).unwrap();
                assert_eq!(column.chunks(world), Vec::from_iter(model.matches(&[t, u]).into_iter().map(pair)));
            }
            Kind::Retain => {
                let keep = |entity: Entity| !entity.index().is_multiple_of(amount % 5 + 1);
                column.retain(world, &keep);
                model.matches(&[t]).into_iter().filter(|&e| !keep(e)).for_each(|e| _ = model.destroy(e));
            }
            Kind::RemoveAll => {
                column.remove_all(world);
                model.columns[t].clone().keys().for_each(|index| _ = model.remove(t, model.entities[index]));
            }
            Kind::Clear => {
                world.clear();
                model.entities.clone().into_values().for_each(|entity| _ = model.destroy(entity));
                model.forget_pages();
            }
            Kind::Clone => {
                let copy = world.clone();
                assert!(copy == *world);
                *world = copy;
            }
            Kind::CloneFrom => {
                spare.clone_from(world);
                assert!(spare == world);
                std::mem::swap(world, spare);
            }
            Kind::Defer => {
                let ids = id..id + amount % 12;
                assert_eq!(column.defer(world, entity, ids.clone()), model.defer(entity, &[t, u], ids));
            }
            Kind::EndFrame => {
                assert_eq!(world.news(), TRACKED.map(|column| model.news(column, R::LOG)));
                world.end_frame(std::time::Duration::ZERO);
                model.end_frame();
            }
            Kind::Audit => self.audit(),
        }
    }

    /// After a panic an operation may be partly done. Checks that nothing else happened, and brings the model level.
    fn recover(&mut self, Operation { kind, column: t, .. }: Operation, target: Entity, id: u32) {
        let Self { world, model, .. } = self;
        let bundle = [t, (t + 1) % COLUMNS];
        let touched = match kind {
            Kind::Clear => Vec::from_iter(model.entities.values().copied()),
            Kind::Retain => model.matches(&[t]),
            Kind::RemoveAll => model.columns[t].keys().map(|index| model.entities[index]).collect(),
            Kind::Destroy | Kind::Add | Kind::Insert | Kind::Remove | Kind::Take | Kind::Strip => vec![target],
            Kind::SpawnBatch => {
                for id in id..id + (world.len() - model.entities.len()) as u32 {
                    model.spawn(&bundle, id).unwrap();
                }
                vec![]
            }
            _ => vec![],
        };
        let destroys = matches!(kind, Kind::Clear | Kind::Retain | Kind::Destroy);
        for entity in touched {
            if destroys && !world.contains(entity) {
                model.destroy(entity);
                continue;
            }
            for column in (0..COLUMNS).filter(|column| destroys || bundle.contains(column)) {
                match R::COLUMNS[column].get(world, entity) {
                    same if same == model.get(column, entity) => {}
                    Some(_) if matches!(kind, Kind::Add | Kind::Insert) => model.insert(entity, &[column], id).unwrap(),
                    _ => _ = model.remove(column, entity),
                }
            }
        }
        self.audit();
    }

    fn compare(&self, entity: Entity, column: usize) {
        let Self { world, model, .. } = self;
        let (alive, enabled) = (model.contains(entity), !model.disabled.contains(&entity.index()));
        assert_eq!((world.contains(entity), world.is_enabled(entity)), (alive, alive && enabled), "{entity}");
        assert_eq!(R::COLUMNS[column].get(world, entity), model.get(column, entity), "{entity}, column {column}");
        assert_eq!(R::COLUMNS[column].count(world), model.columns[column].len(), "column {column}");
    }

    /// Compares everything, and checks that each value in existence is held by one of the two registries.
    pub fn audit(&self) {
        let Self { world, model, spare, .. } = self;
        assert!(world.entities().eq(model.entities.values().copied()));
        assert!(world.entities().filter(|&e| !world.is_enabled(e)).map(|e| e.index()).eq(model.disabled.clone()));
        let mut held = 0;
        for (place, (column, values)) in R::COLUMNS.iter().zip(&model.columns).enumerate() {
            assert_eq!(column.count(world), values.len(), "column {place}");
            for (index, &id) in values {
                assert_eq!(column.get(world, model.entities[index]), Some(id), "index {index}, column {place}");
            }
            held += if PLAIN.contains(&place) { 0 } else { values.len() + column.count(spare) };
        }
        assert_eq!(probe::live(), held, "values leaked");
        probe::dropped();
    }
}
