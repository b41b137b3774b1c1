use sample::*;

ecs_registry::params! {
    struct Armoury<'w> {
        guns: View<'w, World, &'static Ammo>,
        score: Res<'w, Score>,
    }
}

fn main() {
    World::new().run(|armoury: Armoury| armoury.guns.count() + armoury.score.0 as usize);
}
