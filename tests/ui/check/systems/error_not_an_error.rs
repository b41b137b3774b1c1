// A system's error must convert to `Box<dyn Error + Send + Sync>`, as a `String` or a `&str` does.

use sample::*;

fn steer() -> Result<(), u32> {
    Ok(())
}

fn main() {
    Schedule::<World>::new().add(Phase::Simulation, steer);
}
