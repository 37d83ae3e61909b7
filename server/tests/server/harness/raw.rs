//! Calls made of bytes, whose answers a test may leave unread.

use prost::bytes::{Buf, BufMut};
use tonic::{
    Request, Status, Streaming,
    client::Grpc,
    codec::{Codec, DecodeBuf, Decoder, EncodeBuf, Encoder},
};

use super::{Client, soon};

impl Client {
    /// Sends the messages, and waits only for the headers of the answer.
    pub async fn begin(
        &self,
        path: &str,
        messages: Vec<Vec<u8>>,
    ) -> Result<Streaming<Vec<u8>>, Status> {
        let mut grpc = Grpc::new(self.0.clone());
        grpc.ready().await.unwrap();
        let request = Request::new(tokio_stream::iter(messages));
        Ok(grpc.streaming(request, path.parse().unwrap(), Raw).await?.into_inner())
    }

    /// Sends the messages, and gives the first answer.
    pub async fn call(&self, path: &str, messages: Vec<Vec<u8>>) -> Result<Vec<u8>, Status> {
        Ok(soon(self.begin(path, messages).await?.message()).await?.unwrap_or_default())
    }
}

/// Passes messages on as the bytes that they are.
struct Raw;

impl Codec for Raw {
    type Encode = Vec<u8>;
    type Decode = Vec<u8>;
    type Encoder = Self;
    type Decoder = Self;

    fn encoder(&mut self) -> Self {
        Self
    }

    fn decoder(&mut self) -> Self {
        Self
    }
}

impl Encoder for Raw {
    type Item = Vec<u8>;
    type Error = Status;

    fn encode(&mut self, message: Vec<u8>, buffer: &mut EncodeBuf<'_>) -> Result<(), Status> {
        buffer.put_slice(&message);
        Ok(())
    }
}

impl Decoder for Raw {
    type Item = Vec<u8>;
    type Error = Status;

    fn decode(&mut self, buffer: &mut DecodeBuf<'_>) -> Result<Option<Vec<u8>>, Status> {
        Ok(Some(buffer.copy_to_bytes(buffer.remaining()).into()))
    }
}
