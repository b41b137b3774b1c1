//! The schedules and their times, in nanoseconds, as of the frame that is shown.

use std::cmp::Reverse;
use std::time::Duration;

use serde_json::{Value as Json, json};

use super::Desk;
use crate::Game;
use crate::session::{Figures, Frame};

/// How many systems have a colour of their own in the plot.
const PLOTTED: usize = 6;

impl<R: Game> Desk<'_, R> {
    /// The plot shows the system at the place `selected`, or else the heaviest.
    pub(super) fn systems(&self, selected: Option<usize>) -> Json {
        let meter = &self.session.meter;
        let mut frames = meter.recent(self.playback.frame);
        let shown = frames.last().copied().filter(|frame| frame.number == self.playback.frame);
        frames.retain(|frame| frame.whole.is_some());
        let times = |place: usize| frames.iter().map(move |frame| nanos(frame.systems[place].time));

        // By their time since the page opened, so that the colours settle.
        let mut plotted: Vec<_> =
            (0..meter.systems.len()).filter(|&place| selected.is_none_or(|one| one == place)).collect();
        plotted.sort_by_key(|&place| Reverse(shown.map(|frame| frame.systems[place].total)));
        plotted.truncate(PLOTTED);
        plotted.sort_unstable();

        let systems = meter.systems.iter().enumerate().map(|(place, system)| {
            let Figures { time, runs, errors, error, .. } =
                shown.map(|now| now.systems[place].clone()).unwrap_or_default();
            json!({
                "name": plain_name(system.name), "schedule": system.schedule, "phase": system.when,
                "runs": runs, "errors": errors, "error": error.as_deref(),
                "last": nanos(time),
                "mean": times(place).sum::<u64>() / frames.len().max(1) as u64,
                "worst": times(place).max().unwrap_or(0),
            })
        });
        let bars = frames.iter().map(|frame| {
            json!({
                "number": frame.number,
                "whole": frame.whole.map(nanos),
                "systems": nanos(frame.systems.iter().map(|system| system.time).sum()),
                "parts": plotted.iter().map(|&place| nanos(frame.systems[place].time)).collect::<Json>(),
            })
        });
        json!({
            "schedules": meter.schedules, "systems": systems.collect::<Json>(),
            "frames": bars.collect::<Json>(), "plotted": plotted, "span": span(&frames),
        })
    }
}

/// The numbers of the first frame and the last.
pub fn span(frames: &[&Frame]) -> Option<[u64; 2]> {
    Some([frames.first()?.number, frames.last()?.number])
}

/// A closure in a generic function is called `shoot<game::World>::{{closure}}`.
fn plain_name(name: &str) -> &str {
    name.split(['<', ':']).next().filter(|start| !start.is_empty()).unwrap_or(name)
}

fn nanos(time: Duration) -> u64 {
    time.as_nanos().try_into().unwrap_or(u64::MAX)
}
