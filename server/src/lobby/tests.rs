//! The lobby's bookkeeping, without a writer or a network.

use std::{any::Any, num::NonZeroU32, sync::Arc, time::Duration};

use tokio::time::Instant;

use super::*;
use crate::{
    config::{Config, LimitConfig},
    error::Error,
    identity::Identity,
    limits::{Limits, Peer},
    matches::{Context, Driver, Room},
    rulebook::{Options, Rulebook},
    secret::Hashed,
    store::{self, Database},
};

/// Returns a lobby, and a guard that deletes its database.
async fn lobby() -> (Arc<Lobby>, Box<dyn Any + Send>) {
    let config = Arc::new(Config::default());
    let rulebook = Rulebook::new(config.clone(), None).unwrap().into();
    let (store, guard) = store::testing::store().await;
    (Lobby::new(Context::without_database(config, rulebook).into(), Database::new(store)), guard)
}

fn peer(limits: LimitConfig) -> Peer {
    Limits::new(limits, Arc::default()).peer([192, 0, 2, 1].into())
}

fn ann() -> Identity {
    Identity::new("Ann", "", true).unwrap()
}

/// This happens when a closed game's token asks for its result before the next sweep.
#[tokio::test]
async fn a_closed_room_is_freed_even_if_its_token_has_come_to_lead_elsewhere() {
    let (lobby, _guard) = lobby().await;
    let peer = peer(LimitConfig::default());
    let start = async || {
        let options = Options::new();
        let game = NewGame {
            mode: "classic".into(),
            options,
            seed: None,
            race_result_id: None,
            unrecorded: false,
        };
        lobby.start(game, ann(), &peer).await.unwrap()
    };
    let Ticket { token, member } = start().await;
    member.driver.close(Error::TakenOver);
    let closed_room = Arc::downgrade(&member.driver);
    drop(member);

    lobby.register(Hashed::of(token), &start().await.member).unwrap();
    lobby.sweep();
    assert_eq!(closed_room.strong_count(), 0);
}

#[tokio::test]
async fn a_visitor_gets_its_seat_even_if_its_address_has_no_ticket_to_spare() {
    let (lobby, _guard) = lobby().await;
    let peer = peer(LimitConfig { tickets_per_address: NonZeroU32::MIN, ..LimitConfig::default() });
    let settings = lobby.context.room_settings("arena", Options::new()).unwrap();
    let visitors = Visitors::new(lobby.clone(), vec!["Ann".into()], settings.clone());
    let ticket = visitors.join(ann(), &peer).unwrap();
    let _stream = ticket.member.attach(Instant::now()).unwrap();
    let token = visitors.reserve(&["Ann"], Duration::ZERO).await.unwrap()[0];

    let room = Room::refereed(settings, None, 1);
    let room = Driver::refereed(lobby.context.clone(), room, Arc::default(), &peer).unwrap();
    visitors.seat(&room, [(0, token)]);
    assert!(Arc::ptr_eq(&lobby.by_token(token).unwrap().driver, &room));
}
