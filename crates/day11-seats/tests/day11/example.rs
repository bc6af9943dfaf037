//! The puzzle's example, and the generator.

use day11_seats::{DAY, EXAMPLE, Error, Hall, Rules, game_of_flights};
use puzzle_core::Size;

use crate::oracle;

/// Rounds 0 to 5 of part 1, side by side.
const ROUNDS: &str = "\
    L.LL.LL.LL  #.##.##.##  #.LL.L#.##  #.##.L#.##  #.#L.L#.##  #.#L.L#.##
    LLLLLLL.LL  #######.##  #LLLLLL.L#  #L###LL.L#  #LLL#LL.L#  #LLL#LL.L#
    L.L.L..L..  #.#.#..#..  L.L.L..L..  L.#.#..#..  L.L.L..#..  L.#.L..#..
    LLLL.LL.LL  ####.##.##  #LLL.LL.L#  #L##.##.L#  #LLL.##.L#  #L##.##.L#
    L.LL.LL.LL  #.##.##.##  #.LL.LL.LL  #.##.LL.LL  #.LL.LL.LL  #.#L.LL.LL
    L.LLLLL.LL  #.#####.##  #.LLLL#.##  #.###L#.##  #.LL#L#.##  #.#L#L#.##
    ..L.L.....  ..#.#.....  ..L.L.....  ..#.#.....  ..L.L.....  ..L.L.....
    LLLLLLLLLL  ##########  #LLLLLLLL#  #L######L#  #L#LLLL#L#  #L#L##L#L#
    L.LLLLLL.L  #.######.#  #.LLLLLL.L  #.LL###L.L  #.LLLLLL.L  #.LLLLLL.L
    L.LLLLL.LL  #.#####.##  #.#LLLL.##  #.#L###.##  #.#L#L#.##  #.#L#L#.##
";

#[test]
fn part_1_passes_through_the_known_layouts() {
    let hall: Hall = EXAMPLE.parse().unwrap();
    let layouts: Vec<String> =
        hall.rounds(Rules::Adjacent).map(|round| round.hall.to_string()).collect();
    let known = |round| {
        ROUNDS.split_whitespace().skip(round).step_by(6).flat_map(|row| [row, "\n"]).collect()
    };
    assert_eq!(layouts, (0..6).map(known).collect::<Vec<String>>());
    assert_eq!(layouts, oracle::run(EXAMPLE, Rules::Adjacent).0);
}

#[test]
fn game_of_flights_gives_a_count_or_a_typed_error() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("seats.txt");
    let play = |bytes: &[u8]| {
        std::fs::write(&file, bytes).unwrap();
        game_of_flights(&file)
    };
    let saved = format!("\u{feff}My seats\n{EXAMPLE}").replace('\n', "\r\n");
    assert_eq!(
        play(&saved.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap(),
        37
    );
    assert!(
        matches!(play(b".LL.\nLLLL\nLLLL\n.LL."), Err(Error::NeverSettles(cycle)) if cycle.seats == 12)
    );
    assert!(
        matches!(play(b"LL\nL"), Err(Error::Input(error)) if error.file.as_ref() == Some(&file))
    );
}

#[test]
fn generated_halls_settle_in_about_as_many_rounds_as_real_ones() {
    let generate = |seed, size| DAY.generate.unwrap()(seed, size).unwrap().parse::<Hall>().unwrap();
    for rules in [Rules::Adjacent, Rules::InSight] {
        let rounds = (0..40).map(|seed| generate(seed, None).settle(rules).unwrap().number);
        let mean = rounds.sum::<u64>() / 40;
        assert!((69..=100).contains(&mean), "{mean}");
        for (width, height) in [(1, 1), (4, 4), (5, 300), (300, 200)] {
            let hall = generate(7, Some(Size::Grid { width, height }));
            assert_eq!((hall.width() as u64, hall.height() as u64), (width, height));
            assert!(hall.settle(rules).is_ok());
        }
    }
}

#[test]
fn the_oracle_confirms_the_samples_answers() {
    for name in ["seed-1", "seed-2", "seed-3-300x140"] {
        let read = |ending| {
            std::fs::read_to_string(format!("../../inputs/day11/{name}.{ending}")).unwrap()
        };
        let answer = |rules| oracle::run(&read("txt"), rules).0.pop().unwrap().matches('#').count();
        assert_eq!(
            read("answers"),
            format!("{}\n{}\n", answer(Rules::Adjacent), answer(Rules::InSight))
        );
    }
}
