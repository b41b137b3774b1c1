use ecs_core::expansion::{ComponentOf, RelationOf, ResourceOf};

use crate::Registry;

/// The declared name of a type, as saves and messages have it. Unlike `type_name`, it is the same in every program
/// that declares the item alike.
///
/// ```
/// use ecs_registry::{Names, prelude::*};
/// struct Ammo(u32);
/// #[derive(Default)]
/// struct Score(u32);
/// registry! { struct World { capacity: 8, components: { Ammo: Dense }, resources: { Score } } }
///
/// assert_eq!((World::component_name::<Ammo>(), World::resource_name::<Score>()), ("Ammo", "Score"));
/// ```
pub trait Names: Registry {
    /// The name of a component.
    fn component_name<T: ComponentOf<Self>>() -> &'static str {
        Self::DECLARATION.items[T::ID].name
    }

    /// The name of a resource.
    fn resource_name<T: ResourceOf<Self>>() -> &'static str {
        Self::DECLARATION.items[T::ID].name
    }

    /// The name of a relation.
    fn relation_name<L: RelationOf<Self>>() -> &'static str {
        Self::DECLARATION.items[L::ID].name
    }
}

impl<R: Registry> Names for R {}
