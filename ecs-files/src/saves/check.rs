//! Writing a save that is known to load: it is read back, and each value is compared with the original.
//!
//! That is one check for the limits of every form, and of every type's own serde impls.

use std::fmt::Display;
use std::marker::PhantomData;

use ecs_core::tools::{each_saved, read_copy};
use ecs_registry::{Introspect, Loadable, Saveable};
use serde::Deserializer;

use super::fingerprint::fingerprint;
use super::format::Format;
use super::reading::{self, Failure, Job};
use crate::error::{Error, ErrorKind};

pub fn write_checked<R: Saveable + Loadable>(world: &R, format: Format) -> Result<Vec<u8>, Error> {
    // This comes first because it stops at a value that is deep enough to overflow the writer's stack.
    let mut prints = Vec::new();
    each_saved(world, |value| {
        prints.push(fingerprint(value).map_err(|error| error.of(value.place()))?);
        Ok(())
    })?;

    let bytes = format.write(&world.as_save()).map_err(|error| {
        let alone = each_saved(world, |value| {
            format.write(value).map(drop).map_err(|error| refuse(format, format_args!("{}: {error}", value.place())))
        });
        alone.err().unwrap_or_else(|| refuse(format, error))
    })?;

    reading::read(&bytes, Compare::<R> { prints: &prints, format, registry: PhantomData })??;
    Ok(bytes)
}

fn refuse(format: Format, cause: impl Display) -> Error {
    let advice = match format {
        Format::Binary => {
            "Check the type's serde attributes, and look for `Some(None)` or `Some(())`, which the binary form lacks"
        }
        Format::Json => "JSON has no NaN, infinity, `Some` of a unit or key that is a struct; try the binary form",
        Format::Ron => "RON loses newtypes inside tagged, untagged and flattened types; try the binary form",
    };
    Error::new(ErrorKind::Unsaveable, format_args!("not saved: {cause}. {advice}"))
}

/// Compares a save with the fingerprints of the original's values, and names the first that differs.
struct Compare<'a, R> {
    prints: &'a [u64],
    format: Format,
    registry: PhantomData<R>,
}

impl<R: Saveable + Loadable> Job for Compare<'_, R> {
    /// The refusal is worded here, since there is no file to be called damaged.
    type Output = Result<(), Error>;

    fn run<'de, D: Deserializer<'de>>(self, save: D) -> Result<Self::Output, Failure<D::Error>> {
        let mut originals = self.prints.iter().copied();
        let changed = |place: &dyn Display| refuse(self.format, format_args!("{place} would load as another value"));
        let compared = read_copy(save, |copy: &R| {
            each_saved(copy, |value| match (fingerprint(value), originals.next()) {
                (Ok(print), Some(original)) if print == original => Ok(()),
                _ => Err(changed(&value.place())),
            })?;
            originals.next().map_or(Ok(()), |_| Err(changed(&"the registry")))
        });
        Ok(compared.unwrap_or_else(|error| {
            let cause = error.to_string();
            // JSON adds a line of the text that was not written.
            let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
            Err(match error.is_too_deep() {
                true if self.format == Format::Ron => {
                    let cause = cause.split_once("; if the file").map_or(cause, |(cause, _)| cause);
                    let advice = "RON holds half as many levels as the other forms; try the binary form";
                    Error::new(ErrorKind::TooDeep, format_args!("not saved: {cause}. {advice}"))
                }
                true => Error::new(ErrorKind::TooDeep, format_args!("not saved: {cause}")),
                false => refuse(self.format, format_args!("reading it back failed: {cause}")),
            })
        }))
    }
}
