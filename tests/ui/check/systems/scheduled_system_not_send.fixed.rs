use sample::*;

fn main() {
    let title = std::rc::Rc::new("Space battle");
    Schedule::<World>::new().add_local(Phase::Render, move |score: Res<Score>| println!("{title}: {}", score.0));
}
