//! The schedule and its times, in nanoseconds.

use std::cmp::Reverse;
use std::time::Duration;

use serde_json::{Value as Json, json};

use super::Desk;
use crate::Game;

/// How many systems have a colour of their own in the plot.
const PLOTTED: usize = 6;

impl<R: Game> Desk<'_, R> {
    /// The plot shows the system at the place `selected`, or else the heaviest.
    pub(super) fn systems(&self, selected: Option<usize>) -> Json {
        let timings: Vec<_> = self.schedule.timings().iter().collect();
        let frames = &self.session.meter.frames;

        // By their time over the whole run, so that the colours settle.
        let mut plotted: Vec<_> = (0..timings.len()).filter(|&place| selected.is_none_or(|one| one == place)).collect();
        plotted.sort_by_key(|&place| Reverse(timings[place].mean.as_nanos() * u128::from(timings[place].runs)));
        plotted.truncate(PLOTTED);
        plotted.sort_unstable();

        let systems = timings.iter().enumerate().map(|(place, timing)| {
            let recent = || frames.iter().filter_map(|frame| frame.systems.get(place).copied());
            json!({
                "name": plain_name(timing.name),
                "phase": format!("{:?}", timing.phase),
                "runs": timing.runs,
                "last": nanos(timing.last),
                "mean": nanos(timing.mean),
                "worst": nanos(recent().max().unwrap_or_default()),
                "recent": nanos(recent().sum()),
            })
        });
        let frames = frames.iter().map(|frame| {
            let part = |&place: &usize| frame.systems.get(place).copied().map_or(0, nanos);
            json!({
                "number": frame.number,
                "whole": nanos(frame.whole),
                "systems": nanos(frame.systems.iter().sum()),
                "parts": plotted.iter().map(part).collect::<Json>(),
            })
        });
        json!({ "systems": systems.collect::<Json>(), "frames": frames.collect::<Json>(), "plotted": plotted })
    }
}

/// A closure in a generic function is called `shoot<game::World>::{{closure}}`.
fn plain_name(name: &str) -> &str {
    name.split(['<', ':']).next().filter(|start| !start.is_empty()).unwrap_or(name)
}

fn nanos(time: Duration) -> u64 {
    time.as_nanos().try_into().unwrap_or(u64::MAX)
}
