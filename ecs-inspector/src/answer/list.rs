//! The rows of the entity list, flat or as a tree. Only those on screen are sent.

use std::collections::HashSet;
use std::iter;

use ecs_registry::{ByName, Entity, Introspect, Tag};
use ecs_value::Capture;
use serde_json::{Value as Json, json};

use super::Desk;
use crate::Game;
use crate::protocol::{Answer, Filter, Window};

/// The most tags that the filter suggests.
const MOST_TAGS: usize = 100;
const LONGEST_LABEL: usize = 60;
/// The page sends back each branch that is open, and a request has a limit.
const MOST_LEVELS: usize = 10_000;

impl<R: Game> Desk<'_, R> {
    pub(super) fn list(&self, filter: &Filter, find: Option<Entity>, window: Window) -> Answer {
        let [have, lack] =
            [&filter.have, &filter.lack].map(|names| names.iter().map(String::as_str).collect::<Vec<_>>());
        let mut found = self.world.find_entities(&have, &lack)?;
        if !filter.tag.is_empty() {
            found = found.tagged(parse_tag(&filter.tag));
        }
        let handle = filter.handle.trim();
        if !handle.is_empty() {
            let wrong = || format!("`{handle}` is no handle; type one such as 7v2, or a slot such as 7");
            let exact = handle.contains('v').then(|| handle.parse::<Entity>().map_err(|_| wrong())).transpose()?;
            let slot = exact.map_or_else(|| handle.parse().map_err(|_| wrong()), |entity| Ok(entity.index()))? as usize;
            let alive = exact.is_none_or(|entity| self.world.contains(entity));
            found = found.within(slot..slot.saturating_add(alive.into()));
        }
        let place = find.and_then(|entity| {
            let slot = entity.index() as usize;
            let is_listed = found.clone().within(slot..slot.saturating_add(1)).eq([entity]);
            is_listed.then(|| found.clone().within(0..slot).count())
        });
        Ok(json!({
            "found": place,
            "total": found.clone().count(),
            "rows": found.skip(window.first).take(window.rows()).map(|entity| self.row(entity)).collect::<Json>(),
        }))
    }

    /// What the list can be filtered by.
    pub(super) fn facets(&self) -> Json {
        json!({
            "counts": self.world.stats().iter().map(|row| row.count).collect::<Json>(),
            "tags": self.world.tags_in_use().into_iter().take(MOST_TAGS).map(tag_text).collect::<Json>(),
        })
    }

    /// The targets at the top, and under each expanded entity its sources. Where cycles are allowed there may be no
    /// root, so every target is at the top. The way to `find` is opened.
    pub(super) fn tree(&self, relation: &str, expanded: Vec<Entity>, find: Option<Entity>, window: Window) -> Answer {
        let links = self.world.links_named(relation)?;
        let above = iter::successors(find, |&entity| links.target(entity)).skip(1);
        let opened: Vec<_> = above.take(if links.allows_cycles() { 1 } else { MOST_LEVELS }).collect();
        let expanded: HashSet<Entity> = expanded.into_iter().chain(opened.iter().copied()).collect();
        let targets = self.world.entities().filter(|&entity| links.sources(entity).next().is_some());
        let tops = targets.filter(|&target| links.allows_cycles() || links.target(target).is_none());

        let (mut total, mut rows, mut branches, mut found) = (0, vec![], vec![], None);
        for top in tops {
            let mut next = Some(top);
            while let Some(entity) = next {
                // An entity has one target, so only the top can come round again.
                let open = expanded.contains(&entity) && (branches.is_empty() || entity != top);
                if window.contains(total) {
                    let mut row = self.row(entity);
                    row["branch"] =
                        json!({ "depth": branches.len(), "sources": links.sources(entity).count(), "open": open });
                    rows.push(row);
                }
                found = found.or((find == Some(entity)).then_some(total));
                total += 1;
                if open {
                    branches.push(links.sources(entity));
                }
                next = next_source(&mut branches);
            }
        }
        Ok(json!({ "total": total, "rows": rows, "found": found, "opened": opened }))
    }

    fn row(&self, entity: Entity) -> Json {
        let components: Vec<_> = self.world.signature(entity).iter().flat_map(|all| all.names()).collect();
        let name = components.iter().find(|name| name.rsplit('.').next() == Some("Name"));
        let name = name.and_then(|name| self.world.serialize_component(entity, name, Capture { items: 4 }).ok());
        json!({
            "entity": entity,
            "enabled": self.world.is_enabled(entity),
            "label": name.map(|name| name.to_string().chars().take(LONGEST_LABEL).collect::<String>()),
            "components": components,
        })
    }
}

/// The next entity of the deepest branch that has one left.
fn next_source(branches: &mut Vec<impl Iterator<Item = Entity>>) -> Option<Entity> {
    loop {
        match branches.last_mut()?.next() {
            Some(source) => return Some(source),
            None => branches.pop(),
        };
    }
}

/// A tag as the filter takes it.
pub fn tag_text(tag: Tag<'_>) -> String {
    match tag {
        Tag::Number(number) => format!("#{number}"),
        Tag::Name(name) if name.starts_with('#') => format!("#{name}"),
        Tag::Name(name) => name.into(),
    }
}

fn parse_tag(text: &str) -> Tag<'_> {
    match text.strip_prefix('#') {
        Some(name) if name.starts_with('#') => Tag::Name(name),
        rest => rest.and_then(|digits| digits.parse().ok()).map_or(Tag::Name(text), Tag::Number),
    }
}
