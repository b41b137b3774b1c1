//! A load as the parts that hold no value of the game's see it. They name no registry, so each is compiled once.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::time::Duration;

use serde::de::{DeserializeSeed, Deserializer, Error};

use super::Reader;
use super::adapter::Plain;
use super::entries::Seen;
use super::handles::List;
use super::input::{Read, Stop};
use super::side::links;
use crate::base::entity::{Entity, Kind, Run};
use crate::base::queue::{AnyQueue, Hold, Position, Queue, Removal};
use crate::declare::Declaration;
use crate::features::save::bookkeeping::{event_queue, history, rows};
use crate::features::save::error::{Fault, Place, Placed};
use crate::features::save::format::{BLOCK, Block, Section};
use crate::features::save::{LoadOptions, Loaded, LoadsContents, SaveHeader, too_new};
use crate::storage::tracking::Tick;

/// What a load keeps that is the same for every registry.
pub struct State {
    pub declaration: &'static Declaration,
    pub options: LoadOptions,
    pub is_readable: bool,
    /// Whether entities have come in blocks. Serde's buffer for tagged types calls itself readable, whatever it holds.
    pub has_blocks: bool,
    /// The version of the format, once it has been read.
    pub format: u32,
    pub loaded: Loaded,
    /// Which sections have been read.
    pub sections: [bool; Section::ALL.len()],
    pub items: Seen,
    /// The resources whose stamps have been read.
    pub stamped: Seen,
    // These wait for sections that may come later.
    pub dead_beyond: (u32, u32, u32),
    #[cfg(feature = "alloc")]
    pub progress: Vec<crate::state::progress::Progress>,
    #[cfg(feature = "alloc")]
    pub early_orders: Vec<(usize, Vec<u32>)>,
    /// What is being read, for an error to name.
    pub place: Place,
    pub fault: Option<Fault>,
}

impl State {
    pub fn new(declaration: &'static Declaration, options: LoadOptions, is_readable: bool) -> Self {
        Self {
            declaration,
            options,
            is_readable,
            has_blocks: false,
            format: 1,
            loaded: Loaded::default(),
            sections: [false; _],
            items: Seen::NONE,
            stamped: Seen::NONE,
            dead_beyond: (0, 0, 0),
            #[cfg(feature = "alloc")]
            progress: Vec::new(),
            #[cfg(feature = "alloc")]
            early_orders: Vec::new(),
            place: Place::default(),
            fault: None,
        }
    }

    #[inline]
    pub fn has_read(&self, section: Section) -> bool {
        self.sections[section as usize]
    }

    /// Makes the format's error, and keeps the fault in case that drops the message.
    #[cold]
    pub fn fail<E: Error>(&mut self, fault: Fault) -> E {
        E::custom(Placed(self.place, self.fault.insert(fault)))
    }

    /// The same for code that names no format.
    #[cold]
    pub fn stop(&mut self, fault: Fault) -> Stop {
        Stop::Fault(self.place, *self.fault.insert(fault))
    }

    #[inline]
    pub fn check<T, E: Error>(&mut self, outcome: Result<T, Fault>) -> Result<T, E> {
        match outcome {
            Ok(value) => Ok(value),
            Err(fault) => Err(self.fail(fault)),
        }
    }
}

