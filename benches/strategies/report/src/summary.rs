//! What a whole run adds up to.

use common::axes::{Contender, Occupancy, Operation};
use common::results::{Cell, Run, TIE};
use common::table::Table;

use crate::slice::{Slice, by_memory, by_time};

type Ranking = Vec<(Contender, f64)>;

/// How often each strategy is the best.
pub fn wins(run: &Run) -> Table {
    let title = "Scenes in which each strategy is the best, and in brackets the best by more than 15%";
    let mut table = tally(title, run, by_time);
    let scenes = run.cells.first().into_iter().flat_map(|first| cells(run, first.operation));
    push_wins(&mut table, &"memory", scenes.map(by_memory));
    table
}

/// The same, for a game that cannot spare the memory of `Dense`.
pub fn lean_wins(run: &Run) -> Table {
    tally("The same among strategies that take at most a quarter of the memory of Dense", run, |cell| {
        let is_lean = |who| cell.bytes.get(&Contender::Dense).is_some_and(|dense| cell.bytes[&who] * 4 <= *dense);
        by_time(cell).into_iter().filter(|&(who, _)| is_lean(who)).collect()
    })
}

fn tally(title: &str, run: &Run, rank: impl Fn(&Cell) -> Ranking) -> Table {
    let mut table = Table::new(title, &["measure"], Contender::STRATEGIES);
    for &operation in Operation::ALL {
        push_wins(&mut table, &operation, cells(run, operation).map(&rank));
    }
    table
}

/// A strategy that has no rival in a scene does not win it.
fn push_wins(table: &mut Table, measure: &dyn ToString, rankings: impl Iterator<Item = Ranking>) {
    let contests: Vec<_> = rankings.filter(|ranked| ranked.len() > 1).collect();
    let wins = |strategy| {
        let won = || contests.iter().filter(move |ranked| ranked[0].0 == strategy);
        format!("{} ({})", won().count(), won().filter(|ranked| ranked[1].1 > ranked[0].1 * TIE).count())
    };
    if !contests.is_empty() {
        table.push(&[measure], Contender::STRATEGIES.map(wins));
    }
}

/// Each strategy's time over that of the collection that one would write instead.
pub fn counterparts(run: &Run) -> Table {
    let title = "Time over that of the counterpart, as the geometric mean of all scenes: below 1 is faster";
    let headings = Contender::COUNTERPARTS.map(|(ours, plain)| format!("{ours}/{plain}"));
    let mut table = Table::new(title, &["operation"], headings);
    for &operation in Operation::ALL.iter().filter(|&&operation| cells(run, operation).next().is_some()) {
        let mean = |(ours, plain)| {
            let log_ratio = |cell: &Cell| Some((cell.nanoseconds.get(&ours)? / cell.nanoseconds.get(&plain)?).ln());
            let logs: Vec<f64> = cells(run, operation).filter_map(log_ratio).collect();
            if logs.is_empty() {
                "-".into()
            } else {
                format!("{:.2}", (logs.iter().sum::<f64>() / logs.len() as f64).exp())
            }
        };
        table.push(&[&operation], Contender::COUNTERPARTS.map(mean));
    }
    table
}

/// Where `Split` gains and loses.
pub fn split(slice: &Slice) -> Table {
    let ratio = |cell: &Cell| Some(cell.nanoseconds.get(&Contender::Dense)? / cell.nanoseconds.get(&Contender::Split)?);
    let title = format!("Speed of Split over that of Dense: {slice}; above 1 is faster");
    let mut table = Table::new(title, &["operation", "size"], Occupancy::ALL);
    for operation in slice.operations() {
        for component in slice.components() {
            let ratios = Vec::from_iter(Occupancy::ALL.iter().map(|&at| ratio(slice.cell(operation, component, at)?)));
            if ratios.iter().any(Option::is_some) {
                let figures = ratios.iter().map(|ratio| ratio.map_or("-".into(), |ratio| format!("{ratio:.2}")));
                table.push(&[&operation, &component], figures);
            }
        }
    }
    table
}

fn cells(run: &Run, operation: Operation) -> impl Iterator<Item = &Cell> {
    run.cells.iter().filter(move |cell| cell.operation == operation)
}
