use sample::*;

fn main() {
    let (mut front, mut back) = (World::new(), World::new());
    std::mem::swap(&mut front, &mut back);
}
