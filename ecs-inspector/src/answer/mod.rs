//! Answering a request, on the game's thread. Each file serves one part of the page.

#[cfg(feature = "profile")]
mod advice;
mod editing;
mod list;
mod overview;
mod storages;
mod systems;
mod time;
mod values;

use ecs_registry::{ByName, Introspect};
use serde_json::json;

use crate::Game;
use crate::http::Run;
use crate::protocol::{Answer, Request};
use crate::session::{Playback, Session, shielded};

/// All that a request can reach.
pub struct Desk<'a, R: Game> {
    pub world: &'a mut R,
    pub run: &'a Run,
    pub session: &'a mut Session<R>,
    pub playback: &'a mut Playback,
}

impl<R: Game> Desk<'_, R> {
    pub fn answer(&mut self, request: Request) -> Answer {
        shielded(|| self.dispatch(request))?
    }

    fn dispatch(&mut self, request: Request) -> Answer {
        match request {
            Request::Status => Ok(self.status()),
            Request::Declaration => Ok(self.declaration()),

            Request::List { filter, find, window } => self.list(&filter, find, window),
            Request::Tree { relation, expanded, find, window } => self.tree(&relation, expanded, find, window),
            Request::Facets => Ok(self.facets()),
            Request::Entity { entity, items } => Ok(self.entity(entity, items)),
            Request::Resources { items } => Ok(self.resources(items)),
            Request::Text { place } => Ok(self.text(&place)?.into()),

            Request::Edit { place, path, edit, seen, anyway } => {
                self.change(|desk| desk.edit(&place, &path, edit, &seen, anyway))
            }
            Request::Write { place, text, base, anyway } => {
                self.change(|desk| desk.write(&place, &text, base.as_deref(), anyway))
            }
            Request::Add { entity, name, text } => self.change(|desk| desk.add(entity, name, &text)),
            Request::Remove { entity, name } => self.change(|desk| Ok(desk.world.strip_component(entity, &name)?)),
            Request::Enable { entity, enabled } => {
                self.change(|desk| Ok(desk.world.try_set_enabled(entity, enabled)?))
            }
            Request::Duplicate { entity } => self.change(|desk| {
                let why = "a component is neither `Clone` nor `#[transient]`, so no entity can be copied";
                Ok(desk.world.duplicate_if_cloneable(entity).ok_or(why)??)
            }),
            Request::Destroy { entity } => self.change(|desk| desk.destroy(entity)),
            Request::Create => self.change(|desk| Ok(desk.world.try_create()?)),

            Request::Storages => Ok(self.storages()),
            Request::Slots { component, start, width, cells } => self.slots(component.as_deref(), start, width, cells),
            #[cfg(feature = "profile")]
            Request::Advice => Ok(self.advice()),
            #[cfg(not(feature = "profile"))]
            Request::Advice => Ok(json!(null)),
            Request::Systems { selected } => Ok(self.systems(selected)),

            Request::Pause => self.control(Playback::pause),
            Request::Resume => self.control(Playback::resume),
            Request::Step => self.control(Playback::step),
            Request::Record { on } => Ok(self.set_recording(on)),
            Request::Rewind { frame, nearest } => self.rewind(frame, nearest),
            Request::Changes { from, to, search, order, window } => self.changes([from, to], &search, order, window),
            Request::Save { format } => self.save(format),
            Request::Load { bytes } => self.change(|desk| desk.load(&bytes)),
        }
    }

    /// Changes the registry, and with it the history's copy of this frame. Only a panic leaves a change half made.
    fn change<T: serde::Serialize>(&mut self, change: impl FnOnce(&mut Self) -> Answer<T>) -> Answer {
        let outcome = match shielded(|| change(self)) {
            Ok(done) => Ok(json!(done?)),
            Err(panic) => Err(format!("{panic}. What had changed by then stands").into()),
        };
        self.session.history.record(self.world, self.playback.frame);
        outcome
    }
}
