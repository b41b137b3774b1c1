//! The tests of `ecs-files`.

mod prefabs;
mod saves;
mod split;
mod text;
