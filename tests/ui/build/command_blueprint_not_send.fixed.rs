use ecs_registry::prelude::*;

#[derive(Clone)]
struct Sprite(std::sync::Arc<str>);

registry! {
    struct World {
        capacity: 64,
        components: { Sprite: Dense },
    }
}

fn main() {
    let ship = Blueprint::<World>::new().with(Sprite("ship".into()));
    World::new().run(|mut commands: Commands<World>| commands.spawn(&ship));
}
