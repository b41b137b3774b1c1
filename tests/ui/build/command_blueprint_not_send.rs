// A blueprint given to `Commands` may hold any component that is `Clone`, so each of those must be `Send`. Make it so,
// or spawn through `&mut World`.

use ecs_registry::prelude::*;

#[derive(Clone)]
struct Sprite(std::rc::Rc<str>);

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
