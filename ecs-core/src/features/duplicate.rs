//! Copying an entity, with all that cascades from it.

use core::iter::successors;

use crate::base::entity::Entity;
use crate::base::error::Error;
use crate::base::memory::Layout;
use crate::base::unwind::finally;
use crate::declare::{Cloneable, ComponentOf, Declared, DuplicateFn, ItemVisitor, Probe, SideState, Walk};
use crate::features::blueprint::Blueprint;
use crate::features::relations::{Family, tables, tables_mut};
use crate::state::{Core, core_mut};

impl<R: Declared + Walk<Cloneable>> Probe<R> {
    /// How to copy an entity of a registry.
    pub const DUPLICATE: Option<DuplicateFn<R>> = Some(|registry, entity| duplicate(core_mut(registry), entity));
}

/// Checks that everything fits before it makes anything.
pub fn duplicate<R: Declared>(core: &mut Core<R>, entity: Entity) -> Result<Entity, Error> {
    let root = core.live(entity)?;
    let family = Family::gather::<R>(&mut core.side, root);
    let mut work = finally(Duplicating { core, family, root, unfilled: None }, Duplicating::finish);
    work.check_room()?;
    // Cloned first, so that a panic in the `Clone` of a lone entity changes nothing.
    let mut first = Some(work.core.blueprint(root));
    work.make_copies();
    work.unfilled = Some(root);
    while let Some(member) = work.unfilled {
        let mut values = first.take().unwrap_or_else(|| work.core.blueprint(member));
        work.unfilled = work.after(member);
        R::visit_components(&mut Filling { copy: work.copy_of(member), work: &mut work, values: &mut values });
    }
    Ok(work.copy_of(root))
}

struct Duplicating<'a, R: Declared> {
    core: &'a mut Core<R>,
    family: Family,
    root: usize,
    /// From this member on, the copies have no values yet.
    unfilled: Option<usize>,
}

impl<R: Declared> Duplicating<'_, R> {
    fn after(&self, member: usize) -> Option<usize> {
        self.family.after(tables::<R>(&self.core.side), member)
    }

    fn members(&self) -> impl Iterator<Item = usize> {
        successors(Some(self.root), |&member| self.after(member))
    }

    /// Calls `visit` for each member from `next` on.
    fn each(&mut self, mut next: Option<usize>, visit: impl Fn(&mut Self, usize)) {
        while let Some(member) = next {
            visit(self, member);
            next = self.after(member);
        }
    }

    /// The copy of the entity at `index`, or that entity itself if it is not a member.
    fn copy_of(&self, index: usize) -> Entity {
        self.core.entities.entity_at(self.family.copy_of(tables::<R>(&self.core.side), index).unwrap_or(index))
    }

    fn check_room(&self) -> Result<(), Error> {
        if self.members().count() > self.core.room() {
            return Err(Core::<R>::FULL);
        }
        let mut fitting = Fitting { work: self, outcome: Ok(()) };
        R::visit_components(&mut fitting);
        fitting.outcome
    }

    /// Makes every entity and link before any user code runs.
    fn make_copies(&mut self) {
        self.each(Some(self.root), |Self { core, family, .. }, member| {
            let kind = core.kind_at(member);
            let copy = core.occupy(kind).expect("`check_room` counted the vacancies");
            core.entities.set_enabled(copy, core.entities.is_enabled(member));
            core.side.duplicate(member, copy);
            family.set_copy(tables_mut::<R>(&mut core.side), member, copy);
        });
        self.each(Some(self.root), |work, member| {
            let copy = work.copy_of(member).index() as usize;
            work.family.link_copy(tables_mut::<R>(&mut work.core.side), member, copy);
        });
    }

    /// After a panic, the copies that were never filled go.
    fn finish(&mut self) {
        self.each(self.unfilled, |work, member| {
            let copy = work.copy_of(member).index() as usize;
            work.core.side.forget(copy);
            work.core.release(copy);
        });
        self.family.release(tables_mut::<R>(&mut self.core.side));
    }
}

struct Fitting<'a, 'c, R: Declared> {
    work: &'a Duplicating<'c, R>,
    outcome: Result<(), Error>,
}

impl<R: Declared> ItemVisitor<R> for Fitting<'_, '_, R> {
    fn component<T: ComponentOf<R>>(&mut self) {
        if const { Core::<R>::limit_of::<T>() < R::Layout::CAPACITY && T::ABILITIES.clone.is_some() } {
            let core = &*self.work.core;
            let copied = self.work.members().filter(|&member| core.holds::<T>(member)).count();
            if self.outcome.is_ok() && core.count::<T>() + copied > Core::<R>::limit_of::<T>() {
                self.outcome = Err(Core::<R>::storage_full::<T>());
            }
        }
    }
}

struct Filling<'a, 'c, R: Declared> {
    work: &'a mut Duplicating<'c, R>,
    values: &'a mut Blueprint<R>,
    copy: Entity,
}

impl<R: Declared> ItemVisitor<R> for Filling<'_, '_, R> {
    fn component<T: ComponentOf<R>>(&mut self) {
        let Some(mut value) = self.values.take::<T>() else { return };
        if let Some(map_entities) = T::ABILITIES.map {
            let work = &*self.work;
            map_entities(&mut value, &mut |handle| work.core.live(handle).map_or(handle, |index| work.copy_of(index)));
        }
        self.work.core.add(self.copy, value).expect("the copy is alive, and `check_room` found room");
    }
}
