//! The connection to one server, on which no call waits without bound.

use std::{pin::pin, sync::Arc, time::Duration};

use parking_lot::Mutex;
use snakepit_proto::{
    MAX_REPLAY_FILE,
    v1::{
        ListModesRequest, Mode, game_service_client::GameServiceClient,
        player_service_client::PlayerServiceClient, replay_service_client::ReplayServiceClient,
        room_service_client::RoomServiceClient,
    },
};
use tokio::time::{sleep, timeout};
use tonic::{
    Code, Request, Response, Status, Streaming,
    metadata::AsciiMetadataValue,
    service::{Interceptor, interceptor::InterceptedService},
    transport::{Certificate, Channel, ClientTlsConfig, Endpoint},
};

use super::{Address, Failure, Live, Network, Pending, task::Spawner};

/// A server gets this many slices to answer. Counting slices means that a stall of this
/// program, such as a laptop's sleep, is not blamed on the server.
const PATIENCE_SLICES: u32 = 10;
const PATIENCE_SLICE: Duration = Duration::from_millis(200);
/// With the patience above, this finds a frozen server within 3 s.
pub(super) const HEARTBEAT: Duration = Duration::from_millis(500);
const SLOW_CALL_HEARTBEATS: u32 = 120;
const ASK_AGAIN: Duration = Duration::from_secs(3);

/// What a private server asks for, and what proves who it is.
#[derive(Clone, Default)]
pub struct Credentials {
    /// Empty for none.
    pub password: String,
    /// The PEM certificate of a private authority.
    pub authority: Option<Vec<u8>>,
}

/// A cheap handle on one server. It connects when it is first used.
#[derive(Clone)]
pub struct Server(Arc<Shared>);

struct Shared {
    address: Address,
    route: Result<(Endpoint, Password), Failure>,
    channel: Mutex<Option<Channel>>,
    spawner: Spawner,
}

/// The clients of the server's services.
pub struct Services(Transport);

type Transport = InterceptedService<Channel, Password>;

impl Services {
    pub fn games(self) -> GameServiceClient<Transport> {
        GameServiceClient::new(self.0)
    }

    pub fn rooms(self) -> RoomServiceClient<Transport> {
        RoomServiceClient::new(self.0)
    }

    pub fn players(self) -> PlayerServiceClient<Transport> {
        PlayerServiceClient::new(self.0)
    }

    pub fn replays(self) -> ReplayServiceClient<Transport> {
        ReplayServiceClient::new(self.0).max_decoding_message_size(2 * MAX_REPLAY_FILE)
    }
}

#[derive(Clone)]
pub struct Password(Option<AsciiMetadataValue>);

impl Interceptor for Password {
    fn call(&mut self, mut request: Request<()>) -> Result<Request<()>, Status> {
        if let Some(bearer) = &self.0 {
            request.metadata_mut().insert("authorization", bearer.clone());
        }
        Ok(request)
    }
}

impl Server {
    pub fn new(network: &Network, address: Address, credentials: &Credentials) -> Self {
        let route = route(&address, credentials);
        Self(Arc::new(Shared {
            address,
            route,
            channel: Mutex::default(),
            spawner: network.spawner(),
        }))
    }

    pub fn address(&self) -> &Address {
        &self.0.address
    }

    pub(super) fn spawner(&self) -> &Spawner {
        &self.0.spawner
    }

    pub fn services(&self) -> Result<Services, Failure> {
        let (endpoint, password) = self.0.route.as_ref().map_err(Failure::clone)?;
        let channel = self.0.channel.lock().get_or_insert_with(|| endpoint.connect_lazy()).clone();
        Ok(Services(InterceptedService::new(channel, password.clone())))
    }

    /// Awaits a call that a working server answers at once.
    pub async fn call<T>(
        &self,
        call: impl Future<Output = Result<Response<T>, Status>>,
    ) -> Result<T, Failure> {
        Ok(self.patiently(call).await?.into_inner())
    }

