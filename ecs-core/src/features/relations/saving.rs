//! Links in a save.

use super::forest::Forest;
use super::{Table, Tables};
use crate::base::mask::ones;
use crate::base::memory::Layout;
use crate::base::record::{Links, Refusal};
use crate::declare::Declared;

impl Links for Forest<'_> {
    fn first_source(&self, target: usize) -> Option<usize> {
        self.first(target)
    }

    fn next_source(&self, source: usize) -> Option<usize> {
        self.next(source)
    }
}

impl<R: Declared> Tables<R> {
    /// Makes a link without looking for a cycle, which would cost too much for each.
    pub(super) fn load_link(&mut self, relation: usize, source: usize, target: usize) -> Result<(), Refusal> {
        let table = &mut self.all_mut()[relation - R::DECLARATION.first_relation()];
        if table.linked.contains(source) {
            return Err(Refusal::Repeated);
        }
        table.push(source, target);
        Ok(())
    }

    pub(super) fn refuse_cycles(&mut self, words: usize) -> Result<(), Refusal> {
        for (number, table) in self.all_mut().iter_mut().enumerate() {
            if !R::DECLARATION.relations[number].allows_cycles()
                && let Some(index) = table.find_cycle(words)
            {
                return Err(Refusal::Cycle { relation: R::DECLARATION.first_relation() + number, index });
            }
        }
        Ok(())
    }
}

impl<L: Layout> Table<L> {
    /// An entity that is its own ancestor. Each entity is climbed from once.
    fn find_cycle(&mut self, words: usize) -> Option<usize> {
        let (forest, linked, rooted) = (Forest(&self.nodes), &self.linked, &mut self.marks);
        let links = linked.count(words);
        let found = (0..words).flat_map(|word| ones(word, linked.words()[word])).find_map(|start| {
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
