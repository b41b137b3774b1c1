use ecs_registry::prelude::*;

struct Sprite(std::sync::Arc<str>);

registry! {
    struct World {
        capacity: 64,
        components: { Sprite: Dense },
    }
}

fn dress(mut commands: Commands<World>) {
    let ship = commands.spawn(());
    commands.add(ship, Sprite("wreck".into()));
}

fn main() {
    World::new().run(dress);
}
