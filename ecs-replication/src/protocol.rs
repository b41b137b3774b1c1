use alloc::boxed::Box;
use alloc::vec::Vec;
use core::{fmt, iter};

use ecs_registry::{Has, HasRelation, HasResource, MapEntities, Names, Registry};

use crate::receive::{ComponentSink, DisabledSink, LinkSink, ResourceSink, Sink};
use crate::send::{ComponentSource, DisabledSource, LinkSource, ResourceSource, Source};
use crate::wire::{Manifest, Replicable, shape_of};

/// The list of what is sent. Nothing else ever leaves the server.
///
/// The two sides may have different registries. Their protocols match if they list the same declared names, in any
/// order, and the types have the same fields and variants. Listing an item again changes nothing.
pub struct Protocol<R: Registry> {
    /// In ascending kind and name.
    items: Vec<Item<R>>,
}

struct Item<R: Registry> {
    kind: Kind,
    name: &'static str,
    shape: u32,
    source: fn(&'static str) -> Box<dyn Source<R>>,
    sink: fn(&'static str) -> Box<dyn Sink<R>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Component,
    Relation,
    Resource,
}

impl<R: Registry> Protocol<R> {
    /// A protocol that lists nothing.
    pub const fn new() -> Self {
        Self { items: Vec::new() }
    }

    /// Lists a component. An entity is sent if it has a listed component or link.
    ///
    /// If the type implements `MapEntities`, the client translates its handles to its own. One that names an entity
    /// out of sight is `Entity::DANGLING` there until that comes into sight.
    #[must_use]
    pub fn component<T: Replicable>(self) -> Self
    where
        R: Has<T>,
    {
        self.list(Item {
            kind: Kind::Component,
            name: R::component_name::<T>(),
            shape: shape_of::<T>(),
            source: |name| Box::new(ComponentSource::<T>::new(name)),
            sink: |name| Box::new(ComponentSink::new(name, R::component_mapper::<T>())),
        })
    }

    /// Like [`component`](Self::component), but does not compile unless the type implements `MapEntities`.
    #[must_use]
    pub fn mapped<T: Replicable + MapEntities>(self) -> Self
    where
        R: Has<T>,
    {
        self.component::<T>()
    }

    /// Lists a relation. The client gets each link whose two ends it can see, with siblings in the server's order.
    #[must_use]
    pub fn relation<L: 'static>(self) -> Self
    where
        R: HasRelation<L>,
    {
        self.list(Item {
            kind: Kind::Relation,
            name: R::relation_name::<L>(),
            shape: 0,
            source: |_| Box::new(LinkSource::<L>::new()),
            sink: |name| Box::new(LinkSink::<L>::new(name)),
        })
    }

    /// Lists a resource. Every client gets it. Its handles are translated as a [`component`](Self::component)'s are.
    #[must_use]
    pub fn resource<T: Replicable>(self) -> Self
    where
        R: HasResource<T>,
    {
        self.list(Item {
            kind: Kind::Resource,
            name: R::resource_name::<T>(),
            shape: shape_of::<T>(),
            source: |name| Box::new(ResourceSource::<T>::new(name)),
            sink: |name| Box::new(ResourceSink::new(name, R::resource_mapper::<T>())),
        })
    }

    /// Like [`resource`](Self::resource), but does not compile unless the type implements `MapEntities`.
    #[must_use]
    pub fn mapped_resource<T: Replicable + MapEntities>(self) -> Self
    where
        R: HasResource<T>,
    {
        self.resource::<T>()
    }

    fn list(mut self, item: Item<R>) -> Self {
        if let Err(index) =
            self.items.binary_search_by_key(&(item.kind, item.name), |listed| (listed.kind, listed.name))
        {
            self.items.insert(index, item);
        }
        self
    }

    pub(crate) fn manifest(&self) -> Manifest {
        let mut manifest = Manifest::default();
        self.items.iter().for_each(|item| manifest.add(item, item.name, item.shape));
        manifest
    }

    /// The server's record of each item. The enabled bits are item 0.
    pub(crate) fn sources(&self) -> Vec<Box<dyn Source<R>>> {
        let listed = self.items.iter().map(|item| (item.source)(item.name));
        iter::once(Box::new(DisabledSource::new()) as _).chain(listed).collect()
    }

    /// The client's mirror of each item, in the same order.
    pub(crate) fn sinks(&self) -> Vec<Box<dyn Sink<R>>> {
        let listed = self.items.iter().map(|item| (item.sink)(item.name));
        iter::once(Box::new(DisabledSink::new()) as _).chain(listed).collect()
    }
}

impl<R: Registry> Default for Protocol<R> {
    fn default() -> Self {
        Self::new()
    }
}

impl<R: Registry> Clone for Protocol<R> {
    fn clone(&self) -> Self {
        Self { items: self.items.iter().map(|item| Item { ..*item }).collect() }
    }
}

impl<R: Registry> fmt::Debug for Protocol<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(&self.items).finish()
    }
}

/// Its line in the manifest, so this text is part of the wire format.
impl<R: Registry> fmt::Debug for Item<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.kind {
            Kind::Component => "component",
            Kind::Relation => "relation",
            Kind::Resource => "resource",
        };
        write!(f, "{kind} {}", self.name)
    }
}
