use alloc::vec::Vec;

use ecs_registry::{Blueprint, Entity, Registry};

use super::Roster;

/// Spawns the members that are not alive: they are new, or the client destroyed them.
#[derive(Default)]
pub struct Spawner {
    /// The client's own entities, in ascending order.
    own: Vec<Entity>,
}

impl Spawner {
    pub fn spawn_missing<R: Registry>(
        &mut self,
        world: &mut R,
        roster: &mut Roster,
        mut blueprint: impl FnMut(u32) -> Blueprint<R>,
    ) {
        // All are found before any spawn, since a registry that was restored issues its dead handles again.
        let mut any = false;
        for member in roster.members.iter_mut().filter(|member| !world.contains(member.local)) {
            (member.local, any) = (Entity::DANGLING, true);
        }
        if !any {
            return;
        }
        self.own.clear();
        self.own.extend(world.entities().filter(|&entity| roster.position_of_local(entity).is_none()));
        for position in 0..roster.members.len() as u32 {
            if roster.local_at(position) == Entity::DANGLING {
                let mut birth = Birth { world, roster, own: &self.own, position, local: None };
                birth.local = Some(birth.world.spawn(&blueprint(position)));
            }
        }
    }
}

/// Binds a member to its entity even if a hook panics, when `spawn` leaves the entity alive and returns no handle.
struct Birth<'a, R: Registry> {
    world: &'a mut R,
    roster: &'a mut Roster,
    own: &'a [Entity],
    position: u32,
    local: Option<Entity>,
}

impl<R: Registry> Drop for Birth<'_, R> {
    fn drop(&mut self) {
        let is_new = |entity: &Entity| {
            self.roster.position_of_local(*entity).is_none() && self.own.binary_search(entity).is_err()
        };
        if let Some(local) = self.local.or_else(|| self.world.entities().find(is_new)) {
            self.roster.bind(self.position, local);
        }
    }
}
