//! What the page may ask. `page/protocol.d.ts` has the same requests, with the shape of each answer.

use std::fmt::Display;

use ecs_registry::Entity;
use serde::Deserialize;

use crate::value::Edit;

/// The most rows in one answer.
const MOST_ROWS: usize = 200;

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
pub enum Request {
    Status,
    Declaration,

    List {
        filter: Filter,
        window: Window,
    },
    Tree {
        relation: String,
        expanded: Vec<Entity>,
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
    },
    Write {
        place: Place,
        text: String,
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
    },
    Changes {
        from: u64,
        to: u64,
        search: String,
        window: Window,
    },
    Save {
        format: Format,
    },
    // It has a route of its own, with a larger limit.
    #[serde(skip)]
    Load {
        text: String,
    },
}

/// Which entities to list. Empty parts pass all.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Filter {
    pub have: Vec<String>,
    pub lack: Vec<String>,
    /// A name, or `#7` for a number.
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
}

pub type Answer<T = serde_json::Value> = Result<T, Refusal>;

/// Why a request was not carried out, in the words that the page shows.
pub struct Refusal(pub String);

impl<E: Display> From<E> for Refusal {
    fn from(cause: E) -> Self {
        Self(cause.to_string())
    }
}
