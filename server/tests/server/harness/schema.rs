//! The current protocol as its descriptors declare it, and a decoder for any of its messages.

use std::collections::{BTreeMap, BTreeSet};

use prost::{
    Message,
    encoding::{WireType, decode_key, decode_varint, encode_key, encode_varint},
};
use prost_types::{
    DescriptorProto, FieldDescriptorProto, FileDescriptorSet, MethodDescriptorProto,
    field_descriptor_proto::Type,
};
use snakepit_proto::v1::FILE_DESCRIPTOR_SET;

pub struct Rpc {
    /// Such as `/snakepit.v1.GameService/Start`.
    pub path: String,
    pub method: MethodDescriptorProto,
}

/// A field's value as it is encoded.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(u64),
    /// A string, bytes or a message.
    Bytes(Vec<u8>),
}

/// One field that is set in a message, at any depth.
pub struct Found {
    /// Such as `.snakepit.v1.Entrant.bot`.
    pub full_name: String,
    pub name: String,
    pub value: Value,
}

pub struct Schema {
    pub rpcs: Vec<Rpc>,
    /// By full name.
    messages: BTreeMap<String, DescriptorProto>,
}

impl Schema {
    pub fn current() -> Self {
        let mut schema = Self { rpcs: Vec::new(), messages: BTreeMap::new() };
        for file in FileDescriptorSet::decode(FILE_DESCRIPTOR_SET).unwrap().file {
            schema.add_messages(&format!(".{}", file.package()), &file.message_type);
            for service in &file.service {
                schema.rpcs.extend(service.method.iter().map(|method| Rpc {
                    path: format!("/{}.{}/{}", file.package(), service.name(), method.name()),
                    method: method.clone(),
                }));
            }
        }
        schema
    }

    fn add_messages(&mut self, scope: &str, messages: &[DescriptorProto]) {
        for message in messages {
            let name = format!("{scope}.{}", message.name());
            self.add_messages(&name, &message.nested_type);
            self.messages.insert(name, message.clone());
        }
    }

    pub fn fields(&self, message: &str) -> &[FieldDescriptorProto] {
        &self.messages[message].field
    }

    /// The full names of the fields that a message can hold, at any depth.
    pub fn all_fields(&self, message: &str) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        let mut unvisited = vec![message];
        while let Some(message) = unvisited.pop() {
            for field in self.fields(message) {
                let is_new = names.insert(format!("{message}.{}", field.name()));
                if is_new && field.r#type() == Type::Message {
                    unvisited.push(field.type_name());
                }
            }
        }
        names
    }

    /// The fields that are set in an encoded message, which must be well formed.
    pub fn decode(&self, message: &str, mut encoded: &[u8]) -> Vec<Found> {
        let mut found = Vec::new();
        while !encoded.is_empty() {
            let (field, value) = self.read_field(message, &mut encoded);
            if let (Type::Message, Value::Bytes(bytes)) = (field.r#type(), &value) {
                found.extend(self.decode(field.type_name(), bytes));
            }
            let full_name = format!("{message}.{}", field.name());
            found.push(Found { full_name, name: field.name().into(), value });
        }
        found
    }

    /// Returns an encoded message without the fields, at any depth, whose full names are not in
    /// `kept`. The result is what a protocol with only the kept fields would have encoded.
    pub fn retain(&self, message: &str, mut encoded: &[u8], kept: &BTreeSet<String>) -> Vec<u8> {
        let mut retained = Vec::new();
        while !encoded.is_empty() {
            let start = encoded;
            let (field, value) = self.read_field(message, &mut encoded);
            if !kept.contains(&format!("{message}.{}", field.name())) {
                continue;
            }
            if let (Type::Message, Value::Bytes(bytes)) = (field.r#type(), &value) {
                let inner = self.retain(field.type_name(), bytes, kept);
                encode_key(field.number() as u32, WireType::LengthDelimited, &mut retained);
                encode_varint(inner.len() as u64, &mut retained);
                retained.extend(inner);
            } else {
                retained.extend(&start[..start.len() - encoded.len()]);
            }
        }
        retained
    }

    /// Takes the next field off the front of an encoded message.
    fn read_field(&self, message: &str, encoded: &mut &[u8]) -> (&FieldDescriptorProto, Value) {
        let (tag, wire_type) = decode_key(encoded).unwrap();
        let length = match wire_type {
            WireType::Varint => None,
            WireType::ThirtyTwoBit => Some(4),
            WireType::SixtyFourBit => Some(8),
            _ => Some(decode_varint(encoded).unwrap() as usize),
        };
        let value = match length {
            None => Value::Number(decode_varint(encoded).unwrap()),
            Some(length) => Value::Bytes(encoded.split_off(..length).unwrap().to_vec()),
        };
        let field = self.fields(message).iter().find(|field| field.number() == tag as i32);
        (field.unwrap_or_else(|| panic!("{message} has no field {tag}")), value)
    }
}
