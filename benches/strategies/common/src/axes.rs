//! What the benchmark varies. Each value has one name, for filters, JSON and plots.

use std::fmt;

use serde::{Deserialize, Serialize};

macro_rules! axis {
    ($(#[$doc:meta])* $Axis:ident { $($(#[$value_doc:meta])* $Value:ident = $name:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum $Axis {
            $($(#[$value_doc])* #[serde(rename = $name)] $Value,)*
        }

        impl $Axis {
            pub const ALL: &[Self] = &[$(Self::$Value),*];
        }

        impl fmt::Display for $Axis {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.pad(match self { $(Self::$Value => $name,)* })
            }
        }
    };
}

pub const CAPACITIES: [usize; 2] = [1_024, 100_000];

axis! {
    /// A strategy, or a plain collection that does the same job.
    Contender {
        Dense = "Dense",
        Split = "Split",
        Empty = "Empty",
        Sparse = "Sparse",
        Packed = "Packed",
        Unordered = "Unordered",
        /// `Tracked<Dense>`.
        Tracked = "Tracked",
        OptionVec = "OptionVec",
        SortedVec = "SortedVec",
        SparseSet = "SparseSet",
        HashMap = "HashMap",
    }
}

impl Contender {
    /// Those that a component has one of.
    pub const STRATEGIES: [Self; 6] =
        [Self::Dense, Self::Split, Self::Empty, Self::Sparse, Self::Packed, Self::Unordered];

    /// Each contender that has a yardstick, and that yardstick.
    pub const COUNTERPARTS: [(Self, Self); 5] = [
        (Self::Dense, Self::OptionVec),
        (Self::Sparse, Self::SortedVec),
        (Self::Packed, Self::SparseSet),
        (Self::Unordered, Self::HashMap),
        (Self::Tracked, Self::Dense),
    ];
}

axis! {
    /// In the order run: those that edit come last, since they leave a storage less than fresh.
    Operation {
        Iterate = "iterate",
        Slice = "slice",
        Join = "join",
        Narrow = "narrow",
        Optional = "optional",
        With = "with",
        Without = "without",
        Get = "get",
        Miss = "miss",
        Snapshot = "snapshot",
        Edit = "add-remove",
        Destroy = "destroy",
    }
}

/// The lookups or edits in one step. Every scene has at least this many values.
pub const BATCH: usize = 8;

impl Operation {
    pub fn description(self) -> &'static str {
        match self {
            Self::Iterate => "a view of the component alone, per value",
            Self::Slice => "a loop over as_mut_slice(), per value",
            Self::Join => "a view of it and a component that every entity has, per value",
            Self::Narrow => "a view of it and a marker on a random 1 in 16, per value held",
            Self::Optional => "a view of every entity, with it as an optional term, per value held",
            Self::With => "a view of another component, filtered by it, per value",
            Self::Without => "counting the entities that lack it, per value held",
            Self::Get => "update on a random entity that has it",
            Self::Miss => "update on a random entity that lacks it",
            Self::Snapshot => "snapshot_into of the whole registry, per value",
            Self::Edit => "removing it from a random entity, and adding it back",
            Self::Destroy => "destroying a random entity that has it, and making another",
        }
    }

    /// What the time of one step is divided by, in a scene with `count` values.
    pub fn items(self, count: usize) -> usize {
        if matches!(self, Self::Get | Self::Miss | Self::Edit | Self::Destroy) { BATCH } else { count }
    }
}

axis! {
    /// How many entities have the component. The registry is always full.
    Occupancy {
        Handful = "handful",
        Hundredth = "1%",
        Tenth = "10%",
        Half = "50%",
        All = "100%",
    }
}

impl Occupancy {
    pub fn count(self, capacity: usize) -> usize {
        match self {
            Self::Handful => BATCH,
            Self::Hundredth => capacity / 100,
            Self::Tenth => capacity / 10,
            Self::Half => capacity / 2,
            Self::All => capacity,
        }
    }
}

axis! {
    /// Whether those entities are neighbours.
    Spread {
        Clustered = "clustered",
        Scattered = "scattered",
    }
}

axis! {
    /// Whether the values were added once in ascending index, or have since been removed and added in random order.
    Age {
        Fresh = "fresh",
        Aged = "aged",
    }
}
