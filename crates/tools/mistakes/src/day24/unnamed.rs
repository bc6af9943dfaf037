//! The wrong rules of day 24 that are not in the catalogue of named mistakes. Each change to the
//! right rule has only a description, such as "the first walk is not read". `grade` compares these
//! rules with a wrong program's answers, to find its cause.

use day24_lobby::plain::STEPS;
use puzzle_core::{Changes, Part, WrongRule};

use super::catalogue::changes_in;
use super::solver::parse;
use super::variant::{E, Growth, NE, NW, Repeats, SE, SW, Variant, W, counts};

/// Lists the rules that differ from the right one by one unnamed change, or by any two changes.
pub(crate) fn wrong_rules(part: Part) -> Vec<WrongRule> {
    let mut changes = Changes::new(Variant::right(), changes_in(part));
    add_flips(&mut changes, part);
    add_steps(&mut changes);
    if part == Part::Two {
        add_counts(&mut changes);
        add_neighbours(&mut changes);
    }
    // `parse` takes a change to the right rule. Here the change replaces the whole rule.
    changes.into_rules(|text, variant| parse(text, &|rule| *rule = variant))
}

fn add_flips(changes: &mut Changes<Variant>, part: Part) {
    changes.add("the first walk is not read", |rule| rule.drops_first_walk = true);
    changes.add("the last step of each walk is not taken", |rule| rule.drops_last_step = true);
    changes.add("every step flips a tile", |rule| rule.flips_along_the_way = true);
    changes.add("a tile that is flipped a third time stays white", |rule| {
        rule.repeats = Repeats::StayWhite;
    });
    if part == Part::One {
        changes.add("a tile's third flip takes one off the count, as its second does", |rule| {
            rule.repeats = Repeats::Subtract;
        });
        changes.add("the tiles that were flipped back to white are counted", |rule| {
            rule.repeats = Repeats::CountWhite;
        });
    }
}

fn add_steps(changes: &mut Changes<Variant>) {
    // Swapping `nw` and `sw` is the mirror image of swapping `ne` and `se`. The answers are the same,
    // so one entry covers both.
    for (names, first, second) in [
        ("`e` and `w`", E, W),
        ("`se` and `sw`", SE, SW),
        ("`ne` and `nw`", NE, NW),
        ("`ne` and `se`, or `nw` and `sw`,", NE, SE),
    ] {
        let description = format!("the steps {names} are swapped");
        changes.add(description, move |rule| rule.steps.swap(first, second));
    }
    // One wrong sign in a table of offsets turns a step into its mirror image.
    for (first, second) in [(E, W), (SE, SW), (NW, NE), (SE, NE), (SW, NW)] {
        for (step, other) in [(first, second), (second, first)] {
            let description =
                format!("the step `{}` goes where `{}` does", STEPS[step].0, STEPS[other].0);
            changes.add(description, move |rule| rule.steps[step] = rule.steps[other]);
        }
    }
    let description = "the `e` or `w` of a diagonal step is taken again, as a step of its own";
    changes.add(description, |rule| {
        for (diagonal, extra_dx) in [(SE, 1), (SW, -1), (NW, -1), (NE, 1)] {
            let (dx, _) = &mut rule.steps[diagonal];
            *dx += extra_dx;
        }
    });
}

/// Adds the wrong sets of neighbour counts. Each is a bit set, which [`counts`] makes. In the right rule
/// a tile stays black at 1 or 2, and turns black at 2. [`Changes::add`] skips what changes nothing.
fn add_counts(changes: &mut Changes<Variant>) {
    let stays_black: [(&str, &[u8]); 5] = [
        ("never turns white", &[0, 1, 2, 3, 4, 5, 6]),
        ("always turns white", &[]),
        ("turns white only with no black neighbour", &[1, 2, 3, 4, 5, 6]),
        ("turns white with 1 or 2 black neighbours, and otherwise stays black", &[0, 3, 4, 5, 6]),
        ("stays black only with 2 or 3 black neighbours", &[2, 3]),
    ];
    for (behaviour, members) in stays_black {
        let description = format!("a black tile {behaviour}");
        changes.add(description, |rule| rule.stays_black = counts(members));
    }
    let turns_black: [(&str, &[u8]); 4] = [
        ("never turns black", &[]),
        ("turns black with 2 or more black neighbours", &[2, 3, 4, 5, 6]),
        ("turns black with 1 black neighbour, and not with 2", &[1]),
        ("turns black with 3 black neighbours, and not with 2", &[3]),
    ];
    for (behaviour, members) in turns_black {
        let description = format!("a white tile {behaviour}");
        changes.add(description, |rule| rule.turns_black = counts(members));
    }
    for count in 1..=6 {
        let with = format!("with {count} black neighbour{}", if count == 1 { "" } else { "s" });
        let verb = if count <= 2 { "turns white" } else { "also stays black" };
        let description = format!("a black tile {verb} {with}");
        changes.add(description, move |rule| rule.stays_black ^= counts(&[count]));
        let description = format!("a white tile also turns black {with}");
        changes.add(description, move |rule| rule.turns_black |= counts(&[count]));
    }
    // A tile that counts itself reaches each count with one neighbour fewer, so the set shifts down.
    changes.add("a black tile counts itself among its neighbours", |rule| rule.stays_black >>= 1);
}

fn add_neighbours(changes: &mut Changes<Variant>) {
    // A program with `e` as (2, 0) and `se` as (1, 1) may write (0, 2) and (0, -2) by mistake for (2,
    // 0) and (-2, 0). In our coordinates `e` is (1, 0) and `se` is (0, 1), so those wrong offsets are
    // (-1, 2) and (1, -2).
    let description =
        "a tile counts the tiles two rows up and down in place of those to its `e` and `w`";
    changes.add(description, |rule| {
        rule.neighbours[E] = Some((-1, 2));
        rule.neighbours[W] = Some((1, -2));
    });
    changes.add("the neighbours of a tile lie on the other diagonal than its steps do", |rule| {
        rule.neighbours[SW] = Some((1, 1));
        rule.neighbours[NE] = Some((-1, -1));
    });
    changes.add("a tile has eight neighbours, as on a square grid", |rule| {
        rule.neighbours[6] = Some((1, 1));
        rule.neighbours[7] = Some((-1, -1));
    });
    for (index, (name, _)) in STEPS.into_iter().enumerate() {
        changes.add(format!("a tile does not count its neighbour to the `{name}`"), move |rule| {
            rule.neighbours[index] = None;
        });
    }
    changes.add("the floor grows by one ring of tiles at the start, and never again", |rule| {
        rule.growth = Growth::Once;
    });
}
