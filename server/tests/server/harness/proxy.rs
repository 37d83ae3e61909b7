//! nginx and HAProxy with the shipped configs, in which only paths and addresses are changed.

use std::{
    fs,
    net::{SocketAddr, TcpListener},
};

use tokio::net::TcpStream;
use tonic::transport::{Certificate, Endpoint};

use super::{Client, Process, Site, eventually, tls};

/// What the servers behind a proxy need in their config.
pub const TRUST_PROXY: &str = "[proxy]\ntrusted = ['127.0.0.1']\n";

pub struct Proxy {
    pub address: SocketAddr,
    pub authority: Certificate,
    _process: Process,
    _site: Site,
}

impl Proxy {
    pub async fn nginx(server: SocketAddr) -> Self {
        Self::nginx_with(|address| {
            include_str!("../../../../packaging/proxy/nginx.conf")
                .replace("listen 443", &format!("listen {address}"))
                .replace("127.0.0.1:50051", &server.to_string())
                .replace("/etc/snakepit/fullchain.pem", "proxy.pem")
                .replace("/etc/snakepit/privkey.pem", "proxy.key")
        })
        .await
    }

    /// Not the shipped config, but the shortest that works: no TLS, and no header is set.
    pub async fn bare_nginx(server: SocketAddr) -> Self {
        Self::nginx_with(|address| {
            format!("server {{ listen {address}; location / {{ proxy_pass http://{server}; }} }}")
        })
        .await
    }

    async fn nginx_with(servers: impl FnOnce(SocketAddr) -> String) -> Self {
        Self::start("/usr/sbin/nginx", &["-p", ".", "-e", "stderr", "-c"], |address| {
            let servers = servers(address);
            let folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
                .map(|kind| format!("{kind}_temp_path .;"))
                .concat();
            format!(
                "daemon off; master_process off; pid nginx.pid; events {{}}
                 http {{ access_log off; {folders}\n{servers} }}"
            )
        })
        .await
    }

    /// In round robin.
    pub async fn haproxy(servers: &[SocketAddr]) -> Self {
        Self::start("/usr/sbin/haproxy", &["-db", "-f"], |address| {
            let shipped = include_str!("../../../../packaging/proxy/haproxy.cfg")
                .replace("bind :443", &format!("bind {address}"))
                .replace("/etc/snakepit/combined.pem", "combined.pem");
            let adapt = |line: &str| match line.split_whitespace().next() {
                Some("user" | "group") => String::new(),
                Some("server") => (servers.iter().zip(1..))
                    .map(|(server, number)| {
                        let line = line.replace("127.0.0.1:50051", &server.to_string());
                        line.replace("node1", &format!("node{number}")) + "\n"
                    })
                    .collect(),
                _ => format!("{line}\n"),
            };
            shipped.lines().map(adapt).collect()
        })
        .await
    }

    async fn start(
        program: &str,
        flags: &[&str],
        config: impl FnOnce(SocketAddr) -> String,
    ) -> Self {
        let site = Site::new("");
        let authority = tls::certify(&site, "proxy");
        let parts = ["proxy.pem", "proxy.key"].map(|name| fs::read(site.path(name)).unwrap());
        site.write("combined.pem", parts.concat());
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        site.write("proxy.conf", config(address));
        let process =
            Process::spawn(site.command(program).args(flags).arg(site.path("proxy.conf")));
        eventually(async || TcpStream::connect(address).await.is_ok()).await;
        Self { address, authority, _process: process, _site: site }
    }

    pub fn endpoint(&self) -> Endpoint {
        tls::endpoint(self.address, self.authority.clone())
    }

    /// A connection from another loopback address.
    pub fn visitor(&self, number: u8) -> Client {
        Client::new(self.endpoint().local_address(Some([127, 0, 0, number].into())))
    }
}
