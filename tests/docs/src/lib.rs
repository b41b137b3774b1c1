//! Each page of the manual as a doctest.

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {
        /// The pages whose blocks each run alone.
        pub const PAGES: &[&str] = &[$($path),*];
        $(
            #[cfg(doctest)]
            #[doc = include_str!(concat!("../../../", $path))]
            mod $name {}
        )*
    };
}

pages! {
    readme: "README.md",
    by_name: "docs/by-name.md",
    inspector: "docs/inspector.md",
    choosing_a_strategy: "docs/choosing-a-strategy.md",
    replication: "docs/replication.md",
    wire_format: "docs/wire-format.md",
    rollback: "docs/rollback.md",
    save_format: "docs/save-format.md",
    schedules: "docs/schedules.md",
    cookbook: "docs/cookbook.md",
    systems: "docs/systems.md",
    snapshots_and_saves: "docs/snapshots-and-saves.md",
    declaring: "docs/declaring.md",
    hooks: "docs/hooks.md",
    relations: "docs/relations.md",
    layers: "docs/layers.md",
    platforms: "docs/platforms.md",
    prefabs: "docs/prefabs.md",
    tags: "docs/tags.md",
}

/// The pages that `build.rs` joins into one program each.
pub mod joined {
    include!(concat!(env!("OUT_DIR"), "/joined.rs"));
}
