//! From the entries of a file to its prefabs. Sizes are checked first, since a few lines can describe a billion entities.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use super::{File, MOST_LEVELS, Outline, unknown};
use crate::declare::Declared;
use crate::features::prefab::Prefab;

const MOST_ENTITIES: usize = 1 << 16;
const MOST_IN_A_FILE: usize = 1 << 20;

impl<R: Declared> File<R> {
    pub fn build(self) -> Result<BTreeMap<String, Prefab<R>>, String> {
        const ORDERED: &str = "an entry comes after those that it needs";
        let Self { outline, mut drafts } = self;
        let order = outline.order()?;
        let mut built: Vec<Option<Prefab<R>>> = vec![None; drafts.len()];
        for entry in order {
            let base = outline.base(entry)?.map(|base| built[base].as_ref().expect(ORDERED));
            let (mut prefab, own) = (base.cloned().unwrap_or_default(), &mut drafts[entry]);
            own.blueprint.inherit(prefab.blueprint(), own.named);
            core::mem::swap(prefab.blueprint_mut(), &mut own.blueprint);
            for &child in outline.children(entry) {
                prefab = prefab.with_child(built[child].take().expect(ORDERED));
            }
            built[entry] = Some(prefab);
        }
        Ok(outline.names.into_iter().map(|(name, entry)| (name, built[entry].take().expect(ORDERED))).collect())
    }
}

#[derive(Clone, Copy)]
enum Progress {
    Unseen,
    Open,
    Measured { entities: usize, levels: usize },
}

impl Outline {
    fn children(&self, entry: usize) -> &[usize] {
        self.entries[entry].children.as_deref().unwrap_or_default()
    }

    fn base(&self, entry: usize) -> Result<Option<usize>, String> {
        let Some(name) = &self.entries[entry].extends else { return Ok(None) };
        let error = || format!("in the prefab `{}`: {}", self.owner(entry), unknown(name, &self.names));
        self.names.get(name).map(|&base| Some(base)).ok_or_else(error)
    }

    /// The name of the prefab whose map an entry is, or is in.
    fn owner(&self, entry: usize) -> &str {
        let earlier = self.names.iter().filter(|&(_, &first)| first <= entry);
        earlier.max_by_key(|&(_, first)| first).map_or("", |(name, _)| name)
    }

    /// The entries, each after its base and its children.
    fn order(&self) -> Result<Vec<usize>, String> {
        let (mut order, mut progress, mut total) = (Vec::new(), vec![Progress::Unseen; self.entries.len()], 0);
        // Each open entry, with how many of its needs have been looked at. A chain of `extends` may be long.
        let mut path = Vec::new();
        for (name, &first) in &self.names {
            if let Progress::Unseen = progress[first] {
                path.push((first, 0_usize));
            }
            while let Some((entry, done)) = path.pop() {
                progress[entry] = Progress::Open;
                let need = if done == 0 { self.base(entry)? } else { self.children(entry).get(done - 1).copied() };
                if need.is_none() && done != 0 {
                    progress[entry] = self.measure(entry, &progress)?;
                    order.push(entry);
                    continue;
                }
                path.push((entry, done + 1));
                match need.map(|need| (need, progress[need])) {
                    Some((need, Progress::Unseen)) => path.push((need, 0)),
                    Some((need, Progress::Open)) => return Err(self.cycle(&path, need)),
                    _ => {}
                }
            }
            total += progress[first].size().0;
            if total > MOST_IN_A_FILE {
                return Err(format!("with the prefab `{name}`, the file has more than 1,048,576 entities; split it"));
            }
        }
        Ok(order)
    }

    fn measure(&self, entry: usize, progress: &[Progress]) -> Result<Progress, String> {
        let (mut entities, mut levels) = self.base(entry)?.map_or((1, 1), |base| progress[base].size());
        for (more, below) in self.children(entry).iter().map(|&child| progress[child].size()) {
            (entities, levels) = (entities.saturating_add(more), levels.max(below + 1));
        }
        if levels > MOST_LEVELS {
            Err(format!("in the prefab `{}`: children are nested past {MOST_LEVELS} levels", self.owner(entry)))
        } else if entities > MOST_ENTITIES {
            Err(format!("the prefab `{}` has more than 65,536 entities; split it", self.owner(entry)))
        } else {
            Ok(Progress::Measured { entities, levels })
        }
    }

    fn cycle(&self, path: &[(usize, usize)], start: usize) -> String {
        // The base is the first need of an entry.
        let through_base = path.iter().skip_while(|step| step.0 != start).filter(|step| step.1 == 1);
        let names: Vec<_> = through_base.filter_map(|step| self.entries[step.0].extends.as_deref()).collect();
        let name = self.owner(start);
        format!("the prefab `{name}` is part of a cycle: `{name}` -> `{}`; remove an `extends`", names.join("` -> `"))
    }
}

impl Progress {
    /// The entities and the levels of an entry that has been measured.
    fn size(self) -> (usize, usize) {
        let Self::Measured { entities, levels } = self else { unreachable!("what an entry needs is measured first") };
        (entities, levels)
    }
}
