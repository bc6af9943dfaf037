//! The changes to the rule that have no name, each with its description.

use puzzle_core::{Changes, Part, WrongRule};

use super::catalogue::changes_in;
use super::solver::parse;
use super::variant::{Growth, Repeats, Variant, counts};
use crate::plain::STEPS;

/// Lists the rules that differ from the right one by one unnamed change, or by any two changes.
pub(crate) fn wrong_rules(part: Part) -> Vec<WrongRule> {
    let mut changes = Changes::new(Variant::right(), changes_in(part));
    add_flips(&mut changes, part);
    add_steps(&mut changes);
    if part == Part::Two {
        add_counts(&mut changes);
        add_neighbours(&mut changes);
    }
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
    let right = Variant::right().steps;
    // Steps are indices into `STEPS`. The last swap and its mirror image give the same counts.
    for (steps, first, second) in [
        ("`e` and `w`", 0, 3),
        ("`se` and `sw`", 1, 2),
        ("`ne` and `nw`", 5, 4),
        ("`ne` and `se`, or `nw` and `sw`,", 5, 1),
    ] {
        changes.add(format!("the steps {steps} are swapped"), move |rule| {
            rule.steps.swap(first, second)
        });
    }
    // One wrong sign in a table of offsets turns a step into its mirror image.
    for (first, second) in [(0, 3), (1, 2), (4, 5), (1, 5), (2, 4)] {
        for (step, other) in [(first, second), (second, first)] {
            let description =
                format!("the step `{}` goes where `{}` does", STEPS[step].0, STEPS[other].0);
            changes.add(description, move |rule| rule.steps[step] = rule.steps[other]);
        }
    }
    changes.add(
        "the `e` or `w` of a diagonal step is taken again, as a step of its own",
        move |rule| {
            for (diagonal, straight) in [(1, 0), (2, 3), (4, 3), (5, 0)] {
                rule.steps[diagonal].0 += right[straight].0;
            }
        },
    );
}

fn add_counts(changes: &mut Changes<Variant>) {
    let stays_black: [(&str, &[u8]); 5] = [
        ("never turns white", &[0, 1, 2, 3, 4, 5, 6]),
        ("always turns white", &[]),
        ("turns white only with no black neighbour", &[1, 2, 3, 4, 5, 6]),
        ("turns white with 1 or 2 black neighbours, and otherwise stays black", &[0, 3, 4, 5, 6]),
        ("stays black only with 2 or 3 black neighbours", &[2, 3]),
    ];
    for (description, members) in stays_black {
        changes
            .add(format!("a black tile {description}"), |rule| rule.stays_black = counts(members));
    }
    let turns_black: [(&str, &[u8]); 4] = [
        ("never turns black", &[]),
        ("turns black with 2 or more black neighbours", &[2, 3, 4, 5, 6]),
        ("turns black with 1 black neighbour, and not with 2", &[1]),
        ("turns black with 3 black neighbours, and not with 2", &[3]),
    ];
    for (description, members) in turns_black {
        changes
            .add(format!("a white tile {description}"), |rule| rule.turns_black = counts(members));
    }
    for count in 1..=6 {
        let with = format!("with {count} black neighbour{}", if count == 1 { "" } else { "s" });
        let verb = if count <= 2 { "turns white" } else { "also stays black" };
        changes
            .add(format!("a black tile {verb} {with}"), move |rule| rule.stays_black ^= 1 << count);
        changes.add(format!("a white tile also turns black {with}"), move |rule| {
            rule.turns_black |= 1 << count;
        });
    }
    changes.add("a black tile counts itself among its neighbours", |rule| rule.stays_black >>= 1);
}

fn add_neighbours(changes: &mut Changes<Variant>) {
    // With `e` as (2, 0) and `se` as (1, 1), these are the offsets (0, 2) and (0, -2).
    changes.add(
        "a tile counts the tiles two rows up and down in place of those to its `e` and `w`",
        |rule| {
            (rule.neighbours[0], rule.neighbours[3]) = (Some((-1, 2)), Some((1, -2)));
        },
    );
    changes.add("the neighbours of a tile lie on the other diagonal than its steps do", |rule| {
        (rule.neighbours[2], rule.neighbours[5]) = (Some((1, 1)), Some((-1, -1)));
    });
    changes.add("a tile has eight neighbours, as on a square grid", |rule| {
        (rule.neighbours[6], rule.neighbours[7]) = (Some((1, 1)), Some((-1, -1)));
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
