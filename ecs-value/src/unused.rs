//! Finding the fields that a tagged, untagged or flattened type drops.
//!
//! Serde buffers such a value, so no deserializer sees what becomes of its fields. Each is replaced in turn by a value
//! that no type takes. If that changes nothing, nothing reads the field.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::mem;

use serde::de::Unexpected;

use crate::names::slips;
use crate::question::Place;
use crate::{Error, Scalar, Type, Value};

/// Not a text in any encoding that a type would try.
const POISON: &[u8] = b"\xff\xfe\xff\0";

/// Checks that a value lacks nothing that its type needs, and has nothing that it drops. A value that has passed also
/// merges field by field where it is flattened.
pub fn complete(of: Type<'_>, value: &mut Value) -> Result<(), Error> {
    complete_at(Place { of, path: &[] }, value)
}

pub fn complete_at(place: Place<'_>, value: &mut Value) -> Result<(), Error> {
    let Some(outcome) = place.check(value) else { return Ok(()) };
    outcome?;
    Search { place, root: value, path: Vec::new() }.find_unchecked(None)
}

struct Search<'a> {
    place: Place<'a>,
    root: &'a mut Value,
    /// The positions that lead to the part in hand.
    path: Vec<usize>,
}

impl Search<'_> {
    fn part(&mut self) -> &mut Value {
        self.path.iter().fold(&mut *self.root, |value, &at| value.part_mut(at).expect("the path was just walked"))
    }

    /// Visits each part of the one in hand, with its name if it is a field.
    fn each(&mut self, visit: fn(&mut Self, Option<String>) -> Result<(), Error>) -> Result<(), Error> {
        let mut at = 0;
        while self.part().part_mut(at).is_some() {
            let name = match self.part() {
                Value::Map { entries, .. } => Some(entries[at].0.key()),
                Value::Struct(fields) => Some(fields[at].0.into()),
                _ => None,
            };
            self.path.push(at);
            visit(self, name)?;
            self.path.pop();
            at += 1;
        }
        Ok(())
    }

    fn find_unchecked(&mut self, name: Option<String>) -> Result<(), Error> {
        match self.part() {
            Value::Untyped { checked: true, .. } => return Ok(()),
            Value::Untyped { .. } => {}
            _ => return self.each(Self::find_unchecked),
        }
        let expected = name.map(|name| self.expected_of_field(&name)).transpose()?.unwrap_or_default();
        let part = self.part();
        let Value::Untyped { value, checked } = part else { unreachable!() };
        let is_struct = expected.starts_with("struct ") && !expected.starts_with("struct variant");
        match &mut **value {
            Value::Map { entries, .. } if is_struct || expected == "a map" => {
                *part = Value::map(entries.drain(..).map(|(key, value)| (key, value.unchecked())).collect());
                self.each(Self::find_unchecked)
            }
            _ => {
                *checked = true;
                self.each(Self::buffered)
            }
        }
    }

    fn buffered(&mut self, name: Option<String>) -> Result<(), Error> {
        name.map(|name| self.expected_of_field(&name)).transpose()?;
        if let Value::Scalar(scalar) = self.part()
            && let Err(error) = scalar.fit_f32()
            && self.expected().is_some_and(|expected| expected == "f32")
        {
            return Err(error);
        }
        self.each(Self::buffered)
    }

    fn expected_of_field(&mut self, name: &str) -> Result<String, Error> {
        self.expected().ok_or_else(|| {
            let fix = self.nearest_field(name).map(|near| format!("did you mean `{near}`?"));
            let fix = fix.as_deref().unwrap_or("check its spelling, or remove it");
            Error::new(format_args!("unknown field `{}`; {fix}", name.escape_debug()))
        })
    }

    /// Such a type does not list its fields either, so each name that is one slip away is tried.
    fn nearest_field(&mut self, name: &str) -> Option<String> {
        if !(2..=32).contains(&name.len()) || self.root.bytes() > 1 << 14 {
            return None;
        }
        let near = slips(name).find(|near| self.rename(near) && self.expected().is_some());
        self.rename(name);
        near
    }

    /// Gives the part in hand another key, if it has a text for one.
    fn rename(&mut self, name: &str) -> bool {
        let Some(at) = self.path.pop() else { return false };
        let mut is_renamed = false;
        if let Value::Map { entries, .. } = self.part()
            && let Value::Scalar(Scalar::Text(key)) = &mut entries[at].0
        {
            (*key, is_renamed) = (name.into(), true);
        }
        self.path.push(at);
        is_renamed
    }

    /// `None` if nothing reads the part in hand; else what the type expects there, if it says.
    fn expected(&mut self) -> Option<String> {
        let before = refusals(0);
        // The second is for a type that takes any bytes.
        for stand_in in [Scalar::Bytes(POISON.into()), Scalar::Bool(true)] {
            let own = mem::replace(self.part(), Value::Scalar(stand_in));
            let outcome = self.place.check(self.root);
            *self.part() = own;
            match outcome {
                Some(Err(Error(message))) => {
                    return Some(message.strip_prefix("invalid type: byte array, expected ").unwrap_or("").into());
                }
                // An untagged enum hides a refusal by trying its next variant.
                _ if refusals(0) != before => return Some(String::new()),
                _ => {}
            }
        }
        None
    }
}

/// Called as a type makes an error.
pub fn note_refusal(found: Unexpected<'_>) {
    if found == Unexpected::Bytes(POISON) {
        refusals(1);
    }
}

/// Adds to the count of refusals of the poison, and returns it. An error is made with no deserializer at hand.
#[cfg(feature = "std")]
fn refusals(more: u32) -> u32 {
    std::thread_local!(static COUNT: core::cell::Cell<u32> = const { core::cell::Cell::new(0) });
    COUNT.set(COUNT.get().wrapping_add(more));
    COUNT.get()
}

#[cfg(not(feature = "std"))]
fn refusals(more: u32) -> u32 {
    use core::sync::atomic::{AtomicU32, Ordering::Relaxed};
    static COUNT: AtomicU32 = AtomicU32::new(0);
    let count = COUNT.load(Relaxed).wrapping_add(more);
    if more != 0 {
        COUNT.store(count, Relaxed);
    }
    count
}
