//! Which systems `par_run` puts side by side, and which it keeps apart.

use std::sync::{Arc, Condvar, Mutex};
use std::thread;

use crate::heap::World;
use crate::*;

/// For systems that must meet; it passes as soon as they do.
const PATIENT: Duration = Duration::from_secs(20);
/// For systems that must not meet.
const BRIEF: Duration = ms(20);

/// A place where two systems find out whether they run at the same time.
#[derive(Clone)]
struct Meeting {
    /// Whether one is waiting, and whether the other came meanwhile.
    state: Arc<(Mutex<(bool, bool)>, Condvar)>,
    patience: Duration,
}

impl Meeting {
    fn attend(&self) {
        let mut state = self.state.0.lock().unwrap();
        if state.0 {
            state.1 = true;
            self.state.1.notify_all();
        } else {
            state.0 = true;
            self.state.1.wait_timeout_while(state, self.patience, |state| !state.1).unwrap().0.0 = false;
        }
    }
}

fn on_threads<T: Send>(test: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap().install(test)
}

fn meet(patience: Duration, fill: fn(&mut Schedule<World>, Meeting, Meeting)) -> bool {
    let meeting = Meeting { state: Arc::default(), patience };
    on_threads(|| {
        let mut schedule = Schedule::new();
        fill(&mut schedule, meeting.clone(), meeting.clone());
        schedule.par_run(&mut World::new(), FRAME);
    });
    meeting.state.0.lock().unwrap().1
}

/// Whether two systems with these parameters run at the same time.
macro_rules! overlap {
    ($patience:expr, $First:ty, $Second:ty) => {
        meet($patience, |schedule, first, second| {
            schedule.add(Phase::Simulation, (move |_: $First| first.attend(), move |_: $Second| second.attend()));
        })
    };
}

#[test]
fn systems_that_do_not_clash_run_side_by_side() {
    assert!(overlap!(PATIENT, View<World, &mut Pos>, View<World, &mut Health>));
    assert!(overlap!(PATIENT, View<World, &Health>, View<World, &Health, Changed<Health>>));
    assert!(overlap!(PATIENT, View<World, &mut Pos, With<Player>>, View<World, &mut Pos, Without<Player>>));
    assert!(overlap!(PATIENT, Commands<World>, View<World, (Entity, &mut Pos)>));
    assert!(overlap!(PATIENT, Events<Hit>, Events<Hit>));
    assert!(overlap!(PATIENT, Removed<World, Health>, View<World, &mut Health>));
}

#[test]
fn systems_that_clash_take_turns() {
    assert!(!overlap!(BRIEF, View<World, &Pos>, View<World, &mut Pos>));
    assert!(!overlap!(BRIEF, ResMut<Score>, Res<Score>));
    assert!(!overlap!(BRIEF, EventsMut<Hit>, Events<Hit>));
    assert!(!overlap!(BRIEF, Commands<World>, Commands<World>));
    assert!(!overlap!(BRIEF, &mut World, Dt));
    assert!(!overlap!(BRIEF, View<World, &mut Health>, View<World, Entity, Added<Health>>));
}

#[test]
fn filters_do_not_keep_users_of_a_tracked_component_apart() {
    assert!(!overlap!(BRIEF, View<World, &mut Health, With<Player>>, View<World, Mut<Health>, Without<Player>>));
    assert!(
        !overlap!(BRIEF, View<World, &mut Health, With<Pos>>, View<World, Entity, (Changed<Health>, Without<Pos>)>)
    );
}

#[test]
fn a_system_waits_only_for_those_that_it_clashes_with() {
    assert!(meet(PATIENT, |schedule, first, second| {
        schedule.add(Phase::Simulation, move |_: View<World, &mut Pos>| first.attend());
        schedule.add_local(Phase::Simulation, || {});
        schedule.add(Phase::Simulation, send_next);
        schedule.add(Phase::Simulation, move |_: Res<Score>| second.attend()).run_if(unpaused);
    }));
}

#[test]
fn local_systems_and_conditions_stay_on_the_calling_thread_and_in_order() {
    let (mut world, mut schedule, log) = (World::new(), Schedule::new(), Log::new());
    let here = |number: u32| {
        let log = log.clone();
        move || log.extend([(number, thread::current().id())])
    };
    let (first, asked) = (here(0), here(1));
    schedule.add(Phase::Simulation, (send_next, |_: View<World, &mut Pos>| {}));
    schedule.add_local(Phase::Simulation, move |_: Res<Score>| first());
    schedule.add(Phase::Simulation, || {}).run_if(move || {
        asked();
        true
    });
    schedule.add_local(Phase::Simulation, here(2));
    schedule.par_run(&mut world, FRAME);
    assert_eq!(log.take(), [0, 1, 2].map(|number| (number, thread::current().id())));
}

#[test]
fn a_panic_on_another_thread_reaches_the_caller_and_the_schedule_goes_on() {
    let (mut world, mut schedule) = (World::new(), Schedule::new());
    let fail_once = |mut paused: ResMut<Paused>, mut commands: Commands<World>| {
        commands.spawn((Pos(0),));
        if !std::mem::replace(&mut paused.0, true) {
            std::panic::resume_unwind(Box::new("the system failed"));
        }
    };
    let spawn = |mut commands: Commands<World>| _ = commands.spawn((Health(0),));
    schedule.add(Phase::Simulation, (send_next, fail_once, spawn));
    assert_eq!(catch(&mut || schedule.par_run(&mut world, FRAME)).0, "the system failed");
    assert_eq!(world.len(), 0);
    schedule.par_run(&mut world, FRAME);
    assert_eq!((world.count::<Pos>(), world.count::<Health>()), (1, 1));
}
