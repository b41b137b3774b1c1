//! A schedule, for any registry.

use alloc::boxed::Box;
use core::time::Duration;

use super::frame::{Executor, Frame};
use super::host::Host;
use super::list::SystemList;
use super::plan::Plan;
use super::store::ProgressStore;
use crate::base::serial::serial;
use crate::state::progress::{Loan, Schedules};

pub struct Engine {
    pub store: ProgressStore,
    pub list: SystemList,
    /// Tells it from every other schedule.
    serial: usize,
    /// Whether it took its name by default.
    is_unnamed: bool,
    /// Made by the first run after an `edit`.
    plan: Option<Plan>,
    /// Kept between loans for what it has allocated.
    spare_loan: Option<Box<Loan>>,
}

impl Engine {
    pub fn new(store: ProgressStore) -> Self {
        let (list, serial) = (SystemList::default(), serial().get());
        Self { store, list, serial, is_unnamed: false, plan: None, spare_loan: None }
    }

    pub fn unnamed() -> Self {
        Self { is_unnamed: true, ..Self::new(ProgressStore::Registry("main".into())) }
    }

    pub fn edit(&mut self) -> &mut SystemList {
        self.plan = None;
        &mut self.list
    }

    #[track_caller]
    pub fn run(&mut self, host: &mut dyn Host, dt: Duration) {
        self.run_with(host, dt, |_, _| |calls, _| calls.in_order());
    }

    #[cfg(feature = "rayon")]
    #[track_caller]
    pub fn par_run(&mut self, host: &mut dyn Host, dt: Duration, strategies: &[crate::base::strategy::StrategyName]) {
        self.run_with(host, dt, |plan, list| {
            plan.add_graphs(list, strategies);
            |calls, batch| calls.side_by_side(batch.graph.as_ref().expect("each batch was given a graph"))
        });
    }

    #[track_caller]
    fn run_with(
        &mut self,
        host: &mut dyn Host,
        dt: Duration,
        prepare: impl FnOnce(&mut Plan, &SystemList) -> Executor,
    ) {
        assert!(
            !self.is_unnamed || self.store.progress(host).take_over(self.serial),
            "two schedules from `Schedule::new()` take turns on one registry, so they would share a clock and read \
             positions; make one of them with `Schedule::named(..)`"
        );
        let plan =
            if let Some(plan) = &mut self.plan { plan } else { self.plan.insert(Plan::of(&mut self.list, host)) };
        let execute = prepare(plan, &self.list);
        let (list, store, spare_loan) = (&mut self.list, &mut self.store, &mut self.spare_loan);
        Frame::new(list, plan, store, spare_loan, host, (self.serial, execute), dt).run();
    }

    pub fn step_fraction(&self, schedules: &Schedules) -> f32 {
        let stepping = self.list.stepping;
        let leftover = self.store.find(schedules).map(|own| own.leftover.unwrap_or(stepping.remainder(own.elapsed)));
        stepping.fraction(leftover.unwrap_or_default())
    }
}
