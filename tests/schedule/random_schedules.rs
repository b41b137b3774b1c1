//! `par_run` gives exactly what `run` gives: the same registry, and the same sights for every system.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex};

use ecs_registry::{Filter, Scheduled};
use proptest::prelude::{ProptestConfig, Strategy, any, prop, prop_assert_eq, proptest};
use proptest::test_runner::RngSeed;

use crate::*;

registry! {
    struct World {
        capacity: 300,
        components: { Pos: Packed, Health: Tracked<Dense>, Player: Empty },
        resources: { Score: Score(0), Paused: Paused(false) },
        events: { Hit: 16 },
    }
}

/// A digest of everything that one system has seen. What the system writes depends on it.
#[derive(Clone, Default)]
struct Diary(Arc<Mutex<u32>>);

impl Diary {
    fn write(&self, sights: impl IntoIterator<Item: Hash>) -> u32 {
        // Lets a system that should have waited overtake this one.
        std::thread::yield_now();
        let (mut digest, mut hasher) = (self.0.lock().unwrap(), DefaultHasher::new());
        digest.hash(&mut hasher);
        sights.into_iter().for_each(|sight| sight.hash(&mut hasher));
        *digest = hasher.finish() as u32;
        *digest
    }

    fn digest(&self) -> u32 {
        *self.0.lock().unwrap()
    }
}

fn shove<F: Filter<World>>(diary: &Diary, mut view: View<World, &mut Pos, F>) {
    let roll = diary.write(view.iter().map(|pos| pos.0));
    view.each(|pos| pos.0 ^= roll);
}

fn wound<F: Filter<World>>(diary: &Diary, mut view: View<World, Mut<Health>, F>) {
    let roll = diary.write(view.iter().map(|health| health.0));
    view.iter_mut().skip(roll as usize % 7).step_by(11).for_each(|mut health| health.0 ^= roll);
}

fn look<F: Filter<World>>(diary: &Diary, view: View<World, Entity, F>) -> u32 {
    diary.write(view)
}

fn spawn(diary: &Diary, mut commands: Commands<World>) {
    let roll = diary.digest();
    let entity = commands.try_spawn((Pos(roll), Health(roll))).ok();
    diary.write(entity);
    entity.filter(|_| roll.is_multiple_of(2)).into_iter().for_each(|entity| commands.add(entity, Player));
}

fn cull(diary: &Diary, view: View<World, (Entity, &Pos)>, mut commands: Commands<World>) {
    let roll = diary.write(view.iter().map(|(_, pos)| pos.0));
    view.iter().skip(roll as usize % 100).take(1).for_each(|(entity, _)| commands.destroy(entity));
}

#[derive(Clone, Debug)]
struct Entry {
    system: u8,
    local: bool,
    phase: usize,
    priority: i32,
    condition: u8,
    rate: u8,
}