    /// Awaits a call that takes time, for as long as the server shows signs of life.
    pub async fn slow_call<T>(
        &self,
        call: impl Future<Output = Result<Response<T>, Status>>,
    ) -> Result<T, Failure> {
        let signs_of_life = async {
            for _ in 0..SLOW_CALL_HEARTBEATS {
                sleep(HEARTBEAT).await;
                if let Err(failure @ Failure::Unavailable(_)) = self.modes().await {
                    return failure;
                }
            }
            Failure::silence()
        };
        tokio::select! {
            answer = call => Ok(answer?.into_inner()),
            failure = signs_of_life => Err(failure),
        }
    }

    /// Awaits the next message of a stream that should not end.
    pub(super) async fn next<T>(&self, stream: &mut Streaming<T>) -> Result<T, Failure> {
        self.patiently(stream.message()).await?.ok_or_else(Failure::hung_up)
    }

    async fn patiently<T>(
        &self,
        answer: impl Future<Output = Result<T, Status>>,
    ) -> Result<T, Failure> {
        let mut answer = pin!(answer);
        for _ in 0..PATIENCE_SLICES {
            if let Ok(answer) = timeout(PATIENCE_SLICE, &mut answer).await {
                return Ok(answer?);
            }
        }
        // A connection that went silent may stay so, while a new one would get through.
        *self.0.channel.lock() = None;
        Err(Failure::silence())
    }

    pub async fn modes(&self) -> Result<Vec<Mode>, Failure> {
        let mut games = self.services()?.games();
        let modes = self.call(games.list_modes(ListModesRequest {})).await?.modes;
        if modes.is_empty() { Err(Failure::incomplete()) } else { Ok(modes) }
    }

    /// Runs `question` on the network thread.
    pub fn ask<T: Send + 'static, Answer>(
        &self,
        question: impl FnOnce(Self) -> Answer,
    ) -> Pending<T>
    where
        Answer: Future<Output = Result<T, Failure>> + Send + 'static,
    {
        let answer = question(self.clone());
        self.spawner().spawn(|reporter| async move {
            let answer = answer.await;
            reporter.report(|news| *news = Some(answer));
        })
    }

    /// Runs `question` every few seconds, and wakes the window only for an answer that differs.
    pub fn keep_asking<Request, T, Answer>(
        &self,
        request: Request,
        question: impl Fn(Self, Request) -> Answer + Send + 'static,
    ) -> Live<T>
    where
        Request: Clone + Send + 'static,
        T: Clone + PartialEq + Send + 'static,
        Answer: Future<Output = Result<T, Failure>> + Send,
    {
        let server = self.clone();
        let asking = self.spawner().spawn(|reporter| async move {
            let mut last = None;
            loop {
                let answer = Some(question(server.clone(), request.clone()).await);
                if answer != last {
                    reporter.report(|news: &mut Option<_>| news.clone_from(&answer));
                    last = answer;
                }
                sleep(ASK_AGAIN).await;
            }
        });
        Live { asking, newest: None }
    }

    /// Runs `question` and waits for it, for a command without a window.
    pub fn wait_for<T>(&self, question: impl Future<Output = T>) -> T {
        self.spawner().runtime.block_on(question)
    }
}

fn route(address: &Address, credentials: &Credentials) -> Result<(Endpoint, Password), Failure> {
    let unusable = |error: tonic::transport::Error| {
        let cause = std::error::Error::source(&error).map(ToString::to_string);
        Failure::Unavailable(format!("The address can't be used: {}.", cause.unwrap_or_default()))
    };
    let mut endpoint = Endpoint::from_shared(address.url()).map_err(unusable)?;
    if address.is_secure() {
        let tls = ClientTlsConfig::new()
            .domain_name(address.host())
            .ca_certificates(credentials.authority.iter().map(Certificate::from_pem));
        // A system without root certificates can still trust a private authority.
        endpoint = (endpoint.clone().tls_config(tls.clone().with_native_roots()))
            .or_else(|_| endpoint.tls_config(tls))
            .map_err(unusable)?;
    }
    if credentials.password.is_empty() {
        return Ok((endpoint, Password(None)));
    }
    let mut bearer = AsciiMetadataValue::try_from(format!("Bearer {}", credentials.password))
        .map_err(|_| {
            let fault = "A password can't hold a control character.";
            Failure::Refused(Code::Unauthenticated, fault.into())
        })?;
    bearer.set_sensitive(true);
    Ok((endpoint, Password(Some(bearer))))
}
