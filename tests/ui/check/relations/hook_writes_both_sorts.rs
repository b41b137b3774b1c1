// A restore runs a hook again for its `#[transient]` resources, which would count the rest twice. Split the hook, or
// declare the resources alike.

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
        resources: { #[transient] Names, Total },
    }
}

fn main() {}
