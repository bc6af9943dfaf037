//! `trace`.

use crate::test_folder::{OSCILLATOR, TestFolder};

#[test]
fn trace_closes_with_how_the_run_ended() {
    let folder = TestFolder::new();
    folder
        .pipe("trace 11 -", "L.")
        .gives(0, "Round 0: 0 occupied\nL.\n\nRound 1: 1 occupied\n#.\n\nSettled at round 1.\n");
    folder
        .pipe("trace 11 -", OSCILLATOR)
        .shows(0, "Round 1: 12 occupied\n.##.\n####\n####\n.##.\n\nNever settles");
    folder.run("trace 11 --rounds 1").shows(0, "Stopped at round 1.");
    folder.pipe("trace 11 - --last --rounds 100", OSCILLATOR).gives(0, OSCILLATOR);
    folder.run("trace 24 --part 1 --counts").gives(0, "0 10\n");
}

#[test]
fn trace_draws_hexagons_north_up_around_the_reference_tile() {
    TestFolder::new()
        .pipe("trace 24 - --part 1 --last", "ne\nee\nsww")
        .gives(0, " . . # . .\n. .(.). #\n # . . . .\n");
    let far = format!("{}\n{}", "e".repeat(50_000), "se".repeat(50_000));
    TestFolder::new().pipe("trace 24 -", &far).refuses("try --counts");
    TestFolder::new().pipe("trace 24 - --last --days 16000", &far).gives(0, "(.)\n");
    TestFolder::new().run("trace 24 --last --days 16000").refuses("at the rate it grows");
}
