// In an alias for a view, the query only names the terms, and the view's own lifetime is the borrow. Write `'static`
// inside the query.

use sample::*;

type Guns<'w> = View<'w, World, &'w Ammo>;

fn inspect(_: Guns) {}

fn main() {
    let mut world = World::new();
    world.run(inspect);
}
