use sample::*;

fn steer() -> Result<(), String> {
    Ok(())
}

fn main() {
    Schedule::<World>::new().add(Phase::Simulation, steer);
}
