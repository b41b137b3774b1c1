//! All that a checksum covers, behind closures.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::Serialize;

use super::text::Text;
use crate::base::entity::Entities;
use crate::declare::Declared;
use crate::features::relations::forest;
use crate::features::save::{Column, Saved, SavesContents, hash_value};
use crate::features::snapshot::Snapshot;
use crate::state::{Core, core_of};

/// A side of [`differences`](super::differences): a `Saveable` registry, or a snapshot of one.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no checksum, so it has no differences",
    label = "give a registry whose contents are all `Serialize` or `#[transient]`, or a `Snapshot` of one"
)]
pub trait Comparable {
    #[doc(hidden)]
    fn outline(&self) -> Outline<'_>;
}

impl<R: SavesContents> Comparable for R {
    fn outline(&self) -> Outline<'_> {
        Outline::of(core_of(self))
    }
}

impl<R: SavesContents> Comparable for Snapshot<R> {
    fn outline(&self) -> Outline<'_> {
        self.state().outline()
    }
}

/// By name, and then by sort, since a component and a relation may share a name.
pub type Parts<'a> = BTreeMap<(String, u8), Part<'a>>;

pub struct Outline<'a> {
    pub(super) entities: Entities<'a>,
    /// What an entity may have. They take its index.
    pub(super) parts: Parts<'a>,
    /// These take any index.
    pub(super) resources: Parts<'a>,
}

pub struct Part<'a> {
    pub fingerprint: Box<dyn Fn(usize) -> Option<Fingerprint> + 'a>,
    /// For an index that has a fingerprint.
    pub text: Box<dyn Fn(usize) -> String + 'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Fingerprint {
    pub hash: u64,
    /// For an order, a hash of what is in it. Two orders of different things are not compared: the links say enough.
    pub members: Option<u64>,
}

/// A part whose values are hashed as a checksum does.
fn serialized<'a, T: Serialize>(name: &'a str, value: impl Fn(usize) -> Option<T> + Clone + 'a) -> Part<'a> {
    let shown = value.clone();
    Part {
        fingerprint: Box::new(move |index| Some(Fingerprint { hash: hash_value(name, &value(index)?), members: None })),
        text: Box::new(move |index| shown(index).map(|value| Text::of(&value)).unwrap_or_default()),
    }
}

impl<'a> Outline<'a> {
    fn of<R: SavesContents>(core: &'a Core<R>) -> Self {
        let (mut parts, items) = (Parts::new(), R::DECLARATION.items);
        for column in Column::all(core) {
            let (id, name, holds) = (column.id(), items[column.id()].name, column.holds());
            let value = move |index| holds(index).then(|| Saved::component(core, id, index));
            parts.insert((name.into(), 0), serialized(name, value));
        }
        parts.insert(("enabled".into(), 1), serialized("enabled", |index| Some(core.entities.is_enabled(index))));
        parts.insert(("tags".into(), 1), tags(core));
        for (number, item) in items[R::DECLARATION.first_relation()..].iter().enumerate() {
            let [target, order] = links(core, number, item.name);
            parts.extend([((item.name.into(), 2), target), ((format!("order of {}", item.name), 2), order)]);
        }
        let resources = R::DECLARATION.resources().filter(|&id| !items[id].transient).map(|id| {
            ((items[id].name.into(), 0), serialized(items[id].name, move |_| Some(Saved::resource(core, id))))
        });
        Self { entities: core.entities.iter(), parts, resources: resources.collect() }
    }
}

fn tags<R: Declared>(core: &Core<R>) -> Part<'_> {
    let text = |index| format!("{:?}", core.tags().of(index).collect::<Vec<_>>());
    Part {
        text: Box::new(text),
        ..serialized("tags", move |index| (core.tags().of(index).len() > 0).then(|| text(index)))
    }
}

/// An entity's target, and the order of its sources.
fn links<'a, R: Declared>(core: &'a Core<R>, number: usize, name: &'static str) -> [Part<'a>; 2] {
    let forest = forest::<R>(&core.side, number);
    let handle = |index| core.entities.entity_at(index);
    // By index, as in a checksum: a target of another generation is a difference of its own.
    let target = Part {
        text: Box::new(move |index| forest.target(index).map(|target| handle(target).to_string()).unwrap_or_default()),
        ..serialized(name, move |index| forest.target(index))
    };
    let order = Part {
        fingerprint: Box::new(move |index| {
            let mut sources: Vec<_> = forest.sources(Some(index)).collect();
            let hash = (!sources.is_empty()).then(|| hash_value(name, &sources))?;
            sources.sort_unstable();
            Some(Fingerprint { hash, members: Some(hash_value(name, &sources)) })
        }),
        text: Box::new(move |index| Text::of(&forest.sources(Some(index)).map(handle).collect::<Vec<_>>())),
    };
    [target, order]
}
