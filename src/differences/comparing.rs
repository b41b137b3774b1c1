//! Walking two outlines side by side.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::outline::{Outline, Part, Parts};
use super::{Comparison, Difference, Differences};
use crate::Entity;

/// A name, and its part on each side.
type Pair<'a> = (&'a str, [Option<&'a Part<'a>>; 2]);

impl Comparison<'_> {
    pub(super) fn compare(&self, mut outlines: [Outline<'_>; 2]) -> Differences {
        for outline in &mut outlines {
            outline.parts.retain(|(name, _), _| (self.names)(name));
            outline.resources.retain(|(name, _), _| (self.entities)(None) && (self.names)(name));
        }
        let [left, right] = &outlines;
        let resources = pairs(&left.resources, &right.resources);
        let mut found: Vec<_> = resources.iter().filter_map(|pair| self.differ(None, pair)).collect();
        let parts = pairs(&left.parts, &right.parts);
        let mut sides =
            [left, right].map(|side| side.entities.clone().filter(|&entity| (self.entities)(Some(entity))).peekable());
        while found.len() <= self.most {
            let Some(entity) = sides.iter_mut().filter_map(|side| side.peek().copied()).min() else { break };
            let alive = sides.each_mut().map(|side| side.next_if_eq(&entity).is_some());
            if alive == [true; 2] {
                found.extend(parts.iter().filter_map(|pair| self.differ(Some(entity), pair)));
                continue;
            }
            let fields = fields(entity, &outlines[usize::from(alive[1])]);
            if !fields.is_empty() || (self.names)("") {
                let whole = alive.map(|alive| alive.then(|| format!("{{{}}}", fields.join(", "))));
                found.push(self.difference(Some(entity), "", whole));
            }
        }
        let complete = found.len() <= self.most;
        found.truncate(self.most);
        Differences { found, complete }
    }

    fn differ(&self, entity: Option<Entity>, &(name, parts): &Pair<'_>) -> Option<Difference> {
        let owner = entity.unwrap_or(Entity::DANGLING);
        let prints = parts.map(|part| (part?.fingerprint)(owner));
        let [left, right] = prints.map(|print| print.and_then(|print| print.members));
        let text = |side: usize| prints[side].and(parts[side]).map(|part| (part.text)(owner));
        (prints[0] != prints[1] && left == right).then(|| self.difference(entity, name, [0, 1].map(text)))
    }

    fn difference(&self, entity: Option<Entity>, name: &str, values: [Option<String>; 2]) -> Difference {
        let shared = match &values {
            [Some(left), Some(right)] => left.bytes().zip(right.bytes()).take_while(|(a, b)| a == b).count(),
            _ => 0,
        };
        let is_long = values.iter().flatten().any(|value| value.len() > self.longest);
        let cut = |value: String| if is_long { self.excerpt(&value, shared) } else { value };
        let [left, right] = values.map(|value| value.map(cut));
        Difference { entity, name: name.into(), left, right }
    }

    /// A quarter of it comes before the first byte that differs.
    fn excerpt(&self, text: &str, around: usize) -> String {
        let start = text.floor_char_boundary(around.saturating_sub(self.longest / 4));
        let end = text.floor_char_boundary(start + self.longest);
        let dots = |cut: bool| if cut { "..." } else { "" };
        format!("{}{}{}", dots(start > 0), &text[start..end], dots(end < text.len()))
    }
}

fn pairs<'a>(left: &'a Parts<'a>, right: &'a Parts<'a>) -> Vec<Pair<'a>> {
    let keys: BTreeSet<_> = left.keys().chain(right.keys()).collect();
    keys.into_iter().map(|key| (key.0.as_str(), [left.get(key), right.get(key)])).collect()
}

/// The components and targets of an entity.
fn fields(entity: Entity, side: &Outline<'_>) -> Vec<String> {
    let had =
        side.parts.iter().filter(|(_, part)| (part.fingerprint)(entity).is_some_and(|print| print.members.is_none()));
    let fields = had.map(|((name, _), part)| format!("{name}: {}", (part.text)(entity)));
    fields.filter(|field| field != "enabled: true").collect()
}
