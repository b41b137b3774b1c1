//! Pausing, rewinding, comparing frames, and saves.

use ecs_registry::{Difference, Introspect, LoadOptions};
use ron::ser::PrettyConfig;
use serde_json::{Value as Json, json};

use super::Desk;
use crate::Game;
use crate::protocol::{Answer, Format, Window};
use crate::session::{Playback, fits_on_stack};
use crate::value::Survey;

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
    pub(super) fn rewind(&mut self, frame: u64) -> Answer {
        let snapshot = self.session.history.find(frame)?;
        // First, since a hook may panic once the state is back.
        self.playback.frame = frame;
        self.playback.pause();
        self.world.rewind_to(snapshot);
        Ok(self.status())
    }

    pub(super) fn changes(&mut self, frames: [u64; 2], search: &str, window: Window) -> Answer {
        let differences = self.session.history.compare(frames)?;
        let search = search.trim().to_lowercase();
        let matches = |change: &&Difference| {
            search.is_empty()
                || change.name.to_lowercase().contains(&search)
                || change.entity.is_some_and(|entity| entity.to_string() == search)
        };
        let found: Vec<_> = differences.iter().filter(matches).collect();
        let rows = found.iter().skip(window.first).take(window.rows()).map(|change| {
            json!({ "entity": change.entity, "name": change.name, "before": change.left, "after": change.right })
        });
        Ok(json!({ "total": found.len(), "complete": differences.is_complete(), "rows": rows.collect::<Json>() }))
    }

    pub(super) fn save(&self, format: Format) -> Answer {
        let save = self.world.as_save();
        Ok(Json::String(match format {
            Format::Ron => ron::ser::to_string_pretty(&save, PrettyConfig::new().depth_limit(3))?,
            Format::Json if Survey::of(&save).has_nan_or_infinity => {
                return Err("the game holds a NaN or an infinity, which JSON would lose; download RON".into());
            }
            Format::Json => serde_json::to_string(&save).map_err(|error| format!("{error}; download RON"))?,
        }))
    }

    /// Returns the save's version. Both parsers limit nesting, which a binary format's would not.
    pub(super) fn load(&mut self, text: &str) -> Answer<u32> {
        fits_on_stack::<R>()?;
        let text = text.trim_start_matches('\u{feff}');
        // A first pass, because a load would have replaced the registry before it met any text after the save.
        if text.trim_start().starts_with('{') {
            serde_json::from_str::<serde::de::IgnoredAny>(text).map_err(|error| format!("damaged JSON: {error}"))?;
            load(self.world, &mut serde_json::Deserializer::from_str(text))
        } else {
            ron::from_str::<serde::de::IgnoredAny>(text).map_err(|error| format!("damaged RON at {error}"))?;
            load(self.world, &mut ron::Deserializer::from_str(text)?)
        }
    }
}

/// Apart, so that only a call that gets here takes stack for a registry.
#[inline(never)]
fn load<'de, R: Game, D: serde::Deserializer<'de>>(world: &mut R, from: D) -> Answer<u32> {
    Ok(world.load(from, LoadOptions::default())?.version)
}
