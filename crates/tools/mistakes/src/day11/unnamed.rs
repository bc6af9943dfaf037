//! The wrong rules of day 11 that are not in the catalogue of named mistakes. Each change to the
//! right rule has only a description, such as "a seat never looks north".

use day11_seats::Rules;
use grid_core::{Direction, Point};
use puzzle_core::{Changes, Part, WrongRule};

use super::catalogue::changes_in;
use super::counts::Counts;
use super::edges::{Edges, Side};
use super::solver::parse;
use super::variant::Variant;

/// The names of [`Direction::ALL`].
const DIRECTIONS: [&str; 8] =
    ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];

/// The names of [`Side::ALL`].
const SIDES: [&str; 4] = ["first row", "first column", "last row", "last column"];

/// The words before the number in the description of a reach.
const SIGHT_ENDS: &str = "line of sight ends after";

/// The longest reach that is tried, where a reach is how many cells a seat can see. A longer one
/// changes the answer on too few inputs for runs to confirm it.
const LONGEST_REACH: i32 = 33;

/// Lists the rules that differ from the right one by one unnamed change, or by any two changes.
pub(crate) fn wrong_rules(part: Part) -> Vec<WrongRule> {
    let mut changes = Changes::new(Variant::right(part), changes_in(part));
    add_emptying(&mut changes, Rules::of(part).limit().into());
    add_filling(&mut changes);
    add_directions(&mut changes);
    add_sight(&mut changes, part);
    add_edges(&mut changes);
    // `parse` takes a change to the right rule. Here the change replaces the whole rule.
    let mut rules = changes.into_rules(|text, variant| parse(text, &|rule| *rule = variant));
    // Drop the pairs of changes that both limit the reach. Nobody writes two different limits, and
    // the many pairs would slow the search.
    rules.retain(|rule| !has_two_reaches(rule));
    rules
}

fn has_two_reaches(rule: &WrongRule) -> bool {
    rule.changes.iter().filter(|description| description.contains(SIGHT_ENDS)).count() == 2
}

/// Adds the wrong counts for emptying a seat. The right ones are those from `limit` up, and
/// [`Changes::add`] skips a change that gives the right rule.
fn add_emptying(changes: &mut Changes<Variant>, limit: u32) {
    changes.add("no occupied seat ever empties", |rule| rule.empties = Counts::NONE);
    let mut add = |behaviour: String, counts: Counts| {
        changes.add(format!("an occupied seat {behaviour}"), move |rule| rule.empties = counts);
    };
    add("always empties in the next round".into(), Counts::ALL);
    add(format!("empties only with exactly {}", neighbours(limit)), Counts::exactly(limit));
    for count in 1..=8 {
        add(format!("empties with {count} or more occupied neighbours"), Counts::at_least(count));
    }
    for count in [limit - 1, limit] {
        let behaviour = format!("empties with at most {}, and not with more", neighbours(count));
        add(behaviour, Counts::at_most(count));
    }
    for count in 0..=8 {
        let verb = if count < limit { "also empties" } else { "stays occupied" };
        let description = format!("an occupied seat {verb} with exactly {}", neighbours(count));
        changes.add(description, move |rule| rule.empties.toggle(count));
    }
}

fn add_filling(changes: &mut Changes<Variant>) {
    for count in 1..=8 {
        let description = format!("an empty seat fills with up to {}", neighbours(count));
        changes.add(description, move |rule| rule.fills = Counts::at_most(count));
        let description = format!("an empty seat also fills with exactly {}", neighbours(count));
        changes.add(description, move |rule| rule.fills.add(count));
    }
}

fn neighbours(count: u32) -> String {
    format!("{count} occupied neighbour{}", if count == 1 { "" } else { "s" })
}

fn add_directions(changes: &mut Changes<Variant>) {
    use Direction::*;
    changes.add("a seat never looks along a diagonal", |rule| rule.look_only(&Direction::CARDINAL));
    changes.add("a seat looks only along the diagonals", |rule| {
        rule.look_only(&[NorthEast, SouthEast, SouthWest, NorthWest]);
    });
    for (index, name) in DIRECTIONS.into_iter().enumerate() {
        let description = format!("a seat never looks {name}");
        changes.add(description, move |rule| rule.directions[index] = None);
        // One wrong sign in a table of offsets turns a direction into its mirror image.
        let Point { x, y } = Direction::ALL[index].into();
        let mirror_images = [Point::new(-x, y), Point::new(x, -y)];
        for (other, other_name) in Direction::ALL.into_iter().zip(DIRECTIONS) {
            if mirror_images.contains(&other.into()) {
                let description = format!("a seat looks {other_name} twice and never {name}");
                changes.add(description, move |rule| rule.directions[index] = Some(other));
            }
        }
    }
}

fn add_sight(changes: &mut Changes<Variant>, part: Part) {
    if part == Part::One {
        changes.add("a seat looks past floor, as in part 2", |rule| rule.set_reach(i32::MAX));
        return;
    }
    changes.add("a seat never looks past floor on a diagonal", |rule| rule.diagonal_reach = 1);
    changes.add("a seat looks past floor only on a diagonal", |rule| rule.straight_reach = 1);
    changes.add("a line of sight doubles its distance over floor: 1, 2, 4, 8", |rule| {
        rule.doubles_distance = true;
    });
    for reach in 2..=LONGEST_REACH {
        changes.add(format!("a {SIGHT_ENDS} {reach} cells"), move |rule| rule.set_reach(reach));
        let description = format!("a diagonal {SIGHT_ENDS} {reach} cells");
        changes.add(description, move |rule| rule.diagonal_reach = reach);
    }
}

fn add_edges(changes: &mut Changes<Variant>) {
    for (description, edges) in [
        ("looking south stops at the row numbered like the width", Edges::RowsByWidth),
        ("looking east stops at the column numbered like the height", Edges::ColumnsByHeight),
        (
            "looking north-east or south-east stops at the column numbered like the height",
            Edges::DiagonalColumnsByHeight,
        ),
        ("row or column -1 is read as the last one", Edges::NegativeWraps),
        ("the end of one row touches the start of the next", Edges::Flat),
    ] {
        changes.add(description, move |rule| rule.edges = edges);
    }
    for (side, name) in Side::ALL.into_iter().zip(SIDES) {
        changes.add(format!("nobody sees the {name}"), move |rule| rule.unseen.add(&[side]));
        // A side that is not read and a side that never changes give the same answers if all seats
        // start empty, so they share a description.
        let description = format!("the {name} is not read, or never changes");
        changes.add(&description, move |rule| rule.dropped.add(&[side]));
        changes.add(&description, move |rule| rule.frozen.add(&[side]));
    }
    changes.add("the seats after a row's first floor cell never change", |rule| {
        rule.row_ends_at_floor = true;
    });
}
