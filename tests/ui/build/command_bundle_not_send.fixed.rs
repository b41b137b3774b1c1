use ecs_registry::prelude::*;

struct Sprite(std::sync::Arc<str>);

registry! {
    struct World {
        capacity: 64,
        components: { Sprite: Dense },
    }
}

fn dress(mut commands: Commands<World>) {
    commands.spawn((Sprite("ship".into()),));
}

fn main() {
    World::new().run(dress);
}
