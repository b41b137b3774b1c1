// Every parameter of a system given to `add` must be `Send`. Use `add_local`, which runs it on the calling thread.

use ecs_registry::prelude::*;

#[derive(Default)]
struct Window(std::rc::Rc<()>);

registry! {
    struct World {
        capacity: 64,
        components: {},
        resources: { Window },
    }
}

fn draw(_: ResMut<Window>) {}

fn main() {
    Schedule::<World>::new().add(Phase::Render, draw);
}
