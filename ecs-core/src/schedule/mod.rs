//! Schedules: which systems run in a frame, in what order and how often.
//!
//! Each `add` makes a `group` of `job`s. The `plan` cuts them into batches, a `frame` walks it, and `turns` calls the
//! jobs of a batch, in order or along a `graph`. The `keeper` finds the time and read positions between frames.

mod builder;
mod frame;
#[cfg(feature = "rayon")]
mod graph;
mod group;
mod job;
mod keeper;
mod phase;
mod plan;
mod rate;
mod stopwatch;
mod systems;
mod timings;
mod turns;

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::time::Duration;

pub use builder::{Fixed, Scheduled};
use group::Group;
use job::{Job, Kind};
use keeper::Keeper;
pub use phase::Phase;
use plan::Pass;
pub use rate::FixedId;
use systems::Erased;
pub use systems::{Condition, Systems};
pub use timings::{Timing, Timings};

use crate::declare::{Declared, SendToThreads};
use crate::state::progress::Progress;
use crate::system::Source;

/// The systems of a frame, with their order and their timers.
///
/// Each system sees each event, change and removal exactly once, wherever it stands and however often it runs.
/// Commands are applied at the end of a phase, after each fixed step, and before a system that takes `&mut R`.
///
/// The elapsed time and the read positions are kept in the registry, under the schedule's name, so a restore rewinds
/// them. Systems are known there by the order added.
pub struct Schedule<R: 'static> {
    keeper: Keeper,
    /// In the order added, as are `groups` and `sources`.
    jobs: Vec<Job<R>>,
    groups: Vec<Group>,
    /// The queue of each cursor.
    sources: Vec<Source<R>>,
    /// The groups in the order that they run.
    order: Vec<usize>,
    /// Made by the first run after an `add`.
    plan: Option<Vec<Pass>>,
}

impl<R: Declared> Schedule<R> {
    /// An empty schedule named `"main"`.
    ///
    /// ```
    /// # use sample::*; use std::time::Duration; let (mut world, ms) = (World::new(), Duration::from_millis);
    /// let mut schedule = Schedule::<World>::new();
    /// schedule.run(&mut world, ms(16));
    /// ```
    pub fn new() -> Self {
        Self::named("main")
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
        Self::kept_by(Keeper::Registry(name.into()))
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
    /// let animation = render.add(Phase::Render, || {}).fixed(ms(40)).id();
    ///
    /// let earlier = world.clone();
    /// render.run(&mut world, ms(10));
    /// world.clone_from(&earlier);
    /// assert_eq!(render.overstep(&world, animation), 0.25); // not rewound
    /// ```
    pub fn transient() -> Self {
        Self::kept_by(Keeper::Own(Progress::default(), None))
    }

    fn kept_by(keeper: Keeper) -> Self {
        Self { keeper, jobs: Vec::new(), groups: Vec::new(), sources: Vec::new(), order: Vec::new(), plan: None }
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
        self.push_group(phase, systems, Kind::Shared)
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
        self.push_group(phase, systems, Kind::Local)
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
    pub fn run(&mut self, registry: &mut R, dt: Duration) {
        frame::run(self, registry, dt, |turns, batch| turns.in_order(batch));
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
    pub fn par_run(&mut self, registry: &mut R, dt: Duration) {
        let plan = self.take_plan();
        graph::prepare(self.plan.insert(plan), &self.jobs);
        frame::run(self, registry, dt, graph::side_by_side);
    }

    /// How far the time has come towards a fixed group's next step, from 0 up to but not including 1. Rendering blends
    /// the last two steps by it.
    ///
    /// ```
    /// # use sample::*; use std::time::Duration; let (mut world, ms) = (World::new(), Duration::from_millis);
    /// # let mut schedule = Schedule::<World>::new();
    /// let physics = schedule.add(Phase::Simulation, || {}).fixed(ms(8)).id();
    /// schedule.run(&mut world, ms(20));
    /// assert_eq!(schedule.overstep(&world, physics), 0.5);
    /// ```
    pub fn overstep(&self, registry: &R, id: FixedId) -> f32 {
        id.overstep(self.keeper.elapsed(registry))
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
        Timings(self)
    }

    fn push_group<M>(&mut self, phase: Phase, systems: impl Systems<R, M>, kind: Kind) -> Scheduled<'_, R> {
        self.plan = None;
        self.groups.push(Group::new(phase, self.jobs.len()..self.jobs.len()));
        self.place_last_group();
        systems.erase_each(&mut |system| self.push_job(system, kind));
        Scheduled::new(self)
    }
}

impl<R> Schedule<R> {
    /// Adds a job to the last group.
    fn push_job(&mut self, system: Erased<R>, kind: Kind) {
        let job = Job::new(system, kind, self.groups.len() - 1, self.sources.len());
        self.groups[job.group].jobs.end += 1;
        self.sources.extend(job.sources());
        self.jobs.push(job);
    }

    fn place_last_group(&mut self) {
        let last = self.groups.len() - 1;
        let rank = |group: usize| (self.groups[group].phase, self.groups[group].priority);
        self.order.retain(|&group| group != last);
        self.order.insert(self.order.partition_point(|&group| rank(group) <= rank(last)), last);
    }

    fn take_plan(&mut self) -> Vec<Pass> {
        self.plan.take().unwrap_or_else(|| plan::plan(&self.jobs, &self.groups, &self.order))
    }
}

impl<R: Declared> Default for Schedule<R> {
    fn default() -> Self {
        Self::new()
    }
}

impl<R> fmt::Debug for Schedule<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Schedule").field(&Timings(self)).finish()
    }
}
