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
    Schedule::<World>::new().add_local(Phase::Render, draw);
}
