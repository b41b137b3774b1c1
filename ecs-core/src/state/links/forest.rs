//! Reading the links of one relation, by entity index.

use core::iter::successors;

use crate::base::memory::blank_struct;

/// An entity index plus one, so that zero is none.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Link(u32);

impl Link {
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub const fn to(index: usize) -> Self {
        Self(index as u32 + 1)
    }

    #[inline(always)]
    pub const fn get(self) -> Option<usize> {
        (self.0 as usize).checked_sub(1)
    }
}

/// The links of one entity.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Node {
    pub target: Link,
    /// Its first source.
    pub first: Link,
    /// The source of its target that comes after it.
    pub next: Link,
    /// The one that comes before it; for the first, the last.
    pub previous: Link,
}

blank_struct!(Link { 0 });
blank_struct!(Node { target, first, next, previous });

/// The nodes of one relation.
#[derive(Clone, Copy)]
pub struct Forest<'w>(pub &'w [Node]);

impl<'w> Forest<'w> {
    #[inline(always)]
    pub fn target(self, source: usize) -> Option<usize> {
        self.0[source].target.get()
    }

    #[inline(always)]
    pub fn first(self, target: usize) -> Option<usize> {
        self.0[target].first.get()
    }

    #[inline(always)]
    pub fn next(self, source: usize) -> Option<usize> {
        self.0[source].next.get()
    }

    /// With `None`, there are none.
    #[inline]
    pub fn sources(self, target: Option<usize>) -> Sources<'w> {
        let first = target.and_then(|target| self.first(target));
        Sources { forest: self, ends: first.and_then(|first| Some((first, self.0[first].previous.get()?))) }
    }

    #[inline]
    pub fn ancestors(self, source: Option<usize>) -> impl Iterator<Item = usize> + Clone + use<'w> {
        successors(source.and_then(|source| self.target(source)), move |&at| self.target(at))
    }

    #[inline]
    pub fn descendants(self, root: Option<usize>) -> impl Iterator<Item = usize> + Clone + use<'w> {
        successors(root.and_then(|root| self.first(root)), move |&at| self.after(root?, at))
    }

    /// What comes after `at` in a depth-first walk of the tree under `root`.
    #[inline(always)]
    pub fn after(self, root: usize, mut at: usize) -> Option<usize> {
        if let Some(first) = self.first(at) {
            return Some(first);
        }
        while at != root {
            if let Some(next) = self.next(at) {
                return Some(next);
            }
            at = self.target(at)?;
        }
        None
    }

    /// Walks the tree of an entity with no target, depth first. One with no sources costs no look at its node.
    #[inline(always)]
    pub fn walk_down(self, root: usize, has_sources: bool, mut take: impl FnMut(Step)) {
        let (mut at, mut node) = (root, if has_sources { self.0[root] } else { Node::default() });
        // The entities above `at` that have a later sibling. With none, the walk ends without climbing back.
        let mut forks = 0usize;
        'branches: loop {
            while let Some(first) = node.first.get() {
                forks += usize::from(node.next != Link::NONE);
                take(Step::Branch(at));
                (at, node) = (first, self.0[first]);
            }
            // In a loop of their own, leaves find their target's values once.
            loop {
                take(Step::Leaf(at));
                let Some(next) = node.next.get() else { break };
                (at, node) = (next, self.0[next]);
                if node.first != Link::NONE {
                    continue 'branches;
                }
            }
            if forks == 0 {
                return;
            }
            while node.next == Link::NONE {
                let Some(above) = node.target.get() else { return };
                node = self.0[above];
            }
            let Some(next) = node.next.get() else { return };
            take(Step::BackUnder(node.target.get()));
            (at, node, forks) = (next, self.0[next], forks - 1);
        }
    }

    /// Whether `index` is `root` or lies under it.
    ///
    /// It is no further below than `root` has descendants, so the climb stops when they run out. That makes a long chain
    /// cheap to build from either end.
    #[inline]
    pub fn is_within(self, index: usize, root: usize) -> bool {
        index == root || self.descendants(Some(root)).zip(self.ancestors(Some(index))).any(|(_, above)| above == root)
    }
}

/// What a walk down a tree meets.
pub enum Step {
    /// An entity whose sources come next.
    Branch(usize),
    /// One that has none.
    Leaf(usize),
    /// The target of the next entity, after a climb.
    BackUnder(Option<usize>),
}

/// The sources of one target.
#[derive(Clone)]
pub struct Sources<'w> {
    forest: Forest<'w>,
    /// The first and last that are left.
    ends: Option<(usize, usize)>,
}

impl Iterator for Sources<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let (first, last) = self.ends?;
        self.ends = self.forest.next(first).filter(|_| first != last).map(|next| (next, last));
        Some(first)
    }
}

impl DoubleEndedIterator for Sources<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<usize> {
        let (first, last) = self.ends?;
        self.ends = self.forest.0[last].previous.get().filter(|_| first != last).map(|previous| (first, previous));
        Some(last)
    }
}
