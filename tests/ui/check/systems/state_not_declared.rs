// A state is a resource, so the registry must declare it.

use ecs_registry::prelude::*;

#[derive(Clone, Copy, Default, PartialEq)]
enum Screen {
    #[default]
    Menu,
}

registry! { struct World { capacity: 8, components: {}, resources: { Screen } } }

fn main() {
    Schedule::<World>::new().on_enter(Screen::Menu, || {});
}
