//! The serde formats that the tests run under.

use ecs_registry::Loadable;
use ecs_registry::prelude::*;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Json,
    Ron,
    Postcard,
}

pub const FORMATS: [Format; 3] = [Format::Json, Format::Ron, Format::Postcard];

impl Format {
    pub fn save(self, world: &impl Serialize) -> Vec<u8> {
        match self {
            Self::Json => serde_json::to_vec(world).unwrap(),
            Self::Ron => ron::to_string(world).unwrap().into_bytes(),
            Self::Postcard => postcard::to_allocvec(world).unwrap(),
        }
    }

    pub fn load(self, world: &mut impl Loadable, save: &[u8]) -> Result<Loaded, String> {
        self.load_with(world, save, LoadOptions::default())
    }

    pub fn load_with(self, world: &mut impl Loadable, save: &[u8], options: LoadOptions) -> Result<Loaded, String> {
        match self {
            Self::Json => world.load(&mut serde_json::Deserializer::from_slice(save), options).map_err(text),
            Self::Ron => world.load(&mut ron::Deserializer::from_bytes(save).map_err(text)?, options).map_err(text),
            Self::Postcard => world.load(&mut postcard::Deserializer::from_bytes(save), options).map_err(text),
        }
    }

    /// Saves one registry and loads it as another.
    pub fn carry<R: Loadable>(self, world: &impl Serialize) -> Result<R, String> {
        let mut loaded = R::new();
        self.load(&mut loaded, &self.save(world)).map(|_| loaded)
    }
}

fn text(error: impl std::error::Error) -> String {
    error.to_string()
}

#[track_caller]
pub fn assert_mentions<T>(result: Result<T, String>, words: &[&str]) {
    let Err(text) = result else { panic!("expected an error that mentions {words:?}") };
    assert!(words.iter().all(|word| text.contains(word)), "{text:?} should mention {words:?}");
}
