//! An entity and all that cascades from it, while they are duplicated.
//!
//! There is no room to list them or their copies. So each member is marked in `marks` of the relation that first
//! reached it, which makes them a tree that can be walked, and its `previous` there is lent out to hold its copy. Its
//! target in that relation is a member too, so linking the copies never touches a list that has lent anything.

use super::Tables;
use super::forest::Link;
use crate::declare::Declared;

/// It must be [`released`](Self::release) before anything else changes a link.
#[derive(Clone, Copy)]
pub struct Family {
    root: usize,
    root_copy: Link,
}

/// A moment of a depth-first walk.
#[derive(Clone, Copy)]
enum Step {
    /// Down to an entity, through a relation.
    Enter(usize, usize),
    Leave(usize),
}

impl Family {
    pub fn gather<R: Declared>(tables: &mut Tables<R>, root: usize) -> Self {
        let family = Self { root, root_copy: Link::NONE };
        let mut step = Step::Enter(root, 0);
        while let Some(next) = family.step(tables, step, |_, source| !family.has(tables, source)) {
            if let Step::Enter(member, number) = next {
                tables.all_mut()[number].marks.insert(member);
            }
            step = next;
        }
        family
    }

    /// The member after this one. Each comes before its own sources, and the root is the first.
    pub fn after<R: Declared>(self, tables: &Tables<R>, member: usize) -> Option<usize> {
        let mut step = Step::Enter(member, 0);
        loop {
            step = self.step_within(tables, step)?;
            if let Step::Enter(next, _) = step {
                return Some(next);
            }
        }
    }

    pub fn set_copy<R: Declared>(&mut self, tables: &mut Tables<R>, member: usize, copy: usize) {
        match branch(tables, member) {
            Some(number) => tables.all_mut()[number].nodes[member].previous = Link::to(copy),
            None => self.root_copy = Link::to(copy),
        }
    }

    /// The copy of an entity, if it is a member. Every member must have one by now.
    pub fn copy_of<R: Declared>(self, tables: &Tables<R>, index: usize) -> Option<usize> {
        if index == self.root {
            return self.root_copy.get();
        }
        tables.all()[branch(tables, index)?].nodes[index].previous.get()
    }

    /// Links a member's copy: from the copies of its sources, in their order, and to any target outside the family.
    pub fn link_copy<R: Declared>(self, tables: &mut Tables<R>, member: usize, copy: usize) {
        for number in 0..tables.all().len() {
            let mut next = tables.all()[number].forest().first(member);
            while let Some(source) = next {
                next = tables.all()[number].forest().next(source);
                if let Some(source) = self.copy_of(tables, source) {
                    tables.all_mut()[number].push(source, copy);
                }
            }
            if let Some(target) = tables.all()[number].forest().target(member).filter(|&to| !self.has(tables, to)) {
                tables.all_mut()[number].push(copy, target);
            }
        }
    }

    /// Takes the marks off, and gives back what was lent.
    pub fn release<R: Declared>(self, tables: &mut Tables<R>) {
        let mut step = Step::Enter(self.root, 0);
        while let Some(next) = self.step_within(tables, step) {
            if let Step::Leave(member) = next {
                Tables::<R>::cascades().for_each(|number| mend_sources(tables, number, member));
            }
            step = next;
        }
    }

    fn has<R: Declared>(self, tables: &Tables<R>, index: usize) -> bool {
        index == self.root || branch(tables, index).is_some()
    }

    fn step_within<R: Declared>(self, tables: &Tables<R>, from: Step) -> Option<Step> {
        self.step(tables, from, |number, source| tables.all()[number].marks.contains(source))
    }

    /// The next step of a walk that enters the sources that `enters` accepts.
    fn step<R: Declared>(self, tables: &Tables<R>, from: Step, enters: impl Fn(usize, usize) -> bool) -> Option<Step> {
        let forest = |number: usize| tables.all()[number].forest();
        let (target, resumed) = match from {
            Step::Enter(member, _) => (member, None),
            Step::Leave(member) => {
                let number = branch(tables, member)?;
                (forest(number).target(member)?, Some((number, forest(number).next(member))))
            }
        };
        for number in Tables::<R>::cascades().skip_while(|&number| resumed.is_some_and(|(at, _)| number < at)) {
            let mut next =
                resumed.filter(|&(at, _)| at == number).map_or(forest(number).first(target), |(_, next)| next);
            while let Some(source) = next {
                if enters(number, source) {
                    return Some(Step::Enter(source, number));
                }
                next = forest(number).next(source);
            }
        }
        Some(Step::Leave(target))
    }
}

/// The relation through which a member was reached. The root has none.
fn branch<R: Declared>(tables: &Tables<R>, index: usize) -> Option<usize> {
    Tables::<R>::cascades().find(|&number| tables.all()[number].marks.contains(index))
}

/// Unmarks the sources of a member, and works out each one's `previous` again.
fn mend_sources<R: Declared>(tables: &mut Tables<R>, number: usize, target: usize) {
    let table = &mut tables.all_mut()[number];
    let Some(first) = table.forest().first(target) else { return };
    let mut next = Some(first);
    while let Some(source) = next {
        next = table.forest().next(source);
        table.nodes[next.unwrap_or(first)].previous = Link::to(source);
        table.marks.remove(source);
    }
}
