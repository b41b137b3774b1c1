//! A player's inputs on their way to the server, and what the client makes of them meanwhile.

use ecs_registry::prelude::*;
use ecs_replication::{Error, InputQueue, Predictor};

use crate::game::*;
use crate::link::Link;
use crate::session::{Session, sealed, unsealed};

/// The order of inputs matters to it, and the neutral one does nothing.
fn step(world: &mut World, &input: &i32) {
    if input != 0 {
        world.view_mut::<&mut Position>().each(|position| position.0 = position.0.wrapping_mul(3).wrapping_add(input));
    }
}

fn position(world: &World) -> i32 {
    world.view::<&Position>().single().unwrap().0
}

struct Match {
    session: Session,
    queue: InputQueue<i32>,
    predictor: Predictor<World, i32>,
    down: Link<Vec<u8>>,
    up: Link<Vec<u8>>,
    /// What the server used in each tick, and where that left the ship.
    used: Vec<(i32, i32)>,
}

impl Match {
    fn new(down: Link<Vec<u8>>, up: Link<Vec<u8>>) -> Self {
        let mut session = Session::new();
        session.spawn::<1>();
        session.exchange();
        Self { queue: InputQueue::new(session.id), predictor: Predictor::new(), session, down, up, used: Vec::new() }
    }

    fn on_a_good_link() -> Self {
        Self::new(Link::steady(1, 0.0, 3), Link::steady(2, 0.0, 2))
    }

    fn serve(&mut self) {
        self.up.receive().iter().for_each(|datagram| self.queue.receive(&mut self.session.server, datagram).unwrap());
        let input = self.queue.pop(&mut self.session.server);
        step(&mut self.session.world, &input);
        self.used.push((input, position(&self.session.world)));
        self.session.datagrams().into_iter().for_each(|datagram| self.down.send(datagram));
    }

    /// A frame of both sides. Returns where the client shows its ship.
    fn frame(&mut self, input: Option<i32>) -> i32 {
        self.serve();
        self.down.receive().iter().for_each(|datagram| _ = self.session.receive(datagram).unwrap());
        let Session { client, replica, .. } = &self.session;
        assert!(input.is_none_or(|input| self.predictor.push(replica, input).unwrap()));
        self.up.send(self.predictor.datagram(replica).unwrap().to_vec());
        position(self.predictor.predict(replica, client, step))
    }
}

#[test]
fn each_input_arrives_once_and_in_order_and_is_predicted_exactly_in_its_own_frame() {
    for (seed, loss, delay) in [(1, 0.0, 0), (2, 0.05, 3), (3, 0.5, 12)] {
        let mut game = Match::new(Link::new(seed, loss, delay), Link::new(seed + 9, loss, delay));
        let predicted = Vec::from_iter((1..=300).map(|input| (input, game.frame(Some(input)))));
        (0..60).for_each(|_| _ = game.frame(None));
        game.used.retain(|&(input, _)| input != 0);
        assert_eq!(game.used, predicted);
        assert_eq!((game.queue.used(), game.predictor.progress(&game.session.replica)), (300, (300, 0)));
    }
}

#[test]
fn a_lost_datagram_or_two_leave_no_gap_and_silence_is_neutral() {
    let mut game = Match::new(Link::steady(1, 0.05, 3), Link::steady(2, 0.05, 2));
    (1..=200).for_each(|input| _ = game.frame(Some(input)));
    (0..20).for_each(|_| game.serve());
    let inputs = Vec::from_iter(game.used.iter().map(|used| used.0).skip_while(|&input| input == 0));
    assert!(inputs[..195].iter().copied().eq(1..=195) && inputs[200..].iter().all(|&input| input == 0));
}

#[test]
fn what_only_the_server_did_is_put_right_with_the_next_tick() {
    let mut game = Match::on_a_good_link();
    (1..20).for_each(|input| _ = game.frame(Some(input)));
    game.session.world.view_mut::<&mut Position>().each(|position| position.0 = 5);
    let predicted = Vec::from_iter((20..50).map(|input| (input, game.frame(Some(input)))));
    assert!(!game.used.contains(&predicted[0]) && predicted[3..20].iter().all(|step| game.used.contains(step)));
}

