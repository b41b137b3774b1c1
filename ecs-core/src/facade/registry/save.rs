/// The methods of `Registry` for saves.
macro_rules! save_methods {
    () => {
        /// A hash of the live handles, components, tags, enabled bits and resources, without what is `#[transient]`.
        ///
        /// Within one release it is the same on every platform, and under every strategy, declaration order, capacity
        /// and memory. It allocates nothing. Panics if a value's own `Serialize` fails.
        ///
        /// ```
        /// # use ecs_registry::prelude::*;
        /// registry! { struct Server { capacity: 4096, components: { Health = u32: Dense } } }
        /// registry! { struct Client { capacity: 8, memory: Inline, components: { Health = u32: Sparse<4> } } }
        /// let (mut server, mut client) = (Server::new(), Client::new());
        /// server.spawn((10_u32,));
        /// assert_ne!(server.checksum(), client.checksum());
        /// client.spawn((10_u32,));
        /// assert_eq!(server.checksum(), client.checksum());
        /// ```
        #[must_use]
        fn checksum(&self) -> u64
        where
            Self: super::Saveable,
        {
            crate::features::save::checksum(self)
        }

        /// Replaces the registry's state with a save, which its `Serialize` wrote. Transient resources stay.
        ///
        /// The save is read into a second registry made by `new`, so a failed load changes nothing. Unlike
        /// `Deserialize`, this names the cause of an error under every format.
        ///
        /// ```
        /// # use ecs_registry::prelude::*;
        /// registry! { struct World { capacity: 8, version: 3, components: { Health = u32: Dense } } }
        /// let mut world = World::new();
        /// let hero = world.spawn((10_u32,));
        /// let save = serde_json::to_string(&world)?;
        ///
        /// world.clear();
        /// let loaded = world.load(&mut serde_json::Deserializer::from_str(&save), LoadOptions::default())?;
        /// assert_eq!((loaded.version, world.get_health(hero)), (3, Some(&10)));
        /// # Ok::<(), Box<dyn std::error::Error>>(())
        /// ```
        fn load<'de, D: serde::Deserializer<'de>>(
            &mut self,
            deserializer: D,
            options: crate::features::save::LoadOptions,
        ) -> Result<crate::features::save::Loaded, crate::features::save::LoadError<D::Error>>
        where
            Self: super::Loadable,
        {
            crate::features::save::load(self, deserializer, options)
        }
    };
}
pub(super) use save_methods;
