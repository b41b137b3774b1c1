use ecs_registry::prelude::*;

struct Name;
#[derive(Default)]
struct Names(u32);
#[derive(Default)]
struct Total(u32);

fn index(_: Entity, _: &Name, mut names: ResMut<Names>, mut total: ResMut<Total>) {
    (names.0, total.0) = (names.0 + 1, total.0 + 1);
}

registry! {
    struct World {
        capacity: 64,
        components: { #[on_add = index] Name: Dense },
        resources: { #[transient] Names, #[transient] Total },
    }
}

fn main() {}
