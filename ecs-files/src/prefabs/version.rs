//! The texts that a registry's prefabs were made from, and whether others may take their place.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::Path;

use ecs_core::tools::prefabs::outline;
use ecs_registry::{HasResource, PrefabReader, Prefabs, ReadsPrefabs};

use super::live;
use super::source::Source;
use crate::error::{Error, ErrorKind};

#[derive(Debug, Default)]
pub struct Version {
    sources: Vec<Source>,
    /// Each prefab's name, and the sources that have it. The first defines it.
    prefabs: Vec<(String, Vec<usize>)>,
}

impl Version {
    pub fn first<R>(registry: &mut R, sources: &[Source]) -> Result<Self, Error>
    where
        R: ReadsPrefabs + HasResource<Prefabs<R>>,
    {
        let mut version = Self::default();
        version.replace(registry, sources, &[]).map(|()| version)
    }

    /// Gives the registry the prefabs of other sources. `last_read` came before them, and may have been refused.
    pub fn replace<R>(&mut self, registry: &mut R, sources: &[Source], last_read: &[Source]) -> Result<(), Error>
    where
        R: ReadsPrefabs + HasResource<Prefabs<R>>,
    {
        let by_path: HashMap<&Path, _> = sources.iter().map(|source| (&*source.path, source)).collect();
        // Editors empty a file, and then write it.
        let is_emptied = |old: &&Source| !old.is_blank() && by_path.get(&*old.path).is_some_and(|new| new.is_blank());
        if let Some(old) = self.sources.iter().find(is_emptied) {
            let cause =
                "it is empty, so perhaps half written; if it is meant to be, remove it or write a comment or `{}`";
            return Err(Error::new(ErrorKind::Empty, cause).at_line(1).in_file(&old.path));
        }

        let mut reader = PrefabReader::new();
        sources.iter().try_for_each(|source| source.read_into(&mut reader))?;
        let outline = outline(&reader);

        // Deleting a patch removes a mod, and a file may be renamed. But a prefab must not be left with only its patches.
        let deleted: HashSet<_> =
            last_read.iter().map(|old| &*old.path).filter(|old| !by_path.contains_key(old)).collect();
        for (name, texts) in &self.prefabs {
            let path = &*self.sources[texts[0]].path;
            if deleted.contains(path) && outline.texts_with(name).len() < texts.len() {
                let cause =
                    format_args!("it is gone, and with it the prefab `{name}`; put it back, or save another file");
                return Err(Error::new(ErrorKind::Io(io::ErrorKind::NotFound), cause).in_file(path));
            }
        }

        let panic = live::install(registry, &reader).map_err(|error| sources[error.text()].locate::<R>(&error))?;
        let prefabs = outline.names().map(|name| (name.into(), outline.texts_with(name).collect())).collect();
        *self = Self { sources: sources.to_vec(), prefabs };
        panic.resume();
        Ok(())
    }

    /// Gives these prefabs to a registry that has none, and returns whether it did.
    pub fn refill<R>(&mut self, registry: &mut R) -> Result<bool, Error>
    where
        R: ReadsPrefabs + HasResource<Prefabs<R>>,
    {
        if self.prefabs.is_empty() || registry.resource::<Prefabs<R>>().iter().len() != 0 {
            return Ok(false);
        }
        self.replace(registry, &self.sources.clone(), &[]).map(|()| true)
    }
}
