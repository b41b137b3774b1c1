use std::error::Error;
use std::path::Path;

use ron::ser::PrettyConfig;
use serde::Serialize;

use super::envelope;

/// The form of a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// MessagePack with the names of fields, and a checksum.
    Binary,
    /// Text. It holds no NaN or infinity, and no map whose keys are structs or tuples.
    Json,
    /// Text that looks like Rust.
    Ron,
}

impl Format {
    /// The form that [`save`](crate::save) gives a file: text for `.json` and `.ron` in any case, else binary.
    ///
    /// ```
    /// # use ecs_files::Format;
    /// assert_eq!(["a.JSON", "a.ron", "a.save"].map(Format::of), [Format::Json, Format::Ron, Format::Binary]);
    /// ```
    pub fn of(path: impl AsRef<Path>) -> Self {
        match path.as_ref().extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("json") => Self::Json,
            Some("ron") => Self::Ron,
            _ => Self::Binary,
        }
    }

    /// The bytes of a file, unchecked.
    pub(super) fn write(self, value: &impl Serialize) -> Result<Vec<u8>, Box<dyn Error>> {
        let mut text = match self {
            Self::Binary => return Ok(envelope::seal(|bytes| rmp_serde::encode::write_named(bytes, value))?),
            Self::Json => serde_json::to_vec_pretty(value)?,
            // At this depth each component's value is on a line of its own.
            Self::Ron => {
                ron_options().to_string_pretty(value, PrettyConfig::new().depth_limit(3).new_line("\n"))?.into()
            }
        };
        text.push(b'\n');
        Ok(text)
    }
}

/// The loader has its own limit on depth.
pub fn ron_options() -> ron::Options {
    ron::Options::default().without_recursion_limit()
}
