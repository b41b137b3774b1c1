// A storage belongs to its registry's entities, and cannot be moved on its own. Swap values, or the registries.

use sample::*;

fn main() {
    let (mut front, mut back) = (World::new(), World::new());
    std::mem::swap(front.storage_mut::<Ammo>(), back.storage_mut::<Ammo>());
}