/// One piece of a save.
pub enum Entry<'a> {
    Version(u32),
    Entity(List<'a>, Entity),
    /// The generation of each index of a block.
    Block(List<'a>, Block, &'a [u32; BLOCK as usize]),
    EndOfEntities,
    /// An entity that has sources, in some relation.
    Target(Entity),
    Link {
        relation: usize,
        source: Entity,
        target: Entity,
    },
    Dt(Duration),
    Clock {
        past: Tick,
        frame_start: Tick,
    },
    /// A component of the kind of the next run.
    Owner(usize),
    Run {
        first: u32,
        pages: u32,
        shared: bool,
    },
    /// The component, if it is known, that the next rows or stamps are of.
    Column(Option<usize>),
    /// An index, and the next row, which it takes if it has a value.
    Row(u32, &'a mut usize),
    Stamps {
        block: u32,
        mask: u32,
        stamps: [Tick; 2],
    },
    ResourceStamp(usize, Tick),
}

/// A load into any registry.
pub trait Sink {
    fn state(&mut self) -> &mut State;

    fn take(&mut self, entry: Entry<'_>) -> Result<(), Fault>;

    fn event_queue(&mut self, id: usize) -> &mut dyn AnyQueue;

    /// The log of a component, if it is tracked.
    fn log(&mut self, id: usize) -> Option<&mut dyn Queue<Removal>>;

    #[cfg(feature = "alloc")]
    fn has_set(&self, tag: crate::base::tag::Tag<'_>) -> bool;

    #[cfg(feature = "alloc")]
    fn schedules(&mut self) -> &mut crate::state::progress::Schedules;
}

impl dyn Sink + '_ {
    pub fn put(&mut self, entry: Entry<'_>) -> Read {
        self.take(entry).map_err(|fault| self.state().stop(fault))
    }
}

impl<R: LoadsContents> Sink for Reader<'_, R> {
    fn state(&mut self) -> &mut State {
        &mut self.state
    }

    fn take(&mut self, entry: Entry<'_>) -> Result<(), Fault> {
        match entry {
            Entry::Version(version) => {
                self.state.loaded.version = version;
                if let Some(fault) =
                    too_new::<R>(SaveHeader { format: self.state.format, version }, &self.state.options)
                {
                    self.state.place = Place::default();
                    return Err(fault);
                }
            }
            Entry::Entity(list, entity) => return self.list(list, entity),
            Entry::Block(list, block, generations) => return self.list_block(list, block, generations),
            Entry::EndOfEntities => return self.check_all_listed(),
            Entry::Target(target) => return self.live(target).map(drop),
            Entry::Link { relation, source, target } => return self.link(relation, source, target.index() as usize),
            Entry::Dt(dt) => self.core.clock.dt = dt,
            Entry::Clock { past, frame_start } => {
                (self.core.clock.past, self.core.clock.frame_start) = (past, frame_start.min(past));
            }
            Entry::Owner(id) => self.kind.insert(id),
            Entry::Run { first, pages, shared } => {
                let kind = (!shared).then_some(core::mem::replace(&mut self.kind, Kind::EMPTY));
                return self.core.vacancies.load_run(Run { first, pages, kind }).map_err(Fault::Placement);
            }
            Entry::Column(None) => (self.rows, self.history) = (None, None),
            Entry::Column(Some(id)) => (self.rows, self.history) = (rows::<R>(id), history::<R>(id)),
            Entry::Row(index, row) => {
                if let Some(rows) = &self.rows {
                    *row += usize::from((rows.move_to_row)(self.core, index as usize, *row));
                }
            }
            Entry::Stamps { block, mask, stamps } => self.stamp(block, mask, stamps),
            Entry::ResourceStamp(id, stamp) => {
                self.core.set_resource_stamp(id, stamp);
                self.state.stamped.insert(id);
            }
        }
        Ok(())
    }

    fn event_queue(&mut self, id: usize) -> &mut dyn AnyQueue {
        (event_queue::<R>(id).get_mut)(self.core)
    }

    fn log(&mut self, id: usize) -> Option<&mut dyn Queue<Removal>> {
        Some((history::<R>(id)?.log_mut)(self.core))
    }

    #[cfg(feature = "alloc")]
    fn has_set(&self, tag: crate::base::tag::Tag<'_>) -> bool {
        !self.core.side.tags.members(tag).is_empty()
    }

    #[cfg(feature = "alloc")]
    fn schedules(&mut self) -> &mut crate::state::progress::Schedules {
        &mut self.core.schedules
    }
}

/// A load, and the way to read the items that a section names.
pub trait ReadsItems {
    fn sink(&mut self) -> &mut dyn Sink;

    /// Reads all that a save holds of a component, a resource or a relation.
    fn read_item<'de, D: Deserializer<'de>>(&mut self, id: usize, deserializer: D) -> Result<(), D::Error>;

    /// Reads one event into its queue, and tells whether there was room.
    fn read_event<'de, D: Deserializer<'de>>(
        &mut self,
        id: usize,
        at: (Position, Hold),
        deserializer: D,
    ) -> Result<bool, D::Error>;
}

/// For the sections whose items have no type: relations, removals, and events where none is saved.
impl ReadsItems for &mut dyn Sink {
    fn sink(&mut self) -> &mut dyn Sink {
        &mut **self
    }

    fn read_item<'de, D: Deserializer<'de>>(&mut self, id: usize, deserializer: D) -> Result<(), D::Error> {
        Plain(&mut |input| links(*self, id, input)).deserialize(deserializer)
    }

    fn read_event<'de, D: Deserializer<'de>>(&mut self, _: usize, _: (Position, Hold), _: D) -> Result<bool, D::Error> {
        unreachable!("a saved event is read with its registry's type")
    }
}
