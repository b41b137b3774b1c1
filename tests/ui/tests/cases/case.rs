//! Finding the mistakes.

use std::fs;
use std::path::{Path, PathBuf};

/// The command that reports a mistake.
#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Check,
    Build,
}

/// The folders of cases, and their headings in the manual.
pub const TOPICS: [(&str, &str, Stage); 8] = [
    ("check/declaration", "Declarations", Stage::Check),
    ("check/layers", "Layers", Stage::Check),
    ("check/entities", "Entities and components", Stage::Check),
    ("check/views", "Views", Stage::Check),
    ("check/split", "Split components", Stage::Check),
    ("check/systems", "Systems", Stage::Check),
    ("check/relations", "Relations and hooks", Stage::Check),
    ("build", "Found by `cargo build` only", Stage::Build),
];

pub struct Case {
    pub name: String,
    pub folder: &'static str,
    pub stage: Stage,
}

impl Case {
    pub fn all() -> Vec<Self> {
        let mut cases = Vec::new();
        for (folder, _, stage) in TOPICS {
            let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
            let mut names: Vec<_> = files
                .filter_map(|file| Some(file.unwrap().file_name().to_str()?.strip_suffix(".rs")?.to_owned()))
                .filter(|name| !name.ends_with(".fixed"))
                .collect();
            names.sort();
            cases.extend(names.into_iter().map(|name| Self { name, folder, stage }));
        }
        cases
    }

    pub fn file(&self, extension: &str) -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join(self.folder).join(&self.name).with_extension(extension)
    }
}