#[test]
fn only_a_new_tick_replays_what_was_replayed_before() {
    let Match { mut session, mut predictor, .. } = Match::on_a_good_link();
    let mut steps = Vec::new();
    for input in 1..=3 {
        predictor.push(&session.replica, input).unwrap();
        predictor.predict(&session.replica, &session.client, |_, &input| steps.push(input));
    }
    session.exchange();
    predictor.predict(&session.replica, &session.client, |_, &input| steps.push(input));
    assert_eq!(steps, [1, 2, 3, 1, 2, 3]);
}

#[test]
fn a_client_that_slows_down_while_it_is_ahead_loses_the_lag_of_an_outage() {
    let mut game = Match::on_a_good_link();
    game.up = Link::steady(2, 1.0, 2);
    (0..40).for_each(|_| _ = game.frame(Some(1)));
    game.up = Link::steady(2, 0.0, 2);
    (0..10).for_each(|_| _ = game.frame(Some(1)));
    assert!(game.predictor.progress(&game.session.replica).1 > 40);
    for frame in 0..200 {
        let rests = frame % 4 == 0 && game.predictor.is_ahead(&game.session.replica);
        game.frame((!rests).then_some(1));
    }
    assert!(game.predictor.progress(&game.session.replica).1 <= 13);
}

#[test]
fn a_new_connection_starts_afresh_and_the_old_ones_inputs_are_ignored() {
    let mut game = Match::on_a_good_link();
    (0..20).for_each(|_| _ = game.frame(Some(1)));
    game.session.server.disconnect(game.session.id);
    game.session.id = game.session.server.connect();
    (game.queue, game.used) = (InputQueue::new(game.session.id), Vec::new());
    (0..4).for_each(|_| _ = game.frame(None));
    (2..30).for_each(|input| _ = game.frame(Some(input)));
    assert!(game.used.iter().map(|used| used.0).skip_while(|&input| input == 0).take(10).eq(2..12));
}

#[test]
fn neither_side_holds_more_than_256_inputs_and_those_that_do_not_fit_a_datagram_follow() {
    let mut game = Match::on_a_good_link();
    let inputs = (0..300).map(|number| i32::MAX - number);
    let taken = Vec::from_iter(inputs.filter(|&input| game.predictor.push(&game.session.replica, input).unwrap()));
    assert!(taken.len() == 256 && game.predictor.datagram(&game.session.replica).unwrap().len() <= 1200);
    (0..265).for_each(|_| _ = game.frame(None));
    assert!(game.used.iter().map(|used| used.0).filter(|&input| input != 0).eq(taken));
}

#[test]
fn a_damaged_or_forged_datagram_gives_no_input() {
    let Match { mut session, mut predictor, mut queue, .. } = Match::on_a_good_link();
    let idle = unsealed(predictor.datagram(&session.replica).unwrap()).to_vec();
    let forged = |rest: &[u8]| sealed(&[&idle[..idle.len() - 2], rest].concat());
    let mut altered = forged(&[0, 1, 2]);
    altered[3] ^= 1;
    // A gap, too many, too few for its count, too many for it, and a packet.
    let wrong = [&[1, 1, 2][..], &[0, 0xff, 0xff, 0x7f], &[0, 3, 2, 2], &[0, 1, 2, 2]].map(forged);
    for bad in wrong.into_iter().chain([altered, session.send()]) {
        assert!(matches!(queue.receive(&mut session.server, &bad), Err(Error::Damaged { .. } | Error::Value { .. })));
    }
    assert!((0..5).all(|_| queue.pop(&mut session.server) == 0));

    let flood = [[0].as_slice(), &[0x80, 2]].map(|first| forged(&[first, &[0x80, 2], &[2; 256]].concat()));
    flood.iter().for_each(|datagram| queue.receive(&mut session.server, datagram).unwrap());
    assert_eq!((0..600).map(|_| queue.pop(&mut session.server)).sum::<i32>(), 256);
}
