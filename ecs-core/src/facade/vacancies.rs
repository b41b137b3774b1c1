use super::Registry;
use crate::declare::ComponentOf;
use crate::state::{Core, core_of};

/// How much more a registry can take, for code that makes many changes and must make all or none.
///
/// ```
/// # use sample::*; let mut world = World::new();
/// use ecs_registry::Room;
/// world.spawn((Player, Ammo(5))); // `Player` is `Sparse<1>`, and the capacity is 64
/// assert_eq!((world.vacancies(), world.room::<Ammo>(), world.room::<Player>()), (63, 63, 0));
/// ```
pub trait Room: Registry {
    /// How many more entities fit.
    fn vacancies(&self) -> usize {
        core_of(self).room()
    }

    /// How many more values fit in the storage of a component.
    fn room<T: ComponentOf<Self>>(&self) -> usize {
        Core::<Self>::limit_of::<T>() - self.count::<T>()
    }
}

impl<R: Registry> Room for R {}
