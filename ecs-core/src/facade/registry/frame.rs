/// The methods of `Registry` that serve a frame: resources, events and systems.
macro_rules! frame_methods {
    () => {
        /// A resource.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// assert_eq!(world.resource::<Score>().0, 0);
        /// ```
        #[doc(alias("ctx", "singleton"))]
        #[inline]
        fn resource<T: ResourceOf<Self>>(&self) -> &T {
            core_of(self).slot::<T>().get()
        }

        /// A resource, to change. A `#[tracked]` one counts as changed.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// world.resource_mut::<Score>().0 += 10;
        /// assert_eq!(world.resource::<Score>().0, 10);
        /// ```
        #[inline]
        fn resource_mut<T: ResourceOf<Self>>(&mut self) -> &mut T {
            core_mut(self).resource_mut()
        }

        /// Sends an event. Panics if its queue is full.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// world.send(Hit(3));
        /// assert_eq!(world.events::<Hit>().len(), 1);
        /// ```
        #[doc(alias("write_message", "send_event"))]
        #[inline]
        #[track_caller]
        fn send<T: EventOf<Self>>(&mut self, event: T) {
            EventsMut::sending::<Self>(core_mut(self).ring_mut::<T>()).send(event);
        }

        /// Like [`send`](Self::send), but hands the event back with the error.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let sent = [Hit(1), Hit(2), Hit(3)].map(|hit| world.try_send(hit).is_ok());
        /// assert_eq!(sent, [true, true, false]); // declared as `Hit: 2`
        /// ```
        #[inline]
        fn try_send<T: EventOf<Self>>(&mut self, event: T) -> Result<(), Rejected<T>> {
            EventsMut::sending::<Self>(core_mut(self).ring_mut::<T>()).try_send(event)
        }

        /// The events sent since the last [`end_frame`](Self::end_frame), or in a scheduled system since it last ran.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// world.send(Hit(3));
        /// assert!(world.events::<Hit>().iter().eq([&Hit(3)]));
        /// ```
        #[inline]
        fn events<T: EventOf<Self>>(&self) -> Events<'_, T> {
            Events::new(core_of(self).ring::<T>(), core_of(self).reading::<T>())
        }

        /// Runs a system once, applies its commands, and returns what it returned.
        ///
        /// If the system panics, its commands are dropped and the registry stays usable.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// let ship = world.run(|mut commands: Commands<World>| commands.spawn((Player,)));
        /// assert!(world.has::<Player>(ship));
        /// ```
        #[doc(alias = "run_system_once")]
        #[inline]
        #[track_caller]
        fn run<P, S: System<Self, P>>(&mut self, system: S) -> S::Output {
            // Evaluated here, a failed check is reported with the line of the call.
            const { _ = S::USES };
            system::run(self, system)
        }

        /// Ends a frame that took `dt`. Events, changes and removals from before it no longer count as new, and systems
        /// given to [`run`](Self::run) get `dt` as their `Dt`. A `State` that was set changes. A schedule calls it by itself.
        ///
        /// ```
        /// # use sample::*; let mut world = World::new();
        /// world.send(Hit(3));
        /// world.end_frame(std::time::Duration::from_millis(16));
        /// assert!(world.events::<Hit>().is_empty());
        /// ```
        fn end_frame(&mut self, dt: Duration) {
            core_mut(self).end_frame(dt, crate::state::Ending::Whole);
            crate::state::settle_states(self, true);
        }

        /// The names of the resources that are a `State`, for tools.
        ///
        /// ```
        /// # use ecs_registry::prelude::*;
        /// registry! { struct World { capacity: 8, components: {}, resources: { Level = State<u8>, Gold = u32 } } }
        /// assert!(World::state_names().eq(["Level"]));
        /// ```
        fn state_names() -> impl Iterator<Item = &'static str> {
            Self::STATE_SWITCHES.iter().flatten().map(|switch| Self::DECLARATION.items[switch.id].name)
        }

        /// Drops what the registry keeps for the schedule of this name, so that its systems no longer hold events and
        /// removals back. If the schedule runs again, it starts afresh.
        ///
        /// ```
        /// # use sample::*; let (mut world, dt) = (World::new(), std::time::Duration::from_millis(16));
        /// let mut menu = Schedule::<World>::named("menu");
        /// menu.add(Phase::Simulation, |_: Events<Hit>| {});
        /// menu.run(&mut world, dt);
        ///
        /// world.send(Hit(1));
        /// world.send(Hit(2));
        /// world.end_frame(dt);
        /// assert!(world.try_send(Hit(3)).is_err()); // the queue is full of hits that wait for the menu
        ///
        /// world.forget_schedule("menu");
        /// assert!(world.try_send(Hit(3)).is_ok());
        /// ```
        #[cfg(feature = "alloc")]
        fn forget_schedule(&mut self, name: &str) {
            core_mut(self).forget_schedule(name);
        }
    };
}
pub(super) use frame_methods;
