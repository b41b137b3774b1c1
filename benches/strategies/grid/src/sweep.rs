//! Measuring one component at one occupancy.

use std::time::Duration;

use anyhow::{Result, ensure};
use common::axes::{Age, CAPACITIES, Contender, Occupancy, Operation, Spread};
use common::results::Cell;
use common::scene::Scene;
use common::timing::{Plan, race};

use crate::component::{Build, Component};

const PLAN: Plan = Plan { rounds: 8, round: Duration::from_micros(800), budget: Duration::from_millis(25) };

/// The axes that vary within one occupancy.
pub struct Sweep {
    pub spreads: Vec<Spread>,
    pub ages: Vec<Age>,
    pub operations: Vec<Operation>,
    pub contenders: Vec<Contender>,
}

impl Sweep {
    pub fn measure(&self, component: &Component, capacity: usize, occupancy: Occupancy, cells: &mut Vec<Cell>) {
        let builds = &component.contenders[CAPACITIES.partition_point(|&smaller| smaller < capacity)];
        for &spread in &self.spreads {
            let scene = Scene::new(capacity, occupancy, spread);
            let chosen = builds.iter().filter(|(contender, _)| self.contenders.contains(contender));
            let mut subjects: Vec<_> = chosen.map(|&(contender, build)| (contender, build(&scene))).collect();
            for &age in &self.ages {
                for (contender, subject) in &mut subjects {
                    // Edits leave a sorted list as it was, after a time that grows with the square of its length.
                    if age == Age::Aged && !matches!(contender, Contender::Sparse | Contender::SortedVec) {
                        subject.age(&scene);
                    }
                }
                for &operation in &self.operations {
                    let bytes = subjects.iter().filter_map(|(who, subject)| Some((*who, subject.bytes()?))).collect();
                    let entries = subjects.iter_mut();
                    let (contenders, mut jobs): (Vec<_>, Vec<_>) =
                        entries.filter_map(|(who, subject)| Some((*who, subject.job(operation, &scene)?))).unzip();
                    if jobs.is_empty() {
                        continue;
                    }
                    let items = operation.items(scene.holders.len()) as f64;
                    let times = race(&mut jobs, PLAN).into_iter().map(|step| step / items);
                    let nanoseconds = contenders.into_iter().zip(times).collect();
                    let (size, component) = (component.size, component.name.into());
                    cells.push(Cell {
                        operation,
                        component,
                        size,
                        capacity,
                        occupancy,
                        spread,
                        age,
                        nanoseconds,
                        bytes,
                    });
                }
            }
        }
    }
}

/// Makes sure that the contenders do the same work. Timing cannot show it, as each takes its own number of steps.
pub fn check_agreement(component: &Component) -> Result<()> {
    let scene = Scene::new(CAPACITIES[0], Occupancy::Tenth, Spread::Scattered);
    for &operation in Operation::ALL {
        let sum = |&(contender, build): &(Contender, Build)| {
            let mut subject = build(&scene);
            subject.age(&scene);
            Some((contender, subject.job(operation, &scene)?(100)))
        };
        let sums: Vec<_> = component.contenders[0].iter().filter_map(sum).collect();
        let agree = sums.windows(2).all(|pair| pair[0].1 == pair[1].1);
        ensure!(agree, "`{operation}` on {} gives different sums: {sums:?}", component.name);
    }
    Ok(())
}
