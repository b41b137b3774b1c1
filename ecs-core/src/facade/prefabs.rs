//! Putting a new set of prefabs into a registry.

use super::HasResource;
use crate::features::prefab::{PrefabError, PrefabReader, Prefabs, reload};
use crate::state::core_mut;

impl<R: HasResource<Prefabs<R>>> PrefabReader<R> {
    /// Builds the prefabs, and puts them in the registry's resource. Each entity with a
    /// [`FromPrefab`](crate::api::FromPrefab) follows its prefab's changes. After an error nothing has changed.
    pub fn install(self, registry: &mut R) -> Result<(), PrefabError> {
        let prefabs = self.build()?;
        let panic = reload(core_mut(registry), &prefabs, &self)?;
        registry.resource_mut::<Prefabs<R>>().replace(prefabs);
        panic.resume();
        Ok(())
    }
}
