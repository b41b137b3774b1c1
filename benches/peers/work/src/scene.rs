use std::array::from_fn;

use fastrand::Rng;

use crate::{Position, Velocity, seeded};

/// One entity of a scene.
#[derive(Clone, Copy)]
pub struct Body {
    pub position: Position,
    pub velocity: Option<Velocity>,
    pub frozen: bool,
    extras: u16,
}

impl Body {
    fn random(rng: &mut Rng, moving: f32) -> Self {
        let position = Position(from_fn(|_| rng.f32() * 100.0));
        Self { position, velocity: random_velocity(rng, moving), frozen: false, extras: 0 }
    }

    /// The numbers, each below 10, of the [`Extra`](crate::Extra)s that it has.
    pub fn extras(&self) -> impl Iterator<Item = usize> {
        (0..10).filter(|number| self.extras >> number & 1 == 1)
    }

    pub fn moves(&self) -> bool {
        self.velocity.is_some() && !self.frozen
    }
}

fn random_velocity(rng: &mut Rng, chance: f32) -> Option<Velocity> {
    (rng.f32() < chance).then(|| Velocity(from_fn(|_| rng.f32() - 0.5)))
}

/// A world that a scene can be played into. Only [`Scene::build`] calls this, so none of it is timed.
pub trait Stage {
    type Handle: Copy;
    fn spawn(&mut self, body: &Body) -> Self::Handle;
    fn destroy(&mut self, entity: Self::Handle);
    fn set_velocity(&mut self, entity: Self::Handle, velocity: Option<Velocity>);
}

#[derive(Clone)]
enum Edit {
    Spawn(Body),
    Destroy,
    SetVelocity(Option<Velocity>),
}

/// Entities in numbered slots, and the edits that they have been through.
#[derive(Clone)]
pub struct Scene {
    first: Vec<Body>,
    edits: Vec<(usize, Edit)>,
    last: Vec<Body>,
    moving: f32,
    by_kind: bool,
}

impl Scene {
    /// `count` entities, all with a velocity.
    pub fn dense(count: usize) -> Self {
        Self::scattered(count, 1.0)
    }

    /// `count` entities, of which a random share has a velocity.
    pub fn scattered(count: usize, moving: f32) -> Self {
        Self::generate(count, moving, |_, _| {})
    }

    /// `count` entities with a velocity, of which a random share is frozen.
    pub fn partly_frozen(count: usize, frozen: f32) -> Self {
        Self::generate(count, 1.0, |rng, body| body.frozen = rng.f32() < frozen)
    }

    /// `count` entities with a velocity, each with a random subset of ten more components.
    pub fn fragmented(count: usize) -> Self {
        Self::generate(count, 1.0, |rng, body| body.extras = rng.u16(..1 << 10))
    }

    fn generate(count: usize, moving: f32, vary: impl Fn(&mut Rng, &mut Body)) -> Self {
        let mut rng = seeded();
        let body = |_| {
            let mut body = Body::random(&mut rng, moving);
            vary(&mut rng, &mut body);
            body
        };
        let first: Vec<_> = (0..count).map(body).collect();
        Self { last: first.clone(), first, edits: Vec::new(), moving, by_kind: false }
    }

    /// Has each entity spawned with all of its components, so that a library can place it by them.
    pub fn by_kind(self) -> Self {
        Self { by_kind: true, ..self }
    }

    pub fn is_by_kind(&self) -> bool {
        self.by_kind
    }

    /// Adds random spawns, destructions, and additions and removals of a velocity. Every slot ends up filled.
    pub fn aged(mut self, edits: usize) -> Self {
        let mut rng = seeded().fork();
        let mut slots: Vec<_> = self.last.iter().copied().map(Some).collect();
        for _ in 0..edits {
            let slot = rng.usize(..slots.len());
            let edit = match &mut slots[slot] {
                empty @ None => Edit::Spawn(*empty.insert(Body::random(&mut rng, self.moving))),
                filled if rng.u8(..4) == 0 => {
                    *filled = None;
                    Edit::Destroy
                }
                Some(body) => {
                    body.velocity = random_velocity(&mut rng, self.moving);
                    Edit::SetVelocity(body.velocity)
                }
            };
            self.edits.push((slot, edit));
        }
        for (slot, body) in slots.into_iter().enumerate() {
            self.last[slot] = body.unwrap_or_else(|| {
                let body = Body::random(&mut rng, self.moving);
                self.edits.push((slot, Edit::Spawn(body)));
                body
            });
        }
        self
    }

    /// Plays the scene into `stage`, and gives it back with the handle in each slot.
    pub fn build<S: Stage>(&self, mut stage: S) -> (S, Vec<S::Handle>) {
        let mut handles: Vec<_> = self.first.iter().map(|body| stage.spawn(body)).collect();
        for &(slot, ref edit) in &self.edits {
            match edit {
                Edit::Spawn(body) => handles[slot] = stage.spawn(body),
                Edit::Destroy => stage.destroy(handles[slot]),
                Edit::SetVelocity(velocity) => stage.set_velocity(handles[slot], *velocity),
            }
        }
        (stage, handles)
    }

    /// What each slot holds in the end.
    pub fn bodies(&self) -> &[Body] {
        &self.last
    }

    /// The components of the bodies that move.
    pub fn movers(&self) -> Vec<(Position, Velocity)> {
        self.last.iter().filter(|body| body.moves()).filter_map(|body| Some((body.position, body.velocity?))).collect()
    }

    /// The share of entities that were given a velocity.
    pub fn moving(&self) -> f32 {
        self.moving
    }

    pub fn has_frozen(&self) -> bool {
        self.last.iter().any(|body| body.frozen)
    }

    pub fn has_extras(&self) -> bool {
        self.last.iter().any(|body| body.extras != 0)
    }

    pub fn is_aged(&self) -> bool {
        !self.edits.is_empty()
    }
}
