//! The sections that hold no component or resource.

use super::bookkeeping::{changes, events, order, removals, resource_changes};
use super::handles::handles;
use super::part::{Emit, Part};
use super::side::{relations, sets};
use super::source::{List, Source, words};
use crate::base::entity::Run;
use crate::base::mask::ones;
use crate::features::save::format::{FORMAT, Section};

pub fn section(source: &dyn Source, section: Section, is_readable: bool, emit: Emit<'_>) {
    let (slots, scalars) = (source.slots(), source.scalars());
    match section {
        Section::Format => emit(Part::U32(FORMAT)),
        Section::Version => emit(Part::U32(source.declaration().version)),
        Section::Entities => emit(Part::List(&|emit| handles(slots, is_readable, &mut words(slots, List::Live), emit))),
        Section::Dead => emit(Part::List(&|emit| handles(slots, is_readable, &mut words(slots, List::Dead), emit))),
        Section::Disabled => {
            emit(Part::List(&|emit| handles(slots, is_readable, &mut words(slots, List::Disabled), emit)))
        }
        Section::Components | Section::Resources => unreachable!("these are written with their registry's type"),
        Section::Tags | Section::NumberTags => sets(source, section == Section::NumberTags, is_readable, emit),
        #[cfg(feature = "alloc")]
        Section::Schedules => emit(Part::Map(&|emit| super::progress::times(source, emit))),
        #[cfg(not(feature = "alloc"))]
        Section::Schedules => emit(Part::Map(&|_| {})),
        Section::Dt => emit(Part::Time(scalars.dt)),
        Section::Relations => emit(Part::Map(&|emit| {
            for (name, relation) in relations(source) {
                emit(Part::Text(name));
                emit(Part::Map(&|emit| relation.describe(emit)));
            }
        })),
        Section::Placement => emit(Part::List(&|emit| runs(source, emit))),
        Section::DeadBeyond => emit(Part::Tuple(&scalars.dead_beyond.map(Part::U32))),
        Section::Order => emit(Part::Map(&|emit| order(source, emit))),
        Section::Events => emit(Part::Map(&|emit| events(source, emit))),
        Section::Removals => emit(Part::Map(&|emit| removals(source, emit))),
        Section::Clock => emit(Part::Tuple(&scalars.clock.map(Part::U64))),
        Section::Changes => emit(Part::Map(&|emit| changes(source, emit))),
        Section::ResourceChanges => emit(Part::Map(&|emit| resource_changes(source, emit))),
        #[cfg(feature = "alloc")]
        Section::Progress => emit(Part::List(&|emit| super::progress::schedules(source, emit))),
        #[cfg(not(feature = "alloc"))]
        Section::Progress => emit(Part::List(&|_| {})),
    }
}

/// Who owns each page, under `ByKind`.
fn runs(source: &dyn Source, emit: Emit<'_>) {
    source.each_run(&mut |Run { first, pages, kind }| {
        let names = |emit: Emit<'_>| {
            for (word, &bits) in kind.unwrap_or_default().iter().enumerate() {
                ones(word, bits).for_each(|id| emit(Part::Text(source.declaration().items[id].name)));
            }
        };
        emit(Part::Tuple(&[Part::U32(first), Part::U32(pages), Part::Bool(kind.is_none()), Part::List(&names)]));
    });
}
