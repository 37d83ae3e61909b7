//! Seeded arbitrary requests to every RPC, built from the protocol's own descriptors.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use prost::{
    Message,
    encoding::{self, WireType},
};
use prost_types::{
    DescriptorProto, FieldDescriptorProto, FileDescriptorSet,
    field_descriptor_proto::{Label, Type},
};

use crate::harness::*;

const ROUNDS: usize = 40;
const NUMBERS: [u64; 9] = [3, 4, 26, 27, 256, 65_536, 1 << 31, u32::MAX as u64, u64::MAX];
const ODD_TEXTS: [&str; 7] =
    ["", " ", "\0", "é👩‍🚀\u{202E}", "'; DROP TABLE results; --", "../..", "{}%n"];

/// Makes requests that are mostly sensible, so that they get past the first check.
struct Inventor {
    rng: Rng,
    messages: BTreeMap<String, DescriptorProto>,
    /// Good values by the name of their field. Answers add to them.
    known: BTreeMap<&'static str, Vec<Vec<u8>>>,
}

impl Inventor {
    fn message(&mut self, type_name: &str) -> Vec<u8> {
        let mut encoded = Vec::new();
        for field in self.messages[type_name].field.clone() {
            let is_rare = field.proto3_optional() || field.label() == Label::Repeated;
            let in_ten = if is_rare {
                2
            } else if field.oneof_index.is_some() {
                4
            } else {
                9
            };
            if self.rng.u8(..10) < in_ten {
                self.field(&field, &mut encoded);
            }
        }
        encoded
    }

    fn field(&mut self, field: &FieldDescriptorProto, encoded: &mut Vec<u8>) {
        let tag = field.number().try_into().unwrap();
        let bytes = match field.r#type() {
            Type::Message => self.message(field.type_name()),
            Type::String | Type::Bytes => self.text(field.name()),
            _ => {
                let wild = self.rng.choice(NUMBERS).filter(|_| self.rng.u8(..5) == 0);
                encoding::encode_key(tag, WireType::Varint, encoded);
                return encoding::encode_varint(wild.unwrap_or(self.rng.u64(..3)), encoded);
            }
        };
        encoding::bytes::encode(tag, &bytes, encoded);
    }

    fn text(&mut self, field: &str) -> Vec<u8> {
        let recent: Vec<_> = self.known.get(field).into_iter().flatten().rev().take(8).collect();
        match (self.rng.u8(..12), self.rng.choice(recent)) {
            (0, _) => "ä".repeat(self.rng.usize(..2000)).into(),
            (2.., Some(known)) => known.clone(),
            _ => self.rng.choice(ODD_TEXTS).unwrap().into(),
        }
    }

    fn learn(&mut self, field: &'static str, value: impl Into<Vec<u8>>) {
        self.known.entry(field).or_default().push(value.into());
    }

    fn learn_from(&mut self, method: &str, answer: &[u8]) {
        match method {
            "Start" => self.learn("token", StartResponse::decode(answer).unwrap().token),
            "OpenReplay" => {
                self.learn("replay_id", OpenReplayResponse::decode(answer).unwrap().replay_id)
            }
            "ExportReplay" => {
                self.learn("file", ExportReplayResponse::decode(answer).unwrap().file)
            }
            "CreateRoom" | "QuickJoin" | "JoinRoom" | "LoadGame" => {
                let ticket = CreateRoomResponse::decode(answer).unwrap().ticket.unwrap();
                self.learn("token", ticket.token);
                self.learn("code", ticket.room.unwrap().code);
            }
            _ => {}
        }
    }
}

#[tokio::test]
async fn no_request_makes_the_server_fail() {
    let files = FileDescriptorSet::decode(snakepit_proto::FILE_DESCRIPTOR_SET).unwrap().file;
    let mut messages = BTreeMap::new();
    for message in files.iter().flat_map(|file| &file.message_type) {
        let name = format!(".snakepit.v1.{}", message.name());
        messages.extend(
            message
                .nested_type
                .iter()
                .map(|nested| (format!("{name}.{}", nested.name()), nested.clone())),
        );
        messages.insert(name, message.clone());
    }
    let seed = std::env::var("SNAKEPIT_TEST_SEED").map_or(1, |seed| seed.parse().unwrap());
    let mut inventor = Inventor { rng: Rng::with_seed(seed), messages, known: BTreeMap::new() };
    for (field, values) in [
        ("mode", &["classic", "stages", "arena", "bomber"][..]),
        ("key", &["speed", "size", "tasks"]),
        ("value", &["fast", "small", "on"]),
        ("player_name", &["Ann", ""]),
        ("player_key", &[KEY, OTHER_KEY]),
    ] {
        values.iter().for_each(|&value| inventor.learn(field, value));
    }
    let services = files.iter().flat_map(|file| &file.service);
    let methods: Vec<_> = services
        .flat_map(|service| service.method.iter().map(move |method| (service.name(), method)))
        .collect();

    let server = Server::start(&format!("games.checkpoint_seconds = 0.1\n{QUICK_ROOMS}")).await;
    let bystander = server.scoring_game("Bystander").await;
    let mut served = BTreeSet::new();
    for &(service, method) in methods.iter().cycle().take(ROUNDS * methods.len()) {
        let path = format!("/snakepit.v1.{service}/{}", method.name());
        let count = if method.client_streaming() { 4 } else { 1 };
        let requests: Vec<_> = (0..count).map(|_| inventor.message(method.input_type())).collect();
        match server.call(&path, requests.clone()).await {
            Ok(answer) => {
                inventor.learn_from(method.name(), &answer);
                served.insert(method.name());
            }
            Err(status) => {
                let is_failure =
                    [Code::Internal, Code::Unknown, Code::Unimplemented].contains(&status.code());
                assert!(
                    !is_failure && status.message().ends_with('.'),
                    "{path} {requests:?}: {status}"
                );
            }
        }
        let noise = std::iter::repeat_with(|| inventor.rng.u8(..)).take(12).collect();
        let _ = server.call(&path, vec![noise]).await;
    }

    assert!(served.len() > methods.len() * 2 / 3, "too few requests got in: {served:?}");
    assert_eq!(server.resume(&bystander.token).await.frame, bystander.frame);
    let site = server.site.clone();
    server.stop(Signal::TERM).await;
    site.run(&["verify"]).await.succeeds();
}
