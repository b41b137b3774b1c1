//! Reading components and resources.

use std::cell::RefCell;

use ecs_registry::{ByName, Entity, Introspect, NameError, Named};
use ecs_value::{Capture, Notes, Replay, Scalar, Value};
use ron::ser::PrettyConfig;
use serde::Serializer;
use serde_json::{Value as Json, json};

use super::Desk;
use super::list::tag_text;
use crate::Game;
use crate::protocol::{Answer, Place};
use crate::refusal::Refusal;
use crate::session::shielded;
use crate::value::{Showing, enums, has_scalar};

/// The most items of one list that the page may ask for.
const MOST_ITEMS: usize = 10_000;
/// The most sources of one relation that are shown beside an entity. The tree has them all.
const MOST_SOURCES: usize = 24;

impl<R: Game> Desk<'_, R> {
    /// Null if it is dead.
    pub(super) fn entity(&mut self, entity: Entity, items: usize) -> Json {
        let Some(signature) = self.world.signature(entity) else { return Json::Null };
        let had: Vec<_> = signature.names().collect();
        let had: Vec<_> = self.world.declared_components().filter(|item| had.contains(&item.name)).collect();
        let components: Json = had.into_iter().map(|item| self.card(Some(entity), item, items)).collect();
        let relations = self.world.declared_relations().filter_map(|relation| {
            let links = self.world.links_named(relation.name).ok()?;
            let (target, count) = (links.target(entity), links.sources(entity).count());
            let sources: Vec<_> = links.sources(entity).take(MOST_SOURCES).collect();
            (target.is_some() || count > 0)
                .then(|| json!({ "name": relation.name, "target": target, "sources": sources, "count": count }))
        });
        json!({
            "entity": entity,
            "enabled": self.world.is_enabled(entity),
            "components": components,
            "relations": relations.collect::<Json>(),
            "tags": self.world.tags_on(entity).map(tag_text).collect::<Json>(),
        })
    }

    pub(super) fn resources(&mut self, items: usize) -> Json {
        let all: Vec<_> = self.world.declared_resources().collect();
        all.into_iter().map(|item| self.card(None, item, items)).collect()
    }

    /// One value. If it cannot be read, the others still show.
    fn card(&mut self, entity: Option<Entity>, item: Named, items: usize) -> Json {
        let place = Place { entity, name: item.name.into() };
        let mut card = json!({ "name": item.name, "transient": item.transient });
        if !item.transient {
            match shielded(|| self.show(&place, items)) {
                Ok(Ok(value)) => card["value"] = value,
                Ok(Err(Refusal { error: cause, .. })) | Err(cause) => card["error"] = cause.into(),
            }
        }
        card
    }

    fn show(&mut self, place: &Place, items: usize) -> Answer {
        let value = read(self.world, place, Capture { items: items.min(MOST_ITEMS) })?;
        let variants = self.session.variants.entry(place.name.clone()).or_default();
        let mut unknown = enums(&value);
        unknown.retain(|of| !variants.contains_key(of));
        if !unknown.is_empty() {
            let (whole, notes) = (read(self.world, place, Capture::WHOLE)?, Notes::default());
            _ = shielded(|| check(self.world, place, Replay::new(&whole, &notes)));
            // Some enums never tell their variants, and are not asked twice.
            variants.extend(unknown.into_iter().map(|of| (of, notes.variants(of).unwrap_or_default())));
        }
        let handles = handles(self.world, place, &value).into_iter();
        let alive = handles.map(|handle| (handle, self.world.contains(handle))).collect();
        Ok(Showing { variants, alive }.show(&value))
    }

    /// The whole value in RON.
    pub(super) fn text(&self, place: &Place) -> Answer<String> {
        let mut text = String::new();
        let style = PrettyConfig::new().indentor("  ").compact_arrays(true);
        let mut writer = ron::Serializer::new(&mut text, Some(style)).map_err(|error| error.to_string())?;
        read(self.world, place, &mut writer)?;
        Ok(text)
    }
}

pub fn read<R: Game, S: Serializer>(world: &R, place: &Place, to: S) -> Result<S::Ok, NameError<S::Error>> {
    match place.entity {
        Some(entity) => world.serialize_component(entity, &place.name, to),
        None => world.serialize_resource(&place.name, to),
    }
}

/// Makes a value of the place's type, and drops it.
pub fn check<R: Game>(world: &R, place: &Place, replay: Replay<'_>) -> Result<(), NameError<ecs_value::Error>> {
    match place.entity {
        Some(_) => world.check_component(&place.name, replay),
        None => world.check_resource(&place.name, replay),
    }
}

/// The handles in a value. Only its type can tell one from a text that looks like one.
pub fn handles<R: Game>(world: &R, place: &Place, value: &Value) -> Vec<Entity> {
    let handle = |text: &str| text.parse::<Entity>().ok();
    let found = RefCell::new(vec![]);
    if has_scalar(value, &|scalar| matches!(scalar, Scalar::Text(text) if handle(text).is_some())) {
        let note = |text: &str| {
            found.borrow_mut().extend(handle(text));
            None
        };
        _ = shielded(|| check(world, place, Replay::new(value, &Notes::default()).with_handles(&note)));
    }
    found.into_inner()
}