fn add_system<'s>(schedule: &'s mut Schedule<World>, entry: &Entry, diary: Diary) -> Scheduled<'s, World> {
    macro_rules! add {
        ($systems:expr) => {
            match entry.local {
                true => schedule.add_local(PHASES[entry.phase], $systems),
                false => schedule.add(PHASES[entry.phase], $systems),
            }
        };
    }
    match entry.system {
        0 => add!(move |view: View<World, &mut Pos>| shove(&diary, view)),
        1 => add!(move |view: View<World, &mut Pos, With<Player>>| shove(&diary, view)),
        2 => add!(move |view: View<World, &mut Pos, Without<Player>>| shove(&diary, view)),
        3 => add!(move |view: View<World, &mut Pos, Changed<Health>>| shove(&diary, view)),
        4 => add!(move |view: View<World, Mut<Health>, With<Player>>| wound(&diary, view)),
        5 => add!(move |view: View<World, Mut<Health>, Without<Player>>| wound(&diary, view)),
        6 => add!(move |view: View<World, Entity, (Changed<Health>, With<Player>)>| _ = look(&diary, view)),
        7 => add!(move |view: View<World, Entity, Added<Health>>| _ = look(&diary, view)),
        8 => add!(move |commands: Commands<World>| spawn(&diary, commands)),
        9 => add!(move |view: View<World, (Entity, &Pos)>, commands: Commands<World>| cull(&diary, view, commands)),
        10 => add!(move |removed: Removed<World, Health>| _ = diary.write(removed)),
        11 => add!(move |mut hits: EventsMut<Hit>| _ = diary.write([hits.try_send(Hit(diary.digest())).is_ok()])),
        12 => add!(move |mut hits: EventsMut<Hit>| _ = diary.write(hits.drain().map(|hit| hit.0))),
        13 => add!(move |hits: Events<Hit>, dt: Dt| _ = diary.write(hits.iter().map(|hit| (hit.0, dt)))),
        14 => add!(move |mut score: ResMut<Score>| score.0 = diary.write([score.0])),
        15 => add!((
            |score: Res<Score>, mut paused: ResMut<Paused>| paused.0 = score.0.is_multiple_of(3),
            move |paused: Res<Paused>| _ = diary.write([paused.0]),
        )),
        16 => add!(move |world: &World| _ = diary.write(world.view::<Entity>().matching::<Changed<Health>>())),
        _ => add!(move |world: &mut World| _ = world.try_spawn((Health(diary.write([world.len()])),))),
    }
}

fn build(entries: &[Entry]) -> (Schedule<World>, Vec<Diary>) {
    let (mut schedule, mut diaries) = (Schedule::new(), Vec::new());
    for entry in entries {
        let (own, asked) = (Diary::default(), Diary::default());
        diaries.extend([own.clone(), asked.clone()]);
        let group = add_system(&mut schedule, entry, own).priority(entry.priority);
        let group = match entry.condition {
            0 => group.run_if(unpaused),
            1 => group.run_if(move |hits: Events<Hit>| asked.write(hits.iter().map(|hit| hit.0)) % 3 > 0),
            2 => group.run_if(move |view: View<World, Entity, Changed<Health>>| look(&asked, view) % 3 > 0),
            _ => group,
        };
        if let 1 | 2 = entry.rate {
            group.every(ms(12) * u32::from(entry.rate));
        }
    }
    (schedule, diaries)
}

/// The registry and the diaries after each frame.
fn play(entries: &[Entry], dts: &[u64], run: fn(&mut Schedule<World>, &mut World, Duration)) -> Vec<(World, Vec<u32>)> {
    let ((mut schedule, diaries), mut world) = (build(entries), World::new());
    for index in 0..130 {
        let entity = world.spawn((Pos(index), Health(index)));
        if index % 3 == 0 {
            world.add(entity, Player);
        }
    }
    let frame = |&dt: &u64| {
        run(&mut schedule, &mut world, ms(dt));
        (world.clone(), diaries.iter().map(Diary::digest).collect())
    };
    dts.iter().map(frame).collect()
}

fn entries() -> impl Strategy<Value = Vec<Entry>> {
    // Most land in one phase, where they can overlap.
    let phase = (0..15_usize).prop_map(|phase| if phase < PHASES.len() { phase } else { 1 });
    let fields = (0..18_u8, prop::bool::weighted(0.15), phase, -1..2, 0..12_u8, 0..12_u8);
    let entry = fields.prop_map(|(system, local, phase, priority, condition, rate)| Entry {
        system,
        local,
        phase,
        priority,
        condition,
        rate,
    });
    prop::collection::vec(entry, 1..30)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: if cfg!(miri) { 1 } else { 96 },
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn par_run_gives_what_run_gives(entries in entries(), dts in any::<[u8; 8]>(), threads in 1..6_usize) {
        let dts = dts.map(|dt| u64::from(dt % 30));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        prop_assert_eq!(pool.install(|| play(&entries, &dts, Schedule::par_run)), play(&entries, &dts, Schedule::run));
    }
}
