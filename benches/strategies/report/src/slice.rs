//! The part of a run that one table or figure shows.

use std::collections::BTreeSet;
use std::fmt;

use common::axes::{Age, Contender, Occupancy, Operation, Spread};
use common::results::{Cell, Run};

/// The cells of one capacity, spread and age.
pub struct Slice<'a> {
    key: (usize, Spread, Age),
    pub cells: Vec<&'a Cell>,
}

impl<'a> Slice<'a> {
    /// The hardest first: large, scattered and aged.
    pub fn all(run: &'a Run) -> Vec<Self> {
        let key_of = |cell: &Cell| (cell.capacity, cell.spread, cell.age);
        let keys: BTreeSet<_> = run.cells.iter().map(key_of).collect();
        let slice = |key| Self { key, cells: run.cells.iter().filter(|cell| key_of(cell) == key).collect() };
        keys.into_iter().rev().map(slice).collect()
    }

    pub fn capacity(&self) -> usize {
        self.key.0
    }

    /// In the order run.
    pub fn components(&self) -> Vec<&'a str> {
        let mut names: Vec<_> = self.cells.iter().map(|cell| cell.component.as_str()).collect();
        names.dedup();
        names
    }

    pub fn operations(&self) -> Vec<Operation> {
        self.cells.iter().map(|cell| cell.operation).collect::<BTreeSet<_>>().into_iter().collect()
    }

    pub fn contenders(&self) -> Vec<Contender> {
        self.cells
            .iter()
            .flat_map(|cell| cell.nanoseconds.keys().copied())
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect()
    }

    pub fn cell(&self, operation: Operation, component: &str, occupancy: Occupancy) -> Option<&'a Cell> {
        self.scene(component, occupancy).find(|cell| cell.operation == operation)
    }

    /// The cells of one component and occupancy, which all give its memory.
    pub fn scene(&self, component: &str, occupancy: Occupancy) -> impl Iterator<Item = &'a Cell> {
        self.cells.iter().copied().filter(move |cell| cell.component == component && cell.occupancy == occupancy)
    }
}

impl fmt::Display for Slice<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (capacity, spread, age) = self.key;
        write!(f, "capacity {capacity}, {spread}, {age}")
    }
}

/// The strategies in a cell by some measure, best first. For a marker `Dense` is `Empty`, and is left out.
fn ranked(measures: impl Iterator<Item = (Contender, f64)>) -> Vec<(Contender, f64)> {
    let mut ranked: Vec<_> = measures.filter(|(contender, _)| Contender::STRATEGIES.contains(contender)).collect();
    if ranked.iter().any(|&(contender, _)| contender == Contender::Empty) {
        ranked.retain(|&(contender, _)| contender != Contender::Dense);
    }
    ranked.sort_by(|a, b| a.1.total_cmp(&b.1));
    ranked
}

pub fn by_time(cell: &Cell) -> Vec<(Contender, f64)> {
    ranked(cell.nanoseconds.iter().map(|(&contender, &time)| (contender, time)))
}

pub fn by_memory(cell: &Cell) -> Vec<(Contender, f64)> {
    ranked(cell.bytes.iter().map(|(&contender, &bytes)| (contender, bytes as f64)))
}
