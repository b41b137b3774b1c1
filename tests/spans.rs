//! The feature `tracing`. Interest in a span is cached per process, so this is a test binary of its own.

#![cfg(feature = "tracing")]

use std::sync::{Arc, Mutex};
use std::time::Duration;

use ecs_registry::prelude::*;
use tracing::field::Field;
use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Metadata, Subscriber};

registry! { struct World { capacity: 1, components: {} } }

#[derive(Default)]
struct Recorder(Mutex<Vec<String>>);

impl Recorder {
    fn write(&self, line: &str) {
        self.0.lock().unwrap().push(line.to_owned());
    }
}

impl Subscriber for Recorder {
    fn enabled(&self, _: &Metadata) -> bool {
        true
    }

    fn new_span(&self, span: &Attributes) -> Id {
        span.record(&mut |field: &Field, value: &dyn std::fmt::Debug| {
            self.write(&format!("{} {field}={value:?}", span.metadata().name()));
        });
        Id::from_u64(1)
    }

    fn enter(&self, _: &Id) {
        self.write("enter");
    }

    fn event(&self, _: &Event) {
        self.write("event");
    }

    fn exit(&self, _: &Id) {
        self.write("exit");
    }

    fn record(&self, _: &Id, _: &Record) {}

    fn record_follows_from(&self, _: &Id, _: &Id) {}
}

#[test]
fn each_run_of_a_system_is_a_span_with_its_name() {
    fn speak() {
        tracing::info!("hello");
    }
    let (mut world, mut schedule, recorder) = (World::new(), Schedule::new(), Arc::new(Recorder::default()));
    let second = Duration::from_secs(1);
    schedule.add(Phase::Simulation, speak).every(2 * second);
    tracing::subscriber::with_default(recorder.clone(), || (0..2).for_each(|_| schedule.run(&mut world, second)));
    assert_eq!(*recorder.0.lock().unwrap(), ["system name=\"speak\"", "enter", "event", "exit"]);
}

#[cfg(feature = "rayon")]
#[test]
fn under_par_run_a_systems_span_keeps_the_callers_subscriber_and_parent() {
    use tracing_subscriber::layer::{Context, Layer, SubscriberExt};
    use tracing_subscriber::registry::LookupSpan;

    /// Writes down the spans round each event.
    struct Scopes(Arc<Recorder>);

    impl<S: Subscriber + for<'a> LookupSpan<'a>> Layer<S> for Scopes {
        fn on_event(&self, event: &Event, context: Context<S>) {
            let scope = context.event_scope(event).into_iter().flatten();
            self.0.write(&Vec::from_iter(scope.map(|span| span.name())).join(" in "));
        }
    }

    let (mut world, mut schedule, recorder) = (World::new(), Schedule::new(), Arc::new(Recorder::default()));
    let speak = || tracing::info!("hello");
    schedule.add(Phase::Simulation, (speak, speak, speak));
    schedule.add_local(Phase::Simulation, speak);
    tracing::subscriber::with_default(tracing_subscriber::registry().with(Scopes(recorder.clone())), || {
        tracing::info_span!("frame").in_scope(|| schedule.par_run(&mut world, Duration::ZERO));
    });
    assert_eq!(*recorder.0.lock().unwrap(), ["system in frame"; 4]);
}
