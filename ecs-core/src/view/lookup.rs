//! Reaching particular entities through a view.

use core::hint::{assert_unchecked, cold_path};
use core::marker::PhantomData;
use core::mem::MaybeUninit;

use super::{Join, Scope, View};
use crate::base::entity::Entity;
use crate::base::mask::{BITS, Spot, Word, ones};
use crate::base::memory::Layout;
use crate::declare::Declared;
use crate::declare::validate::assert_addressed;
use crate::query::{Filter, Query, lend};

impl<'w, R: Declared, Q: Query<R>, F: Filter<R>, S: Scope> View<'w, R, Q, F, S> {
    /// The index of an entity that matches, and a state to get its item from.
    #[inline(always)]
    fn locate(&self, entity: Entity) -> Option<(Q::State, usize)> {
        profile!(self.count_lookup(entity));
        let mut join = self.join();
        // SAFETY: the view is borrowed.
        let index = unsafe { join.entities.generations::<R::Layout>() }.index_of(entity)?;
        // SAFETY: the view is borrowed, and the entity is alive.
        unsafe { join.holds(index) }.then(|| (*join.query(), index))
    }

    /// `get` with every load ahead of any test, so that a loop of lookups can vectorise. Whether a target still lives is
    /// hard to predict.
    ///
    /// # Safety
    ///
    /// `Q::IS_ONE_COPY`, and the view has no filter or scope, so that it has the whole column to read.
    #[inline(always)]
    unsafe fn copy_eagerly<'a>(&self, entity: Entity) -> Option<Q::Shared<'w, 'a>> {
        profile!(self.count_lookup(entity));
        let last = R::Layout::CAPACITY as u32 - 1;
        let index =
            if R::Layout::CAPACITY.is_power_of_two() { entity.index() & last } else { entity.index().min(last) };
        let (mut join, index) = (self.join(), index as usize);
        // SAFETY: the view is borrowed, and the index is below the capacity. No generation is negated to `i32::MIN`. By the
        // presence invariant a slot whose bit is set has a value.
        unsafe {
            let slot = join.entities.generations::<R::Layout>().0[index];
            let skipped = join.entities.disabled.half(index) & u32::from(join.skips_disabled).wrapping_neg();
            let (copy, held) = Q::copy_slot(join.query(), index);
            // The optimiser moves no load past this, and so none behind a branch.
            assert_unchecked(slot != i32::MIN);
            // What is rare goes first, in one comparison. The test that is left is then so short that the optimiser
            // makes no branch of it. A dead slot may pass for a forged generation, but has no component.
            let (mismatch, is_held) = (slot as u32 ^ entity.generation(), (held & !skipped) >> (index % 32) & 1);
            if (entity.index() > last) | (mismatch | is_held == 0) {
                cold_path();
                return None;
            }
            if slot as u32 == entity.generation() { Some(copy.assume_init()) } else { None }
        }
    }

    /// That state for whatever lives at `index`, if it matches.
    #[inline(always)]
    pub(super) fn state_at(&self, index: usize) -> Option<Q::State> {
        let mut join = self.join();
        // SAFETY: the view is borrowed, and the index is checked.
        (index < R::Layout::CAPACITY && unsafe { join.owns_slot(index) && join.is_wanted(index) })
            .then(|| *join.query())
    }

    /// `locate` for the only match.
    #[inline]
    fn locate_single(&self) -> Option<(Q::State, usize)> {
        profile!(self.count_pass(crate::state::Pass::Lend));
        let (word, bits) = self.next_word(0)?;
        let is_alone = bits.is_power_of_two() && self.next_word((word + 1) * BITS).is_none();
        Some((*self.join().query(), ones(word, bits).next().filter(|_| is_alone)?))
    }

    /// Whether an entity matches.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Ammo(5),));
    /// assert!(world.view::<&Ammo>().contains(ship) && !world.view::<&Health>().contains(ship));
    /// ```
    #[inline]
    pub fn contains(&self, entity: Entity) -> bool {
        self.locate(entity).is_some()
    }

    /// Lends `visit` the item of an entity that matches, and returns what it returns. It works under every strategy.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Position(3), Velocity(2)));
    /// let mut moving = world.view_mut::<(&mut Position, &Velocity)>();
    /// assert_eq!(moving.update(ship, |(position, velocity)| position.0 += velocity.0), Some(()));
    /// assert_eq!(world.read(ship), Some(Position(5)));
    /// ```
    #[inline(always)]
    pub fn update<U>(&mut self, entity: Entity, visit: impl FnOnce(Q::Item<'_>) -> U) -> Option<U> {
        let (mut state, index) = self.locate(entity)?;
        // SAFETY: the entity matches, the view is borrowed exclusively, and `visit` cannot keep the item.
        Some(unsafe { lend::<R, Q, U>(&mut state, Spot::of(index), visit) })
    }
}

