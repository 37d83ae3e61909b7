//! Makes up requests. Most of their values are sensible, so that they get past the first check.

use std::collections::BTreeMap;

use fastrand::Rng;
use prost::encoding::{self, WireType};
use prost_types::{
    FieldDescriptorProto,
    field_descriptor_proto::{Label, Type},
};

use crate::harness::schema::{Found, Schema, Value};

const ODD_NUMBERS: [u64; 9] = [3, 4, 26, 27, 256, 65_536, 1 << 31, u32::MAX as u64, u64::MAX];
const ODD_TEXTS: [&str; 7] =
    ["", " ", "\0", "é👩‍🚀\u{202E}", "'; DROP TABLE results; --", "../..", "{}%n"];
/// Fields of requests whose good values come in answers under another name.
const ALIASES: [(&str, &str); 4] = [
    ("together", "token"),
    ("race_result_id", "result_id"),
    ("room_code", "code"),
    ("before", "next_before"),
];
/// Nearly every call that has one of these fields is refused without it.
const ESSENTIAL: [&str; 6] = ["token", "mode", "code", "replay_id", "entrant", "player_key"];

pub struct Inventor<'a> {
    pub rng: Rng,
    schema: &'a Schema,
    /// Good values by the name of their field. Those that were taught come before those from answers.
    known: BTreeMap<String, Vec<Value>>,
    /// The chance of an odd value in each field of the present request.
    oddness: f32,
}

impl<'a> Inventor<'a> {
    pub fn new(schema: &'a Schema, rng: Rng) -> Self {
        Self { rng, schema, known: BTreeMap::new(), oddness: 0.0 }
    }

    pub fn teach(&mut self, field: &str, value: impl Into<Vec<u8>>) {
        self.remember(field, Value::Bytes(value.into()));
    }

    pub fn learn(&mut self, answer: Vec<Found>) {
        // Lists name every mode, but the requests should keep to the mode that is being played.
        for found in answer.into_iter().filter(|found| !["mode", "options"].contains(&&*found.name))
        {
            self.remember(&found.name, found.value);
        }
    }

    fn remember(&mut self, field: &str, value: Value) {
        let values = self.known.entry(field.into()).or_default();
        if !values.contains(&value) {
            values.push(value);
        }
    }

    pub fn request(&mut self, message: &str) -> Vec<u8> {
        self.oddness = self.rng.choice([0.0, 0.0, 0.1, 0.4]).unwrap();
        self.message(message)
    }

    fn is_odd(&mut self) -> bool {
        self.rng.f32() < self.oddness
    }

    fn message(&mut self, message: &str) -> Vec<u8> {
        let mut encoded = Vec::new();
        for field in self.schema.fields(message) {
            let count = match field.label() {
                _ if ESSENTIAL.contains(&field.name()) => usize::from(!self.is_odd()),
                Label::Repeated => self.rng.choice([0, 0, 1, 2]).unwrap(),
                _ => usize::from(self.rng.bool()),
            };
            for _ in 0..count {
                self.field(field, &mut encoded);
            }
        }
        encoded
    }

    fn field(&mut self, field: &FieldDescriptorProto, encoded: &mut Vec<u8>) {
        let tag = field.number().try_into().unwrap();
        match field.r#type() {
            Type::Message => {
                // Only a map's entries are reused whole, since a key and its value belong together.
                let entry = (field.label() == Label::Repeated).then(|| self.known_bytes(field));
                let bytes = entry.flatten().unwrap_or_else(|| self.message(field.type_name()));
                encoding::bytes::encode(tag, &bytes, encoded);
            }
            Type::String | Type::Bytes => {
                let bytes = self.known_bytes(field).unwrap_or_else(|| self.odd_text().into());
                encoding::bytes::encode(tag, &bytes, encoded);
            }
            Type::Double | Type::Fixed64 | Type::Sfixed64 => {
                encoding::fixed64::encode(tag, &self.number(field), encoded);
            }
            Type::Float | Type::Fixed32 | Type::Sfixed32 => {
                encoding::fixed32::encode(tag, &(self.number(field) as u32), encoded);
            }
            _ => {
                encoding::encode_key(tag, WireType::Varint, encoded);
                encoding::encode_varint(self.number(field), encoded);
            }
        }
    }

    /// The first few known values belong to the game that the test has set up, and are preferred.
    fn known(&mut self, field: &FieldDescriptorProto) -> Option<Value> {
        let alias = ALIASES.iter().find(|(name, _)| *name == field.name());
        let values = self.known.get(alias.map_or(field.name(), |(_, alias)| alias))?;
        let among = if self.rng.bool() { values.len().min(3) } else { values.len() };
        let value = values[self.rng.usize(..among)].clone();
        (!self.is_odd()).then_some(value)
    }

    fn known_bytes(&mut self, field: &FieldDescriptorProto) -> Option<Vec<u8>> {
        match self.known(field)? {
            Value::Bytes(bytes) => Some(bytes),
            Value::Number(_) => None,
        }
    }

    fn number(&mut self, field: &FieldDescriptorProto) -> u64 {
        match self.known(field) {
            Some(Value::Number(number)) if self.rng.u8(..4) > 0 => number,
            _ if self.is_odd() => self.rng.choice(ODD_NUMBERS).unwrap(),
            _ => self.rng.u64(..5),
        }
    }

    fn odd_text(&mut self) -> String {
        match self.rng.u8(..8) {
            0 => "ä".repeat(self.rng.usize(..2000)),
            _ => self.rng.choice(ODD_TEXTS).unwrap().into(),
        }
    }
}
