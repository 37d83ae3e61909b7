//! Spectators and their play points.

use tonic::Status;

use crate::harness::*;

async fn bet(member: &Member, seat: u32, stake: u32) -> Result<Purse, Status> {
    let request = PlaceBetRequest { token: member.token.clone(), seat, stake };
    Ok(member.client.rooms().place_bet(request).await?.into_inner().purse.unwrap())
}

#[tokio::test]
async fn only_a_spectator_bets_and_only_in_the_countdown_and_within_the_purse() {
    let server = Server::start(&format!("{QUICK_ROOMS}betting_seconds = 600")).await;
    let ann = server.host(arena(2)).await;
    let mut spectator = server.spectate(&ann).await;
    assert!(matches!(spectator.seen.purse, Some(Purse { balance: 100, bet: None, .. })));
    assert_refused(bet(&spectator, 0, 10).await, Code::FailedPrecondition, "countdown");

    ann.start_match().await.unwrap();
    spectator.until_state(RoomState::Countdown).await;
    assert_refused(bet(&ann, 0, 10).await, Code::FailedPrecondition, "spectator");
    for (seat, stake, cause) in [(2, 10, "seat"), (256, 10, "seat"), (0, 0, "100"), (0, 101, "100")]
    {
        assert_refused(bet(&spectator, seat, stake).await, Code::InvalidArgument, cause);
    }
    assert_eq!(bet(&spectator, 0, 100).await.unwrap().balance, 0);
    let replaced = bet(&spectator, 1, 30).await.unwrap();
    assert_eq!((replaced.balance, replaced.bet.unwrap().seat), (70, 1));
}

#[tokio::test]
async fn a_bet_on_the_winner_pays_the_stake_times_the_snakes() {
    let server = Server::start(&format!("{QUICK_ROOMS}betting_seconds = 4")).await;
    let ann = server.host(arena(2)).await;
    let mut spectators = [server.spectate(&ann).await, server.spectate(&ann).await];
    let mut bo = server.join(&ann, "Bo").await;
    bo.until_state(RoomState::Countdown).await;
    for (seat, spectator) in (0..).zip(&spectators) {
        bet(spectator, seat, 40).await.unwrap();
    }
    bo.until_state(RoomState::Running).await;
    assert_refused(bet(&spectators[0], 0, 1).await, Code::FailedPrecondition, "countdown");
    bo.finish().await;
    bo.until(|bo| bo.frame().players[0].place != 0).await;
    ann.finish().await;

    for (seat, spectator) in spectators.iter_mut().enumerate() {
        spectator.until_state(RoomState::Stopped).await;
        // Ann wins, unless the test was so slow that her snake had hit the wall by then.
        let places = [seat, 1 - seat].map(|seat| spectator.frame().players[seat].place);
        let expected = match places {
            [1, 1] => (BetOutcome::Refunded, 100),
            [1, _] => (BetOutcome::Won, 140),
            _ => (BetOutcome::Lost, 60),
        };
        let purse = spectator.seen.purse.unwrap();
        assert_eq!((purse.bet.unwrap().outcome(), purse.balance), expected);
    }
}

#[tokio::test]
async fn a_room_of_bots_plays_itself_for_its_spectator() {
    let server = Server::start(&format!("{QUICK_ROOMS}betting_seconds = 0.05")).await;
    let options = options(&[("speed", "turbo")]);
    let mut host = server.host(CreateRoomRequest { spectate: true, options, ..arena(26) }).await;
    host.start_match().await.unwrap();
    host.until(|host| {
        host.seen.frame.iter().flat_map(|frame| &frame.players).any(|player| player.length > 3)
    })
    .await;
    assert_eq!(
        (host.seen.seat, host.room().seats.iter().filter(|seat| seat.bot).count()),
        (None, 26)
    );
    host.leave().await;
    server.metric_reaches("rooms", 0).await;
    assert_eq!(server.top("arena", &[("speed", "turbo")]).await, []);
}

#[tokio::test]
async fn a_bet_on_any_member_of_the_winning_team_pays_double() {
    let server = Server::start(&format!("{QUICK_ROOMS}betting_seconds = 2")).await;
    let (mode, options) = ("versus".into(), options(&[("teams", "two")]));
    let ann = server.host(CreateRoomRequest { mode, options, ..arena(3) }).await;
    let mut spectator = server.spectate(&ann).await;
    let _bo = server.join(&ann, "Bo").await;
    let mut cy = server.join(&ann, "Cy").await;
    cy.until_state(RoomState::Countdown).await;
    bet(&spectator, 1, 40).await.unwrap();
    cy.until_state(RoomState::Running).await;
    cy.finish().await;
    spectator.until_state(RoomState::Stopped).await;
    let purse = spectator.seen.purse.unwrap();
    assert_eq!((purse.bet.unwrap().outcome(), purse.balance), (BetOutcome::Won, 140));
}
