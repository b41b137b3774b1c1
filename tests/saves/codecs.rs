//! More formats than `formats` has, for the tests that need only `Serialize` and `Deserialize`.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Codec {
    Json,
    Ron,
    RonWithNames,
    RonUnwrapped,
    Toml,
    Postcard,
    MessagePack,
    MessagePackWithNames,
    Cbor,
}

use Codec::*;

pub const CODECS: [Codec; 9] =
    [Json, Ron, RonWithNames, RonUnwrapped, Toml, Postcard, MessagePack, MessagePackWithNames, Cbor];

impl Codec {
    pub fn write(self, value: &impl Serialize) -> Result<Vec<u8>, String> {
        let (config, unwrap) = (ron::ser::PrettyConfig::new(), ron::extensions::Extensions::UNWRAP_NEWTYPES);
        let ron = |config| ron::ser::to_string_pretty(value, config).map(Vec::from).map_err(text);
        let mut bytes = Vec::new();
        match self {
            Json => serde_json::to_vec(value).map_err(text),
            Ron | RonWithNames => ron(config.struct_names(self == RonWithNames)),
            RonUnwrapped => ron(config.extensions(unwrap)),
            Toml => toml::to_string(value).map(Vec::from).map_err(text),
            Postcard => postcard::to_allocvec(value).map_err(text),
            MessagePack => rmp_serde::to_vec(value).map_err(text),
            MessagePackWithNames => rmp_serde::to_vec_named(value).map_err(text),
            Cbor => ciborium::into_writer(value, &mut bytes).map(|()| bytes).map_err(text),
        }
    }

    pub fn read<T: DeserializeOwned>(self, bytes: &[u8]) -> Result<T, String> {
        match self {
            Json => serde_json::from_slice(bytes).map_err(text),
            Ron | RonWithNames | RonUnwrapped => ron::de::from_bytes(bytes).map_err(text),
            Toml => toml::from_slice(bytes).map_err(text),
            Postcard => postcard::from_bytes(bytes).map_err(text),
            MessagePack | MessagePackWithNames => rmp_serde::from_slice(bytes).map_err(text),
            Cbor => ciborium::from_reader(bytes).map_err(text),
        }
    }

    #[track_caller]
    pub fn assert_carries<T: Serialize + DeserializeOwned + PartialEq + Debug>(self, value: &T) {
        let bytes = self.write(value).unwrap_or_else(|error| panic!("{self:?}: {error}"));
        assert_eq!(self.read::<T>(&bytes).as_ref(), Ok(value), "{self:?}");
    }
}

fn text(error: impl std::error::Error) -> String {
    error.to_string()
}
