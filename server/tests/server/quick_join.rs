//! Which rooms a quick join takes.

use crate::harness::*;

async fn quick_join(server: &Server, choices: &[(&str, &str)]) -> Room {
    let request =
        QuickJoinRequest { mode: "arena".into(), options: options(choices), ..Default::default() };
    server.rooms().quick_join(request).await.unwrap().into_inner().ticket.unwrap().room.unwrap()
}

const CLOSING: &[(&str, &str)] = &[("field", "closing")];
const FIXED: &[(&str, &str)] = &[("field", "fixed")];

#[tokio::test]
async fn an_option_that_is_left_out_matches_any_waiting_room() {
    let server = Server::start(QUICK_ROOMS).await;
    let window = quick_join(&server, CLOSING).await;
    let bot = quick_join(&server, &[]).await;
    assert_eq!((bot.code, bot.options), (window.code.clone(), window.options));
    assert_ne!(quick_join(&server, FIXED).await.code, window.code);
}

#[tokio::test]
async fn a_room_takes_the_first_choice_that_is_named_for_an_option_that_was_left_out() {
    let server = Server::start(QUICK_ROOMS).await;
    let bot = quick_join(&server, &[]).await;
    let server = server.restart(Signal::TERM).await;
    let window = quick_join(&server, &[("field", "closing"), ("speed", "turbo")]).await;
    assert_eq!((&window.code, &*window.options["field"]), (&bot.code, "closing"));
    assert_eq!(millis(window.turn_interval), 110);
    assert_ne!(quick_join(&server, FIXED).await.code, bot.code);
}

#[tokio::test]
async fn a_room_that_somebody_has_picked_keeps_its_options() {
    let server = Server::start(QUICK_ROOMS).await;
    let picked = quick_join(&server, &[]).await;
    server.join_room(&picked.code, "Bo", false).await.unwrap();
    let created = server.create_room(arena(4)).await.unwrap().room.unwrap();
    let closing = quick_join(&server, CLOSING).await;
    assert!(![picked.code, created.code].contains(&closing.code));
}

#[tokio::test]
async fn people_at_one_screen_get_a_room_with_seats_for_them_all() {
    let server = Server::start(QUICK_ROOMS).await;
    let ann = server.host(room("bomber", 4)).await;
    server.join_room(&ann.code(), "Bo", false).await.unwrap();
    let code_for = async |seats| {
        let request = QuickJoinRequest { mode: "bomber".into(), seats, ..Default::default() };
        let joined = server.rooms().quick_join(request).await?.into_inner();
        Ok(joined.ticket.unwrap().room.unwrap().code)
    };
    assert_refused(code_for(5).await, Code::InvalidArgument, "not 5");
    assert_eq!(code_for(2).await.unwrap(), ann.code());
    assert_ne!(code_for(2).await.unwrap(), ann.code());
}
