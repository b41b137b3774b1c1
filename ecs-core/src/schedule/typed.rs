//! The schedule as a game sees it. Only this thin shell and `systems` are compiled again for each registry.

use alloc::string::String;
use core::fmt;
use core::marker::PhantomData;
use core::time::Duration;

use super::builder::Scheduled;
use super::engine::Engine;
use super::phase::Phase;
use super::store::ProgressStore;
use super::systems::{ClashFree, Systems};
use super::task::Duty;
use super::timings::Timings;
use crate::declare::{Declared, SendToThreads};
use crate::state::core_of;

/// The systems of a frame, with their order and their timers.
///
/// Each system sees each event, change and removal exactly once, wherever it stands and however often it runs.
/// Commands are applied at the end of a phase, after each fixed step, between systems that a label orders, and before a
/// system that takes `&mut R`.
///
/// The elapsed time and the read positions are kept in the registry, under the schedule's name, so a restore rewinds
/// them. Systems are known there by the order added.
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
        Self::at(ProgressStore::named(name.into()))
    }

    /// An empty schedule for rendering and sound beside a simulation that may be rolled back.
    ///
    /// It keeps its own time and read positions, never calls `end_frame`, and never holds events back. Run after each
    /// frame of the simulation, it sees that frame's events and removals; it may miss others. After a restore or a
    /// load, every tracked value counts as added for it.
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
        self.push_group(phase, const { ClashFree::systems::<R, M>() }.of(systems), Duty::Shared)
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
        self.push_group(phase, const { ClashFree::systems::<R, M>() }.of(systems), Duty::Local)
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

    /// Sets the step of [`Phase::Fixed`], which is 16,666,666 ns unless set. Panics if it is zero.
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
    /// blends the last two steps by it. It stands still while conditions pause every group that runs in each step.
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

    fn push_group<M>(&mut self, phase: Phase, systems: impl Systems<R, M>, duty: Duty) -> Scheduled<'_, R> {
        let list = self.engine.edit();
        list.push_group(phase);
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
