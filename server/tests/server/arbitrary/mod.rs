//! Seeded arbitrary requests to every RPC, with every field, in every mode.
//!
//! The RPCs and fields come from the descriptors of the current `.proto` files, and the modes from
//! `ListModes`. The test goes on until the server has accepted each of them, and fails if it never
//! does. A new field that takes only particular values needs one taught in [`teach_values`].

mod inventor;

use std::{collections::BTreeSet, fs, iter::repeat_n, time::Duration};

use fastrand::Rng;
use prost::{Message, encoding};
use tokio::time::timeout;
use tonic::Status;

use self::inventor::Inventor;
use crate::{
    harness::{
        schema::{Found, Rpc, Schema, Value},
        *,
    },
    ladder::quick_ladder,
};

/// Each round sets up every mode in every situation, and makes arbitrary calls around each.
const MAX_ROUNDS: usize = 30;
/// How often each RPC is called in a situation.
const CALLS: usize = 2;
/// An RPC with something left to reach gets this many more calls before the others, and among them.
const EXTRA_CALLS: usize = 16;
const STREAMED_MESSAGES: usize = 4;
/// How long a stream is read for further answers. A slow machine only checks fewer of them.
const STREAM_PATIENCE: Duration = Duration::from_millis(10);

/// The state of the game whose tokens most requests carry.
#[derive(Clone, Copy, PartialEq)]
enum Situation {
    Alone,
    Waiting,
    /// The countdown is long, since a spectator may bet.
    Betting,
    Running,
}

impl Situation {
    fn all_of(mode: &Mode) -> Vec<Self> {
        let mut all = Vec::from_iter((mode.min_players <= 1).then_some(Self::Alone));
        if mode.clock() == Clock::Server {
            all.extend([Self::Waiting, Self::Betting, Self::Running]);
        }
        all
    }
}

/// A game that the test has set up.
struct Game {
    /// The players' tokens.
    tokens: Vec<String>,
    /// These keep their streams open.
    members: Vec<Member>,
}

async fn set_up(server: &Server, mode: &Mode, situation: Situation) -> Game {
    if mode.clock() == Clock::Client {
        let request =
            StartRequest { mode: mode.id.clone(), player_key: key_of("Ann"), ..Default::default() };
        let answer = server.call("/snakepit.v1.GameService/Start", vec![request.encode_to_vec()]);
        let started = StartResponse::decode(&answer.await.unwrap()[..]).unwrap();
        return Game { tokens: vec![started.token], members: Vec::new() };
    }
    let is_alone = situation == Situation::Alone;
    let wanted_players = if is_alone { 1 } else { mode.min_players.max(2) };
    let request = CreateRoomRequest { held: !is_alone, ..room(&mode.id, wanted_players) };
    let mut members = vec![server.host(request).await];
    let code = members[0].code();
    if !is_alone {
        members.push(server.join_keyed(&code, "Bo").await.unwrap());
    }
    let tokens = members.iter().map(|member| member.token.clone()).collect();
    if situation == Situation::Betting {
        let request = JoinRoomRequest { code, entrant: keyed_entrant("Cy"), spectate: true };
        members.push(server.enter(request).await.unwrap());
    }
    if matches!(situation, Situation::Betting | Situation::Running) {
        members[0].start_match().await.unwrap();
    }
    if situation == Situation::Running {
        members[0].until(|host| host.room().state >= RoomState::Running.into()).await;
    }
    Game { tokens, members }
}

