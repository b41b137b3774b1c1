//! The sections `schedules` and `progress`. What concerns an item that the registry lacks, or does not track, is dropped.

use alloc::string::String;
use alloc::vec::Vec;

use super::input::{Input, Read, Want};
use super::sink::{Sink, State};
use crate::base::mask::{BITS, Word};
use crate::base::queue::{Cursor, Removal, Role, Verdict};
use crate::base::sorted::{find_or_insert, order_by};
use crate::declare::Declaration;
use crate::features::save::error::{Fault, Name};
use crate::features::save::format::{CURSOR, SCHEDULE, SYSTEM};
use crate::state::progress::{Progress, Schedules, SystemProgress};
use crate::storage::tracking::MissedChanges;

pub fn times(sink: &mut dyn Sink, input: &mut dyn Input) -> Read {
    let mut times = Vec::new();
    input.map("a map from schedule name to elapsed time", &mut |entry| {
        times.push((entry.text(Want::Text, |name| String::from(name))?, entry.time()?));
        Ok(())
    })?;
    // Sorted first, because the registry's list is slow to fill in any other order.
    let mut last = None;
    for at in order_by(times.len(), &|a, b| times[a].0.cmp(&times[b].0)) {
        let (ref name, time) = times[at];
        if last.replace(name) == Some(name) {
            return Err(sink.state().stop(Fault::RepeatedSchedule(Name::new(name))));
        }
        // Formats 1 and 2 have no `progress`, and give the time of the steps that were dropped under a longer name.
        if let Some(name) = name.strip_suffix(" (dropped steps)").filter(|_| sink.state().format < 3) {
            let progress = sink.schedules().entry(name);
            progress.stepped = progress.elapsed.saturating_sub(time);
        } else {
            let progress = sink.schedules().entry(name);
            (progress.elapsed, progress.stepped) = (time, time);
        }
    }
    Ok(())
}

/// What it reads waits in the state, since `schedules` may come later.
pub fn progress(state: &mut State, input: &mut dyn Input) -> Read {
    input.list("a list of schedules", &mut |input| {
        let mut progress = Progress::default();
        input.record(&SCHEDULE, &mut |key, field| {
            match key {
                "name" => progress.name = field.text(Want::Text, |name| name.into())?,
                "leftover" => progress.leftover = field.maybe_time()?,
                "stepped" => progress.stepped = field.time()?,
                "idle" => progress.idle = field.u32()?,
                "closing" => progress.closing = field.maybe_time()?,
                "behind" => progress.behind = field.bool()?,
                _ => progress.systems = vec_of(field, "a list of systems", |input| system(state, input).map(Some))?,
            }
            Ok(())
        })?;
        state.progress.push(progress);
        Ok(())
    })
}

pub fn settle_progress(schedules: &mut Schedules, mut saved: Vec<Progress>) -> Result<(), Fault> {
    let order = order_by(saved.len(), &|a, b| saved[a].name.cmp(&saved[b].name));
    if let Some(pair) = order.windows(2).find(|pair| saved[pair[0]].name == saved[pair[1]].name) {
        return Err(Fault::RepeatedSchedule(Name::new(&saved[pair[0]].name)));
    }
    for at in order {
        let saved = core::mem::take(&mut saved[at]);
        let progress = schedules.entry(&saved.name);
        *progress = Progress { elapsed: progress.elapsed, ..saved };
    }
    Ok(())
}

/// The elements that `read` keeps.
fn vec_of<T>(
    input: &mut dyn Input,
    expected: &'static str,
    mut read: impl FnMut(&mut dyn Input) -> Read<Option<T>>,
) -> Read<Vec<T>> {
    let mut all = Vec::new();
    input.list(expected, &mut |input| read(input).map(|one| all.extend(one)))?;
    Ok(all)
}

fn event(declaration: &Declaration, name: &str) -> Option<usize> {
    declaration.find(name, declaration.events())
}

