// `Events` only reads. Take `EventsMut` to send or to drain.

use sample::*;

fn strike(mut hits: Events<Hit>) {
    hits.send(Hit(1));
}

fn main() {
    World::new().run(strike);
}
