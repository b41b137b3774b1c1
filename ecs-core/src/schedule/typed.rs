//! The schedule as a game sees it. Only this thin shell and `systems` are compiled again for each registry.

use alloc::boxed::Box;
use alloc::string::String;
use core::fmt;
use core::marker::PhantomData;
use core::time::Duration;

use super::builder::Scheduled;
use super::engine::Engine;
use super::errors::SystemError;
use super::group::{StateValue, When};
use super::phase::Phase;
use super::store::ProgressStore;
use super::systems::{ClashFree, Itself, Systems};
use super::task::Duty;
use super::timings::Timings;
use super::trigger::Trigger;
use crate::declare::{Declared, EventOf, ResourceOf, SendToThreads};
use crate::state::{State, core_of};

/// The systems of a frame, with their order and their timers.
///
/// A system gets, once, the events of every turn in which it is not skipped. Its timer runs only while it is not skipped.
/// One that takes the whole registry is a reader like any other.
///
/// Commands are applied at the end of a phase, after each fixed step, between systems that a label orders, and before a
/// system that takes `&mut R`. Reactions run and states change at the same moments.
///
/// The elapsed time and the read positions are kept in the registry, under the schedule's name, so a restore rewinds
/// them. Systems are known there by their functions.
pub struct Schedule<R: 'static> {
    /// It is given only systems of `R`, and runs only on an `R`.
    engine: Engine,
    registry: PhantomData<fn(R) -> R>,
}

impl<R: Declared> Schedule<R> {
    /// An empty schedule named `"main"`. If two of these take turns on one registry, `run` panics.
    ///
    /// ```
    /// # use sample::*; use std::time::Duration; let (mut world, ms) = (World::new(), Duration::from_millis);
    /// let mut schedule = Schedule::<World>::new();
    /// schedule.run(&mut world, ms(16));
    /// ```
    pub fn new() -> Self {
        Self { engine: Engine::unnamed(), registry: PhantomData }
    }

    /// An empty schedule. Those that run on one registry need different names, since one takes over the elapsed time
    /// and read positions of any other with its name.
    ///
    /// ```
    /// # use sample::*; use std::time::Duration; let (mut world, ms) = (World::new(), Duration::from_millis);
    /// let mut setup = Schedule::<World>::named("setup");
    /// setup.add(Phase::FrameStart, |mut score: ResMut<Score>| score.0 = 100);
    /// setup.run(&mut world, Duration::ZERO);
    /// world.forget_schedule("setup");
    /// ```
    pub fn named(name: impl Into<String>) -> Self {
        Self::at(ProgressStore::Registry(name.into()))
    }

    /// An empty schedule for rendering and sound beside a simulation that may be rolled back.
    ///
    /// It keeps its own time and read positions, never calls `end_frame`, and never fills a queue. Run it once before the game
    /// starts. It then hears every event of the last 64 frames that its queue had room for, and `missed()` counts the others.
    /// After a restore or a load it hears of the values that are gone, and every tracked value counts as added for it.
    ///
    /// ```
    /// # use sample::*; use std::time::Duration; let (mut world, ms) = (World::new(), Duration::from_millis);
    /// let mut render = Schedule::<World>::transient();
    /// render.set_step(ms(40));
    ///
    /// let earlier = world.clone();
    /// render.run(&mut world, ms(10));
    /// world.clone_from(&earlier);
    /// assert_eq!(render.step_fraction(&world), 0.25); // not rewound
    /// ```
    pub fn transient() -> Self {
        Self::at(ProgressStore::transient())
    }

    fn at(store: ProgressStore) -> Self {
        Self { engine: Engine::new(store), registry: PhantomData }
    }

