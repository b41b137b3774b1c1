use core::fmt;
use core::hash::{Hash, Hasher};

use super::{Components, Core};
use crate::base::entity::Kind;
use crate::base::mask::{BITS, Word, bit};
use crate::base::memory::{Layout, zeroed};
use crate::declare::{ComponentOf, Declared};

/// A set of the components of the registry `R`, such as those that one entity has.
pub struct Signature<R: Declared>(<R::Layout as Layout>::Signature);

impl<R: Declared> Signature<R> {
    pub(crate) const EMPTY: Self = Self(zeroed());

    /// The set of a tuple of components.
    ///
    /// ```
    /// # use sample::*;
    /// assert_eq!(Signature::<World>::of::<(Ammo, Player)>(), Signature::of::<(Player, Ammo)>());
    /// ```
    #[inline(always)]
    pub fn of<C: Components<R>>() -> Self {
        Self::from_words(&const { words_of(C::IDS) })
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn from_words(words: &Words) -> Self {
        let mut set = Self::EMPTY;
        let own = set.0.as_mut();
        own.copy_from_slice(&words[..own.len()]);
        set
    }

    /// Every component.
    #[cfg(feature = "alloc")]
    pub(crate) fn all() -> Self {
        Self::from_words(&[Word::MAX; _])
    }

    /// What an entity is placed by. Its components are asked for only under `ByKind`, and by the advisor.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn kind(components: impl FnOnce() -> Self) -> Kind<R::Layout> {
        if !R::Layout::BY_KIND && !cfg!(feature = "profile") {
            return Kind::EMPTY;
        }
        let mut set = components().0;
        let transient = &const { transient_words::<R>() };
        subtract(set.as_mut(), transient);
        Kind(set)
    }

    #[inline]
    pub(crate) fn set<T: ComponentOf<R>>(&mut self, present: bool) {
        self.set_id(T::ID, present);
    }

    #[inline]
    pub(crate) fn set_id(&mut self, id: usize, present: bool) {
        let word = &mut self.0.as_mut()[id / BITS];
        *word = *word & !bit(id) | (Word::from(present) * bit(id));
    }

    /// Adds the component with this id, and returns whether it was new.
    #[cfg(feature = "serde")]
    pub(crate) fn insert(&mut self, id: usize) -> bool {
        let is_new = !self.contains_id(id);
        self.set_id(id, true);
        is_new
    }

    #[inline]
    pub(crate) fn union(mut self, other: Self) -> Self {
        unite(self.0.as_mut(), other.0.as_ref());
        self
    }

    pub(crate) fn at(core: &Core<R>, index: usize) -> Self {
        let mut held = Self::EMPTY;
        let set = &mut held;
        each_component!(
            |set: &mut Signature<R>, core: &Core<R>, index: usize| set.set_id(T::ID, core.holds::<T>(index))
        );
        held
    }

    /// The same set, with one more component.
    ///
    /// ```
    /// # use sample::*;
    /// assert_eq!(Signature::<World>::of::<(Ammo,)>().with::<Player>(), Signature::of::<(Ammo, Player)>());
    /// ```
    #[inline]
    #[must_use]
    pub fn with<T: ComponentOf<R>>(mut self) -> Self {
        self.set::<T>(true);
        self
    }

    /// Whether a component is in the set.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Ammo(5),));
    /// assert!(world.signature(ship).unwrap().contains::<Ammo>());
    /// ```
    #[inline]
    pub fn contains<T: ComponentOf<R>>(&self) -> bool {
        self.contains_id(T::ID)
    }

    #[inline]
    pub(crate) fn contains_id(&self, id: usize) -> bool {
        self.0.as_ref()[id / BITS] & bit(id) != 0
    }

    /// Whether every component of another set is in this one.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Position(0), Velocity(2), Player));
    /// assert!(world.signature(ship).unwrap().contains_all(Signature::of::<(Position, Velocity)>()));
    /// ```
    pub fn contains_all(&self, other: Self) -> bool {
        self.0.as_ref().iter().zip(other.0.as_ref()).all(|(own, other)| other & !own == 0)
    }

    /// The names of the components, in the order declared.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let ship = world.spawn((Player, Position(0)));
    /// assert!(world.signature(ship).unwrap().names().eq(["Position", "Player"]));
    /// ```
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<R> {
        self.ids().map(|id| R::DECLARATION.items[id].name)
    }

    pub(crate) fn ids(self) -> impl Iterator<Item = usize> {
        (0..R::DECLARATION.strategies.len()).filter(move |&id| self.contains_id(id))
    }
}

// These name no registry, so that a debug build compiles their loops once.
#[cfg_attr(not(debug_assertions), inline(always))]
fn unite(words: &mut [Word], others: &[Word]) {
    words.iter_mut().zip(others).for_each(|(word, other)| *word |= other);
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn subtract(words: &mut [Word], others: &[Word]) {
    words.iter_mut().zip(others).for_each(|(word, other)| *word &= !other);
}

/// A set of the most components that a registry can have, which unlike a `Signature` can be built in a constant.
pub type Words = [Word; 1024 / BITS];

pub const fn words_of(mut ids: &[usize]) -> Words {
    let mut words = [0; _];
    while let [id, rest @ ..] = ids {
        words[*id / BITS] |= bit(*id);
        ids = rest;
    }
    words
}

const fn transient_words<R: Declared>() -> Words {
    let (mut words, mut id) = ([0; _], 0);
    while id < R::DECLARATION.strategies.len() {
        if R::DECLARATION.items[id].transient {
            words[id / BITS] |= bit(id);
        }
        id += 1;
    }
    words
}

impl<R: Declared> Copy for Signature<R> {}

impl<R: Declared> Clone for Signature<R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R: Declared> PartialEq for Signature<R> {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_ref() == other.0.as_ref()
    }
}

impl<R: Declared> Eq for Signature<R> {}

impl<R: Declared> Hash for Signature<R> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.as_ref().hash(state);
    }
}

impl<R: Declared> fmt::Debug for Signature<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.names()).finish()
    }
}
