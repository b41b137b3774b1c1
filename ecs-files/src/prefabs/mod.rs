//! Prefabs from files and folders, and reloading them.

mod listing;
mod source;

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use ecs_registry::{HasResource, PrefabReader, Prefabs, ReadsPrefabs};

use self::listing::Listing;
use self::source::Source;
use crate::error::{Error, ErrorKind};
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
        install(registry, &sources, None)?;
        Ok(Self { paths, listing: Some(listing), sources, unreadable: None })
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
        install(registry, &sources.collect::<Result<Vec<_>, _>>()?, None)?;
        Ok(Self { paths: Vec::new(), listing: None, sources: Vec::new(), unreadable: None })
    }

    /// Reads the files again if any has changed, and returns whether it did. Each entity with a `FromPrefab` follows
    /// its prefab. When nothing has changed, it looks only at the files' metadata.
    ///
    /// After an error nothing has changed, and it returns `Ok(false)` until the files change again.
    pub fn reload<R>(&mut self, registry: &mut R) -> Result<bool, Error>
    where
        R: ReadsPrefabs + HasResource<Prefabs<R>>,
    {
        let sources = match self.read_if_touched() {
            Ok(Some(sources)) => sources,
            Ok(None) => return Ok(false),
            Err(error) if self.unreadable == Some(error.to_string()) => return Ok(false),
            Err(error) => {
                self.unreadable = Some(error.to_string());
                return Err(error);
            }
        };
        if self.unreadable.take().is_none() && sources == self.sources {
            return Ok(false);
        }
        let before = std::mem::replace(&mut self.sources, sources);
        let (after, mut deleted) = (HashMap::<_, _>::from_iter(self.sources.iter().map(|new| (&new.path, new))), None);
        for old in &before {
            match after.get(&old.path) {
                // Editors empty a file, and then write it.
                Some(new) if new.is_blank() && !old.is_blank() => {
                    let cause = "it is empty, so perhaps half written; if it is meant to be, remove it or write a comment or `{}`";
                    return Err(Error::new(ErrorKind::Empty, cause).at_line(1).in_file(&new.path));
                }
                Some(_) => {}
                None => deleted = Some(&*old.path),
            }
        }
        install(registry, &self.sources, deleted).map(|()| true)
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

/// A file may have been `deleted` from a folder. That removes a mod, but is a mistake if any prefab goes with it.
fn install<R>(registry: &mut R, sources: &[Source], deleted: Option<&Path>) -> Result<(), Error>
where
    R: ReadsPrefabs + HasResource<Prefabs<R>>,
{
    let mut reader = PrefabReader::new();
    sources.iter().try_for_each(|source| source.read_into(&mut reader))?;
    if let Some(path) = deleted
        && let Some((name, _)) = registry.resource::<Prefabs<R>>().iter().find(|(name, _)| !reader.contains(name))
    {
        let cause = format_args!("it is gone, and with it the prefab `{name}`; put it back, or save another file");
        return Err(Error::new(ErrorKind::Io(std::io::ErrorKind::NotFound), cause).in_file(path));
    }
    reader.install(registry).map_err(|error| sources[error.text()].locate::<R>(&error))
}
