//! A schedule, for any registry.

use alloc::vec::Vec;
use core::time::Duration;

use super::frame::Frame;
use super::home::Home;
use super::host::Host;
use super::plan::{Round, plan};
use super::roster::Roster;

pub struct Engine {
    pub home: Home,
    pub roster: Roster,
    /// Made by the first run after an `edit`.
    plan: Option<Vec<Round>>,
}

impl Engine {
    pub fn new(home: Home) -> Self {
        Self { home, roster: Roster::default(), plan: None }
    }

    pub fn edit(&mut self) -> &mut Roster {
        self.plan = None;
        &mut self.roster
    }

    pub fn run(&mut self, host: &mut dyn Host, dt: Duration) {
        let plan = self.plan.get_or_insert_with(|| plan(&self.roster));
        Frame::new(&mut self.roster, &mut self.home, host, dt, |calls| calls.in_order()).run(plan);
    }

    #[cfg(feature = "rayon")]
    pub fn par_run(&mut self, host: &mut dyn Host, dt: Duration, strategies: &[crate::base::strategy::StrategyName]) {
        let plan = self.plan.get_or_insert_with(|| plan(&self.roster));
        super::plan::add_graphs(plan, &self.roster, strategies);
        Frame::new(&mut self.roster, &mut self.home, host, dt, |calls| calls.side_by_side()).run(plan);
    }
}