fn tracked(declaration: &Declaration, name: &str) -> Option<usize> {
    declaration.find(name, declaration.components()).filter(|&id| declaration.strategies[id].tracked)
}

fn system(state: &mut State, input: &mut dyn Input) -> Read<SystemProgress> {
    let (mut system, declaration) = (SystemProgress::default(), state.declaration);
    input.record(&SYSTEM, &mut |key, field| {
        match key {
            "name" => system.name = field.text(Want::Text, |name| name.into())?,
            "stage" => system.stage = field.u8()?,
            "last_run" => system.last_run = field.count()?,
            "skipped" => system.skipped = field.bool()?,
            "paused" => system.paused = field.time()?,
            "inside" => system.inside = field.bool()?,
            "events" | "removals" => {
                let find = if key == "events" { event } else { tracked };
                for cursor in vec_of(field, "a list of cursors", |input| cursor(state, find, input))? {
                    find_or_insert(&mut system.cursors, |cursor| cursor.queue, cursor);
                }
            }
            _ => {
                for missed in vec_of(field, "a list of missed changes", |input| missed(declaration, input))? {
                    find_or_insert(&mut system.missed, |missed| missed.component, missed);
                }
            }
        }
        Ok(())
    })?;
    Ok(system)
}

fn cursor(
    state: &mut State,
    find: fn(&Declaration, &str) -> Option<usize>,
    input: &mut dyn Input,
) -> Read<Option<Cursor>> {
    let (mut cursor, mut queue, mut role, mut turn) = (Cursor::default(), None, None, None);
    input.record(&CURSOR, &mut |key, field| {
        match key {
            "name" => queue = field.text(Want::Text, |name| find(state.declaration, name))?,
            "role" => role = Role::ALL.get(usize::from(field.u8()?)),
            "turn" => turn = Verdict::ALL.get(usize::from(field.u8()?)),
            "owed" => field.list("a list of ranges", &mut |input| {
                input.tuple(2, "two positions", &mut |ends| {
                    cursor.owed.push(ends.count()?..ends.count()?);
                    Ok(())
                })
            })?,
            "from" => cursor.from = field.count()?,
            "step_start" => cursor.step_start = field.count()?,
            "missed" => cursor.missed = field.u64()?.try_into().unwrap_or(usize::MAX),
            _ => field.list("a list of removals", &mut |input| {
                input.tuple(2, "an entity and a tick", &mut |parts| {
                    cursor.kept.push(Removal { entity: parts.entity()?, added: parts.count()? });
                    Ok(())
                })
            })?,
        }
        Ok(())
    })?;
    let is_sorted = cursor.owed.iter().flat_map(|range| [range.start, range.end]).chain([cursor.from]).is_sorted();
    match (queue, role, turn) {
        (None, ..) => Ok(None),
        (Some(queue), Some(&role), Some(&turn)) if is_sorted => Ok(Some(Cursor { queue, role, turn, ..cursor })),
        _ => Err(state.stop(Fault::Progress)),
    }
}

fn missed(declaration: &Declaration, input: &mut dyn Input) -> Read<Option<MissedChanges>> {
    let mut missed = None;
    input.tuple(3, "a component and two masks", &mut |parts| {
        let (component, masks) =
            (parts.text(Want::Text, |name| tracked(declaration, name))?, [mask(parts)?, mask(parts)?]);
        missed = component.map(|component| MissedChanges { component, masks });
        Ok(())
    })?;
    Ok(missed)
}

fn mask(input: &mut dyn Input) -> Read<Vec<Word>> {
    let pieces = vec_of(input, "a list of 32-bit masks", |input| input.u32().map(Some))?;
    let word = |pieces: &[u32]| pieces.iter().enumerate().map(|(at, &piece)| (piece as Word) << (32 * at)).sum();
    Ok(pieces.chunks(BITS / 32).map(word).collect())
}
