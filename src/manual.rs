//! The manual, from the package's `docs` folder. Start with the [`tutorial`].
//!
//! Pictures, and the examples that the pages mention, are in the repository.

macro_rules! pages {
    ($($name:ident: $file:literal,)*) => {$(
        #[doc = include_str!(concat!("../docs/", $file))]
        #[doc = concat!("\n<script>", include_str!("manual.js"), "</script>")]
        pub mod $name {}
    )*};
}

pages! {
    architecture: "architecture.md",
    by_name: "by-name.md",
    choosing_a_strategy: "choosing-a-strategy.md",
    comparison: "comparison.md",
    compile_errors: "compile-errors.md",
    cookbook: "cookbook.md",
    declaring: "declaring.md",
    entities: "entities.md",
    hooks: "hooks.md",
    inspector: "inspector.md",
    layers: "layers.md",
    limits_and_guarantees: "limits-and-guarantees.md",
    performance: "performance.md",
    platforms: "platforms.md",
    prefabs: "prefabs.md",
    relations: "relations.md",
    replication: "replication.md",
    rollback: "rollback.md",
    save_format: "save-format.md",
    schedules: "schedules.md",
    snapshots_and_saves: "snapshots-and-saves.md",
    space_battle: "space-battle.md",
    systems: "systems.md",
    tags: "tags.md",
    tutorial: "tutorial.md",
    views: "views.md",
    wire_format: "wire-format.md",
}
