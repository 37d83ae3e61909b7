//! One address that leads to different servers in turn, as it does on different networks. It records
//! what clients send to each.

use std::{
    net::SocketAddr,
    sync::{Arc, Mutex},
    thread,
};

use snakepit_client::WindowArgs;
use tokio::{
    io::{self, AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    sync::{oneshot, watch},
};

use crate::{host::listen, player::command_line};

/// `Bearer ` in the Huffman code of HTTP/2's headers (RFC 7541, appendix B).
const BEARER: [u8; 5] = [0xBA, 0x51, 0xD8, 0x5B, 0x14];

type Record = Arc<Mutex<Vec<(SocketAddr, Vec<u8>)>>>;

pub struct Wiretap {
    pub address: SocketAddr,
    server: watch::Sender<SocketAddr>,
    record: Record,
    _running: oneshot::Sender<()>,
}

impl Wiretap {
    pub fn to(server: SocketAddr) -> Self {
        let (runtime, listener, address) = listen();
        let (server, target) = watch::channel(server);
        let record = Record::default();
        let shared = record.clone();
        runtime.spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(relay(client, target.clone(), shared.clone()));
            }
        });
        let (_running, dropped) = oneshot::channel();
        thread::spawn(move || runtime.block_on(dropped));
        Self { address, server, record, _running }
    }

    pub fn flags(&self) -> WindowArgs {
        command_line(&["--server", &self.address.to_string()])
    }

    /// Closes the open connections. New ones reach `server` at once, so no call has to fail.
    pub fn lead_to(&self, server: SocketAddr) {
        self.server.send_replace(server);
    }

    /// All that clients have sent to this server.
    fn sent_to(&self, server: SocketAddr) -> Vec<u8> {
        let record = self.record.lock().unwrap();
        record.iter().filter(|(to, _)| *to == server).flat_map(|(_, bytes)| bytes.clone()).collect()
    }

    pub fn has_sent(&self, server: SocketAddr, secret: impl AsRef<[u8]>) -> bool {
        let secret = secret.as_ref();
        self.sent_to(server).windows(secret.len()).any(|part| part == secret)
    }

    pub fn has_sent_a_password(&self, server: SocketAddr) -> bool {
        self.has_sent(server, BEARER)
    }

    /// The tokens that clients have sent: protobuf's field 1, with 26 capitals and digits.
    pub fn tokens_sent_to(&self, server: SocketAddr) -> Vec<String> {
        let sent = self.sent_to(server);
        let fields = sent.windows(28).filter_map(|field| field.strip_prefix(&[0x0A, 26]));
        let is_token =
            |text: &&[u8]| text.iter().all(|byte| matches!(byte, b'2'..=b'9' | b'A'..=b'Z'));
        fields.filter(is_token).map(|token| String::from_utf8_lossy(token).into()).collect()
    }
}

async fn relay(
    mut client: TcpStream,
    mut target: watch::Receiver<SocketAddr>,
    record: Record,
) -> io::Result<()> {
    let address = *target.borrow_and_update();
    let mut server = TcpStream::connect(address).await?;
    client.set_nodelay(true).and(server.set_nodelay(true))?;
    let (mut from_client, mut to_client) = client.split();
    let (mut from_server, mut to_server) = server.split();
    let requests = async {
        let mut buffer = [0; 16 << 10];
        while let count @ 1.. = from_client.read(&mut buffer).await? {
            record.lock().unwrap().push((address, buffer[..count].to_vec()));
            to_server.write_all(&buffer[..count]).await?;
        }
        Ok(())
    };
    tokio::select! {
        biased;
        _ = target.changed() => Ok(()),
        outcome = requests => outcome,
        outcome = io::copy(&mut from_server, &mut to_client) => outcome.map(drop),
    }
}
