//! Why a save did not load.

use core::fmt::{self, Display, Write};

use super::format::{FORMAT, Section};
use super::nesting::TooDeep;
use crate::base::entity::{Entity, RunError};
use crate::base::error::Error;
use crate::declare::Info;

/// Why [`Registry::load`](crate::api::Registry::load) failed, around the error `E` of the serde format.
///
/// Its text names the cause, even under a format such as postcard whose own errors carry no message.
pub struct LoadError<E> {
    pub(super) error: E,
    pub(super) place: Place,
    /// What the loader objected to, if it did.
    pub(super) fault: Option<Fault>,
}

impl<E> LoadError<E> {
    /// The format's own error.
    ///
    /// ```
    /// # use ecs_registry::prelude::*;
    /// # registry! { struct World { capacity: 8, components: {} } }
    /// let mut truncated = serde_json::Deserializer::from_str(r#"{ "format": 1, "#);
    /// let error = World::new().load(&mut truncated, LoadOptions::default()).unwrap_err();
    /// assert!(error.into_inner().is_eof());
    /// ```
    pub fn into_inner(self) -> E {
        self.error
    }

    /// Whether a later version of the game, or of this crate, wrote the save.
    pub fn is_too_new(&self) -> bool {
        matches!(self.fault, Some(Fault::OtherFormat(1..) | Fault::NewerVersion { .. }))
    }

    /// Whether a value is nested past [`LoadOptions::max_depth`](super::LoadOptions::max_depth).
    pub fn is_too_deep(&self) -> bool {
        matches!(self.fault, Some(Fault::TooDeep(_)))
    }

    /// Whether it parsed, and is not a save.
    pub fn is_not_a_save(&self) -> bool {
        matches!(self.fault, Some(Fault::NoFormat))
    }
}

impl<E: Display> Display for LoadError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(fault) = &self.fault else { return Placed(self.place, &self.error).fmt(f) };
        // A format that kept the loader's message may have added a line number to it.
        let own = Placed(self.place, fault);
        if printed_len(&self.error) >= printed_len(&own) { self.error.fmt(f) } else { own.fmt(f) }
    }
}

/// The same text as `Display`, since this is what `unwrap` and `main` print.
impl<E: Display> fmt::Debug for LoadError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "LoadError({self})")
    }
}

impl<E: Display> core::error::Error for LoadError<E> {}

fn printed_len(text: &dyn Display) -> usize {
    struct Count(usize);
    impl Write for Count {
        fn write_str(&mut self, piece: &str) -> fmt::Result {
            self.0 += piece.len();
            Ok(())
        }
    }
    let mut count = Count(0);
    write!(count, "{text}").map_or(0, |()| count.0)
}

/// A part of a save: a section or a declared item, and for a component perhaps one entity.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub(super) name: Option<&'static str>,
    pub(super) entity: Option<Entity>,
}

impl Place {
    pub(super) const fn named(name: &'static str) -> Self {
        Self { name: Some(name), entity: None }
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.name, self.entity) {
            (Some(name), Some(entity)) => write!(f, "`{name}` of entity {entity}"),
            (Some(name), None) => write!(f, "`{name}`"),
            (None, _) => f.write_str("the save"),
        }
    }
}

/// A message, after the part of the save that it is about.
pub struct Placed<'a>(pub Place, pub &'a dyn Display);

impl Display for Placed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot load {}: {}", self.0, self.1)
    }
}

