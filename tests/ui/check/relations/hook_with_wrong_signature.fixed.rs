use ecs_registry::prelude::*;

struct Name;
#[derive(Default)]
struct Names(u32);

fn index(_: Entity, _: &Name, mut names: ResMut<Names>) {
    names.0 += 1;
}

registry! {
    struct World {
        capacity: 64,
        components: { #[on_add = index] Name: Dense },
        resources: { Names },
    }
}

fn main() {}
