//! Packets that no publisher wrote. Each is an error, and changes nothing.

use ecs_registry::Relations;
use ecs_registry::prelude::*;
use ecs_replication::{Error, Publisher};

use crate::game::*;
use crate::session::{Session, sealed, unsealed};

/// A client that holds a state, and a delta for it with every sort of section.
fn busy() -> (Session<Paged>, Vec<u8>) {
    let mut session = Session::with_client();
    let ships = session.spawn::<12>();
    session.exchange();
    session.world.destroy(ships[0]);
    session.world.destroy(ships[11]);
    session.world.spawn((Patrol(ships[1..3].into()), Plan::Steps(vec![Plan::Say("go".into())])));
    ships[1..10].iter().for_each(|&ship| _ = session.world.add(ship, Burning));
    session.world.remove::<Position>(ships[1]);
    session.world.set_enabled(ships[2], false);
    session.world.link::<ChildOf>(ships[3], ships[4]);
    session.world.link::<ChildOf>(ships[4], ships[5]);
    *session.world.resource_mut() = Score(8);
    let packet = session.send();
    (session, packet)
}

fn with_each_bit_flipped(bytes: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    (0..bytes.len() * 8).map(|bit| {
        let mut altered = bytes.to_vec();
        altered[bit / 8] ^= 1 << (bit % 8);
        altered
    })
}

#[test]
fn a_packet_that_is_cut_lengthened_or_altered_is_damaged() {
    let (mut session, packet) = busy();
    let cut = (0..packet.len()).map(|len| packet[..len].to_vec());
    for bad in cut.chain(with_each_bit_flipped(&packet)).chain([[&packet[..], &[0]].concat()]) {
        assert!(matches!(session.refuse(&bad), Error::Damaged { .. }));
    }
    session.replica.apply(&mut session.client, &packet).unwrap();
    session.exchange();
}

#[test]
fn an_altered_packet_with_a_right_checksum_is_applied_whole_or_not_at_all() {
    let body = unsealed(&busy().1).to_vec();
    let mut refused = 0;
    for bad in with_each_bit_flipped(&body).chain((0..body.len()).map(|len| body[..len].to_vec())) {
        let (mut session, _) = busy();
        let before = session.client.clone();
        if session.replica.apply(&mut session.client, &sealed(&bad)).is_err() {
            assert!(session.client == before);
            refused += 1;
        } else {
            session.replica.reset();
            session.server = Publisher::new(protocol());
            session.id = session.server.connect();
        }
        session.exchange();
    }
    assert!(refused > body.len() * 3);
}

const WHOLE: u8 = 1;
/// The values of the third listed item.
const PLANS: u8 = 8;
/// Those of the first relation.
const AIMS: u8 = 12;
/// A group of one slot, the first.
const SLOT: [u8; 2] = [1 << 3 | 1, 0];
const HUGE: [u8; 9] = [0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x0f];

/// Gives a client with one entity a delta with these sections. Also returns the most bytes allocated meanwhile.
fn forge(sections: &[&[u8]]) -> (Result<Session<Cramped>, Error>, u64) {
    let mut session = Session::<Cramped>::with_client();
    session.spawn::<1>();
    session.exchange();
    let packet = sealed(&[unsealed(&session.send()), &sections.concat()].concat());
    let (before, mut outcome) = (session.client.clone(), None);
    let memory = allocation_counter::measure(|| outcome = Some(session.replica.apply(&mut session.client, &packet)));
    let outcome = outcome.unwrap().inspect_err(|_| assert_eq!(session.client, before));
    (outcome.map(|_| session), memory.bytes_max)
}

#[track_caller]
fn refusal(sections: &[&[u8]]) -> String {
    let (outcome, memory) = forge(sections);
    assert!(memory < 20_000, "it allocated {memory} bytes");
    outcome.err().expect("it was applied").to_string()
}

#[test]
fn an_absurd_count_is_refused_and_reserves_nothing() {
    // A string, a list, a map, and a list whose elements take no bytes.
    for variant in [1, 5, 6, 7] {
        assert!(refusal(&[&[PLANS], &SLOT, &[variant], &HUGE, &[0]]).contains("a value of `Plan` cannot be read"));
    }
    assert!(refusal(&[&[PLANS], &SLOT, &[7], &HUGE, &[0]]).contains("far more elements"));
    // A count that the bytes could back, but whose first element is wrong.
    refusal(&[&[PLANS], &SLOT, &[5, 0xa0, 0x8d, 0x06], &[99; 100_000]]);
}

#[test]
fn deep_nesting_of_any_shape_is_refused() {
    for level in [&[2][..], &[3], &[4, 1], &[5, 1], &[6, 1, 0]] {
        assert!(refusal(&[&[PLANS], &SLOT, &level.repeat(200_000)]).contains("levels deep"));
    }
    let (outcome, _) = forge(&[&[PLANS], &SLOT, &[2; 256], &[0, 0]]);
    assert_eq!(outcome.unwrap().client.count::<Plan>(), 1);
}

#[test]
fn a_high_index_costs_no_memory() {
    let last_word = [0x81, 0x80, 0x80, 0x80, 0x01];
    let (outcome, memory) = forge(&[&[WHOLE], &last_word, &[63, 2, 0]]);
    let remote = Entity::from_bits(1 << 32 | i32::MAX as u64).unwrap();
    assert!(outcome.unwrap().replica.local(remote).is_some() && memory < 1000);
}

#[test]
fn each_broken_rule_of_the_format_is_named() {
    let cases: [(&[&[u8]], &str); 12] = [
        (&[&[WHOLE, 0x89, 0x80, 0x80, 0x80, 0x01, 0, 2, 0]], "out of range"),
        (&[&[WHOLE], &SLOT, &[2, 1, 5, 2, 0]], "repeated"),
        (&[&[WHOLE, 1 << 3], &[0; 9]], "empty"),
        (&[&[WHOLE, 1 << 3 | 2, 5, 5, 1, 1, 0]], "out of order"),
        (&[&[WHOLE, 1 << 3 | 1, 64, 1, 0]], "out of order"),
        (&[&[WHOLE], &SLOT, &[0, 0]], "generation"),
        (&[&[WHOLE], &[0xff; 11]], "too large"),
        (&[&[PLANS, 1 << 3 | 1, 1, 0, 0]], "never introduced"),
        (&[&[PLANS], &SLOT, &[0, 0, WHOLE], &SLOT, &[2, 0]], "unknown or out of order"),
        (&[&[WHOLE, 1 << 3], &[0xff; 8], &[2; 64], &[0]], "capacity is 4"),
        (&[&[AIMS], &SLOT, &[1, 0]], "not in one line"),
        (&[&[AIMS], &SLOT, &[8, 0]], "never introduced"),
    ];
    for (sections, expected) in cases {
        assert!(refusal(sections).contains(expected), "{expected}");
    }
}

#[test]
fn a_later_wire_format_is_named() {
    let error = Session::new().refuse(&sealed(&[3 << 2, 0, 0, 1]));
    assert!(matches!(error, Error::Version { found: 3, .. }));
}
