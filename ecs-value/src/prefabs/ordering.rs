//! An order in which each prefab comes after those that it extends.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use super::entries::{Entry, Mark, Outline};
use super::{PrefabError, unknown};

type Extends<'a> = &'a (String, Mark);

impl Outline {
    /// It does not recurse, since a chain of `extends` may be long.
    pub(super) fn order(&self) -> Result<Vec<&str>, PrefabError> {
        let (mut order, mut is_done) = (Vec::new(), BTreeMap::new());
        // Each open prefab, with the needs that have not been looked at.
        let mut path = Vec::new();
        for first in self.names() {
            if !is_done.contains_key(first) {
                is_done.insert(first, false);
                path.push((first, self.needs(first).into_iter()));
            }
            while let Some((name, needs)) = path.last_mut() {
                let name = *name;
                let Some((need, mark)) = needs.next() else {
                    is_done.insert(name, true);
                    order.push(name);
                    path.pop();
                    continue;
                };
                match is_done.get(need.as_str()) {
                    Some(true) => {}
                    Some(false) => {
                        let cycle: Vec<_> = path.iter().map(|step| step.0).skip_while(|step| step != need).collect();
                        let cycle = cycle.join("` -> `");
                        let fix = "remove an `extends`";
                        return Err(mark.error(format_args!(
                            "the prefab `{need}` is part of a cycle: `{cycle}` -> `{need}`; {fix}"
                        )));
                    }
                    None if self.names.contains_key(need) => {
                        is_done.insert(need, false);
                        path.push((need, self.needs(need).into_iter()));
                    }
                    None => {
                        return Err(mark.error(unknown(need, self.names())).in_prefab(name));
                    }
                }
            }
        }
        Ok(order)
    }

    fn needs(&self, name: &str) -> Vec<Extends<'_>> {
        fn of_children<'a>(entry: &'a Entry, needs: &mut Vec<Extends<'a>>) {
            for child in entry.children() {
                needs.extend(&child.extends);
                of_children(child, needs);
            }
        }
        let mut needs = Vec::from_iter(self.base_of(name));
        self.names[name].iter().for_each(|entry| of_children(entry, &mut needs));
        needs
    }
}
