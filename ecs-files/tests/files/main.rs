//! The tests of `ecs-files`.

mod text;
