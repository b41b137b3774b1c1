//! The order in which groups run: by phase, then by labels, then by priority, then as added.

use alloc::collections::BinaryHeap;
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::cmp::Reverse;

use super::group::{Group, GroupLabel};
use super::phase::Phase;
use super::task::{Duty, Task};

pub struct Order {
    /// Every group, in the order that they run.
    pub groups: Vec<usize>,
    /// For each group, those of its phase that labels put before it.
    pub leaders: Vec<Vec<usize>>,
    /// Why the labels cannot be obeyed. `groups` is complete even so.
    pub fault: Option<String>,
}

impl Order {
    pub fn of(groups: &[Group], tasks: &[Task]) -> Self {
        let mut order = Self { groups: vec![], leaders: vec![vec![]; groups.len()], fault: None };
        let name = |group: usize| name(&tasks[groups[group].tasks.clone()]);
        let mut followers = vec![vec![]; groups.len()];
        for (first, second) in (0..groups.len()).flat_map(|first| (0..groups.len()).map(move |second| (first, second)))
        {
            let Some(label) = link(&groups[first], &groups[second]) else { continue };
            let (early, late) = (groups[first].phase, groups[second].phase);
            if early == late {
                order.leaders[second].push(first);
                followers[first].push(second);
            } else if early > late {
                order.fault.get_or_insert(format!(
                    "the label `{}` puts {} before {}, but `Phase::{early:?}` runs after `Phase::{late:?}`; \
                     move one to another phase, or remove the `before` or `after`",
                    label.name,
                    name(first),
                    name(second),
                ));
            }
        }

        let rank = |group: usize| Reverse((groups[group].phase, groups[group].priority, group));
        let mut waiting: Vec<usize> = order.leaders.iter().map(Vec::len).collect();
        let mut ready: BinaryHeap<_> = (0..groups.len()).filter(|&group| waiting[group] == 0).map(rank).collect();
        while let Some(Reverse((.., group))) = ready.pop() {
            order.groups.push(group);
            for &follower in &followers[group] {
                waiting[follower] -= 1;
                ready.extend((waiting[follower] == 0).then(|| rank(follower)));
            }
        }

        let stuck: Vec<usize> = (0..groups.len()).filter(|&group| waiting[group] > 0).collect();
        if !stuck.is_empty() {
            let cycle = order.cycle_among(&stuck);
            let steps = cycle.windows(2).filter_map(|pair| {
                let label = link(&groups[pair[1]], &groups[pair[0]])?;
                Some(format!("{} runs after {} by the label `{}`", name(pair[0]), name(pair[1]), label.name))
            });
            let steps = Vec::from_iter(steps).join(", and ");
            order.fault.get_or_insert(format!("labels form a cycle: {steps}; remove a `before` or an `after`"));
            order.groups.extend(stuck);
            let in_phase = |phase| order.groups.iter().filter(move |&&group| groups[group].phase == phase);
            order.groups = Phase::ALL.into_iter().flat_map(in_phase).copied().collect();
        }
        order
    }

    /// Groups that each wait for the next, the last being the first again. Each of `stuck` waits for another of them.
    fn cycle_among(&self, stuck: &[usize]) -> Vec<usize> {
        let mut path = vec![stuck[0]];
        loop {
            let leaders = &self.leaders[path[path.len() - 1]];
            let next = *leaders.iter().find(|leader| stuck.contains(leader)).expect("a stuck group waits for another");
            let seen = path.iter().position(|&group| group == next);
            path.push(next);
            if let Some(start) = seen {
                return path.split_off(start);
            }
        }
    }
}

/// A label that puts one group before another.
fn link<'g>(first: &'g Group, second: &'g Group) -> Option<&'g GroupLabel> {
    let among = |wanted: &'g [GroupLabel], labels: &[GroupLabel]| wanted.iter().find(|label| labels.contains(label));
    among(&first.before, &second.labels).or_else(|| among(&second.after, &first.labels))
}

/// The systems of a group, as a message names them.
fn name(tasks: &[Task]) -> String {
    match &Vec::from_iter(tasks.iter().filter(|task| task.duty != Duty::Condition).map(|task| task.name))[..] {
        [name] => format!("`{name}`"),
        names => format!("`({})`", names.join(", ")),
    }
}
