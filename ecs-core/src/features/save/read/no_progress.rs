//! A build with no allocator has no schedules, and reads past their sections. Some formats can do that only by their shape.

use super::input::{Input, Read, Want};
use crate::features::save::format::{CURSOR, SCHEDULE, SYSTEM};

pub fn skip_times(input: &mut dyn Input) -> Read {
    input
        .map("a map from schedule name to elapsed time", &mut |entry| name(entry).and_then(|()| entry.time().map(drop)))
}

pub fn skip_progress(input: &mut dyn Input) -> Read {
    input.list("a list of schedules", &mut |input| input.record(&SCHEDULE, &mut field))
}

fn name(input: &mut dyn Input) -> Read {
    input.text(Want::Name, |_| ())
}

/// A field of a schedule or of a system.
fn field(key: &str, input: &mut dyn Input) -> Read {
    let mask = |input: &mut dyn Input| input.list("a list of 32-bit masks", &mut |input| input.u32().map(drop));
    match key {
        "name" => name(input),
        "leftover" | "closing" => input.maybe_time().map(drop),
        "stepped" | "paused" => input.time().map(drop),
        "idle" => input.u32().map(drop),
        "stage" => input.u8().map(drop),
        "last_run" => input.count().map(drop),
        "systems" => input.list("a list of systems", &mut |input| input.record(&SYSTEM, &mut field)),
        "events" | "removals" => input.list("a list of cursors", &mut |input| input.record(&CURSOR, &mut cursor_field)),
        "missed" => input.list("a list of missed changes", &mut |input| {
            input.tuple(3, "a component and two masks", &mut |parts| {
                name(parts).and_then(|()| mask(parts)).and_then(|()| mask(parts))
            })
        }),
        _ => input.bool().map(drop),
    }
}

fn cursor_field(key: &str, input: &mut dyn Input) -> Read {
    match key {
        "name" => name(input),
        "role" | "turn" => input.u8().map(drop),
        "owed" | "kept" => input.list("a list of pairs", &mut |input| {
            input.tuple(2, "a pair", &mut |pair| {
                if key == "kept" { pair.entity().map(drop) } else { pair.count().map(drop) }?;
                pair.count().map(drop)
            })
        }),
        _ => input.u64().map(drop),
    }
}

#[cfg(test)]
mod tests {
    use serde::de::DeserializeSeed;
    use serde_json::{Value, json};

    use super::super::adapter::Plain;
    use super::*;

    fn skips(skip: fn(&mut dyn Input) -> Read, value: &Value) -> bool {
        Plain(&mut |input| skip(input)).deserialize(value).is_ok()
    }

    #[test]
    fn it_knows_the_shape_of_each_section() {
        let mut save: Value =
            serde_json::from_str(include_str!("../../../../../tests/saves/fixtures/format-3.json")).unwrap();
        assert!(skips(skip_times, &save["schedules"]) && skips(skip_progress, &save["progress"]));

        let system = &mut save["progress"][0]["systems"][0];
        system["missed"] = json!([["Health", [1], [0, 2]]]);
        system["removals"] = json!([["Health", 4, 0, [[1, 2]], 2, 2, 0, [["3v1", 7]]]]);
        assert!(skips(skip_progress, &save["progress"]));
        save["progress"][0]["systems"][0]["removals"][0][7][0][1] = json!("7");
        assert!(!skips(skip_progress, &save["progress"]));
    }
}
