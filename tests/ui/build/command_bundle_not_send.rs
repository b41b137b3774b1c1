// Each value of a queued bundle is `Send`. Make it so, or spawn it through `&mut World`.

use ecs_registry::prelude::*;

struct Sprite(std::rc::Rc<str>);

registry! {
    struct World {
        capacity: 64,
        components: { Sprite: Dense },
    }
}

fn dress(mut commands: Commands<World>) {
    commands.spawn((Sprite("ship".into()),)); // error
}

fn main() {
    World::new().run(dress);
}
