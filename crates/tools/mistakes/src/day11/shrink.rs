//! Makes an input smaller, so that a failure can be shown on a few cells.

use std::collections::HashSet;

use puzzle_core::without_pieces;

const SEATS: [char; 2] = ['L', '#'];

/// Returns copies of the hall that lack some rows or columns, the smallest first, and then copies
/// that have floor in place of some seats.
pub(crate) fn shrink(hall: &str) -> Vec<String> {
    let mut copies = with_fewer_rows(hall);
    copies.extend(with_fewer_columns(hall));
    copies.sort_by_key(String::len);
    copies.extend(with_fewer_seats(hall));
    let mut listed = HashSet::new();
    copies.retain(|copy| is_ordinary(copy) && listed.insert(copy.clone()));
    copies
}

fn with_fewer_rows(hall: &str) -> Vec<String> {
    let rows: Vec<&str> = hall.split_inclusive('\n').collect();
    without_pieces(&rows).iter().map(|kept_rows| kept_rows.concat()).collect()
}

fn with_fewer_columns(hall: &str) -> Vec<String> {
    let columns: Vec<usize> = (0..width(hall)).collect();
    let mut copies = Vec::new();
    for kept_columns in without_pieces(&columns) {
        let mut copy = String::new();
        for row in hall.lines() {
            copy.extend(kept_columns.iter().filter_map(|&column| row.get(column..=column)));
            copy.push('\n');
        }
        copies.push(copy);
    }
    copies
}

fn with_fewer_seats(hall: &str) -> Vec<String> {
    let seats: Vec<(usize, &str)> = hall.match_indices(SEATS).collect();
    let only_floor = hall.replace(SEATS, ".");
    let mut copies = Vec::new();
    for kept_seats in without_pieces(&seats) {
        let mut copy = only_floor.clone();
        for (offset, seat) in kept_seats {
            copy.replace_range(offset..=offset, seat);
        }
        copies.push(copy);
    }
    copies
}

/// Whether a hall is fair to test with. A right program may fail on a single row or column, or on a
/// hall with no seat.
fn is_ordinary(hall: &str) -> bool {
    width(hall) > 1 && hall.lines().count() > 1 && hall.contains(SEATS)
}

fn width(hall: &str) -> usize {
    hall.find('\n').unwrap_or(0)
}