    /// Adds a system, or a tuple of systems that run in order. They and their parameters must be `Send`.
    ///
    /// ```
    /// # use sample::*; use std::time::Duration; let (mut world, ms) = (World::new(), Duration::from_millis);
    /// # let mut schedule = Schedule::<World>::new();
    /// fn earn(mut score: ResMut<Score>) { score.0 += 1; }
    /// fn double(mut score: ResMut<Score>) { score.0 *= 2; }
    ///
    /// schedule.add(Phase::Simulation, (earn, double));
    /// schedule.run(&mut world, ms(16));
    /// assert_eq!(world.resource::<Score>().0, 2);
    /// ```
    pub fn add<M: SendToThreads>(
        &mut self,
        phase: Phase,
        systems: impl Systems<R, M> + SendToThreads,
    ) -> Scheduled<'_, R> {
        self.push_group(When::Phase(phase), const { ClashFree::systems::<R, M>() }.of(systems), Duty::Shared)
    }

    /// Like [`add`](Self::add), but nothing need be `Send`. The systems always run on the calling thread, and keep
    /// their order among local systems.
    ///
    /// ```
    /// # use sample::*; use std::time::Duration; let (mut world, ms) = (World::new(), Duration::from_millis);
    /// # let mut schedule = Schedule::<World>::new();
    /// let screen = std::rc::Rc::new(std::cell::Cell::new(None));
    /// let shown = screen.clone();
    /// schedule.add_local(Phase::Render, move |score: Res<Score>| shown.set(Some(score.0)));
    /// schedule.run(&mut world, ms(16));
    /// assert_eq!(screen.get(), Some(0));
    /// ```
    pub fn add_local<M>(&mut self, phase: Phase, systems: impl Systems<R, M>) -> Scheduled<'_, R> {
        self.push_group(When::Phase(phase), const { ClashFree::systems::<R, M>() }.of(systems), Duty::Local)
    }

    /// Adds systems that run when a [`State`] takes this value. The first state is entered in the schedule's first frame,
    /// and not again after a restore or a load. They run on the calling thread, and their commands are applied at once.
    ///
    /// ```
    /// # use ecs_registry::prelude::*; use std::time::Duration;
    /// # #[derive(Clone, Copy, PartialEq)] enum Screen { Menu, Playing }
    /// # registry! { struct World { capacity: 8, components: {}, resources: { Mode = State<Screen>: State::new(Screen::Menu) } } }
    /// # let (mut world, mut schedule) = (World::new(), Schedule::<World>::new());
    /// schedule.on_enter(Screen::Menu, |mut commands: Commands<World>| _ = commands.spawn(()));
    /// (0..3).for_each(|_| schedule.run(&mut world, Duration::from_millis(16)));
    /// assert_eq!(world.len(), 1);
    /// ```
    pub fn on_enter<S: Copy + PartialEq + 'static, M>(
        &mut self,
        value: S,
        systems: impl Systems<R, M>,
    ) -> Scheduled<'_, R>
    where
        State<S>: ResourceOf<R>,
    {
        let when = When::Enter(
            StateValue::new::<R, S>(value),
            Trigger::Enter(R::DECLARATION.items[<State<S> as ResourceOf<R>>::ID].name),
        );
        self.push_group(when, const { ClashFree::systems::<R, M>() }.of(systems), Duty::Local)
    }

    /// Like [`on_enter`](Self::on_enter), for when the state no longer has this value. They run before those of the next.
    ///
    /// ```
    /// # use ecs_registry::prelude::*; use std::time::Duration;
    /// # #[derive(Clone, Copy, PartialEq)] enum Screen { Menu, Playing }
    /// # registry! { struct World { capacity: 8, components: {}, resources: { Mode = State<Screen>: State::new(Screen::Menu) } } }
    /// # let (mut world, mut schedule) = (World::new(), Schedule::<World>::new());
    /// schedule.on_exit(Screen::Menu, |world: &mut World| world.clear());
    /// world.create();
    /// world.resource_mut::<State<Screen>>().set(Screen::Playing);
    /// schedule.run(&mut world, Duration::from_millis(16));
    /// assert!(world.is_empty());
    /// ```
    pub fn on_exit<S: Copy + PartialEq + 'static, M>(
        &mut self,
        value: S,
        systems: impl Systems<R, M>,
    ) -> Scheduled<'_, R>
    where
        State<S>: ResourceOf<R>,
    {
        let when = When::Exit(
            StateValue::new::<R, S>(value),
            Trigger::Exit(R::DECLARATION.items[<State<S> as ResourceOf<R>>::ID].name),
        );
        self.push_group(when, const { ClashFree::systems::<R, M>() }.of(systems), Duty::Local)
    }

    /// Adds systems that run where commands are next applied, if there is an `E` that they have not seen. That repeats
    /// until none is left, so a chain of reactions ends within its step; past 64 rounds it panics, or sooner if the chain
    /// swells to a million events. They run on the calling thread.
    ///
    /// ```
    /// # use sample::*; use std::time::Duration; let (mut world, ms) = (World::new(), Duration::from_millis);
    /// # let mut schedule = Schedule::<World>::new();
    /// schedule.add(Phase::Simulation, |mut hits: EventsMut<Hit>| hits.send(Hit(3)));
    /// schedule.on_event::<Hit>(|hits: Events<Hit>, mut score: ResMut<Score>| score.0 += hits.len() as u32);
    /// schedule.run(&mut world, ms(16));
    /// assert_eq!(world.resource::<Score>().0, 1);
    /// ```
    pub fn on_event<E: EventOf<R>>(&mut self, systems: impl Itself<This: Systems<R, impl Sized>>) -> Scheduled<'_, R> {
        let when = When::Event(E::ID, Trigger::Event(R::DECLARATION.items[E::ID].name));
        self.push_group(when, const { ClashFree::systems::<R, _>() }.of(systems.itself()), Duty::Local)
    }

    /// Sets the handler of errors, in place of any earlier one. With it, the frame goes on after a system returns an
    /// `Err` or a queued link would make a cycle; without it, both panic. It also hears of each queued `try_` command that
    /// is dropped for lack of room. It runs on the calling thread.
    ///
    /// ```
    /// # use sample::*; use std::time::Duration; let (mut world, ms) = (World::new(), Duration::from_millis);
    /// # let mut schedule = Schedule::<World>::new();
    /// fn steer() -> Result<(), String> { Err("no way home".into()) }
    ///
    /// schedule.add(Phase::Simulation, steer);
    /// schedule.on_error(|error| assert_eq!(error.to_string(), "the system `steer` failed: no way home"));
    /// schedule.run(&mut world, ms(16));
    /// ```
    pub fn on_error(&mut self, handler: impl FnMut(SystemError) + 'static) {
        self.engine.list.errors.handler = Some(Box::new(handler));
    }

    /// Runs a frame that stands for `dt`, and then calls `end_frame`, unless the schedule is transient.
    ///
    /// If a system panics, the frame ends there and the commands not yet applied are dropped. The registry and the
    /// schedule stay usable.
    ///
    /// ```
    /// # use sample::*; use std::time::Duration; let (mut world, ms) = (World::new(), Duration::from_millis);
    /// # let mut schedule = Schedule::<World>::new();
    /// schedule.add(Phase::Simulation, |dt: Dt, mut score: ResMut<Score>| score.0 += dt.0.subsec_millis());
    /// schedule.run(&mut world, ms(16));
    /// assert_eq!(world.resource::<Score>().0, 16);
    /// ```
    #[track_caller]
    pub fn run(&mut self, registry: &mut R, dt: Duration) {
        self.engine.run(registry, dt);
    }

    /// Like [`run`](Self::run), and leaves the registry in the same state, but systems of a phase that do not clash run
    /// side by side on rayon's threads. What they share outside the registry does not count as a clash.
    ///
    /// ```
    /// # use sample::*; use std::time::Duration; let (mut world, ms) = (World::new(), Duration::from_millis);
    /// # let mut schedule = Schedule::<World>::new();
    /// schedule.add(Phase::Simulation, |mut score: ResMut<Score>| score.0 += 1);
    /// schedule.add(Phase::Simulation, |entities: View<World, Entity>| assert!(entities.is_empty()));
    /// schedule.par_run(&mut world, ms(16));
    /// assert_eq!(world.resource::<Score>().0, 1);
    /// ```
    #[cfg(feature = "rayon")]
    #[track_caller]
    pub fn par_run(&mut self, registry: &mut R, dt: Duration) {
        self.engine.par_run(registry, dt, R::DECLARATION.strategies);
    }

    /// Sets the step of [`Phase::Fixed`], which is 16,666,666 ns unless set. The time that is left over from
    /// the last step counts towards the new one. Panics if it is zero.
    ///
    /// ```
    /// # use sample::*; use std::time::Duration; let (mut world, ms) = (World::new(), Duration::from_millis);
    /// # let mut schedule = Schedule::<World>::new();
    /// schedule.set_step(ms(8));
    /// schedule.add(Phase::Fixed, |mut score: ResMut<Score>| score.0 += 1);
    /// schedule.run(&mut world, ms(20));
    /// assert_eq!(world.resource::<Score>().0, 2);
    /// ```
    #[track_caller]
    pub fn set_step(&mut self, step: Duration) {
        assert!(!step.is_zero(), "a fixed step of zero never ends; give `set_step` a longer step");
        self.engine.list.stepping.step = step;
    }

    /// Sets the most steps that [`Phase::Fixed`] takes in one frame, which is 8 unless set. Further steps are dropped,
    /// so that a slow frame does not make the next one slower. Panics if it is zero.
    ///
    /// ```
    /// # use sample::*; use std::time::Duration; let (mut world, ms) = (World::new(), Duration::from_millis);
    /// # let mut schedule = Schedule::<World>::new();
    /// schedule.set_max_steps(3);
    /// schedule.add(Phase::Fixed, |mut score: ResMut<Score>| score.0 += 1);
    /// schedule.run(&mut world, ms(1000));
    /// assert_eq!(world.resource::<Score>().0, 3);
    /// ```
    #[track_caller]
    pub fn set_max_steps(&mut self, max_steps: u32) {
        assert!(max_steps > 0, "with `set_max_steps(0)`, `Phase::Fixed` never runs; allow at least 1");
        self.engine.list.stepping.max_steps = max_steps;
    }

    /// How far the time has come towards the next step of [`Phase::Fixed`], from 0 up to but not including 1. Rendering
    /// blends the last two steps by it. It stands still while conditions pause every group of that phase.
    ///
    /// ```
    /// # use sample::*; use std::time::Duration; let (mut world, ms) = (World::new(), Duration::from_millis);
    /// # let mut schedule = Schedule::<World>::new();
    /// schedule.set_step(ms(8));
    /// schedule.run(&mut world, ms(20));
    /// assert_eq!(schedule.step_fraction(&world), 0.5);
    /// ```
    pub fn step_fraction(&self, registry: &R) -> f32 {
        self.engine.step_fraction(&core_of(registry).schedules)
    }

    /// Each system's last and mean time. It prints as a table.
    ///
    /// A system that keeps taking under 2 µs is timed on one run in 31. Without the feature `std`, and on bare
    /// WebAssembly, there is no clock and every time is zero.
    ///
    /// ```
    /// # use sample::*; use std::time::Duration; let (mut world, ms) = (World::new(), Duration::from_millis);
    /// # let mut schedule = Schedule::<World>::new();
    /// fn think() {}
    ///
    /// schedule.add(Phase::Simulation, think);
    /// schedule.run(&mut world, ms(16));
    /// assert!(schedule.timings().to_string().contains("think"));
    /// ```
    pub fn timings(&self) -> Timings<'_, R> {
        Timings(&self.engine.list, PhantomData)
    }

    /// Its name, unless it is transient.
    ///
    /// ```
    /// # use sample::*;
    /// assert_eq!(Schedule::<World>::new().name(), Some("main"));
    /// ```
    pub fn name(&self) -> Option<&str> {
        self.engine.store.name()
    }

    /// How many dropped commands it has told its [handler](Self::on_error) of.
    ///
    /// ```
    /// # use sample::*;
    /// assert_eq!(Schedule::<World>::new().dropped_commands(), 0);
    /// ```
    pub fn dropped_commands(&self) -> u64 {
        self.engine.list.errors.dropped_commands
    }

    fn push_group<M>(&mut self, when: When, systems: impl Systems<R, M>, duty: Duty) -> Scheduled<'_, R> {
        let list = self.engine.edit();
        list.push_group(when);
        systems.erase_each(list, duty);
        Scheduled::new(list)
    }
}

impl<R: Declared> Default for Schedule<R> {
    fn default() -> Self {
        Self::new()
    }
}

impl<R> fmt::Debug for Schedule<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Schedule").field(&Timings::<R>(&self.engine.list, PhantomData)).finish()
    }
}
