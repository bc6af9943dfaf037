//! The rules as the puzzle states them, a cell at a time.

use day11_seats::Rules;

/// The next round of a layout in the puzzle's own text.
pub(crate) fn step(layout: &str, rules: Rules) -> String {
    let rows: Vec<&[u8]> = layout.lines().map(str::as_bytes).collect();
    let cell =
        |x: i32, y: i32| rows.get(usize::try_from(y).ok()?)?.get(usize::try_from(x).ok()?).copied();
    let (reach, limit) = if rules == Rules::Adjacent { (1, 4) } else { (i32::MAX, 5) };
    let mut next = String::new();
    for (y, row) in (0..).zip(&rows) {
        for (x, &own) in (0..).zip(*row) {
            let directions = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
            let sees_occupied = |&(dx, dy): &(i32, i32)| {
                let mut line = (1..=reach).map_while(|n| cell(x + n * dx, y + n * dy));
                line.find(|&seen| seen != b'.') == Some(b'#')
            };
            let occupied = || directions.into_iter().filter(sees_occupied).count();
            next.push(match own {
                b'L' if occupied() == 0 => '#',
                b'#' if occupied() >= limit => 'L',
                _ => own.into(),
            });
        }
        next.push('\n');
    }
    next
}

/// Every layout until one comes back, and the round in which that one first stood.
pub(crate) fn run(start: &str, rules: Rules) -> (Vec<String>, usize) {
    let mut layouts = vec![start.to_owned()];
    loop {
        let next = step(&layouts[layouts.len() - 1], rules);
        if let Some(first) = layouts.iter().position(|layout| *layout == next) {
            return (layouts, first);
        }
        layouts.push(next);
    }
}
