use ecs_registry::prelude::*;

#[derive(Clone, Debug, PartialEq)]
pub struct Position(pub i32);
#[derive(Clone, Debug, PartialEq)]
pub struct Velocity(pub i32);
#[derive(Clone, Debug, PartialEq)]
pub struct Health(pub u32);
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ammo(pub u32);
#[derive(Clone, Debug, PartialEq)]
pub struct Player;
#[derive(Clone, Debug, PartialEq)]
pub struct Frozen;
#[derive(Clone, Debug, PartialEq)]
pub struct Score(pub u32);
#[derive(Clone, Debug, PartialEq)]
pub struct Hit(pub u32);

registry! {
    pub struct World {
        capacity: 64,
        commands: 256,
        components: {
            Position: Dense,
            Velocity: Dense,
            Health: Tracked<Dense>,
            Ammo: Packed,
            Player: Sparse<1>,
            Frozen: Empty,
        },
        resources: { Score: Score(0) },
        events: { Hit: 2 },
    }
}
