//! Pausing, rewinding, comparing frames, and saves.

use ecs_registry::{Introspect, LoadOptions, Loaded};
use serde_json::{Value as Json, json};

use super::Desk;
use crate::Game;
use crate::protocol::{Answer, Column, Format, Order, Window};
use crate::session::{Playback, fits_on_stack};

impl<R: Game> Desk<'_, R> {
    pub(super) fn control(&mut self, control: fn(&mut Playback)) -> Answer {
        control(self.playback);
        Ok(self.status())
    }

    pub(super) fn set_recording(&mut self, on: bool) -> Json {
        if on != self.session.history.is_recording() {
            self.session.history.set_recording(on);
            self.session.history.record(self.world, self.playback.frame);
        }
        self.status()
    }

    /// The later frames are kept until the game runs or is edited, so the page can go forward again.
    pub(super) fn rewind(&mut self, frame: u64, nearest: bool) -> Answer {
        let now = self.playback.frame;
        // A paused game may still change its registry, as a reload of prefabs does. Going forward again keeps that.
        if frame < now && self.session.history.frames().is_some_and(|kept| *kept.end() == now) {
            self.session.history.record(self.world, now);
        }
        let kept = self.session.history.frames().filter(|_| nearest);
        let frame = kept.map_or(frame, |kept| frame.clamp(*kept.start(), *kept.end()));
        let snapshot = self.session.history.find(frame)?;
        // First, since a hook may panic once the state is back.
        self.playback.frame = frame;
        self.playback.pause();
        self.world.rewind_to(snapshot);
        Ok(self.status())
    }

    pub(super) fn changes(&mut self, frames: [u64; 2], search: &str, order: Option<Order>, window: Window) -> Answer {
        let differences = self.session.history.compare(frames, search.trim().to_lowercase())?;
        let mut found: Vec<_> = differences.iter().collect();
        if let Some(Order { by: Column::Name, .. }) = order {
            found.sort_by_key(|change| &change.name);
        }
        if order.is_some_and(|order| order.descending) {
            found.reverse();
        }
        let rows = found.iter().skip(window.first).take(window.rows()).map(|change| {
            json!({ "entity": change.entity, "name": change.name, "before": change.left, "after": change.right })
        });
        Ok(json!({ "total": found.len(), "complete": differences.is_complete(), "rows": rows.collect::<Json>() }))
    }

    /// The text of a save, or a binary one in hex.
    pub(super) fn save(&self, format: Format) -> Answer {
        fits_on_stack::<R>()?;
        let write = |format| save(&*self.world, format);
        let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
        let hex = |byte: &u8| [byte >> 4, byte & 15].map(|digit| b"0123456789abcdef"[usize::from(digit)]);
        Ok(Json::String(text(match format {
            Format::Ron => write(ecs_files::Format::Ron)?,
            Format::Json => write(ecs_files::Format::Json)?,
            Format::Binary => write(ecs_files::Format::Binary)?.iter().flat_map(hex).collect(),
        })))
    }

    pub(super) fn load(&mut self, bytes: &[u8]) -> Answer {
        fits_on_stack::<R>()?;
        let loaded = load(self.world, bytes)?;
        self.session.meter.start_over(self.world, self.playback.frame);
        Ok(json!({ "version": loaded.version, "missing": loaded.missing }))
    }
}

// These two are apart, so that only a call that gets here takes stack for a registry.

#[inline(never)]
fn save<R: Game>(world: &R, format: ecs_files::Format) -> Answer<Vec<u8>> {
    Ok(ecs_files::to_bytes(world, format)?)
}

#[inline(never)]
fn load<R: Game>(world: &mut R, bytes: &[u8]) -> Answer<Loaded> {
    Ok(ecs_files::from_bytes(world, bytes, LoadOptions::default())?)
}
