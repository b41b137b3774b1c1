//! The tests of `ecs-files`.

mod saves;
mod text;
