#!/bin/bash
# Runs the kubelet, in a mount namespace of its own, on what looks like a machine with room for many installations.
set -euo pipefail
mount --make-rprivate /proc
mount --make-rprivate /sys
mount -t tmpfs none /sys/devices/system
mkdir -p /sys/devices/system/cpu/cpu{0..255}
sed 's/^MemTotal:.*/MemTotal: 1073741824 kB/' /proc/meminfo >/run/meminfo
mount --bind /run/meminfo /proc/meminfo
exec "$@"
