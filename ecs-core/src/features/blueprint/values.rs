//! How a blueprint holds its values.

use core::mem::MaybeUninit;

use crate::base::unwind::empty_despite_panic;
use crate::declare::{ComponentOf, Declared};
use crate::state::{Core, Signature};

/// A set of component values chosen at run time, to spawn entities from. `&blueprint` is a bundle.
///
/// ```
/// # use sample::*; let mut world = World::new();
/// let drone = Blueprint::new().with(Position(0)).with(Ammo(5));
/// let first = world.spawn(&drone);
/// let second = world.run(|mut commands: Commands<World>| commands.spawn(&drone));
/// assert_eq!(world.get::<Ammo>(first), world.get::<Ammo>(second));
/// ```
///
/// It has room in place for one of each component of `R`, so it needs no allocator. It can be part of a resource of
/// `R`; a component's struct holds one in a `Box`. It is always `Clone`, and is `Debug`, `PartialEq`, `Send` and
/// `Sync` when the components of `R` are.
pub struct Blueprint<R: Declared> {
    /// The fields of `values` that are initialised.
    present: Signature<R>,
    values: MaybeUninit<R::Values>,
}

impl<R: Declared> Blueprint<R> {
    /// A blueprint with no components.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let nothing = world.spawn(&Blueprint::new());
    /// assert_eq!(world.signature(nothing).unwrap().names().count(), 0);
    /// ```
    #[inline]
    #[must_use]
    pub const fn new() -> Self {
        Self { present: Signature::EMPTY, values: MaybeUninit::uninit() }
    }

    /// Adds a component, in place of any that it had.
    ///
    /// ```
    /// # use sample::*; let mut world = World::new();
    /// let drone = Blueprint::new().with(Position(0)).with(Ammo(5));
    /// let veteran = world.spawn(&drone.clone().with(Ammo(50)));
    /// assert_eq!(world.get(veteran), Some(&Ammo(50)));
    /// ```
    #[inline]
    #[must_use]
    pub fn with<T: ComponentOf<R> + Clone>(mut self, value: T) -> Self {
        self.replace(value);
        self
    }

    /// The components that it has.
    ///
    /// ```
    /// # use sample::*;
    /// assert!(Blueprint::<World>::new().with(Ammo(5)).signature().names().eq(["Ammo"]));
    /// ```
    #[inline(always)]
    pub fn signature(&self) -> Signature<R> {
        self.present
    }

    #[inline(always)]
    fn field<T: ComponentOf<R>>(&mut self) -> *mut T {
        self.values.as_mut_ptr().wrapping_byte_add(T::VALUE_OFFSET).cast()
    }

    /// Its value of a component.
    ///
    /// ```
    /// # use sample::*;
    /// let drone = Blueprint::<World>::new().with(Ammo(5));
    /// assert_eq!((drone.get::<Ammo>(), drone.get::<Position>()), (Some(&Ammo(5)), None));
    /// ```
    #[inline(always)]
    pub fn get<T: ComponentOf<R>>(&self) -> Option<&T> {
        // SAFETY: `Has` promises a `T` at that offset, and it is present, so initialised.
        self.present.contains::<T>().then(|| unsafe { &*self.values.as_ptr().byte_add(T::VALUE_OFFSET).cast() })
    }

    /// Like [`get`](Self::get), but mutable.
    ///
    /// ```
    /// # use sample::*;
    /// let mut drone = Blueprint::<World>::new().with(Ammo(5));
    /// drone.get_mut::<Ammo>().unwrap().0 *= 2;
    /// assert_eq!(drone.get(), Some(&Ammo(10)));
    /// ```
    #[inline(always)]
    pub fn get_mut<T: ComponentOf<R>>(&mut self) -> Option<&mut T> {
        // SAFETY: `Has` promises a `T` there, and it is present, so initialised.
        self.present.contains::<T>().then(|| unsafe { &mut *self.field::<T>() })
    }

    /// Takes its value of a component out.
    ///
    /// ```
    /// # use sample::*;
    /// let mut drone = Blueprint::<World>::new().with(Ammo(5));
    /// assert_eq!((drone.take(), drone.take::<Ammo>()), (Some(Ammo(5)), None));
    /// ```
    #[inline(always)]
    pub fn take<T: ComponentOf<R>>(&mut self) -> Option<T> {
        if !self.present.contains::<T>() {
            return None;
        }
        self.present.set::<T>(false);
        // SAFETY: the field was present, so initialised, and no longer is, so it moves out once.
        Some(unsafe { self.field::<T>().read() })
    }

    #[inline(always)]
    pub(crate) fn replace<T: ComponentOf<R>>(&mut self, value: T) -> Option<T> {
        let old = self.take();
        // SAFETY: `Has` promises room for a `T` there.
        unsafe { self.field::<T>().write(value) };
        self.present.set::<T>(true);
        old
    }

    /// Takes a clone of a value, if it can be cloned.
    #[inline(always)]
    pub(crate) fn adopt<T: ComponentOf<R>>(&mut self, value: &T) {
        if let Some(clone) = T::ABILITIES.clone {
            self.replace(clone(value));
        }
    }

    /// Takes the values of another.
    #[cfg(all(feature = "alloc", feature = "serde"))]
    pub(crate) fn absorb(&mut self, other: &mut Self) {
        let own = self;
        each_component!(|own: &mut Blueprint<R>, other: &mut Blueprint<R>| {
            other.take::<T>().map(|value| own.replace(value));
        });
    }

    /// Clones of an entity's values.
    pub(crate) fn of(core: &Core<R>, index: usize) -> Self {
        let mut blueprint = Self::new();
        let values = &mut blueprint;
        each_component!(|values: &mut Blueprint<R>, core: &Core<R>, index: usize| {
            core.lend(index, |value: &T| values.adopt(value));
        });
        blueprint
    }
}

impl<R: Declared> Drop for Blueprint<R> {
    #[inline]
    fn drop(&mut self) {
        if core::mem::needs_drop::<R::Values>() {
            empty_despite_panic(self, |values| {
                each_component!(
                    #[inline]
                    |values: &mut Blueprint<R>| _ = values.take::<T>()
                )
            });
        }
    }
}
