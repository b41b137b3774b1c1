//! Walking two outlines side by side.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::outline::{Outline, Part, Parts};
use super::{Difference, Differences};
use crate::Entity;

/// The most bytes of a value that are kept, and how many of them come before the first that differs.
const LONGEST: usize = 240;
const CONTEXT: usize = 60;

/// A name, and its part on each side.
type Pair<'a> = (&'a str, [Option<&'a Part<'a>>; 2]);

pub fn compare(left: &Outline<'_>, right: &Outline<'_>, most: usize) -> Differences {
    let mut found: Vec<_> =
        pairs(&left.resources, &right.resources).iter().filter_map(|pair| differ(None, pair)).collect();
    let parts = pairs(&left.parts, &right.parts);
    let mut sides = [left, right].map(|side| side.entities.clone().peekable());
    while found.len() <= most {
        let Some(entity) = sides.iter_mut().filter_map(|side| side.peek().copied()).min() else { break };
        let alive = sides.each_mut().map(|side| side.next_if_eq(&entity).is_some());
        if alive == [true; 2] {
            found.extend(parts.iter().filter_map(|pair| differ(Some(entity), pair)));
        } else {
            let whole = [0, 1].map(|side| alive[side].then(|| describe(entity, [left, right][side])));
            found.push(difference(Some(entity), "", whole));
        }
    }
    let complete = found.len() <= most;
    found.truncate(most);
    Differences { found, complete }
}

fn pairs<'a>(left: &'a Parts<'a>, right: &'a Parts<'a>) -> Vec<Pair<'a>> {
    let keys: BTreeSet<_> = left.keys().chain(right.keys()).collect();
    keys.into_iter().map(|key| (key.0.as_str(), [left.get(key), right.get(key)])).collect()
}

fn differ(entity: Option<Entity>, &(name, parts): &Pair<'_>) -> Option<Difference> {
    let owner = entity.unwrap_or(Entity::DANGLING);
    let prints = parts.map(|part| (part?.fingerprint)(owner));
    let [left, right] = prints.map(|print| print.and_then(|print| print.members));
    (prints[0] != prints[1] && left == right).then(|| {
        difference(entity, name, [0, 1].map(|side| prints[side].and(parts[side]).map(|part| (part.text)(owner))))
    })
}

/// The components and targets of an entity.
fn describe(entity: Entity, side: &Outline<'_>) -> String {
    let had =
        side.parts.iter().filter(|(_, part)| (part.fingerprint)(entity).is_some_and(|print| print.members.is_none()));
    let mut fields: Vec<_> = had.map(|((name, _), part)| format!("{name}: {}", (part.text)(entity))).collect();
    fields.retain(|field| field != "enabled: true");
    format!("{{{}}}", fields.join(", "))
}

fn difference(entity: Option<Entity>, name: &str, values: [Option<String>; 2]) -> Difference {
    let shared = match &values {
        [Some(left), Some(right)] => left.bytes().zip(right.bytes()).take_while(|(a, b)| a == b).count(),
        _ => 0,
    };
    let is_long = values.iter().flatten().any(|value| value.len() > LONGEST);
    let [left, right] = values.map(|value| value.map(|value| if is_long { excerpt(&value, shared) } else { value }));
    Difference { entity, name: name.into(), left, right }
}

fn excerpt(text: &str, around: usize) -> String {
    let start = text.floor_char_boundary(around.saturating_sub(CONTEXT));
    let end = text.floor_char_boundary(start + LONGEST);
    let dots = |cut: bool| if cut { "..." } else { "" };
    format!("{}{}{}", dots(start > 0), &text[start..end], dots(end < text.len()))
}
