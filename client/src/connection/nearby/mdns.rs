//! Finds the servers that announce themselves by mDNS.

use std::{collections::BTreeMap, future::ready};

use futures_util::{
    StreamExt,
    stream::{self, BoxStream},
};
use mdns_sd::{ResolvedService, ServiceDaemon, ServiceEvent};

use super::NearbyServer;
use crate::connection::MDNS_SERVICE;

/// Limits the memory that a noisy network can take.
const MAX_SERVERS: usize = 64;
const MAX_NAME_CHARS: usize = 32;

/// A running search. Dropping it closes the mDNS port.
struct MdnsSearch(ServiceDaemon);

impl Drop for MdnsSearch {
    fn drop(&mut self) {
        _ = self.0.shutdown();
    }
}

/// Searches until the stream is dropped, and yields the whole list whenever it changes.
pub fn nearby_servers() -> BoxStream<'static, Vec<NearbyServer>> {
    let begun = ServiceDaemon::new()
        .map(MdnsSearch)
        .and_then(|search| Ok((search.0.browse(MDNS_SERVICE)?, search)));
    let Ok((events, search)) =
        begun.inspect_err(|error| tracing::warn!(%error, "Can't search the network"))
    else {
        return stream::empty().boxed();
    };
    let mut found = BTreeMap::new();
    let lists = events.into_stream().filter_map(move |event| {
        let _until_dropped = &search;
        let has_changed = match event {
            ServiceEvent::ServiceResolved(service) if found.len() < MAX_SERVERS => server(&service)
                .is_some_and(|server| {
                    found.insert(service.fullname.clone(), server.clone()) != Some(server)
                }),
            ServiceEvent::ServiceRemoved(_, full_name) => found.remove(&full_name).is_some(),
            _ => false,
        };
        ready(has_changed.then(|| found.values().cloned().collect()))
    });
    lists.boxed()
}

fn server(service: &ResolvedService) -> Option<NearbyServer> {
    let ip = service.get_addresses_v4().into_iter().min_by_key(|ip| (ip.is_loopback(), *ip))?;
    let scheme = if service.get_property_val_str("tls") == Some("yes") { "https://" } else { "" };
    let name = service.get_property_val_str("name")?.chars().filter(|letter| !letter.is_control());
    Some(NearbyServer {
        name: name.take(MAX_NAME_CHARS).collect(),
        address: format!("{scheme}{ip}:{}", service.port).parse().ok()?,
    })
}
