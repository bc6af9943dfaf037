//! Checks the answers of the three automata against plain loops, which use nothing of `grid-core`.

mod inputs;
mod solutions;

use grid_core::Level;

type Cells = Vec<Vec<u8>>;

fn parse(text: &str) -> Cells {
    text.lines().map(Vec::from).collect()
}

fn count(cells: &Cells, kind: u8) -> u64 {
    cells.iter().flatten().filter(|&&cell| cell == kind).count() as u64
}

/// Returns the next round. `rule` is given each cell, and how many of its neighbours are of each of
/// two `kinds`.
fn step(cells: &Cells, kinds: [u8; 2], rule: fn(u8, [i8; 2]) -> u8) -> Cells {
    let mut next = cells.clone();
    for (y, row) in next.iter_mut().enumerate() {
        for (x, cell) in row.iter_mut().enumerate() {
            // The loops below meet the cell itself, which is no neighbour.
            let mut counts = kinds.map(|kind| -i8::from(*cell == kind));
            for near_row in &cells[y.max(1) - 1..cells.len().min(y + 2)] {
                for &near in &near_row[x.max(1) - 1..near_row.len().min(x + 2)] {
                    counts[0] += i8::from(near == kinds[0]);
                    counts[1] += i8::from(near == kinds[1]);
                }
            }
            *cell = rule(*cell, counts);
        }
    }
    next
}

fn assert_at_every_level(solve: impl Fn() -> [u64; 2], expected: [u64; 2]) {
    assert!(expected[0] > 0 && expected[1] > 0, "an empty grid would show little");
    for level in Level::available() {
        assert_eq!(level.scope(&solve), expected, "{}", level.name());
    }
}

#[test]
fn the_lights_agree_with_a_plain_loop() {
    let text = inputs::lights(1);
    let expected = [false, true].map(|stuck| {
        let mut cells = parse(&text);
        for _ in 0..100 {
            cells = step(&cells, *b"#.", |cell, [lit, _]| match (cell, lit) {
                (_, 3) | (b'#', 2) => b'#',
                _ => b'.',
            });
            if stuck {
                (cells[0][0], cells[0][99], cells[99][0], cells[99][99]) = (b'#', b'#', b'#', b'#');
            }
        }
        count(&cells, b'#')
    });
    assert_at_every_level(|| solutions::lights(&text).unwrap(), expected);
}

#[test]
fn the_forest_agrees_with_a_plain_loop() {
    let text = inputs::forest(1);
    let mut history = vec![parse(&text)];
    let cycle_start = loop {
        let last = &history[history.len() - 1];
        let next = step(last, *b"|#", |acre, [trees, yards]| match (acre, trees, yards) {
            (b'.', 3.., _) | (b'|', _, ..3) => b'|',
            (b'|', _, _) | (b'#', 1.., 1..) => b'#',
            _ => b'.',
        });
        match history.iter().position(|earlier| *earlier == next) {
            Some(minute) => break minute,
            None => history.push(next),
        }
    };
    let last = cycle_start + (1_000_000_000 - cycle_start) % (history.len() - cycle_start);
    let expected = [&history[10], &history[last]].map(|area| count(area, b'|') * count(area, b'#'));
    assert_at_every_level(|| solutions::forest(&text).unwrap(), expected);
}

#[test]
fn the_rolls_agree_with_a_plain_loop() {
    let text = inputs::rolls(1);
    let (mut cells, mut removed) = (parse(&text), Vec::new());
    while removed.last() != Some(&0) {
        let next = step(&cells, *b"@.", |cell, [rolls, _]| if rolls < 4 { b'.' } else { cell });
        removed.push(count(&cells, b'@') - count(&next, b'@'));
        cells = next;
    }
    assert_at_every_level(|| solutions::rolls(&text).unwrap(), [removed[0], removed.iter().sum()]);
}
