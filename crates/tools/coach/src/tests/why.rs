//! `why`, on a day of its own.

use puzzle_core::{Day, Error, Options, Part, Text, from_functions};

use crate::Subject;
use crate::why::{Finding, why};

#[test]
fn an_answer_is_text_only_where_the_right_one_is() {
    let day = Day::new("Words", "", |_, _| {
        from_functions(Ok::<_, Error>(()), |()| "ab,cd".into(), |()| "007".into())
    });
    let text = Text::new("").unwrap();
    let puzzle = (day.parse)(&text, &mut Vec::new()).unwrap();
    let subject = Subject {
        day: &day,
        number: 1,
        text: &text,
        puzzle: &*puzzle,
        options: Options::default(),
    };
    let is_right =
        |answer| why(&subject, &Part::BOTH, Some(answer)).unwrap().iter().any(Finding::is_right);
    assert_eq!(["ab,cd", "ab", "007", "7"].map(is_right), [true, false, true, false]);
}
