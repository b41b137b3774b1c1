// A system given to `add` may run on any thread, so it must be `Send` with all that it captures. Use `add_local`.

use sample::*;

fn main() {
    let title = std::rc::Rc::new("Space battle");
    Schedule::<World>::new().add(Phase::Render, move |score: Res<Score>| println!("{title}: {}", score.0));
}
