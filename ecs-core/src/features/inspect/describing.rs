//! `Debug` for a registry.

use core::fmt::{self, Debug, from_fn};

use crate::declare::{ComponentOf, Declared, EventOf, Op, ResourceOf, Walk, entry};
use crate::state::{Core, core_of};

/// Reports the components of one entity, or with no entity the resources and events.
pub struct Describing<'a, R: Declared> {
    core: &'a Core<R>,
    index: Option<usize>,
    report: &'a mut dyn FnMut(&str, &dyn Debug),
}

impl<R: Declared + for<'a> Walk<Describing<'a, R>>> Describing<'_, R> {
    /// `Debug::fmt`: each entity with its components, then the resources and the held events.
    pub fn debug(registry: &R, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let core = core_of(registry);
        let components = |index| {
            from_fn(move |f| {
                let mut map = f.debug_map();
                if !core.entities.is_enabled(index) {
                    map.entry(&format_args!("enabled"), &false);
                }
                let report = &mut |name: &str, value: &dyn Debug| _ = map.entry(&format_args!("{name}"), value);
                describe_side(core, index, report);
                R::walk(&mut Describing { core, index: Some(index), report });
                map.finish()
            })
        };
        let entities = || core.entities.iter().map(|entity| (entity, components(entity.index() as usize)));
        let mut fields = f.debug_struct(R::DECLARATION.name);
        fields.field("entities", &from_fn(|f| f.debug_map().entries(entities()).finish()));
        R::walk(&mut Describing { core, index: None, report: &mut |name, value| _ = fields.field(name, value) });
        fields.finish()
    }
}

/// Reports the tags and links of an entity.
fn describe_side<R: Declared>(core: &Core<R>, index: usize, report: &mut dyn FnMut(&str, &dyn Debug)) {
    #[cfg(feature = "alloc")]
    if core.side.tags.of(index).len() != 0 {
        report("tags", &from_fn(|f| f.debug_list().entries(core.side.tags.of(index)).finish()));
    }
    for (name, forest) in core.side.links.named() {
        let (target, has_sources) = (forest.target(index), forest.first(index).is_some());
        let sources = || forest.sources(Some(index)).map(|source| core.entities.entity_at(source));
        let links = from_fn(|f| {
            let mut links = f.debug_map();
            if let Some(target) = target {
                links.entry(&format_args!("target"), &core.entities.entity_at(target));
            }
            if has_sources {
                links.entry(&format_args!("sources"), &from_fn(|f| f.debug_list().entries(sources()).finish()));
            }
            links.finish()
        });
        if target.is_some() || has_sources {
            report(name, &links);
        }
    }
}

impl<R: Declared, T: ComponentOf<R> + Debug, const X: bool> Op<fn(entry::Component<T, X>)> for Describing<'_, R> {
    fn apply(&mut self) {
        if let Some(value) = self.index.and_then(|index| self.core.peek::<T>(index)) {
            (self.report)(R::DECLARATION.items[T::ID].name, &*value);
        }
    }
}

impl<R: Declared, T: ResourceOf<R> + Debug, const X: bool> Op<fn(entry::Resource<T, X>)> for Describing<'_, R> {
    fn apply(&mut self) {
        if self.index.is_none() {
            (self.report)(R::DECLARATION.items[T::ID].name, self.core.slot::<T>().get());
        }
    }
}

impl<R: Declared, T: EventOf<R> + Debug, const X: bool> Op<fn(entry::Event<T, X>)> for Describing<'_, R> {
    fn apply(&mut self) {
        if self.index.is_none() {
            let events = from_fn(|f| f.debug_list().entries(self.core.held_events::<T>()).finish());
            (self.report)(R::DECLARATION.items[T::ID].name, &events);
        }
    }
}
