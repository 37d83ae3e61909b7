//! Chooses the address at which others on the local network reach this computer.

use std::net::Ipv4Addr;

use if_addrs::{IfAddr, Interface};

/// The name prefixes of the networks that only this computer's containers and virtual machines are on.
const HOST_ONLY_PREFIXES: [&str; 22] = [
    // Containers on Linux.
    "cali",
    "cilium_",
    "cni",
    "docker",
    "flannel",
    "incusbr",
    "kube-",
    "lxcbr",
    "lxdbr",
    "podman",
    "veth",
    // Virtual machines on Linux and macOS.
    "bridge10",
    "mpqemubr",
    "vboxnet",
    "virbr",
    "vmnet",
    // Windows. Other `vEthernet` switches can be on the real network.
    "VMware Network Adapter",
    "VirtualBox Host-Only",
    "vEthernet (Default Switch",
    "vEthernet (DockerNAT",
    "vEthernet (WSL",
    "vEthernet (nat",
];

/// Returns the address at which others on the local network most likely reach this computer.
pub fn lan_address() -> Option<Ipv4Addr> {
    choose(&if_addrs::get_if_addrs().ok()?)
}

/// Ties go to the lowest interface index, because physical interfaces are created first.
fn choose(interfaces: &[Interface]) -> Option<Ipv4Addr> {
    let usable = interfaces.iter().filter(|interface| {
        interface.is_oper_up() && !interface.is_loopback() && !is_host_only(&interface.name)
    });
    let addresses = usable.filter_map(|interface| match &interface.addr {
        IfAddr::V4(own) => Some((own.ip, interface)),
        IfAddr::V6(_) => None,
    });
    let likeliest = addresses.min_by_key(|(ip, interface)| {
        (interface.is_p2p(), ip.is_link_local(), !ip.is_private(), interface.index)
    });
    likeliest.map(|(ip, _)| ip)
}

fn is_host_only(name: &str) -> bool {
    // Docker names a bridge after its network's id, whereas `br-lan` is a router's real network.
    let is_docker_network = name
        .strip_prefix("br-")
        .is_some_and(|id| id.chars().all(|digit| digit.is_ascii_hexdigit()));
    is_docker_network || HOST_ONLY_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
}

#[cfg(test)]
mod tests {
    use if_addrs::{IfOperStatus, Ifv4Addr};

    use super::*;

    /// Returns the choice among interfaces that were created in the given order.
    fn chosen(interfaces: &[(&str, &str)]) -> Option<String> {
        let interfaces = interfaces.iter().zip(1..).map(|(&(name, ip), index)| Interface {
            name: name.into(),
            addr: IfAddr::V4(Ifv4Addr {
                ip: ip.parse().unwrap(),
                netmask: Ipv4Addr::new(255, 255, 255, 0),
                prefixlen: 24,
                broadcast: None,
            }),
            index: Some(index),
            oper_status: IfOperStatus::Up,
            is_p2p: name.starts_with("tun"),
            #[cfg(windows)]
            adapter_name: String::new(),
        });
        choose(&interfaces.collect::<Vec<_>>()).map(|ip| ip.to_string())
    }

    #[test]
    fn a_container_bridge_is_never_chosen() {
        for name in
            ["docker0", "br-3f2a9c81d04e", "veth91c2", "podman0", "virbr0", "vEthernet (WSL)"]
        {
            let bridge = (name, "172.17.0.1");
            assert_eq!(chosen(&[("lo", "127.0.0.1"), bridge]), None, "{name}");
            for real in ["192.168.1.20", "203.0.113.7", "169.254.3.4"] {
                assert_eq!(chosen(&[bridge, ("wlan0", real)]).unwrap(), real, "{name}");
            }
        }
    }

    #[test]
    fn a_bridge_on_the_real_network_is_chosen_before_a_vpn() {
        for name in ["br0", "br-lan", "vEthernet (External)"] {
            let interfaces = [("tun0", "10.8.0.2"), (name, "192.168.1.20")];
            assert_eq!(chosen(&interfaces).unwrap(), "192.168.1.20", "{name}");
        }
    }
}
