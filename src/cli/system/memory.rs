//! How much memory the process can take without harm.

use sysinfo::{CGroupLimits, MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

use super::platform;

/// The least of what the machine, the container and `ulimit` allow, in bytes, if any of them says.
pub(crate) fn available_memory() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let machine = Some(system.available_memory()).filter(|&bytes| bytes > 0);
    // A container's "free" memory leaves out its page cache, which the kernel would give up.
    let room = |limits: CGroupLimits| limits.total_memory.saturating_sub(limits.rss);
    let (container, job) = (system.cgroup_limits().map(room), own_group(&mut system).map(room));
    // `ulimit` counts the room that a growing list has reserved, which is up to twice what it holds.
    [machine, container, job, platform::memory_limit().map(|bytes| bytes / 2)].into_iter().flatten().min()
}

/// A service or a batch job is limited by a group of its own, below the container's or the machine's.
fn own_group(system: &mut System) -> Option<CGroupLimits> {
    let pid = sysinfo::get_current_pid().ok()?;
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, ProcessRefreshKind::nothing());
    system.process(pid)?.cgroup_limits()
}
