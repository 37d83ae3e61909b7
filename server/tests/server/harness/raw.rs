//! Calls made of bytes, whose answers a test may leave unread.

use snakepit_proto::BytesCodec;
use tonic::{Request, Status, Streaming, client::Grpc};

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
        Ok(grpc
            .streaming(request, path.parse().unwrap(), BytesCodec::default())
            .await?
            .into_inner())
    }

    /// Sends the messages, and gives the first answer.
    pub async fn call(&self, path: &str, messages: Vec<Vec<u8>>) -> Result<Vec<u8>, Status> {
        Ok(soon(self.begin(path, messages).await?.message()).await?.unwrap_or_default())
    }
}