/// What is wrong with a save that its format could read.
#[derive(Clone, Copy)]
pub enum Fault {
    NoFormat,
    OtherFormat(u32),
    NewerVersion {
        saved: u32,
        declared: u32,
    },
    UnknownSection(Name),
    UnknownName(Name, &'static [Info]),
    Transient(Name),
    Unskippable(Name),
    RepeatedName(Name),
    #[cfg_attr(not(feature = "alloc"), allow(dead_code, reason = "tags need an allocator"))]
    RepeatedNumber(u64),
    RepeatedEntity(Entity, Entity),
    Cycle(Entity),
    Dead(Entity),
    Vacant(u64),
    PastCapacity(u64, usize),
    Generation(u64, u32),
    Miscounted,
    Placement(RunError),
    Disorder,
    QueueFull,
    #[cfg(feature = "alloc")]
    Progress,
    #[cfg(feature = "alloc")]
    RepeatedSchedule(Name),
    NoTags,
    TooDeep(TooDeep),
    Refused(Error),
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SKIP: &str = "load with `skip_unknown(true)`";
        match self {
            Self::NoFormat => {
                write!(f, "it has no `format`, so it is not a save; one written by hand needs `\"format\": {FORMAT}`")
            }
            Self::OtherFormat(0) => write!(f, "there is no format 0; the file is damaged, or is not a save"),
            Self::OtherFormat(format) => {
                write!(
                    f,
                    "it is too new: format {format} is newer than format {FORMAT}, which this build reads; update the game"
                )
            }
            Self::NewerVersion { saved, declared } => {
                write!(f, "it is too new: version {saved} is newer than this game's version {declared}; ")?;
                write!(f, "update the game, or load with `allow_newer(true)` and lose what is new")
            }
            Self::UnknownSection(name) => {
                write!(f, "`{name}` is not a part of a save; the parts are ")?;
                list(f, Section::KEYS.iter().copied())
            }
            Self::UnknownName(name, items) => {
                write!(f, "unknown name `{name}`; correct it, declare it as an `#[alias]`, or {SKIP}; the names are ")?;
                list(f, items.iter().filter(|item| !item.transient).map(|item| item.name))
            }
            Self::Transient(name) => write!(f, "`{name}` is `#[transient]` here; remove that attribute, or {SKIP}"),
            Self::Unskippable(name) => {
                write!(
                    f,
                    "unknown name `{name}` cannot be skipped: the format is not self-describing, or the save is "
                )?;
                write!(f, "damaged; keep it declared, or convert the save to JSON or RON")
            }
            Self::RepeatedName(name) => write!(f, "`{name}` is repeated, perhaps under an alias; keep one"),
            Self::RepeatedNumber(number) => write!(f, "`{number}` is repeated; keep one"),
            Self::Cycle(entity) => write!(f, "entity {entity} is its own ancestor; remove a link of that cycle"),
            Self::RepeatedEntity(entity, other) if entity == other => {
                write!(f, "entity {entity} is repeated; keep one")
            }
            Self::RepeatedEntity(entity, other) => {
                write!(f, "index {} is repeated, in entities {other} and {entity}; keep one", entity.index())
            }
            Self::Dead(entity) => write!(
                f,
                "entity {entity} is dead; remove it here, or list it under `entities` in place of any other with its index, dead or alive"
            ),
            Self::Vacant(index) => {
                write!(f, "it has a value for index {index}, whose entity is dead; the save is damaged")
            }
            Self::PastCapacity(index, capacity) => {
                write!(f, "entity index {index} is out of range for a capacity of {capacity}; raise `capacity`")
            }
            Self::Generation(index, generation) => {
                write!(f, "entity {index}v{generation} is out of range: generations run from 1 to {}", i32::MAX)
            }
            Self::Miscounted => write!(f, "the count of generations does not match the entities; the save is damaged"),
            Self::Placement(error) => {
                write!(f, "{error}; the save's placement is damaged, so empty that list to have it rebuilt")
            }
            Self::Disorder => {
                write!(f, "the positions in a queue do not ascend, or it is repeated; the save is damaged")
            }
            Self::QueueFull => write!(f, "more events are waiting than its queue holds; raise its size under `events`"),
            #[cfg(feature = "alloc")]
            Self::Progress => {
                write!(f, "a reader's place is damaged; remove `progress` to have every system start over")
            }
            #[cfg(feature = "alloc")]
            Self::RepeatedSchedule(name) => write!(f, "the schedule `{name}` is repeated; keep one"),
            Self::NoTags => write!(f, "this registry cannot hold tags; declare `memory: Heap`, or remove them"),
            Self::TooDeep(limit) => limit.fmt(f),
            Self::Refused(error) => error.fmt(f),
        }
    }
}

/// Writes names with commas between them.
pub fn list<'a>(f: &mut fmt::Formatter<'_>, mut names: impl Iterator<Item = &'a str>) -> fmt::Result {
    let Some(first) = names.next() else { return f.write_str("none") };
    write!(f, "`{first}`")?;
    names.try_for_each(|name| write!(f, ", `{name}`"))
}

/// The start of a name from a save, held without an allocator.
#[derive(Clone, Copy)]
pub struct Name {
    bytes: [u8; 54],
    len: u8,
    cut: bool,
}

impl Name {
    /// As much of a text as fits.
    pub fn new(text: &str) -> Self {
        let mut name = Self { bytes: [0; _], len: 0, cut: false };
        let len = text.floor_char_boundary(name.bytes.len());
        name.bytes[..len].copy_from_slice(&text.as_bytes()[..len]);
        Self { len: len as u8, cut: len < text.len(), ..name }
    }

    pub(crate) fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.len.into()]).unwrap_or_default()
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.as_str().escape_debug(), if self.cut { "..." } else { "" })
    }
}
