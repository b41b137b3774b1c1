use ecs_registry::prelude::*;

#[derive(Clone, Copy, Default, PartialEq)]
enum Screen {
    #[default]
    Menu,
}

registry! { struct World { capacity: 8, components: {}, resources: { Mode = State<Screen> } } }

fn main() {
    Schedule::<World>::new().on_enter(Screen::Menu, || {});
}
