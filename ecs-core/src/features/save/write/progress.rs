//! The sections `schedules` and `progress`: what each scheduled system has seen, with names in place of ids.
//!
//! The patterns name every field, so that a new one cannot be left out of saves by mistake.

use core::ops::Range;

use super::part::{Emit, Part};
use super::source::Source;
use crate::base::mask::{BITS, Word};
use crate::base::queue::{Cursor, Removal};
use crate::declare::Declaration;
use crate::features::save::bookkeeping::Horizon;
use crate::features::save::format::{CURSOR, SCHEDULE, SYSTEM};
use crate::state::progress::{Progress, SystemProgress};

pub fn times(source: &dyn Source, emit: Emit<'_>) {
    for progress in source.schedules().all() {
        emit(Part::Text(&progress.name));
        emit(Part::Time(progress.elapsed));
    }
}

pub fn schedules(source: &dyn Source, emit: Emit<'_>) {
    let (declaration, horizon) = (source.declaration(), source.horizon());
    for Progress {
        name,
        leftover,
        stepped,
        idle,
        closing,
        behind,
        systems,
        elapsed: _,
        plan: _,
        sent: _,
        agreed: _,
        users: _,
    } in source.schedules().all()
    {
        emit(Part::Struct(
            &SCHEDULE,
            &[
                Part::Text(name),
                Part::Maybe(leftover.map(Part::Time).as_ref()),
                Part::Time(*stepped),
                Part::U32(*idle),
                Part::Maybe(closing.map(Part::Time).as_ref()),
                Part::Bool(*behind),
                Part::List(&|emit| systems.iter().for_each(|one| system(declaration, horizon, one, emit))),
            ],
        ));
    }
}

fn system(declaration: &Declaration, horizon: Horizon, system: &SystemProgress, emit: Emit<'_>) {
    let SystemProgress {
        name,
        stage,
        last_run,
        skipped,
        paused,
        inside,
        cursors,
        missed,
        types: _,
        short_name: _,
        seen: _,
    } = system;
    let cursors = |ids: Range<usize>, emit: Emit<'_>| {
        let cursors = cursors.iter().filter(|one| ids.contains(&one.queue));
        cursors.for_each(|one| cursor(declaration, horizon, one, emit));
    };
    let missed = |emit: Emit<'_>| {
        for one in missed {
            let (name, [added, changed]) = (Part::Text(declaration.items[one.component].name), &one.masks);
            emit(Part::Tuple(&[name, Part::List(&|emit| mask(added, emit)), Part::List(&|emit| mask(changed, emit))]));
        }
    };
    emit(Part::Struct(
        &SYSTEM,
        &[
            Part::Text(name),
            Part::U8(*stage),
            Part::U64(*last_run),
            Part::Bool(*skipped),
            Part::Time(*paused),
            Part::Bool(*inside),
            Part::List(&|emit| cursors(declaration.events(), emit)),
            Part::List(&|emit| cursors(declaration.components(), emit)),
            Part::List(&missed),
        ],
    ));
}

fn cursor(declaration: &Declaration, horizon: Horizon, cursor: &Cursor, emit: Emit<'_>) {
    let Cursor { queue, role, turn, ref owed, from, missed, ref kept, step_start, receipt: _ } = *cursor;
    let kept = |emit: Emit<'_>| {
        for &Removal { entity, added } in kept {
            emit(Part::Tuple(&[Part::Entity(entity), Part::U64(horizon.shorten(added))]));
        }
    };
    emit(Part::Struct(
        &CURSOR,
        &[
            Part::Text(declaration.items[queue].name),
            Part::U8(role as u8),
            Part::U8(turn as u8),
            Part::List(&|emit| {
                owed.iter().for_each(|range| emit(Part::Tuple(&[range.start, range.end].map(Part::U64))))
            }),
            Part::U64(from),
            Part::U64(step_start),
            Part::U64(missed as u64),
            Part::List(&kept),
        ],
    ));
}

/// 32 entities to a number, without the zeros at its end.
fn mask(words: &[Word], emit: Emit<'_>) {
    let piece = |at: usize| (words[at * 32 / BITS] >> (at * 32 % BITS)) as u32;
    let len = (0..words.len() * BITS / 32).rposition(|at| piece(at) != 0).map_or(0, |last| last + 1);
    (0..len).for_each(|at| emit(Part::U32(piece(at))));
}
