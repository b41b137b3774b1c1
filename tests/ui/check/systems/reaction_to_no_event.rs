// A reaction waits for one of the declared events.

use sample::*;

fn main() {
    Schedule::<World>::new().on_event::<Score>(|| {});
}
