// `iter`, `get` and `single` only read, even a `&mut T` term. Use their `_mut` forms.

use sample::*;

fn reload(mut guns: View<World, &mut Ammo>) {
    for ammo in guns.iter() {
        ammo.0 += 1;
    }
}

fn main() {
    World::new().run(reload);
}
