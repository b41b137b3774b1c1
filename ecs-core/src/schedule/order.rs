//! The order in which groups run: by phase, then by labels, then by priority, then as added.
//!
//! In each phase, a label has two *gates*: one before the groups that have it, and one after them. A gate opens when all
//! the groups before it have run. So a label costs as much as it has groups, and not as much as it has pairs of them.

use alloc::collections::BinaryHeap;
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::any::TypeId;
use core::cmp::Reverse;

use super::group::{Group, GroupLabel};
use super::task::Task;
use crate::base::sorted::{find_or_insert, order_by};

pub struct Order {
    /// Every group, in the order that they run.
    pub groups: Vec<usize>,
    /// For each group, the gates that it waits for, and those that wait for it.
    pub waits: Vec<Vec<usize>>,
    pub opens: Vec<Vec<usize>>,
    pub gates: Vec<Gate>,
    /// Why the labels cannot be obeyed. `groups` is complete even so.
    pub fault: Option<String>,
}

pub struct Gate {
    label: &'static str,
    leaders: Vec<usize>,
    followers: Vec<usize>,
}

impl Order {
    pub fn of(groups: &[Group], tasks: &[Task]) -> Self {
        let (waits, opens) = (vec![vec![]; groups.len()], vec![vec![]; groups.len()]);
        let mut order = Self { groups: vec![], waits, opens, gates: vec![], fault: None };
        let name = |group: usize| name(&tasks[groups[group].systems.clone()]);
        order.add_gates(groups, &name);

        let rank = |group: usize| Reverse((groups[group].when.stage(), groups[group].priority, group));
        let mut closed: Vec<usize> = order.gates.iter().map(|gate| gate.leaders.len()).collect();
        let shut = |gates: &Vec<usize>| gates.iter().filter(|&&gate| closed[gate] > 0).count();
        let mut waiting: Vec<usize> = order.waits.iter().map(shut).collect();
        let mut ready: BinaryHeap<_> = (0..groups.len()).filter(|&group| waiting[group] == 0).map(rank).collect();
        while let Some(Reverse((.., group))) = ready.pop() {
            order.groups.push(group);
            for &gate in &order.opens[group] {
                closed[gate] -= 1;
                for &follower in if closed[gate] == 0 { &order.gates[gate].followers[..] } else { &[] } {
                    waiting[follower] -= 1;
                    ready.extend((waiting[follower] == 0).then(|| rank(follower)));
                }
            }
        }

        if let Some(stuck) = waiting.iter().position(|&gates| gates > 0) {
            let steps = order.cycle_from(stuck, &waiting).into_iter().map(|(group, leader, label)| {
                format!("{} runs after {} by the label `{label}`", name(group), name(leader))
            });
            let steps = Vec::from_iter(steps).join(", and ");
            order.fault.get_or_insert(format!("labels form a cycle: {steps}; remove a `before` or an `after`"));
            order.groups.extend((0..groups.len()).filter(|&group| waiting[group] > 0));
            let stage = |place: usize| groups[order.groups[place]].when.stage();
            let places = order_by(order.groups.len(), &|a, b| stage(a).cmp(&stage(b)));
            order.groups = places.into_iter().map(|place| order.groups[place]).collect();
        }
        order
    }

    fn add_gates(&mut self, groups: &[Group], name: &dyn Fn(usize) -> String) {
        // For each label and stage: the gate before its groups, which the one after them follows in the list.
        let mut gates: Vec<(TypeId, u8, usize)> = Vec::new();
        for (index, group) in groups.iter().enumerate() {
            for label in &group.labels {
                let new = (label.id, group.when.stage(), self.gates.len());
                let gate = find_or_insert(&mut gates, |&(id, stage, _)| (id, stage), new).2;
                if gate == new.2 {
                    self.gates.extend([(); 2].map(|()| Gate { label: label.name, leaders: vec![], followers: vec![] }));
                }
                self.follow(index, gate);
                self.lead(index, gate + 1);
            }
        }
        for (index, group) in groups.iter().enumerate() {
            let sides =
                group.before.iter().map(|label| (label, true)).chain(group.after.iter().map(|label| (label, false)));
            for (&GroupLabel { id, name: label }, is_before) in sides {
                let own = gates[gates.partition_point(|gate| gate.0 < id)..].iter().take_while(|gate| gate.0 == id);
                for &(_, stage, gate) in own {
                    let labelled = self.gates[gate].followers[0];
                    let [first, second] = if is_before { [index, labelled] } else { [labelled, index] };
                    match (groups[first].when.phase(), groups[second].when.phase()) {
                        _ if stage == group.when.stage() && is_before => self.lead(index, gate),
                        _ if stage == group.when.stage() => self.follow(index, gate + 1),
                        (Some(early), Some(late)) if early > late && self.fault.is_none() => {
                            self.fault = Some(format!(
                                "the label `{label}` puts {} before {}, but `Phase::{early:?}` runs after \
                                 `Phase::{late:?}`; move one to another phase, or remove the `before` or `after`",
                                name(first),
                                name(second),
                            ));
                        }
                        _ => {}
                    }
                }
            }
        }
    }

    fn lead(&mut self, group: usize, gate: usize) {
        self.opens[group].push(gate);
        self.gates[gate].leaders.push(group);
    }

    fn follow(&mut self, group: usize, gate: usize) {
        self.waits[group].push(gate);
        self.gates[gate].followers.push(group);
    }

    /// Groups that each wait for the next, with that one and the label. Each group that still waits does so for another.
    fn cycle_from(&self, mut group: usize, waiting: &[usize]) -> Vec<(usize, usize, &'static str)> {
        let (mut path, mut places) = (vec![], vec![None; waiting.len()]);
        loop {
            if let Some(start) = places[group].replace(path.len()) {
                return path.split_off(start);
            }
            let gates = self.waits[group].iter().map(|&gate| &self.gates[gate]);
            let mut leaders = gates.flat_map(|gate| gate.leaders.iter().map(|&leader| (leader, gate.label)));
            let (leader, label) = leaders.find(|&(leader, _)| waiting[leader] > 0).expect("it waits for another");
            path.push((group, leader, label));
            group = leader;
        }
    }
}

/// The systems of a group, as a message names them.
fn name(systems: &[Task]) -> String {
    match &Vec::from_iter(systems.iter().map(|task| task.name))[..] {
        [name] => format!("`{name}`"),
        names => format!("`({})`", names.join(", ")),
    }
}
