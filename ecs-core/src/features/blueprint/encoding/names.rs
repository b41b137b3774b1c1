//! What a key of a blueprint's map names.

use core::fmt;

use ecs_value::components::{Named, Others};
use ecs_value::{Names, Suggestion};
use serde::de::Error;

use crate::declare::{Declared, Info};
use crate::state::Signature;

/// The components that a map has named so far.
pub struct Keys<R: Declared>(Signature<R>);

impl<R: Declared> Keys<R> {
    pub const NONE: Self = Self(Signature::EMPTY);

    pub fn add<E: Error>(&mut self, others: Others, layer: Option<&str>, key: &str) -> Result<Named, E> {
        let items = &R::DECLARATION.items[R::DECLARATION.components()];
        let Some(named) = find(items, layer, key) else { return Err(E::custom(Unclear { items, others, layer, key })) };
        let Named::Component(id) = named else { return Ok(named) };
        let mistake = if items[id].transient {
            "is `#[transient]`, so it is not read from a file; remove it"
        } else if !self.0.insert(id) {
            "is in this blueprint twice, perhaps under an alias; keep one"
        } else {
            return Ok(named);
        };
        Err(E::custom(format_args!("`{}` {mistake}", items[id].name)))
    }
}

/// Looks a key up among the components. Inside a layer's map, `layer` is its name.
fn find(components: &'static [Info], layer: Option<&str>, key: &str) -> Option<Named> {
    exact(components, layer, key).map(Named::Component).or_else(|| inexact(components, key).filter(|_| layer.is_none()))
}

/// The component with this full name, or else this alias.
fn exact(components: &[Info], layer: Option<&str>, key: &str) -> Option<usize> {
    let matches = |name: &str| layer.map_or(name == key, |layer| name.split_once('.') == Some((layer, key)));
    let named = components.iter().position(|item| matches(item.name));
    named.or_else(|| components.iter().position(|item| item.aliases.iter().any(|alias| matches(alias))))
}

/// The layer of this name, or else the one component of a layer whose name ends so.
fn inexact(components: &'static [Info], key: &str) -> Option<Named> {
    let names = components.iter().flat_map(|item| [item.name].into_iter().chain(item.aliases.iter().copied()));
    if let Some((layer, _)) = names.filter_map(|name| name.split_once('.')).find(|&(layer, _)| layer == key) {
        return Some(Named::Layer(layer));
    }
    let read = ending(components, key, false);
    if read.clone().count() > 1 { None } else { read.chain(ending(components, key, true)).next().map(Named::Component) }
}

/// The components of layers whose names end so. Transient ones are never read, and a client may have more of them than
/// its server.
fn ending(components: &[Info], key: &str, transient: bool) -> impl Iterator<Item = usize> + Clone {
    let ends_so = move |item: &Info| item.name.split_once('.').is_some_and(|(_, end)| end == key);
    (0..components.len()).filter(move |&id| components[id].transient == transient && ends_so(&components[id]))
}

/// A key that names no component, or several.
struct Unclear<'a> {
    items: &'static [Info],
    others: Others,
    layer: Option<&'a str>,
    key: &'a str,
}

impl fmt::Display for Unclear<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { items, others, layer, key } = *self;
        let several = ending(items, key, false).map(|id| items[id].name);
        if layer.is_none() && several.clone().count() > 1 {
            return write!(f, "`{key}` is in more than one layer; write one of {}", Names(several));
        }
        let (others, layer, dot) = layer.map_or((others, "", ""), |layer| (&[], layer, "."));
        let names = items.iter().filter(|item| !item.transient).map(|item| item.name);
        let layers = names.clone().filter_map(|name| Some(name.split_once('.')?.0));
        let suggestion = Suggestion(key, names.clone().chain(others.iter().copied()).chain(layers));
        let (key, names) = (key.escape_debug(), Names(names));
        write!(f, "unknown component `{layer}{dot}{key}`; the components are {names}{suggestion}")
    }
}
