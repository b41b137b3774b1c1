//! Ticks in pieces: loss, budgets, and pieces that no publisher wrote.

use allocation_counter::measure;
use ecs_registry::prelude::*;
use ecs_replication::{Error, Publisher, Subscriber};

use crate::game::*;
use crate::link::Link;
use crate::session::{Session, sealed};

/// Each entity takes five bytes in every tick.
fn crowd<C: Game>(len: i32) -> Session<C> {
    let mut session = Session::with_client();
    session.world.spawn_batch((0..len).map(|_| (Position(1 << 30),)));
    session
}

fn stir(session: &mut Session<impl Game>) -> Vec<Vec<u8>> {
    session.world.view_mut::<&mut Position>().each(|position| position.0 += 1);
    session.datagrams()
}

/// Every entity is at the client's tick.
#[track_caller]
fn assert_whole(session: &Session) {
    let expected = Position((1 << 30) + session.replica.ack().unwrap().tick() as i32);
    assert!(
        session.client.len() == session.world.len()
            && session.client.view::<&Position>().iter().all(|at| *at == expected)
    );
}

/// Plays over a link of six ticks there and back. Returns the ticks applied, and the bytes sent in each.
fn play(session: &mut Session, ticks: usize, loss: f32, ack_loss: f32) -> (usize, Vec<usize>) {
    let (mut down, mut up) = (Link::steady(1, loss, 3), Link::steady(2, ack_loss, 2));
    let (mut applied, mut bytes) = (0, Vec::new());
    for _ in 0..ticks {
        up.receive().into_iter().for_each(|ack| session.server.acknowledge(session.id, ack));
        let datagrams = stir(session);
        assert!(datagrams.iter().all(|datagram| datagram.len() <= 1200));
        bytes.push(datagrams.iter().map(Vec::len).sum());
        datagrams.into_iter().for_each(|datagram| down.send(datagram));
        for datagram in down.receive() {
            if session.receive(&datagram).unwrap() {
                assert_whole(session);
                applied += 1;
            }
        }
        session.replica.ack().into_iter().for_each(|ack| up.send(ack));
    }
    (applied, bytes)
}

#[test]
fn nine_ticks_in_ten_survive_a_loss_of_one_datagram_in_twenty_at_any_size() {
    for len in [10, 260, 1300] {
        let (applied, bytes) = play(&mut crowd(len), 103, 0.05, 0.05);
        assert!(applied >= 90 && bytes[102] < 20 + len as usize * 5 * 3 / 2, "{len}: {applied} ticks of {bytes:?}");
    }
}

#[test]
fn ticks_still_arrive_when_half_is_lost_or_no_ack_does() {
    assert!(play(&mut crowd(2000), 60, 0.5, 0.5).0 >= 10);
    assert!(play(&mut crowd(2000), 30, 0.05, 1.0).0 >= 22);
}

#[test]
fn a_tick_that_does_not_fit_the_budget_gives_fewer_ticks() {
    for (len, budget, least) in [(1000, 4000, 25), (1000, 1201, 7), (100, 128, 4), (10, 30, 10)] {
        let mut session = crowd(len);
        session.server.set_budget(session.id, budget);
        let (applied, bytes) = play(&mut session, 60, 0.0, 0.0);
        assert!((least..50).contains(&applied), "{applied} ticks at {budget}");
        assert!(bytes.iter().all(|&bytes| bytes <= budget.max(128)) && bytes.iter().sum::<usize>() <= 60 * budget);
    }
}

#[test]
fn a_new_budget_holds_at_once_and_one_of_zero_sends_nothing() {
    let mut session = crowd(1000);
    for budget in [2400, 200, 0, usize::MAX] {
        session.server.set_budget(session.id, budget);
        let (applied, bytes) = play(&mut session, 4, 0.0, 0.0);
        assert!(bytes.iter().all(|&bytes| bytes <= budget && (bytes > 0) == (budget > 0)));
        assert_eq!(applied > 0, budget == usize::MAX);
    }
}

#[test]
fn a_first_state_of_many_blocks_arrives_within_the_budget_and_gives_its_memory_back() {
    let mut session = Session::new();
    session.world.spawn_batch((0..1500).map(|x| (Plan::Say(format!("{x:1000}")),)));
    let mut down = Link::new(1, 0.2, 3);
    while session.replica.ack().is_none() {
        let datagrams = session.datagrams();
        assert!(datagrams.iter().map(Vec::len).sum::<usize>() <= 65_536 && session.server.tick() < 38);
        datagrams.into_iter().for_each(|datagram| down.send(datagram));
        down.receive().iter().for_each(|datagram| _ = session.receive(datagram).unwrap());
    }
    session.assert_in_step();
    session.server.acknowledge(session.id, session.replica.ack().unwrap());
    assert!(measure(|| assert_eq!(session.datagrams().len(), 1)).bytes_current < -2_500_000);
}

