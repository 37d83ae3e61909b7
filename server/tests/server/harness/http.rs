//! HTTP/1.1 by hand, so that a request goes out exactly as it is written.

use std::net::SocketAddr;

use prost::Message;
use tokio::{
    io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt},
    net::TcpStream,
};

use super::soon;

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    head: String,
    pub body: Vec<u8>,
}

impl Answer {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into()
    }
}

/// `request` is a method and a path.
pub async fn send(address: SocketAddr, request: &str, headers: &[&str], body: &[u8]) -> Answer {
    exchange(TcpStream::connect(address).await.unwrap(), address, request, headers, body).await
}

/// Makes a gRPC-Web call. `method` is the part of the path after the package.
pub async fn call(
    address: SocketAddr,
    method: &str,
    request: impl Message,
    headers: &[&str],
) -> Answer {
    let message = request.encode_to_vec();
    let body = [&[0], &(message.len() as u32).to_be_bytes()[..], &message].concat();
    let headers = [&["content-type: application/grpc-web+proto"], headers].concat();
    send(address, &format!("POST /snakepit.v1.{method}"), &headers, &body).await
}

/// Like `send`, on a connection of the caller's.
pub async fn exchange(
    mut socket: impl AsyncRead + AsyncWrite + Unpin,
    address: SocketAddr,
    request: &str,
    headers: &[&str],
    body: &[u8],
) -> Answer {
    let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
    let length = body.len();
    let head = format!(
        "{request} HTTP/1.1\r\nhost: {address}\r\nconnection: close\r\ncontent-length: {length}\r\n{headers}\r\n"
    );
    socket.write_all(&[head.as_bytes(), body].concat()).await.unwrap();
    let mut bytes = Vec::new();
    soon(socket.read_to_end(&mut bytes)).await.unwrap();

    let end = bytes.windows(4).position(|window| window == b"\r\n\r\n").unwrap();
    let head = String::from_utf8(bytes[..end].into()).unwrap();
    let body = &bytes[end + 4..];
    let is_chunked = head.to_lowercase().contains("transfer-encoding: chunked");
    let body = if is_chunked { join_chunks(body) } else { body.into() };
    Answer { status: head[9..12].parse().unwrap(), head, body }
}

fn join_chunks(mut rest: &[u8]) -> Vec<u8> {
    let mut body = Vec::new();
    while let Some(end) = rest.iter().position(|&byte| byte == b'\r').filter(|&end| end > 0) {
        let length = usize::from_str_radix(str::from_utf8(&rest[..end]).unwrap(), 16).unwrap();
        body.extend(&rest[end + 2..][..length]);
        rest = rest.get(end + length + 4..).unwrap_or_default();
    }
    body
}
