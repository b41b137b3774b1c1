use sample::*;

fn main() {
    Schedule::<World>::new().on_event::<Hit>(|| {});
}
