//! Changing components and resources.

use ecs_registry::{ByName, Entity, NameError};
use serde::Deserializer;

use super::Desk;
use super::values::read;
use crate::Game;
use crate::protocol::{Answer, Place};
use crate::value::{Capture, Edit, Replay, Value, Variants};

impl<R: Game> Desk<'_, R> {
    /// Changes one part of the value as it is now, whatever the page last saw of the rest.
    pub(super) fn edit(&mut self, place: &Place, path: &[String], edit: Edit) -> Answer<()> {
        let mut value = read(self.world, place, Capture::WHOLE)?;
        value.edit(path, edit)?;
        Ok(self.store(place, Replay { value: &value, variants: &Variants::default() })?)
    }

    /// Sets a whole value from RON.
    pub(super) fn write(&mut self, place: &Place, text: &str) -> Answer<()> {
        // Only the parser's owner can see that text follows the value, and by then it would be stored.
        let mut parser = ron::Deserializer::from_str(text)?;
        match place.entity {
            Some(_) => self.world.check_component(&place.name, &mut parser)?,
            None => self.world.check_resource(&place.name, &mut parser)?,
        }
        parser.end().map_err(|error| parser.span_error(error))?;
        Ok(self.store(place, &mut ron::Deserializer::from_str(text)?)?)
    }

    /// With no text, the new value is a copy of another entity's, or else blank.
    pub(super) fn add(&mut self, entity: Entity, name: String, text: &str) -> Answer<()> {
        if self.world.signature(entity).is_some_and(|had| had.names().any(|had| had == name)) {
            return Err(format!("{entity} already has `{name}`").into());
        }
        let place = Place { entity: Some(entity), name };
        if !text.trim().is_empty() {
            return self.write(&place, text);
        }
        let value = match self.world.find_entities(&[&place.name], &[])?.next() {
            Some(other) => self.world.serialize_component(other, &place.name, Capture::WHOLE)?,
            None => Value::Blank,
        };
        self.store(&place, Replay { value: &value, variants: &Variants::default() }).map_err(|error| match error {
            NameError::Value { .. } => format!("{error}; no entity has one to copy, so type a value in RON").into(),
            other => other.into(),
        })
    }

    pub(super) fn destroy(&mut self, entity: Entity) -> Answer<()> {
        if self.world.destroy(entity) { Ok(()) } else { Err(format!("entity {entity} is dead already").into()) }
    }

    fn store<'de, D: Deserializer<'de>>(&mut self, place: &Place, from: D) -> Result<(), NameError<D::Error>> {
        match place.entity {
            Some(entity) => self.world.deserialize_component(entity, &place.name, from),
            None => self.world.deserialize_resource(&place.name, from),
        }
    }
}
