use alloc::vec::Vec;
use core::hint::cold_path;

use ecs_registry::{Entity, Has, Signature};

use super::column::Column;
use super::members::NOWHERE;
use super::sinks::Translator;
use super::{Mapper, Members, Sink};
use crate::error::Error;
use crate::wire::{Comparer, Reader, Replicable};

/// The mirror of a component.
pub struct ComponentSink<T> {
    column: Column<T>,
    translator: Translator<T>,
    comparer: Comparer,
    /// For each local index, the place of its value in the column, or `NOWHERE`.
    places: Vec<u32>,
    /// The layouts of the column and of the members that `places` was made for.
    layouts: [u64; 2],
    /// How many of the column's values `add_to_kind` has passed.
    passed: usize,
    /// What a comparison finds: the places of the values that differ, and the entities with none in the mirror.
    differing: Vec<u32>,
    others: Vec<Entity>,
}

impl<T: Replicable> ComponentSink<T> {
    pub fn new(name: &'static str, mapper: Option<Mapper<T>>) -> Self {
        let (column, translator) = (Column::new(name), Translator::new(mapper));
        let (comparer, places, layouts, passed, differing, others) = Default::default();
        Self { column, translator, comparer, places, layouts, passed, differing, others }
    }

    fn find_places(&mut self, members: &Members) {
        let layouts = [self.column.layout, members.layout];
        if self.layouts != layouts {
            self.layouts = layouts;
            self.places.clear();
            self.places.resize(members.local_end(), NOWHERE);
            for (place, position) in (0..).zip(&self.column.positions) {
                self.places[members.local_at(*position).index() as usize] = place;
            }
        }
    }

    fn compare<R: Has<T>>(&mut self, world: &R, members: &Members) {
        let Self { translator, comparer, places, differing, others, .. } = self;
        let held = &self.column.values;
        others.clear();
        others.reserve(held.len());
        if translator.maps() {
            sweep(world, places, held, others, move |wanted, value| {
                comparer.same(translator.translate(wanted, members), value)
            });
        } else {
            sweep(world, places, held, others, move |wanted, value| comparer.same(wanted, value));
        }
        differing.clear();
        differing.reserve(held.len());
        others.retain(|entity| {
            let place = places.get(entity.index() as usize).filter(|&&place| place != NOWHERE);
            differing.extend(place);
            place.is_none()
        });
    }
}

/// Lists the entities whose value is not the mirror's. Most of a quiet tick is spent here.
#[inline(always)]
fn sweep<R: Has<T>, T: 'static>(
    world: &R,
    places: &[u32],
    held: &[T],
    found: &mut Vec<Entity>,
    mut same: impl FnMut(&T, &T) -> bool,
) {
    world.view::<(Entity, &T)>().include_disabled().each(
        #[inline(always)]
        move |(entity, value)| {
            let wanted = places.get(entity.index() as usize).and_then(|&place| held.get(place as usize));
            if !wanted.is_some_and(|wanted| same(wanted, value)) {
                // This keeps the loop's state in registers.
                cold_path();
                found.push(entity);
            }
        },
    );
}

impl<R: Has<T>, T: Replicable> Sink<R> for ComponentSink<T> {
    fn read(&mut self, item: usize, reader: &mut Reader<'_>, members: &Members) -> Result<(), Error> {
        self.column.read(item, reader, members)
    }

    fn check(&mut self, world: &R, members: &Members) -> Result<(), Error> {
        let room = world.room::<T>();
        // A storage as large as the registry has room whenever the entities do.
        if room >= self.column.most_planned() || room + world.count::<T>() >= R::CAPACITY {
            return Ok(());
        }
        let taken = members.owned().filter(|&entity| world.has::<T>(entity)).count();
        match self.column.planned(members).count().saturating_sub(room + taken) {
            0 => Ok(()),
            excess => Err(Error::StorageFull { component: self.column.name, excess }),
        }
    }

    fn commit(&mut self, members: &Members) {
        self.column.commit(members);
        self.passed = 0;
    }

    fn add_to_kind(&mut self, position: u32, kind: &mut Signature<R>) {
        let positions = &self.column.positions;
        self.passed += positions[self.passed..].iter().take_while(|&&held| held < position).count();
        if positions.get(self.passed) == Some(&position) {
            *kind = kind.with::<T>();
        }
    }

    fn write(&mut self, world: &mut R, members: &Members) {
        self.find_places(members);
        self.compare(world, members);
        let Column { positions, values, .. } = &self.column;
        if world.count::<T>() - self.others.len() < values.len() {
            let lacking = (0..).zip(positions).filter(|&(_, &position)| !world.has::<T>(members.local_at(position)));
            self.differing.extend(lacking.map(|(place, _)| place));
        }
        // Removals go first, so that the storage needs no more room than the tick itself does.
        for &entity in self.others.iter().filter(|&&entity| members.position_of_local(entity).is_some()) {
            world.strip::<(T,)>(entity);
        }
        for &place in &self.differing {
            let (position, value) = (&positions[place as usize], &values[place as usize]);
            // Unlike a write in place, this runs the hooks.
            world.insert(members.local_at(*position), (self.translator.translate(value, members).clone(),));
        }
    }
}
