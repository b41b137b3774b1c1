// A struct of parameters has named fields and a lifetime.

use sample::*;

ecs_registry::params! {
    struct Books { score: Res<Score> }
}

fn main() {
    World::new().run(|books: Books| books.score.0);
}