fn teach_values(inventor: &mut Inventor, mode: &Mode, game: &Game) {
    inventor.teach("mode", &*mode.id);
    inventor.teach("day", "2025-06-01");
    inventor.teach("file", map(15, ""));
    inventor.teach("text", map(15, ""));
    for name in ["Ann", "Bo"] {
        inventor.teach("player_name", name);
        inventor.teach("player_key", key_of(name));
    }
    for token in game.tokens.iter().chain(game.members.iter().map(|member| &member.token)) {
        inventor.teach("token", &**token);
    }
    if let Some(host) = game.members.first() {
        inventor.teach("code", host.code());
    }

    let mut choices = Vec::new();
    for option in &mode.options {
        choices.extend(option.choices.iter().map(|choice| (&*option.id, choice.id.clone())));
    }
    if mode.has_maps {
        choices.extend([("practice", "1".into()), ("map", map(15, ""))]);
    }
    if mode.has_daily_game {
        choices.extend([("day", "today".into()), ("day", "2025-06-01".into())]);
    }
    inventor.rng.shuffle(&mut choices);
    for (id, choice) in choices {
        let mut entry = Vec::new();
        encoding::string::encode(1, &id.to_owned(), &mut entry);
        encoding::string::encode(2, &choice, &mut entry);
        inventor.teach("options", entry);
    }
}

/// Left to chance, a game's id and its key would seldom meet in one request.
async fn teach_a_game_to_reclaim(inventor: &mut Inventor<'_>, server: &Server, schema: &Schema) {
    let key = key_of("Di");
    let request = StartRequest { player_key: key.clone(), ..classic("Di") };
    server.start_game(request).await.advance().await;
    let kept = poll(async || server.profile(&key).await.unfinished.pop()).await;
    inventor.learn(schema.decode(".snakepit.v1.KeptGame", &kept.encode_to_vec()));
    inventor.teach("player_key", key);
}

/// What the server has not yet accepted.
#[derive(Debug)]
struct Unreached {
    rpcs: BTreeSet<String>,
    /// A field is reached by a request in which it is neither zero nor empty.
    fields: BTreeSet<String>,
    /// A mode is reached by a request that carries an input for a game in progress.
    modes: BTreeSet<String>,
}

impl Unreached {
    fn everything(schema: &Schema, modes: &[Mode]) -> Self {
        let requests = schema.rpcs.iter().map(|rpc| rpc.method.input_type());
        Self {
            rpcs: schema.rpcs.iter().map(|rpc| rpc.path.clone()).collect(),
            fields: requests.flat_map(|request| schema.all_fields(request)).collect(),
            modes: modes.iter().map(|mode| mode.id.clone()).collect(),
        }
    }

    fn is_empty(&self) -> bool {
        self.rpcs.is_empty() && self.fields.is_empty() && self.modes.is_empty()
    }

    fn concerns(&self, schema: &Schema, rpc: &Rpc) -> bool {
        let fields = schema.all_fields(rpc.method.input_type());
        let takes_input = fields.iter().any(|field| field.ends_with(".input"));
        self.rpcs.contains(&rpc.path)
            || !self.fields.is_disjoint(&fields)
            || (takes_input && !self.modes.is_empty())
    }

    fn strike_out(&mut self, rpc: &Rpc, request: &[Found]) {
        self.rpcs.remove(&rpc.path);
        let blank = [Value::Number(0), Value::Bytes(Vec::new())];
        for field in request.iter().filter(|field| !blank.contains(&field.value)) {
            self.fields.remove(&field.full_name);
        }
    }
}

fn steers(request: &[Found], game: &Game) -> bool {
    let is_its_token = |field: &Found| {
        game.tokens.iter().any(|token| field.value == Value::Bytes(token.clone().into()))
    };
    request.iter().any(|field| field.name == "input") && request.iter().any(is_its_token)
}

/// Gives the answers that came before any refusal. A refusal must be a deliberate one, in a sentence.
async fn call(server: &Server, rpc: &Rpc, requests: &[Vec<u8>]) -> Vec<Vec<u8>> {
    let mut answers = Vec::new();
    let read = async {
        let mut stream = server.begin(&rpc.path, requests.to_vec()).await?;
        answers.extend(soon(stream.message()).await?);
        while answers.len() < requests.len()
            && let Ok(next) = timeout(STREAM_PATIENCE, stream.message()).await
            && let Some(answer) = next?
        {
            answers.push(answer);
        }
        Ok::<_, Status>(())
    };
    if let Err(status) = read.await {
        let is_failure =
            [Code::Internal, Code::Unknown, Code::Unimplemented].contains(&status.code());
        let is_sentence = status.message().ends_with('.');
        assert!(!is_failure && is_sentence, "{} {requests:?}: {status}", rpc.path);
    }
    answers
}

