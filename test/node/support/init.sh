#!/bin/bash
# PID 1 of the node's namespaces. It starts in .tools/, and ends, with all else, when its input closes.
set -euo pipefail
debian_usr=$1 tools=$2 address=$3
[[ $$ == 1 ]]

for folder in /run /var/lib /var/log; do mount -t tmpfs -o mode=755 none "$folder"; done
mkdir -p "$tools" /run/etc/containerd /run/etc/cni/net.d
mount --no-canonicalize --bind . "$tools"
mount -t overlay -o "lowerdir=$tools/$debian_usr:/usr" none /usr
cp -rP /etc/{alternatives,passwd,group,protocols,services} /run/etc
cp /etc/os-release /run/etc
echo '127.0.0.1 localhost node' >/run/etc/hosts
tr -d - </proc/sys/kernel/random/uuid >/run/etc/machine-id
mount --bind /run/etc /etc
mount --make-rshared /
hostname node

ip link set lo up
ip link add pods address 02:00:00:00:00:01 type bridge
ip address add "$address/16" dev pods
ip link set pods up
ip route add default dev pods
sysctl -q net.ipv4.ip_forward=1 net.bridge.bridge-nf-call-iptables=1
# Without these, a Service that has no endpoint hangs instead of refusing.
sysctl -q net.ipv4.conf.{all,pods}.send_redirects=0 net.ipv4.icmp_ratelimit=0 net.ipv4.icmp_ratemask=0

echo ready
read -r _
