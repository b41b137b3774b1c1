use sample::*;

fn strike(mut hits: EventsMut<Hit>) {
    hits.send(Hit(1));
}

fn main() {
    World::new().run(strike);
}
