//! How the storages and queues are used.

use ecs_registry::{ByName, Introspect};
use serde_json::{Value as Json, json};

use super::Desk;
use super::systems::span;
use crate::Game;
use crate::protocol::Answer;
use crate::session::Frame;

/// The cells in the strip beside each storage.
const STRIP: usize = 256;
const MOST_CELLS: usize = 8192;

impl<R: Game> Desk<'_, R> {
    pub(super) fn storages(&self) -> Json {
        let (stats, slots) = (self.world.stats(), self.world.slots_used());
        let width = slots.div_ceil(STRIP).max(1);
        let strip = |name| self.cells(name, 0, width, slots.div_ceil(width)).unwrap_or_default();
        let components = stats.iter().map(|row| {
            json!({
                "name": row.name, "strategy": row.strategy.to_string(),
                "count": row.count, "limit": row.limit, "bytes": row.bytes, "strip": strip(Some(row.name)),
            })
        });
        let frames = self.session.meter.recent(self.playback.frame);
        let shown = frames.last().filter(|frame| frame.number == self.playback.frame);
        let queues = self.world.event_queues().into_iter().enumerate().map(|(place, queue)| {
            let fill = |frame: &&Frame| frame.fills[place];
            let (last, peak) = (shown.map(fill), frames.iter().map(fill).max());
            json!({ "name": queue.name, "last": last, "peak": peak, "limit": queue.limit })
        });
        let commands = json!({ "peak": shown.map(|frame| frame.commands), "limit": self.world.command_queue().limit });
        json!({
            "entities": {
                "name": "", "strategy": "", "count": self.world.len(), "limit": R::CAPACITY,
                "bytes": stats.bytes() - stats.iter().map(|row| row.bytes).sum::<usize>(), "strip": strip(None),
            },
            "components": components.collect::<Json>(),
            "slots": slots,
            "width": width,
            "queues": queues.collect::<Json>(),
            "commands": commands,
            "span": span(&frames),
        })
    }

    pub(super) fn slots(&self, component: Option<&str>, start: usize, width: usize, cells: usize) -> Answer {
        let (width, cells) = (width.max(1), cells.min(MOST_CELLS));
        Ok(json!({
            "start": start,
            "width": width,
            "alive": self.cells(None, start, width, cells)?,
            "having": self.cells(component, start, width, cells)?,
        }))
    }

    /// In each run of `width` slots from `start` on, how many entities have the component, or with `None` are alive.
    fn cells(&self, component: Option<&str>, start: usize, width: usize, cells: usize) -> Answer<Vec<usize>> {
        let found = self.world.find_entities(component.as_slice(), &[])?;
        let edge = |cell: usize| start.saturating_add(cell.saturating_mul(width));
        Ok((0..cells).map(|cell| found.clone().within(edge(cell)..edge(cell + 1)).count()).collect())
    }
}
