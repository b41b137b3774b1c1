//! Bringing live entities in line with new prefabs.
//!
//! Everything is worked out and cloned first, and checked for room. Only then does the registry change, and from there
//! a panic in a hook or a destructor waits until the rest is done.

mod applying;
mod census;
mod planning;
mod versions;

use self::census::Census;
use self::planning::Plan;
use super::named::resource;
use super::{PrefabError, PrefabReader, Prefabs};
use crate::base::unwind::HeldPanic;
use crate::declare::{Declared, ResourceOf};
use crate::state::Core;

/// The registry's resource still holds the old prefabs, and the caller replaces it.
pub fn reload<R: Declared>(
    core: &mut Core<R>,
    new: &Prefabs<R>,
    reader: &PrefabReader<R>,
) -> Result<HeldPanic, PrefabError>
where
    Prefabs<R>: ResourceOf<R>,
{
    let census = Census::of(core);
    let plan = Plan::new(core, &census, resource(core), new, reader)?;
    plan.check_room(core, reader)?;
    Ok(plan.apply(core, census))
}
