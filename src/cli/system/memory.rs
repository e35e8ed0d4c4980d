//! How much memory the process can take without harm.

use sysinfo::{MemoryRefreshKind, System};

use super::platform;

/// The least of what the machine, the container and `ulimit` allow, in bytes, if any of them says.
pub(crate) fn available_memory() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let machine = Some(system.available_memory()).filter(|&bytes| bytes > 0);
    // A container's "free" memory leaves out its page cache, which the kernel would give up.
    let container = system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    [machine, container, platform::memory_limit()].into_iter().flatten().min()
}
