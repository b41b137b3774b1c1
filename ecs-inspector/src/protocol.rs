//! What the page may ask. `page/protocol.d.ts` has the same requests, with the shape of each answer.

use ecs_registry::Entity;
use serde::Deserialize;

use crate::refusal::Refusal;
use crate::value::{Edit, Seen};

/// The most rows in one answer.
const MOST_ROWS: usize = 200;

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
pub enum Request {
    Status,
    Declaration,

    List {
        filter: Filter,
        /// An entity whose row is wanted.
        find: Option<Entity>,
        window: Window,
    },
    Tree {
        relation: String,
        expanded: Vec<Entity>,
        find: Option<Entity>,
        window: Window,
    },
    Facets,
    Entity {
        entity: Entity,
        items: usize,
    },
    Resources {
        items: usize,
    },
    Text {
        place: Place,
    },

    Edit {
        place: Place,
        path: Vec<String>,
        edit: Edit,
        /// Each list on the way, and one to delete from.
        #[serde(default)]
        seen: Vec<Seen>,
        /// Even if it resets a field that serde skips.
        #[serde(default)]
        anyway: bool,
    },
    Write {
        place: Place,
        text: String,
        /// The text that the user began with.
        base: Option<String>,
        #[serde(default)]
        anyway: bool,
    },
    Add {
        entity: Entity,
        name: String,
        text: String,
    },
    Remove {
        entity: Entity,
        name: String,
    },
    Enable {
        entity: Entity,
        enabled: bool,
    },
    Duplicate {
        entity: Entity,
    },
    Destroy {
        entity: Entity,
    },
    Create,

    Storages,
    Slots {
        component: Option<String>,
        start: usize,
        width: usize,
        cells: usize,
    },
    Advice,
    Systems {
        selected: Option<usize>,
    },

    Pause,
    Resume,
    Step,
    Record {
        on: bool,
    },
    Rewind {
        frame: u64,
        /// Whether the nearest frame that is kept will do.
        #[serde(default)]
        nearest: bool,
    },
    Changes {
        from: u64,
        to: u64,
        search: String,
        order: Option<Order>,
        window: Window,
    },
    Save {
        format: Format,
    },
    // It has a route of its own, with a larger limit.
    #[serde(skip)]
    Load {
        bytes: Vec<u8>,
    },
}

/// Which entities to list. Empty parts pass all.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Filter {
    pub have: Vec<String>,
    pub lack: Vec<String>,
    /// A name, or `#7` for a number. A name that starts with `#` takes another.
    pub tag: String,
    /// `7v2`, or `7` for whichever entity has that slot.
    pub handle: String,
}

/// The rows that are on screen.
#[derive(Clone, Copy, Deserialize)]
pub struct Window {
    pub first: usize,
    rows: usize,
}

impl Window {
    pub fn rows(self) -> usize {
        self.rows.min(MOST_ROWS)
    }

    pub fn contains(self, row: usize) -> bool {
        row.checked_sub(self.first).is_some_and(|offset| offset < self.rows())
    }
}

/// An entity's component, or with no entity a resource.
#[derive(Deserialize)]
pub struct Place {
    pub entity: Option<Entity>,
    pub name: String,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Ron,
    Json,
    Binary,
}

/// A column of the changes.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Column {
    Entity,
    Name,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Order {
    pub by: Column,
    pub descending: bool,
}

pub type Answer<T = serde_json::Value> = Result<T, Refusal>;