#[test]
fn pieces_of_many_ticks_at_once_give_whole_ticks_and_end_at_the_last() {
    for seed in 0..4 {
        let mut session = crowd(600);
        let mut datagrams = Vec::from_iter((0..30).flat_map(|_| stir(&mut session)));
        fastrand::Rng::with_seed(seed).shuffle(&mut datagrams);
        for datagram in datagrams {
            if session.receive(&datagram).unwrap() {
                assert_whole(&session);
            }
        }
        session.assert_in_step();
    }
}

#[test]
fn a_client_that_refuses_a_state_gets_a_later_one() {
    let mut session = crowd::<Cramped>(1000);
    session.server.set_budget(session.id, 1200);
    let mut refusals = 0;
    while session.replica.ack().is_none() {
        if session.datagrams().iter().any(|datagram| session.receive(datagram).is_err()) {
            session.hidden.extend(session.world.entities().skip(4));
            refusals += 1;
        }
        assert!(session.server.tick() < 40);
    }
    assert!(refusals > 0);
    session.assert_in_step();
}

/// A piece with a right checksum, for the session's connection.
fn forged(tick: u64, len: u64, index: u64, size: usize) -> Vec<u8> {
    let numbers = postcard::to_allocvec(&(0_u8, tick << 1, len, index)).unwrap();
    sealed(&[&[2 << 2 | 2, 1, 0, 0, 0], &numbers[..], &vec![7; size]].concat())
}

#[test]
fn a_damaged_or_impossible_piece_is_an_error_and_allocates_nothing() {
    let mut session = crowd::<World>(600);
    let honest = stir(&mut session);
    let mut bad = vec![forged(1, 0, 0, 100), forged(1, 1000, 20, 100), forged(1, 1000, u64::MAX, 100)];
    bad.extend([0, 2, 101, 1200].map(|size| forged(1, 1000, 0, size)));
    bad.extend((0..honest[0].len()).step_by(7).flat_map(|at| {
        let mut altered = honest[0].clone();
        altered[at] ^= 1;
        [altered, honest[0][..at].to_vec()]
    }));
    let refuse = |bad: &Vec<u8>| assert!(matches!(session.receive(bad), Err(Error::Damaged { .. })));
    assert_eq!(measure(|| bad.iter().for_each(refuse)).count_total, 0);

    let error = session.receive(&forged(1, u64::MAX, 0, 100)).unwrap_err();
    assert!(matches!(error, Error::TooLarge { .. }) && error.to_string().contains("set_limit"));
    assert!(session.refuse(&honest[0]).to_string().contains("`receive`"));
    assert_eq!(honest.iter().filter(|datagram| session.receive(datagram).unwrap()).count(), 1);
}

#[test]
fn forged_pieces_take_memory_by_what_arrives_and_no_more_than_the_limit_allows() {
    const LIMIT: usize = 200_000;
    let mut session = crowd::<World>(600);
    let claim = forged(1, 64 << 20, 100_000, 1000);
    assert!(measure(|| assert_eq!(session.receive(&claim), Ok(false))).bytes_max < 2000);

    session.replica.set_limit(LIMIT);
    let flood = measure(|| {
        for (tick, index) in (1..40).flat_map(|tick| (1..200).map(move |index| (tick, index))) {
            assert_eq!(session.receive(&forged(tick, LIMIT as u64, index, 1000)), Ok(false));
        }
    });
    assert!(flood.bytes_max < 6 * LIMIT as u64 + (8 << 18));
    assert!(matches!(session.receive(&forged(39, LIMIT as u64, 0, 1000)), Err(Error::Damaged { .. })));
    assert!(session.client.is_empty() && session.replica.ack().is_none());
}

#[test]
fn pieces_that_claim_far_later_ticks_keep_no_honest_one_out() {
    let mut session = crowd::<World>(600);
    (1000..1020).for_each(|tick| assert_eq!(session.receive(&forged(tick, 5000, 0, 100)), Ok(false)));
    assert_eq!(play(&mut session, 13, 0.0, 0.0).0, 10);
}

#[test]
fn a_strangers_pieces_between_the_clients_own_change_nothing() {
    let mut session = crowd::<World>(600);
    stir(&mut session).iter().for_each(|datagram| _ = session.receive(datagram).unwrap());
    let mut stranger = Publisher::new(protocol());
    stranger.record(&session.world);
    let id = stranger.connect();
    let mut foreign = Vec::from_iter(stranger.datagrams(id, |_| true).map(<[u8]>::to_vec));
    for id in [(); 10].map(|()| session.server.connect()) {
        foreign.extend(session.server.datagrams(id, |entity| entity.index() > 0).map(<[u8]>::to_vec));
    }
    for own in stir(&mut session).into_iter().skip(1) {
        for datagram in foreign.iter().step_by(2).chain(&foreign) {
            assert!(matches!(session.receive(datagram), Ok(false) | Err(Error::Foreign { .. })));
        }
        session.receive(&own).unwrap();
    }
    session.assert_in_step();
}

#[test]
fn a_small_packet_is_its_own_datagram() {
    let mut session = crowd::<World>(3);
    let [datagram] = &stir(&mut session)[..] else { panic!("it was cut") };
    assert_eq!(Subscriber::new(protocol()).apply(&mut session.client, datagram).unwrap().tick(), 1);
}
