//! What the writer and the reader agree on. Released saves depend on every name and position here.

/// The version of the format.
pub const FORMAT: u32 = 1;

/// The name of the struct that a save is, for formats that write one.
pub const STRUCT: &str = "Save";

macro_rules! sections {
    ($($Section:ident $key:literal,)*) => {
        /// A field of a save.
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum Section { $($Section,)* }

        impl Section {
            /// In the order written.
            pub const ALL: &[Self] = &[$(Self::$Section),*];
            pub const KEYS: &[&str] = &[$($key),*];
        }
    };
}

sections! {
    Format "format",
    Version "version",
    Entities "entities",
    Dead "dead",
    Disabled "disabled",
    Components "components",
    Resources "resources",
    Tags "tags",
    NumberTags "number_tags",
    Schedules "schedules",
    Dt "dt",
}

impl Section {
    pub const fn key(self) -> &'static str {
        Self::KEYS[self as usize]
    }
}
