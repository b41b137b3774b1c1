use ecs_registry::prelude::*;

struct Guard(Entity);

impl ecs_registry::MapEntities for Guard {
    fn map_entities(&mut self, map: &mut dyn FnMut(Entity) -> Entity) {
        self.0 = map(self.0);
    }
}

registry! {
    struct World {
        capacity: 64,
        components: { #[entities] Guard: Dense },
    }
}

fn main() {}