// `A` is named so that `cargo check` looks at it: see `storage::address`.
impl<'w, R: Declared, Q: Query<R, Addresses = A>, F: Filter<R>, S: Scope, A> View<'w, R, Q, F, S> {
    /// The item of an entity that matches, with `&mut T` and `Mut<T>` as `&T`.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Ammo(5),));
    /// assert_eq!(world.view::<&Ammo>().get(ship), Some(&Ammo(5)));
    /// assert_eq!(world.view::<&Ammo>().with::<Player>().get(ship), None);
    /// ```
    #[inline(always)]
    pub fn get(&self, entity: Entity) -> Option<Q::Shared<'w, '_>> {
        const { assert_addressed::<R>(Q::SPLIT) };
        // A filter could let another view write some of the column. Only a scope that narrows has a size.
        if const { Q::IS_ONE_COPY && F::IS_EMPTY && size_of::<S>() == 0 } {
            // SAFETY: that is what was just checked.
            return unsafe { self.copy_eagerly(entity) };
        }
        let (mut state, index) = self.locate(entity)?;
        // SAFETY: the entity matches, and the view is borrowed.
        Some(unsafe { Q::shared(&mut state, Spot::of(index)) })
    }

    /// The item of an entity that matches.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Ammo(5),));
    /// world.view_mut::<&mut Ammo>().get_mut(ship).unwrap().0 -= 1;
    /// assert_eq!(world.get(ship), Some(&Ammo(4)));
    /// ```
    #[inline(always)]
    pub fn get_mut(&mut self, entity: Entity) -> Option<Q::Item<'_>> {
        const { assert_addressed::<R>(Q::SPLIT) };
        self.reborrow().into_item(entity)
    }

    #[inline(always)]
    pub(crate) fn into_item(self, entity: Entity) -> Option<Q::Item<'w>> {
        let (mut state, index) = self.locate(entity)?;
        // SAFETY: the entity matches, and the view is consumed.
        Some(unsafe { Q::item(&mut state, Spot::of(index)) })
    }

    /// The items of several entities at once, or `None` if one does not match or is given twice.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let (ship, depot) = (world.spawn((Ammo(0),)), world.spawn((Ammo(20),)));
    /// let mut guns = world.view_mut::<&mut Ammo>();
    /// let [empty, full] = guns.get_disjoint_mut([ship, depot]).unwrap();
    /// std::mem::swap(empty, full);
    /// assert_eq!(guns.get(ship), Some(&Ammo(20)));
    /// assert!(guns.get_disjoint_mut([ship, ship]).is_none());
    /// ```
    #[inline]
    pub fn get_disjoint_mut<const N: usize>(&mut self, entities: [Entity; N]) -> Option<[Q::Item<'_>; N]> {
        const { assert_addressed::<R>(Q::SPLIT) };
        let distinct = (0..N).all(|at| !entities[..at].contains(&entities[at]));
        if !distinct || !entities.iter().all(|&entity| self.contains(entity)) {
            return None;
        }
        // SAFETY: the entities match, live handles that differ have different indices, and the view is borrowed
        // exclusively.
        Some(entities.map(|entity| unsafe { Q::item(self.join().query(), Spot::of(entity.index() as usize)) }))
    }

    /// The item of the only match, with `&mut T` and `Mut<T>` as `&T`, or `None` if there are none or several.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// world.spawn((Ammo(5),));
    /// assert_eq!(world.view::<&Ammo>().single(), Some(&Ammo(5)));
    /// world.spawn((Ammo(6),));
    /// assert_eq!(world.view::<&Ammo>().single(), None);
    /// ```
    #[inline]
    pub fn single(&self) -> Option<Q::Shared<'w, '_>> {
        const { assert_addressed::<R>(Q::SPLIT) };
        let (mut state, index) = self.locate_single()?;
        // SAFETY: the entity matches, and the view is borrowed.
        Some(unsafe { Q::shared(&mut state, Spot::of(index)) })
    }

    /// The item of the only match, or `None` if there are none or several.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Ammo(5), Player));
    /// world.view_mut::<&mut Ammo>().with::<Player>().single_mut().unwrap().0 -= 1;
    /// assert_eq!(world.get(ship), Some(&Ammo(4)));
    /// ```
    #[inline]
    pub fn single_mut(&mut self) -> Option<Q::Item<'_>> {
        const { assert_addressed::<R>(Q::SPLIT) };
        let (mut state, index) = self.locate_single()?;
        // SAFETY: the entity matches, and the view is borrowed exclusively.
        Some(unsafe { Q::item(&mut state, Spot::of(index)) })
    }
}

