//! Changing the links of one relation, by entity index.

use super::forest::{Forest, Link, Node};
use crate::base::mask::{BITS, Mask};
use crate::base::memory::{Layout, Zeroed, blank_struct};

/// One relation. Every link in it joins two live entities.
pub struct Table<L: Layout> {
    pub nodes: Zeroed<Node, L::PerEntity<Node>>,
    /// The entities that have a target.
    pub linked: Mask<L>,
    /// Those that have sources.
    pub targeted: Mask<L>,
    /// Empty, except while a [`Family`](super::Family) is gathered or a save is checked.
    pub(super) marks: Mask<L>,
}

blank_struct!([L: Layout] Table<L> { nodes, linked, targeted, marks });

impl<L: Layout> Table<L> {
    pub const BYTES: usize = Zeroed::<Node, L::PerEntity<Node>>::BYTES + 3 * Mask::<L>::BYTES;

    #[inline(always)]
    pub fn forest(&self) -> Forest<'_> {
        Forest(&self.nodes)
    }

    /// Makes an entity that has no target the last source of one.
    #[inline]
    pub fn push(&mut self, source: usize, target: usize) {
        let (nodes, this) = (&mut *self.nodes, Link::to(source));
        let previous = match nodes[target].first.get() {
            Some(first) => {
                let last = core::mem::replace(&mut nodes[first].previous, this);
                nodes[last.get().unwrap_or(first)].next = this;
                last
            }
            None => {
                nodes[target].first = this;
                self.targeted.insert(target);
                this
            }
        };
        (nodes[source].target, nodes[source].previous) = (Link::to(target), previous);
        self.linked.insert(source);
    }

    /// Puts an entity that has no target just ahead of a source of `target`.
    pub fn insert_before(&mut self, source: usize, sibling: usize, target: usize) {
        let (nodes, this) = (&mut *self.nodes, Link::to(source));
        let previous = core::mem::replace(&mut nodes[sibling].previous, this);
        match previous.get().filter(|_| nodes[target].first != Link::to(sibling)) {
            Some(previous) => nodes[previous].next = this,
            None => nodes[target].first = this,
        }
        nodes[source] = Node { target: Link::to(target), next: Link::to(sibling), previous, ..nodes[source] };
        self.linked.insert(source);
    }

    /// Takes an entity's link away, and returns its target.
    #[inline]
    pub fn cut(&mut self, source: usize) -> Option<usize> {
        let nodes = &mut *self.nodes;
        let Node { target, next, previous, .. } = nodes[source];
        let target = target.get()?;
        let eldest = nodes[target].first.get()?;
        if eldest == source {
            nodes[target].first = next;
        } else {
            nodes[previous.get()?].next = next;
        }
        nodes[next.get().unwrap_or(eldest)].previous = previous;
        nodes[source] = Node { first: nodes[source].first, ..Node::default() };
        if nodes[target].first == Link::NONE {
            self.targeted.remove(target);
        }
        self.linked.remove(source);
        Some(target)
    }

    /// Takes away every link from and to an entity.
    #[inline(always)]
    pub fn forget(&mut self, index: usize) {
        // The masks are dense where the nodes are not, so an entity with no links costs no cache miss.
        if self.linked.contains(index) {
            self.cut(index);
        }
        if self.targeted.contains(index) {
            self.orphan_sources(index);
        }
    }

    #[inline(never)]
    fn orphan_sources(&mut self, target: usize) {
        while let Some(source) = self.forest().first(target) {
            self.cut(source);
        }
    }

    /// Whether a word has a node in use. Only such words are copied or cleared, so the rest stay out of memory.
    fn is_used(&self, word: usize) -> bool {
        self.linked.words()[word] | self.targeted.words()[word] != 0
    }

    fn nodes_of(word: usize) -> core::ops::Range<usize> {
        word * BITS..L::CAPACITY.min((word + 1) * BITS)
    }

    pub fn clear(&mut self, words: usize) {
        for word in 0..words {
            if self.is_used(word) {
                self.nodes[Self::nodes_of(word)].fill(Node::default());
            }
        }
        self.linked.clear(words);
        self.targeted.clear(words);
    }

    pub fn copy_from(&mut self, source: &Self, words: usize) {
        for word in 0..words {
            if self.is_used(word) || source.is_used(word) {
                self.nodes[Self::nodes_of(word)].copy_from_slice(&source.nodes[Self::nodes_of(word)]);
            }
        }
        self.linked.copy_from(&source.linked, words);
        self.targeted.copy_from(&source.targeted, words);
    }

    pub fn same(&self, other: &Self, words: usize) -> bool {
        let used = ..L::CAPACITY.min(words * BITS);
        self.nodes[used] == other.nodes[used]
    }

    /// An entity that is its own ancestor. Each entity is climbed from once.
    #[cfg(feature = "serde")]
    pub fn find_cycle(&mut self, words: usize) -> Option<usize> {
        let (forest, linked, rooted) = (Forest(&self.nodes), &self.linked, &mut self.marks);
        let links = linked.count(words);
        let found = (0..words).flat_map(|word| crate::base::mask::ones(word, linked.words()[word])).find_map(|start| {
            // A climb that is longer than there are links has come round.
            let looped = forest.ancestors(Some(start)).take_while(|&above| !rooted.contains(above)).nth(links);
            let mut next = Some(start).filter(|_| looped.is_none());
            while let Some(at) = next.filter(|&at| !rooted.contains(at)) {
                rooted.insert(at);
                next = forest.target(at);
            }
            looped
        });
        rooted.clear(words);
        found
    }
}
