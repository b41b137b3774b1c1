//! Copying an entity, with all that cascades from it.

use core::iter::successors;

use crate::base::entity::Entity;
use crate::base::error::Error;
use crate::base::mask::{BITS, bit};
use crate::base::message::fail;
use crate::base::unwind::finally;
use crate::declare::{ComponentOf, Declared};
use crate::state::links::Family;
use crate::state::stores::{each_column, each_store};
use crate::state::{Core, Signature};

/// Whether a copy of an entity would lack nothing but transient values.
const fn is_copyable<R: Declared, T: ComponentOf<R>>() -> bool {
    T::ABILITIES.clone.is_some() || R::DECLARATION.items[T::ID].transient
}

#[cfg(all(feature = "serde", feature = "alloc"))]
pub fn all_are_copyable<R: Declared>() -> bool {
    let all = &mut true;
    each_component!(|all: &mut bool| *all &= is_copyable::<R, T>());
    *all
}

/// Fails the build unless every component `is_copyable`.
#[inline(always)]
pub fn assert_copyable<R: Declared>() {
    each_component!(
        #[inline(always)]
        || {
            const {
                if !is_copyable::<R, T>() {
                    let name = R::DECLARATION.items[T::ID].name;
                    fail(&[
                        "`",
                        name,
                        "` is not `Clone`, so an entity that may have it cannot be copied; derive `Clone`",
                    ]);
                }
            }
        }
    );
}

/// Checks that everything fits before it makes anything. Values that are not `Clone` are left out.
pub fn duplicate<R: Declared>(core: &mut Core<R>, entity: Entity) -> Result<Entity, Error> {
    let root = core.live(entity)?;
    let family = Family::gather(&mut core.side.links, root);
    let mut work = finally(Duplicating { core, family, root, unfilled: None }, Duplicating::finish);
    work.check_room()?;
    work.make_copies();
    work.unfilled = Some(root);
    while let Some(member) = work.unfilled {
        work.fill(member);
    }
    Ok(copy_of(work.core, work.family, root))
}

/// The components of an entity that can be cloned.
fn cloned_of<R: Declared>(core: &Core<R>, index: usize) -> Signature<R> {
    let mut cloned = Signature::EMPTY;
    let set = &mut cloned;
    each_component!(
        #[inline(always)]
        |set: &mut Signature<R>, core: &Core<R>, index: usize| {
            set.set_id(T::ID, const { T::ABILITIES.clone.is_some() } && core.holds::<T>(index));
        }
    );
    cloned
}

/// The copy of the entity at `index`, or that entity itself if it is not a member.
fn copy_of<R: Declared>(core: &Core<R>, family: Family, index: usize) -> Entity {
    core.entities.entity_at(family.copy_of(&core.side.links, index).unwrap_or(index))
}

struct Duplicating<'a, R: Declared> {
    core: &'a mut Core<R>,
    family: Family,
    root: usize,
    /// From this member on, the copies have no values yet.
    unfilled: Option<usize>,
}

impl<R: Declared> Duplicating<'_, R> {
    fn members(&self) -> impl Iterator<Item = usize> {
        successors(Some(self.root), |&member| self.family.after(&self.core.side.links, member))
    }

    /// Calls `visit` for each member from `next` on.
    fn each(&mut self, mut next: Option<usize>, visit: impl Fn(&mut Core<R>, &mut Family, usize)) {
        while let Some(member) = next {
            visit(self.core, &mut self.family, member);
            next = self.family.after(&self.core.side.links, member);
        }
    }

    fn check_room(&self) -> Result<(), Error> {
        let core = &*self.core;
        let mut room = if self.members().count() > core.room() { Err(Core::<R>::FULL) } else { Ok(()) };
        let cloned = self.members().fold(Signature::EMPTY, |all, member| all.union(cloned_of(core, member)));
        each_column(cloned, &mut |_, column| {
            let holders = self.members().filter(|&member| column.holders(core, member / BITS) & bit(member) != 0);
            room = room.and_then(|()| column.fits(core, holders.count()));
        });
        room
    }

    /// Makes every entity and link before any user code runs.
    fn make_copies(&mut self) {
        self.each(Some(self.root), |core, family, member| {
            let copy = core.occupy(core.kind_at(member)).expect("`check_room` counted the vacancies");
            core.entities.set_enabled(copy, core.entities.is_enabled(member));
            family.set_copy(&mut core.side.links, member, copy);
        });
        self.each(Some(self.root), |core, family, member| {
            let copy = copy_of(core, *family, member).index() as usize;
            family.link_copy(&mut core.side.links, member, copy);
        });
    }

    /// Clones all of a member's values before any hook runs. After a panic, those that no hook has heard of go.
    fn fill(&mut self, member: usize) {
        let (family, cloned) = (self.family, cloned_of(self.core, member));
        let copy = copy_of(self.core, family, member);
        let index = copy.index() as usize;
        let mut work = finally((&mut *self.core, cloned), |(core, unheard)| {
            if *unheard != Signature::EMPTY {
                each_column(*unheard, &mut |_, column| column.discard(core, index, false));
            }
        });
        let (core, unheard) = &mut *work;
        let map = |core: &Core<R>, handle| core.live(handle).map_or(handle, |index| copy_of(core, family, index));
        each_store(cloned, &mut |store| store.duplicate(core, member, copy, &map));
        self.unfilled = family.after(&core.side.links, member);
        if const { R::ANY_HOOK_FNS } {
            each_column(cloned, &mut |id, column| {
                unheard.set_id(id, false);
                column.run_add_hooks(core, index);
            });
        }
        *unheard = Signature::EMPTY;
    }

    /// After a panic, the copies that were never filled go.
    fn finish(&mut self) {
        self.each(self.unfilled, |core, family, member| {
            let copy = copy_of(core, *family, member).index() as usize;
            core.side.forget(copy);
            core.release(copy);
        });
        self.family.release(&mut self.core.side.links);
    }
}
