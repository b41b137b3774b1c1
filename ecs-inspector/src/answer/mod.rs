//! Answering a request, on the game's thread. Each file serves one part of the page.

mod editing;
mod list;
mod overview;
mod storages;
mod systems;
mod time;
mod values;

use ecs_registry::{ByName, Introspect, Schedule};
use serde_json::json;

use crate::Game;
use crate::protocol::{Answer, Refusal, Request};
use crate::session::{Playback, Session, shielded};

/// All that a request can reach.
pub struct Desk<'a, R: Game> {
    pub world: &'a mut R,
    pub schedule: &'a Schedule<R>,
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

            Request::List { filter, window } => self.list(&filter, window),
            Request::Tree { relation, expanded, window } => self.tree(&relation, expanded, window),
            Request::Facets => Ok(self.facets()),
            Request::Entity { entity, items } => Ok(self.entity(entity, items)),
            Request::Resources { items } => Ok(self.resources(items)),
            Request::Text { place } => self.text(&place),

            Request::Edit { place, path, edit } => self.change(|desk| desk.edit(&place, &path, edit)),
            Request::Write { place, text } => self.change(|desk| desk.write(&place, &text)),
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
            Request::Advice => Ok(self.advice()),
            Request::Systems { selected } => Ok(self.systems(selected)),

            Request::Pause => self.control(Playback::pause),
            Request::Resume => self.control(Playback::resume),
            Request::Step => self.control(Playback::step),
            Request::Record { on } => Ok(self.set_recording(on)),
            Request::Rewind { frame } => self.rewind(frame),
            Request::Changes { from, to, search, window } => self.changes([from, to], &search, window),
            Request::Save { format } => self.save(format),
            Request::Load { text } => self.change(|desk| desk.load(&text)),
        }
    }

    /// Changes the registry, and with it the history's copy of this frame. Only a panic leaves a change half made.
    fn change<T: serde::Serialize>(&mut self, change: impl FnOnce(&mut Self) -> Answer<T>) -> Answer {
        let outcome = match shielded(|| change(self)) {
            Ok(done) => Ok(json!(done?)),
            Err(panic) => Err(Refusal(format!("{panic}. What had changed by then stands"))),
        };
        self.session.history.record(self.world, self.playback.frame);
        outcome
    }
}
