// A clash is found through any nesting of structs and tuples. Use the one that writes for both jobs.

use sample::*;

ecs_registry::params! {
    struct Books<'w> { score: ResMut<'w, Score> }
    struct Hud<'w, R: Has<Ammo>> { guns: View<'w, R, &'static Ammo>, score: Res<'w, Score> }
}

fn main() {
    let mut world = World::new();
    world.run(|books: Books, (_, hud): (Dt, Hud<World>)| books.score.0 as usize + hud.guns.count());
}
