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
        let named = find(items, others, layer, key)?;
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
fn find<E: Error>(components: &'static [Info], others: Others, layer: Option<&str>, key: &str) -> Result<Named, E> {
    let Some(named) = exact(components, layer, key).map(Named::Component) else {
        return match layer {
            None => inexact(components, others, key),
            Some(layer) => Err(unknown(components, &[], &format_args!("{layer}."), key)),
        };
    };
    Ok(named)
}

/// The component with this full name, or else this alias.
fn exact(components: &[Info], layer: Option<&str>, key: &str) -> Option<usize> {
    let matches = |name: &str| layer.map_or(name == key, |layer| name.split_once('.') == Some((layer, key)));
    let named = components.iter().position(|item| matches(item.name));
    named.or_else(|| components.iter().position(|item| item.aliases.iter().any(|alias| matches(alias))))
}

/// The layer of this name, or else the one component of a layer whose name ends so.
fn inexact<E: Error>(components: &'static [Info], others: Others, key: &str) -> Result<Named, E> {
    let names = components.iter().flat_map(|item| [item.name].into_iter().chain(item.aliases.iter().copied()));
    if let Some((layer, _)) = names.filter_map(|name| name.split_once('.')).find(|&(layer, _)| layer == key) {
        return Ok(Named::Layer(layer));
    }
    let ending =
        (0..components.len()).filter(|&id| components[id].name.split_once('.').is_some_and(|(_, end)| end == key));
    // Transient ones are never read, and a client may have more of them than its server.
    let read = ending.clone().filter(|&id| !components[id].transient);
    if read.clone().count() > 1 {
        let names = Names(read.map(|id| components[id].name));
        return Err(E::custom(format_args!("`{key}` is in more than one layer; write one of {names}")));
    }
    read.chain(ending).next().map(Named::Component).ok_or_else(|| unknown(components, others, &"", key))
}

fn unknown<E: Error>(components: &[Info], others: Others, layer: &dyn fmt::Display, key: &str) -> E {
    let names = components.iter().filter(|item| !item.transient).map(|item| item.name);
    let layers = names.clone().filter_map(|name| Some(name.split_once('.')?.0));
    let suggestion = Suggestion(key, names.clone().chain(others.iter().copied()).chain(layers));
    let (key, names) = (key.escape_debug(), Names(names));
    E::custom(format_args!("unknown component `{layer}{key}`; the components are {names}{suggestion}"))
}
