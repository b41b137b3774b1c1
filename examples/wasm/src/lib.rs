//! Stars pull a swarm of motes about, and swallow those that come too near.
//!
//! It uses only the float operations that IEEE 754 defines exactly. `sin` and its kin differ between platforms.

use std::time::Duration;

use ecs_registry::prelude::*;
use serde::Serialize;

#[derive(Clone, Copy, Serialize)]
struct Position([f32; 2]);
#[derive(Clone, Copy, Serialize)]
struct Velocity([f32; 2]);
#[derive(Clone, Copy, Serialize)]
struct Mass(f32);
#[derive(Clone, Copy, Serialize)]
struct Age(usize);
#[derive(Clone, Copy, Serialize)]
struct Mote;
#[derive(Clone, Copy)]
struct Swallowed(Entity);
#[derive(Clone, Default, Serialize)]
struct Dice(u32);

registry! {
    struct World {
        capacity: 4096,
        components: {
            Position: Dense,
            Velocity: Dense,
            Mass: Tracked<Sparse<4>>,
            Age: Packed,
            Mote: Empty,
            Name = String: Unordered,
        },
        resources: { Dice, Seedling = Blueprint<World>: Blueprint::new().with(Mote).with(Age(0)) },
        events: { Swallowed },
    }
}

impl Dice {
    /// A point within `reach` of the origin on each axis.
    fn point(&mut self, reach: f32) -> [f32; 2] {
        [(); 2].map(|()| {
            self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            ((self.0 >> 8) as f32 / (1 << 23) as f32 - 1.0) * reach
        })
    }
}

fn sow(seedling: Res<Blueprint<World>>, mut dice: ResMut<Dice>, mut commands: Commands<World>) {
    for squad in 0..10 {
        let mote = commands.spawn(&*seedling);
        commands.insert(mote, (Position(dice.point(100.0)), Velocity(dice.point(10.0))));
        commands.tag(mote, squad % 3);
    }
}

fn pull(
    mut motes: View<World, (Entity, &Position, &mut Velocity), With<Mote>>,
    stars: View<World, (Entity, &Position, &Mass)>,
    dt: Dt,
    mut swallowed: EventsMut<Swallowed>,
    mut commands: Commands<World>,
) {
    for (star, centre, mass) in &stars {
        motes.reborrow().not_tagged(0).each(|(mote, position, velocity)| {
            let [x, y] = [0, 1].map(|axis| centre.0[axis] - position.0[axis]);
            let distance = (x * x + y * y).sqrt();
            if distance < 4.0 {
                swallowed.send(Swallowed(star));
                commands.destroy(mote);
            } else {
                let gain = mass.0 * dt.secs() / (distance * distance);
                velocity.0 = [velocity.0[0] + x * gain, velocity.0[1] + y * gain];
            }
        });
    }
}

fn drift(mut bodies: View<World, (&mut Position, &Velocity, &mut Age)>, dt: Dt) {
    bodies.each(|(position, velocity, age)| {
        position.0 = [0, 1].map(|axis| position.0[axis] + velocity.0[axis] * dt.secs());
        age.0 += 1;
    });
}

fn grow(swallowed: Events<Swallowed>, mut stars: View<World, &mut Mass>) {
    for star in swallowed.iter() {
        stars.get_mut(star.0).expect("stars never die").0 += 1.0;
    }
}

/// Plays `frames` frames, rolls back, plays them again, and returns the checksum of the state that both reach.
#[unsafe(no_mangle)]
pub extern "C" fn simulate(seed: u32, frames: u32) -> u64 {
    let mut world = World::new();
    world.resource_mut::<Dice>().0 = seed;
    for name in ["Vega", "Deneb", "Altair"] {
        let position = Position(world.resource_mut::<Dice>().point(60.0));
        let star = world.spawn((position, Mass(400.0), name.to_owned()));
        world.tag(star, "star");
    }

    let mut schedule = Schedule::<World>::new();
    schedule.add(Phase::FrameStart, sow).every(Duration::from_millis(50));
    schedule.set_step(Duration::from_millis(10));
    schedule.add(Phase::Fixed, (pull, drift));
    schedule.add(Phase::FrameEnd, grow);

    let start = world.snapshot();
    let [first, second] = [(); 2].map(|()| {
        world.restore(&start);
        (0..frames).for_each(|_| schedule.run(&mut world, Duration::from_millis(16)));
        world.checksum()
    });
    assert_eq!(first, second, "the replay differs");
    first
}
