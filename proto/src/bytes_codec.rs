//! Lets tonic frame messages that stay encoded.

use std::marker::PhantomData;

use prost::bytes::{Buf, BufMut, Bytes};
use tonic::{
    Status,
    codec::{BufferSettings, Codec, DecodeBuf, Decoder, EncodeBuf, Encoder},
};

/// Passes messages on as the bytes that they are, in a `Bytes` or a `Vec<u8>`.
#[derive(Default)]
pub struct BytesCodec<T>(PhantomData<T>);

/// They start small, since a node holds a pair for each stream that it forwards.
fn buffers() -> BufferSettings {
    BufferSettings::new(512, 32 << 10)
}

impl<T: AsRef<[u8]> + From<Bytes> + Send + 'static> Codec for BytesCodec<T> {
    type Encode = T;
    type Decode = T;
    type Encoder = Self;
    type Decoder = Self;

    fn encoder(&mut self) -> Self {
        Self(PhantomData)
    }

    fn decoder(&mut self) -> Self {
        Self(PhantomData)
    }
}

impl<T: AsRef<[u8]>> Encoder for BytesCodec<T> {
    type Item = T;
    type Error = Status;

    fn encode(&mut self, message: T, buffer: &mut EncodeBuf<'_>) -> Result<(), Status> {
        buffer.put_slice(message.as_ref());
        Ok(())
    }

    fn buffer_settings(&self) -> BufferSettings {
        buffers()
    }
}

impl<T: From<Bytes>> Decoder for BytesCodec<T> {
    type Item = T;
    type Error = Status;

    fn decode(&mut self, buffer: &mut DecodeBuf<'_>) -> Result<Option<T>, Status> {
        Ok(Some(buffer.copy_to_bytes(buffer.remaining()).into()))
    }

    fn buffer_settings(&self) -> BufferSettings {
        buffers()
    }
}