/// Calls every RPC several times, in any order.
async fn call_everything(
    server: &Server,
    schema: &Schema,
    (mode, situation): (&Mode, Situation),
    rng: Rng,
    unreached: &mut Unreached,
) {
    let game = set_up(server, mode, situation).await;
    let mut inventor = Inventor::new(schema, rng);
    teach_values(&mut inventor, mode, &game);
    if unreached.fields.iter().any(|field| field.contains("ReclaimRequest")) {
        teach_a_game_to_reclaim(&mut inventor, server, schema).await;
    }
    for rpc in &schema.rpcs {
        let noise = std::iter::repeat_with(|| inventor.rng.u8(..)).take(12).collect();
        let _ = server.call(&rpc.path, vec![noise]).await;
    }
    // What is left to reach is also tried first, before other calls have changed the situation.
    let wanted = schema.rpcs.iter().filter(|rpc| unreached.concerns(schema, rpc));
    let mut rpcs = Vec::from_iter(wanted.flat_map(|rpc| repeat_n(rpc, EXTRA_CALLS)));
    let mut mixed = Vec::from_iter(schema.rpcs.iter().flat_map(|rpc| repeat_n(rpc, CALLS)));
    mixed.extend(&rpcs);
    inventor.rng.shuffle(&mut rpcs);
    inventor.rng.shuffle(&mut mixed);
    rpcs.extend(mixed);

    for rpc in rpcs {
        let request_type = rpc.method.input_type();
        let count = if rpc.method.client_streaming() { STREAMED_MESSAGES } else { 1 };
        let requests: Vec<_> = (0..count).map(|_| inventor.request(request_type)).collect();
        let answers = call(server, rpc, &requests).await;
        if !answers.is_empty() {
            // Of a stream, only the first message is sure to have been read.
            let request = schema.decode(request_type, &requests[0]);
            unreached.strike_out(rpc, &request);
            if matches!(situation, Situation::Alone | Situation::Running) && steers(&request, &game)
            {
                unreached.modes.remove(&mode.id);
            }
        }
        for answer in answers {
            inventor.learn(schema.decode(rpc.method.output_type(), &answer));
        }
    }
}

#[test]
fn the_descriptors_hold_every_rpc_of_the_proto_files() {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../proto/snakepit/v1")).unwrap();
    let text: String =
        files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    let declared = text.lines().filter(|line| line.trim_start().starts_with("rpc ")).count();
    assert_eq!(Schema::current().rpcs.len(), declared);
}

#[tokio::test]
async fn no_request_makes_the_server_fail() {
    let seed = std::env::var("SNAKEPIT_TEST_SEED").map_or(1, |seed| seed.parse().unwrap());
    let mut rng = Rng::with_seed(seed);
    let schema = Schema::current();
    let ladder = quick_ladder("").replace("36000", "1");
    let config = format!("games.checkpoint_seconds = 0.1\n{QUICK_ROOMS}\n{ladder}");
    let server = Server::start(&config).await;
    let bystander = server.scoring_game("Bystander").await;
    let listed = server
        .call(
            "/snakepit.v1.GameService/ListModes",
            vec![ListModesRequest::default().encode_to_vec()],
        )
        .await;
    let modes = ListModesResponse::decode(&listed.unwrap()[..]).unwrap().modes;
    assert!(!modes.is_empty());

    let mut unreached = Unreached::everything(&schema, &modes);
    for _ in 0..MAX_ROUNDS {
        for mode in &modes {
            for situation in Situation::all_of(mode) {
                call_everything(&server, &schema, (mode, situation), rng.fork(), &mut unreached)
                    .await;
            }
        }
        if unreached.is_empty() {
            break;
        }
    }

    assert!(unreached.is_empty(), "the server accepted no request with these: {unreached:#?}");
    assert_eq!(server.resume(&bystander.token).await.frame, bystander.frame);
    let site = server.site.clone();
    server.stop(Signal::TERM).await;
    site.run(&["verify"]).await.succeeds();
}
