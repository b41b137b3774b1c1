//! A blueprint's values as trees, which can be checked, merged and compared.

use core::any::Any;

use ecs_value::{Capture, Notes, Replay, Scalar, Type, Value};
use serde::Serialize;
use serde::de::{DeserializeOwned, Deserializer, Error};

use super::read::{not_clone, replay_component};
use crate::declare::{CaptureFn, ComponentOf, Declared, Probe};
use crate::features::blueprint::Blueprint;
use crate::features::save::{Loading, Saving, SerdeVisitor, SerdeWalk, marker, read_marker, visit_component};

/// Reads the component with this id, which may lack fields. `None` is a marker that is switched off.
pub fn read_component<'de, R: SerdeWalk<Loading<false>>, D: Deserializer<'de>>(
    id: usize,
    of: Type<'_>,
    from: D,
) -> Result<Option<Value>, D::Error> {
    let info = &R::DECLARATION.items[id];
    match visit_component::<_, R, _>(id, Classifying) {
        Class::NotClone => Err(not_clone(info.name)),
        Class::Marker(name) => Ok(read_marker(from, info, name, false)?.then_some(Value::Scalar(Scalar::Bool(true)))),
        Class::Data => ecs_value::read(of, from).map(Some),
    }
}

/// Reads a component that must lack nothing into a blueprint.
pub fn read_whole<'de, R: SerdeWalk<Loading<false>>, D: Deserializer<'de>>(
    into: &mut Blueprint<R>,
    id: usize,
    from: D,
) -> Result<(), D::Error> {
    let of: Type<'_> = &|replay| replay_component(&mut Blueprint::<R>::new(), id, replay);
    let Some(mut value) = read_component::<R, D>(id, of, from)? else { return Ok(()) };
    ecs_value::complete(of, &mut value)
        .and_then(|()| replay_component(into, id, Replay::new(&value, &Notes::default())))
        .map_err(Error::custom)
}

enum Class {
    NotClone,
    /// With serde's name for it.
    Marker(&'static str),
    Data,
}

struct Classifying;

impl<R: Declared> SerdeVisitor<R> for Classifying {
    type Output = Class;

    fn loaded_component<T: ComponentOf<R> + DeserializeOwned>(self) -> Class {
        if const { T::ABILITIES.clone.is_none() } {
            Class::NotClone
        } else if const { size_of::<T>() == 0 } {
            marker::<T>().map_or(Class::Data, |(_, name)| Class::Marker(name))
        } else {
            Class::Data
        }
    }
}

/// A component that a blueprint has, as a tree. `None` if it refuses, or the components are not all `Serialize`.
pub fn capture_component<R: Declared>(from: &Blueprint<R>, id: usize) -> Option<Value> {
    R::COMPONENT_CAPTURE_FN?(id, from).ok()
}

impl<R: SerdeWalk<Saving<false>>> Probe<R> {
    /// How to make a tree of a component.
    pub const CAPTURE_FN: Option<CaptureFn> = Some(|id, from| visit_component::<_, R, _>(id, Capturing(from)));
}

struct Capturing<'a>(&'a dyn Any);

impl<R: Declared> SerdeVisitor<R> for Capturing<'_> {
    type Output = Result<Value, ecs_value::Error>;

    fn saved_component<T: ComponentOf<R> + Serialize>(self) -> Self::Output {
        let value = self.0.downcast_ref().and_then(Blueprint::<R>::get::<T>);
        value.expect("it is given a blueprint that has the component").serialize(Capture::WHOLE)
    }
}
