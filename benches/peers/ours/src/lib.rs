//! Each row in ecs-registry, through its public API. A case is named for the strategy that it measures.

#![forbid(unsafe_code)]

mod actors;
mod bodies;
mod copying;
mod editing;
mod frames;
mod iteration;
mod kernels;
mod kinds;
mod scale;
mod survivors;
mod systems;
mod tags;
mod trees;

use work::{Case, Library, Work};

pub const LIBRARY: Library = Library { name: work::OURS, cases };

fn cases(work: &Work) -> Vec<Case> {
    match work {
        &Work::Frames(script) => frames::play(script),
        &Work::HoldGame(script) => frames::hold(script),
        &Work::SnapshotGame(script) => frames::snapshot(script),
        Work::SpawnKinds(kinds) => kinds::spawn(kinds),
        Work::ChurnKinds(kinds, victims) => kinds::churn(kinds, victims),
        &Work::ChurnAtEdge { beside, times } => kinds::churn_at_edge(beside, times),
        Work::Survivors => survivors::cases(),
        Work::GetKinds(kinds, order) => kinds::get(kinds, order),
        Work::MoveOneKind { few, many } => kinds::move_one(few, many),
        Work::Move(scene) if scene.is_by_kind() => vec![kinds::each(scene)],
        Work::Move(scene) => iteration::each(scene),
        Work::MoveInForLoop(scene) => vec![iteration::for_loop(scene)],
        Work::MoveSlices(scene) => vec![iteration::slices(scene)],
        Work::Small(kinds) => vec![iteration::small(kinds)],
        Work::Get(scene, order) => vec![editing::get(scene, order)],
        Work::AddRemove(scene) => vec![editing::add_remove(scene)],
        Work::Toggle(scene) => vec![editing::toggle(scene)],
        &Work::Spawn(count) => vec![actors::spawn(count)],
        &Work::SpawnBatch(count) => vec![actors::spawn_batch(count)],
        Work::Churn(churn) => vec![actors::churn(churn)],
        &Work::Kernel(id, count) => kernels::each(id, count),
        &Work::Parallel(count) => kernels::parallel(count),
        Work::Hold(scene) => vec![scale::hold(scene)],
        Work::MoveInVast(scene) => scale::move_in_vast(scene),
        Work::HoldInVast(scene) => vec![scale::hold_in_vast(scene)],
        &Work::FewAmong(few, many) => scale::few_among(few, many),
        &Work::Systems(count) => vec![systems::trivial(count)],
        Work::Deferred(scene) => vec![systems::deferred(scene)],
        Work::Changed(scene, frames) => vec![systems::changed(scene, frames)],
        &Work::ParallelSystems(count) => systems::parallel(count),
        &Work::TagLookup { tagged, others } => tags::lookup(tagged, others),
        &Work::TagDestroy { tagged, others } => tags::destroy(tagged, others),
        &Work::Propagate(forest) => vec![trees::propagate(forest)],
        &Work::Relink(forest) => vec![trees::relink(forest)],
        &Work::Fell(forest) => vec![trees::fell(forest)],
        Work::Hooks(scene) => vec![trees::hooks(scene)],
        &Work::Snapshot(count) => vec![copying::snapshot(count)],
        &Work::Restore(count) => vec![copying::restore(count)],
        &Work::Save(count) => vec![copying::save(count)],
        &Work::Load(count) => vec![copying::load(count)],
    }
}