/// A view's matches by index, in whatever order. Each look starts from a fresh copy of the join.
pub struct AnyOrder<'v, R: Declared, Q: Query<R>, F: Filter<R>, S> {
    start: Join<R, Q, F, S>,
    /// An index that has passed `owns`.
    parent: Option<usize>,
    view: PhantomData<&'v mut ()>,
}

impl<R: Declared, Q: Query<R>, F: Filter<R>, S: Scope> View<'_, R, Q, F, S> {
    #[inline(always)]
    pub(crate) fn in_any_order(&mut self) -> AnyOrder<'_, R, Q, F, S> {
        profile!(self.count_pass(crate::state::Pass::Lend));
        AnyOrder { start: self.join(), parent: None, view: PhantomData }
    }
}

impl<R: Declared, Q: Query<R>, F: Filter<R>, S: Scope> AnyOrder<'_, R, Q, F, S> {
    /// Which of some entities of a word match.
    #[inline(always)]
    pub fn among(&self, word: usize, wanted: Word) -> Word {
        // SAFETY: the view is borrowed, and the word is in bounds.
        if word < self.start.words { unsafe { { self.start }.word(word, wanted) } } else { 0 }
    }

    /// Whether an entity lives at `index` and matches, leaving the change filters aside.
    #[inline(always)]
    fn owns(&self, index: usize) -> bool {
        // SAFETY: the view is borrowed, and the index is checked.
        index < R::Layout::CAPACITY && unsafe { { self.start }.owns_slot(index) }
    }

    /// Makes the entity at `index` the parent of the visits that follow, if it matches.
    #[inline(always)]
    pub fn go_under(&mut self, index: Option<usize>) {
        self.parent = index.filter(|&index| self.owns(index));
    }

    /// If the entity at `index` matches, visits its item with the parent's. If `descend`, it then goes under it.
    #[inline(always)]
    pub fn visit(
        &mut self,
        index: usize,
        descend: bool,
        visit: &mut impl for<'a> FnMut(Option<Q::Shared<'a, 'a>>, Q::Item<'a>),
    ) {
        let (mut own, mut others, is_own) = (self.start, self.start, self.owns(index));
        let mut room = MaybeUninit::uninit();
        // SAFETY: the view is borrowed exclusively. The indices differ, both passed `owns`, and both items end with the
        // call.
        unsafe {
            if is_own && own.is_wanted(index) {
                let parent = self.parent.map(|parent| {
                    assert!(parent != index);
                    Q::lent_shared(others.query(), Spot::of(parent), room.as_mut_ptr())
                });
                lend::<R, Q, _>(own.query(), Spot::of(index), |item| visit(parent, item));
            }
        }
        if descend {
            self.parent = is_own.then_some(index);
        }
    }
}
