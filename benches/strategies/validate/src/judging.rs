//! Timing each workload under every strategy, and judging the advice by that.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use common::results::{TIE, read_json};
use common::table::{Table, figure};
use common::timing::{Job, Plan, race};

use crate::{Advised, workloads};

/// `Dense` stands for `Empty` too, which is the same storage.
const STRATEGIES: [&str; 4] = ["Dense", "Sparse", "Packed", "Unordered"];
const PLAN: Plan = Plan { rounds: 60, round: Duration::from_millis(4), budget: Duration::from_millis(400) };
/// A stated saving of memory this large excuses a slower strategy.
const SAVING: f64 = 4.0;

pub struct Workload {
    pub name: &'static str,
    /// A new game under each of `STRATEGIES`, whose steps are frames.
    pub games: [fn() -> Job<'static>; 4],
}

/// On the heap an `N` changes no timing, so every one is the capacity.
macro_rules! workload {
    ($name:ident, $Component:ident, $capacity:expr) => {
        workload!($name, $Component, $capacity, [Dense, Sparse<$capacity>, Packed, Unordered])
    };
    ($name:ident, $Component:ident, $capacity:expr, [$($Strategy:ty),*]) => {
        Workload {
            name: stringify!($name),
            games: [$(|| {
                declare!($Component: $Strategy, $capacity);
                let mut world = World::new();
                let frame = $name(&mut world);
                common::timing::job(world, frame)
            }),*],
        }
    };
}
pub(crate) use workload;

pub fn run(advice: &Path) -> Result<()> {
    let advice: Vec<Advised> = read_json(advice)?;
    let title = "Microseconds a frame, and the advised strategy's time over the fastest one's";
    let mut table = Table::new(title, &["workload", "advised", "verdict"], STRATEGIES.iter().chain(&["ratio"]));
    let (workloads, mut fast, mut lean) = (workloads::all(), 0, 0);
    for workload in &workloads {
        eprintln!("timing {}", workload.name);
        let advised = advice.iter().find(|advised| advised.workload == workload.name);
        let advised = advised.with_context(|| format!("no advice for {}; run `make bench-advice`", workload.name))?;
        let times = workload.time()?;
        let chosen = STRATEGIES.iter().position(|name| advised.strategy.replace("Empty", "Dense").starts_with(name));
        let ratio = times[chosen.context("an unknown strategy")?] / times.iter().copied().fold(f64::INFINITY, f64::min);
        let verdict = match stated_saving(&advised.reason) {
            _ if ratio <= TIE => {
                fast += 1;
                "within 15%".into()
            }
            Some(saving) if saving >= SAVING => {
                lean += 1;
                format!("{saving}x less memory")
            }
            _ => String::from("missed"),
        };
        let numbers = times.iter().map(|time| figure(time / 1e3)).chain([format!("{ratio:.2}")]);
        table.push(&[&workload.name, &advised.strategy, &verdict], numbers);
    }
    let total = workloads.len();
    println!(
        "{table}\nOf {total} workloads, {fast} are within 15% of the fastest, and {lean} more save 4x the memory."
    );
    ensure!((fast + lean) * 6 >= total * 5, "the advice holds on fewer than five in six; run `make bench bench-fit`");
    Ok(())
}

impl Workload {
    /// Nanoseconds a frame under each strategy, once they are seen to play the same game.
    fn time(&self) -> Result<Vec<f64>> {
        let mut games = self.games.map(|start| start());
        let sums = games.each_mut().map(|game| game(100));
        ensure!(sums.iter().all(|&sum| sum == sums[0]), "{} plays differently by strategy: {sums:?}", self.name);
        Ok(race(&mut games, PLAN))
    }
}

fn stated_saving(reason: &str) -> Option<f64> {
    reason.strip_prefix("takes ")?.split_once("x less memory")?.0.parse().ok()
}
