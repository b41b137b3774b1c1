// Commands may be queued on one thread and applied on another. Make the value `Send`, or add it through `&mut World`.

use ecs_registry::prelude::*;

struct Sprite(std::rc::Rc<str>);

registry! {
    struct World {
        capacity: 64,
        components: { Sprite: Dense },
    }
}

fn dress(mut commands: Commands<World>) {
    let ship = commands.spawn(());
    commands.add(ship, Sprite("wreck".into())); // error
}

fn main() {
    World::new().run(dress);
}
