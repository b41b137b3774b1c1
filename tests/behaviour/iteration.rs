//! Every way to walk a view visits the same entities, in ascending index.

use crate::worlds::*;

under_every_strategy!(
    each_pair_meets_every_unordered_pair_once;
    by reference:
    every_read_only_walk_agrees,
    every_writing_walk_visits_each_match_once,
    a_half_used_iterator_folds_the_rest,
    size_hint_brackets_what_is_left,
    chunks_are_runs_of_neighbours,
);

fn every_read_only_walk_agrees<R: Subject>() {
    let world = populated::<R>();
    let mut view = world.view::<&Pos>();
    let mut walks = [const { Vec::new() }; 5];
    view.each(|pos| walks[0].push(pos.0));
    view.iter().for_each(|pos| walks[1].push(pos.0));
    for pos in &view {
        walks[2].push(pos.0);
    }
    for pos in view.reborrow() {
        walks[3].push(pos.0);
    }
    for pos in view {
        walks[4].push(pos.0);
    }
    assert_eq!(walks[..], vec![those(has_pos); 5]);
}

fn every_writing_walk_visits_each_match_once<R: Subject>() {
    let mut world = populated::<R>();
    let mut order = Vec::new();
    let mut step = |(pos, vel): (&mut Pos, &Vel)| {
        pos.0 += vel.0;
        order.push(vel.0 - 1000);
    };
    let mut view = world.view_mut::<(&mut Pos, &Vel)>();
    view.each(&mut step);
    for item in &mut view {
        step(item);
    }
    // Every item of one walk may be held at once.
    Vec::from_iter(view.iter_mut()).into_iter().for_each(&mut step);
    for item in view {
        step(item);
    }
    assert_eq!(order, those(moving).repeat(4));
    for index in those(has_pos) {
        let gained = if has_vel(index) { 4 * (1000 + index) } else { 0 };
        assert_eq!(world.get::<Pos>(at(index)), Some(&Pos(index + gained)));
    }
}

fn a_half_used_iterator_folds_the_rest<R: Subject>() {
    let world = populated::<R>();
    let (view, all) = (world.view::<&Pos>(), those(has_pos));
    for used in 0..=all.len() {
        let mut iter = view.iter();
        for &index in &all[..used] {
            assert_eq!(iter.next(), Some(&Pos(index)));
        }
        let rest = iter.fold(Vec::new(), |mut rest, pos| {
            rest.push(pos.0);
            rest
        });
        assert_eq!(rest, all[used..]);
    }
}

fn assert_bracketed<T>(iter: &mut dyn Iterator<Item = T>, count: usize) {
    for left in (0..=count).rev() {
        let (least, most) = iter.size_hint();
        assert!(least <= left && most.is_none_or(|most| left <= most), "{least}..{most:?} with {left} left");
        assert_eq!(iter.next().is_some(), left > 0);
    }
    assert!(iter.next().is_none() && iter.size_hint().0 == 0);
}

fn size_hint_brackets_what_is_left<R: Subject>() {
    let mut world = populated::<R>();
    world.set_enabled(at(100), false);
    assert_bracketed(&mut world.entities(), 197);
    assert_eq!(world.entities().size_hint(), (197, Some(197)));
    let mut positions = world.view::<&Pos>().into_iter();
    let (_, before) = positions.size_hint();
    positions.nth(100);
    assert!(before.unwrap() <= 256 && positions.size_hint().1.unwrap() < before.unwrap(), "the bound should be of use");
    assert_bracketed(&mut world.view::<Entity>().iter(), 196);
    assert_bracketed(&mut world.view::<&Pos>().iter(), those(has_pos).len() - 1);
    assert_bracketed(&mut world.view_mut::<(&mut Pos, &Vel)>().iter_mut(), those(moving).len() - 1);
    let runs = world.view_mut::<(&mut Pos, &Vel)>().chunks().count();
    assert_bracketed(&mut world.view_mut::<(&mut Pos, &Vel)>().chunks(), runs);
}

fn chunks_are_runs_of_neighbours<R: Subject>() {
    // Values added in order lie side by side under every strategy but `Unordered`; scrambled ones do not.
    let mut ordered = bare::<R>(CAPACITY);
    for index in those(moving) {
        ordered.insert(at(index), (Pos(index), Vel(1000 + index)));
    }
    for mut world in [populated::<R>(), ordered] {
        world.set_enabled(at(140), false);
        let mut seen = Vec::new();
        for (positions, velocities) in world.view_mut::<(&mut Pos, &Vel)>().chunks() {
            assert_eq!(positions.len(), velocities.len());
            for (index, (pos, vel)) in (positions[0].0..).zip(positions.iter_mut().zip(velocities)) {
                assert_eq!((pos.0, vel.0), (index, 1000 + index));
                pos.0 = vel.0;
                seen.push(index);
            }
        }
        assert_eq!(seen, those(|index| moving(index) && index != 140));
        assert_eq!(world.get::<Pos>(at(127)), Some(&Pos(1127)));
    }
}

fn each_pair_meets_every_unordered_pair_once<R: Subject>() {
    let mut world = populated::<R>();
    world.set_enabled(at(5), false);
    let members = those(|index| moving(index) && index != 5);
    let mut pairs = Vec::new();
    world.view_mut::<(&mut Pos, &Vel)>().each_pair(|(a, a_vel), (b, b_vel)| {
        pairs.push((a_vel.0 - 1000, b_vel.0 - 1000));
        a.0 += 1;
        b.0 += 1;
    });
    assert_eq!(pairs, pairs_of(&members));
    assert_eq!(world.read::<Pos>(at(64)), Some(Pos(64 + members.len() as u32 - 1)));
}

fn pairs_of(members: &[u32]) -> Vec<(u32, u32)> {
    members.iter().flat_map(|&a| members.iter().filter(move |&&b| a < b).map(move |&b| (a, b))).collect()
}
