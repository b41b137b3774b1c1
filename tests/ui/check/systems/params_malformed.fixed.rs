use sample::*;

ecs_registry::params! {
    struct Books<'w> { score: Res<'w, Score> }
}

fn main() {
    World::new().run(|books: Books| books.score.0);
}
