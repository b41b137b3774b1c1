//! Trees of entities.

use bytemuck::{Pod, Zeroable};

use crate::seeded;

/// Where a node is within its parent, and its scale.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Local(pub [f32; 4]);

/// The same within the world.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Global(pub [f32; 4]);

#[inline]
pub fn compose(parent: Option<&Global>, &Local([x, y, z, scale]): &Local) -> Global {
    match parent {
        Some(&Global([px, py, pz, by])) => Global([px + x * by, py + y * by, pz + z * by, scale * by]),
        None => Global([x, y, z, scale]),
    }
}

/// Trees of one shape.
#[derive(Clone, Copy)]
pub struct Forest {
    pub trees: usize,
    /// The levels of a tree, the root's included.
    pub depth: usize,
    /// The children of each node above the last level.
    pub branches: usize,
}

impl Forest {
    pub fn nodes(self) -> usize {
        self.trees * (0..self.depth).fold(0, |below, _| 1 + self.branches * below)
    }

    /// Calls `spawn` with each node's parent and components, a tree at a time and depth first. Returns the roots.
    pub fn plant<H: Copy>(self, mut spawn: impl FnMut(Option<H>, (Local, Global)) -> H) -> Vec<H> {
        let (mut rng, mut roots) = (seeded(), Vec::new());
        let mut due = vec![(None, 1); self.trees];
        while let Some((parent, level)) = due.pop() {
            let local = Local([rng.f32(), rng.f32(), rng.f32(), 0.9 + 0.2 * rng.f32()]);
            let node = spawn(parent, (local, Global::zeroed()));
            roots.extend(parent.is_none().then_some(node));
            due.extend(std::iter::repeat_n(
                (Some(node), level + 1),
                if level < self.depth { self.branches } else { 0 },
            ));
        }
        roots
    }
}

/// Gives each child another root in every pass. The children are taken in random order.
pub struct Moves<H> {
    roots: Vec<H>,
    children: Vec<H>,
    turn: usize,
}

impl<H: Copy> Moves<H> {
    pub fn new(forest: Forest, mut spawn: impl FnMut(Option<H>, (Local, Global)) -> H) -> Self {
        let mut children = Vec::new();
        let roots = forest.plant(|parent, node| {
            let node = spawn(parent, node);
            children.extend(parent.map(|_| node));
            node
        });
        seeded().shuffle(&mut children);
        Self { roots, children, turn: 0 }
    }

    /// Calls `link` with each child and its new parent.
    #[inline]
    pub fn each(&mut self, mut link: impl FnMut(H, H)) {
        self.turn = (self.turn + 1) % self.roots.len();
        let parents = self.roots.iter().cycle().skip(self.turn);
        self.children.iter().zip(parents).for_each(|(&child, &parent)| link(child, parent));
    }
}
