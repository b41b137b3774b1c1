// Each field of a struct of parameters is a parameter. Keep other state in a resource.

use sample::*;

ecs_registry::params! {
    struct Armoury<'w> {
        guns: View<'w, World, &'static Ammo>,
        score: Score,
    }
}

fn main() {
    World::new().run(|armoury: Armoury| armoury.guns.count() + armoury.score.0 as usize);
}
