//! Peak memory, in a process of its own so that no other test adds to it.
#![cfg(target_os = "linux")]

use day11_seats::{Hall, Rules};

/// A quarter of the largest input, in a quarter of a gigabyte. Memory follows the rows.
#[test]
fn a_hall_one_seat_wide_stays_within_its_memory() {
    let seats = 1 << 21;
    let hall: Hall = "L\n.\n".repeat(seats).parse().unwrap();
    assert_eq!(hall.settle(Rules::InSight).unwrap().hall.occupied(), seats as u64);

    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    let kibibytes: u64 = peak.trim().trim_end_matches(" kB").parse().unwrap();
    assert!(kibibytes * 1024 < 250_000_000, "the peak was {kibibytes} KiB");
}
