//! The table in which a day lists its named mistakes.

/// Lists a day's named mistakes, each as a change to the day's struct of settings.
///
/// It defines two items for the calling crate. `MISTAKES` is for
/// [`Day::with_mistakes`](crate::Day::with_mistakes), and `changes_in(part)` is for
/// [`Changes::new`](crate::Changes::new), which combines the changes in pairs. This is a macro because
/// a [`Mistake`](crate::Mistake) holds a function pointer, which cannot capture a change, so each
/// change needs a function of its own.
///
/// ```
/// use puzzle_core::{InputError, Part, Puzzle, Text, catalogue, from_functions};
///
/// struct Variant {
///     skipped_lines: usize,
/// }
///
/// /// Counts lines by the right rule, with `change` applied to it.
/// fn parse(text: &Text, change: &dyn Fn(&mut Variant)) -> Result<Box<dyn Puzzle>, InputError> {
///     let mut variant = Variant { skipped_lines: 0 };
///     change(&mut variant);
///     let count = text.lines().skip(variant.skipped_lines).count();
///     from_functions(Ok::<_, InputError>(count), |&count| count.into(), |&count| count.into())
/// }
///
/// catalogue! {
///     settings: Variant,
///     solver: parse,
///     {
///         name: "first-line-dropped",
///         parts: [One],
///         advice: "The first line is never read.",
///         change: |rule| rule.skipped_lines = 1,
///     },
/// }
///
/// let mistaken = (MISTAKES[0].parse)(&Text::new("a\nb\nc\n")?)?;
/// assert_eq!(mistaken.solve(Part::One, &Default::default())?.to_string(), "2");
/// assert_eq!(Part::BOTH.map(|part| changes_in(part).count()), [1, 0]);
/// # Ok::<(), puzzle_core::Error>(())
/// ```
#[macro_export]
macro_rules! catalogue {
    (
        settings: $settings:ty,
        solver: $solver:path,
        $({
            name: $name:literal,
            parts: [$($part:ident),+],
            advice: $advice:literal,
            change: $change:expr $(,)?
        }),* $(,)?
    ) => {
        pub(crate) const MISTAKES: &[$crate::Mistake] = &[$($crate::Mistake::new(
            $name,
            &[$($crate::Part::$part),+],
            $advice,
            |text| $solver(text, &$change),
        )),*];

        /// Returns the mistakes of a part, each with the change that it makes to the rule.
        pub(crate) fn changes_in(
            part: $crate::Part,
        ) -> impl Iterator<Item = (&'static $crate::Mistake, fn(&mut $settings))> {
            let changes: &[fn(&mut $settings)] = &[$($change),*];
            let all = MISTAKES.iter().zip(changes.iter().copied());
            all.filter(move |(mistake, _)| mistake.parts.contains(&part))
        }
    };
}
