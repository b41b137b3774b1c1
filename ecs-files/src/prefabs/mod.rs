//! Prefabs from files and folders, and reloading them.

mod listing;
mod live;
mod source;
mod version;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use ecs_registry::{HasResource, Prefabs, ReadsPrefabs};

use self::listing::Listing;
use self::source::Source;
use self::version::Version;
use crate::error::Error;
use crate::text::read_text;

/// The files that a registry's resource `Prefabs` comes from: TOML, JSON or RON, by the end of their names.
///
/// ```no_run
/// use ecs_files::PrefabFiles;
/// use ecs_registry::prelude::*;
///
/// struct ChildOf;
/// registry! {
///     struct World {
///         capacity: 1024,
///         components: { Health = u32: Dense, FromPrefab: Dense },
///         resources: { #[transient] Kinds = Prefabs<World> },
///         relations: { ChildOf: Cascade },
///     }
/// }
///
/// let mut world = World::new();
/// let mut files = PrefabFiles::open(&mut world, ["units.toml", "mods"])?;
/// world.spawn_named::<ChildOf>("tank");
/// loop {
///     if let Err(error) = files.reload(&mut world) {
///         eprintln!("{error}");
///     }
/// }
/// # Ok::<(), ecs_files::Error>(())
/// ```
#[derive(Debug)]
pub struct PrefabFiles {
    paths: Vec<PathBuf>,
    /// As they were when they were last read.
    listing: Option<Listing>,
    /// What was last read, whether or not it was taken.
    sources: Vec<Source>,
    /// What the registry's prefabs were made from.
    taken: Version,
    /// Why they could not be read since, which has been reported.
    unreadable: Option<String>,
}

impl PrefabFiles {
    /// Reads files and folders into the registry's resource. A later file patches the prefabs of an earlier one.
    ///
    /// A folder gives its `.toml`, `.json` and `.ron` files in the order of their names, those in its subfolders
    /// included, but none whose name starts with a dot.
    pub fn open<R>(registry: &mut R, paths: impl IntoIterator<Item: AsRef<Path>>) -> Result<Self, Error>
    where
        R: ReadsPrefabs + HasResource<Prefabs<R>>,
    {
        let paths: Vec<_> = paths.into_iter().map(|path| path.as_ref().to_owned()).collect();
        let listing = Listing::of(&paths)?;
        let sources = read(&listing)?;
        let taken = Version::first(registry, &sources)?;
        Ok(Self { paths, listing: Some(listing), sources, taken, unreadable: None })
    }

    /// Like [`open`](Self::open), for texts that are built into the game. Each comes after a file name, which gives its
    /// format and is shown in errors. There is nothing to reload.
    pub fn from_sources<R>(
        registry: &mut R,
        sources: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<str>)>,
    ) -> Result<Self, Error>
    where
        R: ReadsPrefabs + HasResource<Prefabs<R>>,
    {
        let source = |path: &Path, text: &str| Source::new(path, text.trim_start_matches('\u{feff}').into());
        let sources = sources.into_iter().map(|(path, text)| source(path.as_ref(), text.as_ref()));
        let taken = Version::first(registry, &sources.collect::<Result<Vec<_>, _>>()?)?;
        Ok(Self { paths: Vec::new(), listing: None, sources: Vec::new(), taken, unreadable: None })
    }

    /// Reads the files again if any has changed, and returns whether it did. Each entity with a `FromPrefab` follows
    /// its prefab. When nothing has changed, it looks only at the files' metadata.
    ///
    /// After an error nothing has changed, and it returns `Ok(false)` until the files change again. A registry that has
    /// no prefabs, such as a new one that a save was loaded into, first gets those that were last taken.
    pub fn reload<R>(&mut self, registry: &mut R) -> Result<bool, Error>
    where
        R: ReadsPrefabs + HasResource<Prefabs<R>>,
    {
        let is_refilled = self.taken.refill(registry)?;
        let sources = match self.read_if_touched() {
            Ok(Some(sources)) => sources,
            Ok(None) => return Ok(is_refilled),
            Err(error) if self.unreadable == Some(error.to_string()) => return Ok(is_refilled),
            Err(error) => {
                self.unreadable = Some(error.to_string());
                return Err(error);
            }
        };
        if self.unreadable.take().is_none() && sources == self.sources {
            return Ok(is_refilled);
        }
        let before = std::mem::replace(&mut self.sources, sources);
        self.taken.replace(registry, &self.sources, &before).map(|()| true)
    }

    fn read_if_touched(&mut self) -> Result<Option<Vec<Source>>, Error> {
        let listing = Listing::of(&self.paths).inspect_err(|_| self.listing = None)?;
        if self.listing.as_ref().is_some_and(|last| last.is_current(&listing)) {
            return Ok(None);
        }
        let sources = read(&listing);
        // A file that is being written is left for the next call.
        let is_steady = Listing::of(&self.paths).is_ok_and(|after| after.has_same_files(&listing));
        self.listing = Some(listing);
        if is_steady { sources.map(Some) } else { Ok(None) }
    }
}

/// A file that is listed twice, as by its name and its folder, counts where it comes first.
fn read(listing: &Listing) -> Result<Vec<Source>, Error> {
    let mut seen = HashSet::new();
    let paths = listing.paths().filter(|path| fs::canonicalize(path).map_or(true, |real| seen.insert(real)));
    paths.map(|path| Source::new(path, read_text(path)?)).collect()
}
