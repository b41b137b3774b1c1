//! The tanks with no window, under the inspector: `make inspect`. An argument gives the port.
//!
//! Saving a file in `examples/tanks/units` or `examples/tanks/mods` changes the tanks that are on the field.

use std::error::Error;
use std::{env, thread};

use ecs_inspector::Inspector;
use tanks::{STEP, Server};

const BOTS: u32 = 24;

fn main() -> Result<(), Box<dyn Error>> {
    let port = env::args().nth(1).map_or(Ok(0), |port| port.parse()).map_err(|_| "the port is a number to 65535")?;
    let (mut world, mut schedule) = (tanks::skirmish::<Server>(BOTS), tanks::simulation());
    let mut units = tanks::load_modded_units(&mut world)?;

    let mut inspector = Inspector::start(port)?;
    println!("{}", inspector.url());
    loop {
        if let Err(error) = units.reload(&mut world) {
            eprintln!("{error}");
        }
        if inspector.frame(&mut world, &schedule) {
            schedule.run(&mut world, STEP);
            thread::sleep(STEP);
        }
    }
}
