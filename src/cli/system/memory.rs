//! How much memory the process may use, and how much of that a search gets.

use std::fs;
use std::path::Path;

use winnable::Position;

const USUAL_LIMIT: u64 = 2 << 30;
/// The program's code, stacks and buffers.
const OWN_USE: u64 = 6 << 20;

/// 2 GiB, or half of what the machine or the container has if that is less.
pub fn default_limit() -> u64 {
    let read = |path: &Path| fs::read_to_string(path).ok();
    ceilings(read).into_iter().map(|bytes| bytes / 2).fold(USUAL_LIMIT, u64::min)
}

/// A limit too small for the process itself still leaves a tiny table, which is a way to make it forget.
pub fn for_search(whole_process: u64) -> usize {
    whole_process.saturating_sub(OWN_USE).max(whole_process / 4).try_into().unwrap_or(usize::MAX)
}

/// What is left for the search once the deal and the copies that replay and tell its moves are paid for.
pub fn beside_deal(memory: usize, deal: &Position) -> usize {
    memory.saturating_sub(16 * deal.cards_left() + 128 * deal.columns().len()).max(memory / 4)
}

/// Every bound that Linux reports: the RAM, `ulimit -v`, and the limit of each control group that holds the process.
fn ceilings(read: impl Fn(&Path) -> Option<String>) -> Vec<u64> {
    let number_after = |path: &Path, label: &str| -> Option<u64> {
        read(path)?.lines().find_map(|line| line.strip_prefix(label)?.split_whitespace().next()?.parse().ok())
    };
    let mut found = Vec::new();
    found.extend(number_after(Path::new("/proc/meminfo"), "MemTotal:").map(|kibibytes| kibibytes << 10));
    found.extend(number_after(Path::new("/proc/self/limits"), "Max address space"));
    for line in read(Path::new("/proc/self/cgroup")).unwrap_or_default().lines() {
        let (root, file, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("/sys/fs/cgroup", "memory.max", group),
            [_, "memory", group] => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes", group),
            _ => continue,
        };
        let groups = Path::new(group.trim_start_matches('/')).ancestors();
        found.extend(groups.filter_map(|group| number_after(&Path::new(root).join(group).join(file), "")));
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_on_any_enclosing_control_group_counts() {
        let files = [
            ("/proc/meminfo", "MemTotal:  1000 kB\n"),
            ("/proc/self/limits", "Max address space  unlimited  unlimited  bytes\n"),
            ("/proc/self/cgroup", "4:memory:/old\n0::/outer/inner\n"),
            ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "700\n"),
            ("/sys/fs/cgroup/outer/inner/memory.max", "max\n"),
            ("/sys/fs/cgroup/outer/memory.max", "500\n"),
        ];
        let read = |path: &Path| files.iter().find(|file| path == Path::new(file.0)).map(|file| file.1.to_owned());
        assert_eq!(ceilings(read), [1_024_000, 700, 500]);
    }
}
