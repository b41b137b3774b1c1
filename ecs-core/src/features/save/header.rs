use core::fmt;

use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::LoadOptions;
use super::error::Fault;
use super::format::{FORMAT, STRUCT, Section};
use super::read::{Skipped, next_name};
use crate::declare::Declared;

/// The two numbers that lead a save. Deserialize one from a save to choose the declaration that will load it.
///
/// ```
/// # use ecs_registry::prelude::*;
/// registry! { struct World { capacity: 8, version: 3, components: {} } }
/// let header: ecs_registry::SaveHeader = serde_json::from_str(&serde_json::to_string(&World::new())?)?;
/// assert_eq!(header.version, 3);
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SaveHeader {
    /// The version of the save format, which may be newer than this build reads.
    pub format: u32,
    /// The `version` in the declaration that wrote it.
    pub version: u32,
}

impl<'de> Deserialize<'de> for SaveHeader {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct(STRUCT, Section::KEYS, Leading)
    }
}

/// Why a save with this header would be refused as too new, if it would.
pub fn too_new<R: Declared>(header: SaveHeader, options: &LoadOptions) -> Option<Fault> {
    let (saved, declared) = (header.version, R::DECLARATION.version);
    if header.format > FORMAT {
        Some(Fault::OtherFormat(header.format))
    } else {
        (saved > declared && !options.allow_newer).then_some(Fault::NewerVersion { saved, declared })
    }
}

const SKIPPED: Skipped = Skipped(LoadOptions::MAX_DEPTH);

struct Leading;

impl<'de> Visitor<'de> for Leading {
    type Value = SaveHeader;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a save")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<SaveHeader, A::Error> {
        let mut next = |section: Section| seq.next_element()?.ok_or_else(|| A::Error::missing_field(section.key()));
        let header = SaveHeader { format: next(Section::Format)?, version: next(Section::Version)? };
        // MessagePack insists that the rest is read. Postcard cannot pass over it, and does not mind.
        while let Ok(Some(())) = seq.next_element_seed(SKIPPED) {}
        Ok(header)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<SaveHeader, A::Error> {
        let (mut format, mut version) = (None, 0);
        while let Some(section) = next_name(&mut map, true, &mut Section::find)? {
            match section {
                Some(Section::Format) => format = Some(map.next_value()?),
                Some(Section::Version) => version = map.next_value()?,
                _ => map.next_value_seed(SKIPPED)?,
            }
        }
        Ok(SaveHeader { format: format.ok_or_else(|| Error::missing_field(Section::Format.key()))?, version })
    }
}
