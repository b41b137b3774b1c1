//! All that a checksum covers, behind closures.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::format;
use alloc::rc::Rc;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use ecs_core::tools::hash_value;
use serde::ser::{Error, Serialize, Serializer};

use super::text::Text;
use crate::{ByName, Entities, Entity, Introspect, NameError, NamedLinks, Saveable};

/// By name, and then by sort, since a component and a relation may share a name.
pub type Parts<'a> = BTreeMap<(String, u8), Part<'a>>;

pub struct Outline<'a> {
    pub(super) entities: Entities<'a>,
    /// What an entity may have.
    pub(super) parts: Parts<'a>,
    /// These take any entity.
    pub(super) resources: Parts<'a>,
}

pub struct Part<'a> {
    pub fingerprint: Box<dyn Fn(Entity) -> Option<Fingerprint> + 'a>,
    /// For an entity that has a fingerprint.
    pub text: Box<dyn Fn(Entity) -> String + 'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Fingerprint {
    pub hash: u64,
    /// For an order, a hash of what is in it. Two orders of different things are not compared: the links say enough.
    pub members: Option<u64>,
}

/// A part whose values are hashed as a checksum does.
fn serialized<'a, T: Serialize>(name: &'a str, value: impl Fn(Entity) -> Option<T> + Clone + 'a) -> Part<'a> {
    let shown = value.clone();
    Part {
        fingerprint: Box::new(move |entity| {
            Some(Fingerprint { hash: hash_value(name, &value(entity)?), members: None })
        }),
        text: Box::new(move |entity| shown(entity).map(|value| Text::of(&value)).unwrap_or_default()),
    }
}

impl<'a> Outline<'a> {
    pub fn of<R: Saveable>(registry: &'a R) -> Self {
        let mut parts = Parts::new();
        for name in registry.declared_components().filter(|item| !item.transient).map(|item| item.name) {
            let holders: Rc<[Entity]> = registry.find_entities(&[name], &[]).expect(DECLARED).collect();
            let value = move |entity| holders.binary_search(&entity).ok().map(|_| Value(registry, name, Some(entity)));
            parts.insert((name.into(), 0), serialized(name, value));
        }
        parts.insert(("enabled".into(), 1), serialized("enabled", |entity| Some(registry.is_enabled(entity))));
        parts.insert(("tags".into(), 1), tags(registry));
        for name in registry.declared_relations().map(|item| item.name) {
            let [target, order] = links(registry.links_named(name).expect(DECLARED), name);
            parts.extend([((name.into(), 2), target), ((format!("order of {name}"), 2), order)]);
        }
        let resources = (registry.declared_resources().filter(|item| !item.transient)).map(|item| {
            ((item.name.into(), 0), serialized(item.name, move |_| Some(Value(registry, item.name, None))))
        });
        Self { entities: registry.entities(), parts, resources: resources.collect() }
    }
}

const DECLARED: &str = "the name is the registry's own";

/// An entity's component, or with no entity a resource.
struct Value<'a, R>(&'a R, &'static str, Option<Entity>);

impl<R: Saveable> Serialize for Value<'_, R> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let written = match *self {
            Self(registry, name, Some(entity)) => registry.serialize_component(entity, name, to),
            Self(registry, name, None) => registry.serialize_resource(name, to),
        };
        written.map_err(|error| match error {
            NameError::Value { error, .. } => error,
            other => S::Error::custom(other),
        })
    }
}

fn tags<R: Saveable>(registry: &R) -> Part<'_> {
    let text = |entity| format!("{:?}", registry.tags_on(entity).collect::<Vec<_>>());
    Part {
        text: Box::new(text),
        ..serialized("tags", move |entity| registry.tags_on(entity).next().map(|_| text(entity)))
    }
}

/// An entity's target, and the order of its sources. They are hashed by index, as in a checksum: a target of another
/// generation is a difference of its own.
fn links<'a>(links: NamedLinks<'a>, name: &'static str) -> [Part<'a>; 2] {
    let target = Part {
        text: Box::new(move |entity| links.target(entity).map(|target| target.to_string()).unwrap_or_default()),
        ..serialized(name, move |entity| links.target(entity).map(Entity::index))
    };
    let order = Part {
        fingerprint: Box::new(move |entity| {
            let mut sources: Vec<_> = links.sources(entity).map(Entity::index).collect();
            let hash = (!sources.is_empty()).then(|| hash_value(name, &&sources[..]))?;
            sources.sort_unstable();
            Some(Fingerprint { hash, members: Some(hash_value(name, &&sources[..])) })
        }),
        text: Box::new(move |entity| Text::of(&links.sources(entity).collect::<Vec<_>>()[..])),
    };
    [target, order]
}
