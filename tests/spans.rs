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
