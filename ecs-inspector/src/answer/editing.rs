//! Changing components and resources.

use ecs_registry::{ByName, Entity, NameError};
use ecs_value::{Capture, Notes, Replay, Value};

use super::Desk;
use super::values::{check, handles, read};
use crate::Game;
use crate::protocol::{Answer, Place};
use crate::refusal::Refusal;
use crate::value::{self, Edit, Seen};

impl<R: Game> Desk<'_, R> {
    /// Changes one part of the value as it is now, whatever the page last saw of the rest. Returns false if a new
    /// item did not stay, as in a set.
    pub(super) fn edit(
        &mut self,
        place: &Place,
        path: &[String],
        edit: Edit,
        seen: &[Seen],
        anyway: bool,
    ) -> Answer<bool> {
        let old = read(self.world, place, Capture::WHOLE)?;
        let (mut new, is_typed, grows) = (old.clone(), matches!(edit, Edit::Set(_)), matches!(edit, Edit::Push));
        value::edit(&mut new, path, edit, seen)?;
        if is_typed {
            self.refuse_dead_handles(place, &old, &new)?;
        }
        self.replace(place, &old, &new, anyway)?;
        Ok(!grows || read(self.world, place, Capture::WHOLE).map_or(true, |now| now.bytes() > old.bytes()))
    }

    /// Sets a whole value from RON. What the user left as it is in `base` keeps the value that it has now.
    pub(super) fn write(&mut self, place: &Place, text: &str, base: Option<&str>, anyway: bool) -> Answer<()> {
        let old = read(self.world, place, Capture::WHOLE)?;
        let mut new = self.parse(place, text)?;
        if let Some(base) = base
            && let (Ok(base), Ok(now)) = (self.parse(place, base), self.parse(place, &self.text(place)?))
        {
            new.update(&base, &now);
        }
        self.refuse_dead_handles(place, &old, &new)?;
        self.replace(place, &old, &new, anyway)
    }

    /// With no text, the new value is a copy of another entity's, or else blank.
    pub(super) fn add(&mut self, entity: Entity, name: String, text: &str) -> Answer<()> {
        if self.world.signature(entity).is_some_and(|had| had.names().any(|had| had == name)) {
            return Err(format!("{entity} already has `{name}`").into());
        }
        let place = Place { entity: Some(entity), name };
        if !text.trim().is_empty() {
            let new = self.parse(&place, text)?;
            self.refuse_dead_handles(&place, &Value::Unit, &new)?;
            return Ok(self.store(&place, &new)?);
        }
        let value = match self.world.find_entities(&[&place.name], &[])?.next() {
            Some(other) => self.world.serialize_component(other, &place.name, Capture::WHOLE)?,
            None => Value::Blank,
        };
        self.store(&place, &value).map_err(|error| match error {
            NameError::Value { .. } => format!("{error}; no entity has one to copy, so type a value in RON").into(),
            other => other.into(),
        })
    }

    pub(super) fn destroy(&mut self, entity: Entity) -> Answer<()> {
        if self.world.destroy(entity) { Ok(()) } else { Err(format!("entity {entity} is dead already").into()) }
    }

    fn parse(&self, place: &Place, text: &str) -> Answer<Value> {
        let of = |replay: Replay<'_>| {
            check(self.world, place, replay).map_err(|error| match error {
                NameError::Value { error, .. } => error,
                other => ecs_value::Error::new(Refusal::from(other).error),
            })
        };
        Ok(value::parse(&of, text)?)
    }

    /// One that was there before may stay.
    fn refuse_dead_handles(&self, place: &Place, old: &Value, new: &Value) -> Answer<()> {
        let is_dead = |&handle: &Entity| handle != Entity::DANGLING && !self.world.contains(handle);
        let dead = |value| handles(self.world, place, value).into_iter().filter(is_dead);
        let mut known: Vec<_> = dead(old).collect();
        for handle in dead(new) {
            let at = known.iter().position(|&known| known == handle);
            known.swap_remove(at.ok_or_else(|| format!("entity {handle} is dead; type the handle of a live one"))?);
        }
        Ok(())
    }

    /// Refuses, unless `anyway`, if the old value holds more than its tree does.
    fn replace(&mut self, place: &Place, old: &Value, new: &Value, anyway: bool) -> Answer<()> {
        let notes = Notes::default();
        // A value that cannot be read back is no obstacle: the edit may be what mends it.
        let is_whole = (self.world.is_like(place.entity, &place.name, Replay::new(old, &notes)))
            .map_or(true, |alike| alike.unwrap_or(!notes.has_unread_fields()));
        if !is_whole && !anyway {
            let error = format!("`{}` has a field that serde skips, which an edit would reset", place.name);
            return Err(Refusal { error, insist: true });
        }
        Ok(self.store(place, new)?)
    }

    fn store(&mut self, place: &Place, value: &Value) -> Result<(), NameError<ecs_value::Error>> {
        let notes = Notes::default();
        match place.entity {
            Some(entity) => self.world.deserialize_component(entity, &place.name, Replay::new(value, &notes)),
            None => self.world.deserialize_resource(&place.name, Replay::new(value, &notes)),
        }
    }
}
