//! Bringing live entities in line with new prefabs.
//!
//! Everything is worked out and cloned first, and checked for room. Only then does the registry change, and from there
//! a panic in a hook or a destructor waits until the rest is done.

mod applying;
mod census;
mod planning;
mod versions;

use ecs_core::tools::prefabs::{HeldPanic, outline, replace};
use ecs_registry::{HasResource, PrefabError, PrefabReader, Prefabs, ReadsPrefabs};

use self::census::Census;
use self::planning::Plan;

/// Builds the prefabs and puts them in the registry's resource, and their entities follow. After an error nothing has
/// changed.
pub fn install<R>(registry: &mut R, reader: &PrefabReader<R>) -> Result<HeldPanic, PrefabError>
where
    R: ReadsPrefabs + HasResource<Prefabs<R>>,
{
    let (new, census) = (reader.build()?, Census::of(registry));
    let refuse = |(name, cause): (&str, String)| outline(reader).error(name, cause);
    let plan = Plan::new(&*registry, &census, registry.resource::<Prefabs<R>>(), &new).map_err(refuse)?;
    plan.check_room(registry).map_err(refuse)?;
    let panic = plan.apply(registry, census);
    replace(registry.resource_mut::<Prefabs<R>>(), new);
    Ok(panic)
}
