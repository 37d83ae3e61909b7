//! League as a gRPC bot sees it.

use std::time::Duration;

use crate::harness::*;

#[tokio::test]
async fn frames_have_the_hosts_settings_health_and_hazards_and_a_reversal_is_carried_out() {
    let tunables = "[modes.league]\nshrink_every = 1\nhazard_damage = 7";
    let server = Server::start(&format!("{QUICK_ROOMS}\n{tunables}")).await;
    let request = CreateRoomRequest {
        options: options(&[("rules", "royale"), ("size", "7")]),
        private: true,
        lockstep: true,
        turn_timeout: Some(Duration::from_secs(60).try_into().unwrap()),
        seed: Some(1),
        ..room("league", 1)
    };
    let mut ann = server.host(request).await;
    let mut frames = Vec::new();
    for (turn, direction) in [(0, Direction::Down), (1, Direction::Up), (2, Direction::Up)] {
        ann.until(|ann| ann.turn() == Some(turn)).await;
        frames.push(ann.seen.frame.clone().unwrap());
        let input = Some(Input { direction: direction.into(), ..Input::default() });
        ann.stream.send(AttendRequest { turn: Some(turn), input, ..Default::default() });
    }

    let ruleset = frames[0].ruleset.as_ref().unwrap();
    assert_eq!(
        (ruleset.name.as_str(), ruleset.hazard_damage, ruleset.minimum_food),
        ("royale", 7, 1)
    );
    let start = frames[0].snakes[0].cells[0];
    assert_eq!(frames[1].snakes[0].cells, [start + 7, start, start]);
    assert_eq!(frames[1].players[0].health, Some(99));
    let hazards = frames[1].entities.iter().filter(|entity| entity.kind() == EntityKind::Hazard);
    assert_eq!(Vec::from_iter(hazards.map(|hazard| hazard.value)), [7; 7]);
    let last = &frames[2].players[0];
    assert_eq!((last.fate.as_ref().unwrap().cause(), last.score), (Cause::HitSelf, 1));
}

#[tokio::test]
async fn a_room_has_experts_on_a_field_of_any_size_and_other_modes_play_hard_instead() {
    let server = Server::start(QUICK_ROOMS).await;
    let expert = BotStrength::Expert.into();
    let request = CreateRoomRequest {
        options: options(&[("width", "5"), ("height", "12"), ("speed", "fast")]),
        bot_strength: expert,
        private: true,
        ..room("league", 2)
    };
    let mut ann = server.host(request).await;
    ann.start_match().await.unwrap();
    ann.until_turn(1).await;
    let board = ann.seen.frame.clone().unwrap().board.unwrap();
    assert_eq!((board.width, board.height), (5, 12));

    for (mode, shown) in [("league", BotStrength::Expert), ("arena", BotStrength::Hard)] {
        let request = CreateRoomRequest { bot_strength: expert, ..room(mode, 2) };
        let ticket = server.rooms().create_room(request).await.unwrap().into_inner().ticket;
        assert_eq!(ticket.unwrap().room.unwrap().bot_strength(), shown);
    }
}
