//! One way of giving a program its input, such as on standard input or in the file `input.txt`.
//!
//! The search for a program's way calls [`Convention::try_out`] on each likely one. That runs the
//! program on *probes*, which are small inputs with different answers, and sees whether the output
//! changes. The answers are not checked, since the way has to be found for a wrong program too.
//! The best way is kept, and [`Convention::observe`] then runs each *case*, or input to be graded.

use std::collections::HashMap;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::response::{Feature, Observation, Response};
use crate::run::executable::{Delivery, Executable};
use crate::scratch::paths::ends_like;
use crate::{Exit, FileForm, NotRun, Run, Settings};

/// When two runs differ, both are repeated up to this often, to rule out output that changes by
/// itself. One repeat is too few, since a time in whole milliseconds may well come out the same
/// twice.
const REPEATS: usize = 4;
/// No further repeat is started after this long.
const REPEAT_TIME: Duration = Duration::from_secs(2);
/// After a time-out, a run with no input gets the time limit divided by this, to keep the wait short.
const SHORT_WAIT_DIVISOR: u32 = 4;

/// A file that the program may open for its input.
#[derive(Clone, Debug)]
pub struct InputFile {
    /// Where it is, or would be, among the user's files.
    pub path: PathBuf,
    /// The contents of the user's own file, if that is a puzzle input.
    pub original: Option<Arc<[u8]>>,
}

/// One way of giving a program its input.
pub(crate) struct Convention {
    /// The folder to run in, and whether the program is sent the case or its path.
    pub(crate) delivery: Delivery,
    /// The files that are written before each run.
    files: Vec<InputFile>,
    /// The indices of the `files` that are given the case. The others keep their own contents.
    replaced: Range<usize>,
    /// How the output changes with the input, once `try_out` has run.
    pub(crate) response: Response,
    /// The evidence for `response`, if two runs have differed.
    contrast: Option<Contrast>,
    /// The runs so far, by their input. They are kept for reuse, since runs take most of grading's
    /// time.
    runs: HashMap<Vec<u8>, Observation>,
}

/// Two inputs on which a program's output differs.
struct Contrast {
    probe: Vec<u8>,
    /// The second input. `None` stands for a run with no input.
    other: Option<Vec<u8>>,
    /// What differs, such as the second number in the output.
    feature: Feature,
}

impl Convention {
    pub(crate) fn new(delivery: Delivery, files: &[InputFile], replaced: Range<usize>) -> Self {
        let (files, runs) = (files.to_vec(), HashMap::new());
        Self { delivery, files, replaced, response: Response::Unchanged, contrast: None, runs }
    }

    /// Whether the case takes the place of an input that the user has.
    pub(crate) fn replaces_an_input(&self) -> bool {
        self.files[self.replaced.clone()].iter().any(|file| file.original.is_some())
    }

    /// The probes, with the same line ends and byte-order mark as the user's own input file.
    pub(crate) fn probes(&self, settings: &Settings) -> Vec<Vec<u8>> {
        let mut files = self.files[self.replaced.clone()].iter();
        let original = files.find_map(|file| file.original.as_deref());
        let form = original.map_or(FileForm::PLAIN, FileForm::of);
        settings.probes.iter().map(|probe| form.apply(probe)).collect()
    }

    /// Sets `response`. The run on the first probe is compared with a run on each other probe and
    /// then on no input, until one differs.
    pub(crate) fn try_out(&mut self, program: &Executable) -> Result<(), NotRun> {
        let settings = &program.supervisor.settings;
        let probes = self.probes(settings);
        if self.observe(program, &probes[0], settings.probe_limit)?.is_out_of_time() {
            // If the program ends when it has no input, then the probe has reached it and made it
            // hang.
            let limit = settings.probe_limit / SHORT_WAIT_DIVISOR;
            let hangs = self.run_anew(program, None, limit)?.is_out_of_time();
            self.response = if hangs { Response::AlwaysHangs } else { Response::ResultChanges };
            return Ok(());
        }
        let others = probes[1..].iter().map(|probe| Some(&probe[..]));
        for other in others.chain([None]) {
            self.compare(program, &probes[0], other, settings.probe_limit)?;
            if self.contrast.is_some() {
                break;
            }
        }
        Ok(())
    }

    /// Records the response, if the output on `probe` differs from that on `other`.
    fn compare(
        &mut self,
        program: &Executable,
        probe: &[u8],
        other: Option<&[u8]>,
        limit: Duration,
    ) -> Result<(), NotRun> {
        let first = self.observe(program, probe, limit)?;
        let second = match other {
            Some(other) => self.observe(program, other, limit)?,
            None => self.run_anew(program, None, limit)?,
        };
        let Some(feature) =
            self.steady_difference(program, (probe, &first), (other, &second), limit)?
        else {
            return Ok(());
        };
        self.response = if other.is_none() {
            // All probes gave the same output, so the program only notices when its input is absent.
            Response::FailureChanges
        } else if second.is_out_of_time() {
            // It ends on one input and hangs on another, so it reads them.
            Response::ResultChanges
        } else if !first.run.succeeded() || !second.run.succeeded() {
            Response::FailureChanges
        } else if feature == Feature::Text {
            Response::TextChanges
        } else {
            Response::ResultChanges
        };
        self.contrast =
            Some(Contrast { probe: probe.into(), other: other.map(Vec::from), feature });
        Ok(())
    }

    /// What differs between two runs, each given with its input, and still does when they are repeated.
    fn steady_difference(
        &self,
        program: &Executable,
        (probe, first): (&[u8], &Observation),
        (other, second): (Option<&[u8]>, &Observation),
        limit: Duration,
    ) -> Result<Option<Feature>, NotRun> {
        let (mut firsts, mut seconds) = (vec![first.clone()], vec![second.clone()]);
        let mut feature = Feature::that_separates(&firsts, &seconds);
        let start = Instant::now();
        for _ in 0..REPEATS {
            // Only printed output, such as a time, is taken to change by itself. A difference in what a
            // called function returns or in how the program exits needs no repeat.
            let is_printed = first.run.returned.is_none() && feature != Some(Feature::Exit);
            if feature.is_none() || !is_printed || start.elapsed() > REPEAT_TIME {
                break;
            }
            firsts.push(self.run_anew(program, Some(probe), limit)?);
            seconds.push(self.run_anew(program, other, limit)?);
            feature = Feature::that_separates(&firsts, &seconds);
        }
        Ok(feature)
    }

    /// The file that the program opens for its input, if the runs show that.
    ///
    /// A busy machine can make any run time out. So after a time-out, a change in the output is no
    /// evidence, and the program's own error message is used instead.
    pub(crate) fn opened_file(&self, program: &Executable) -> Option<&InputFile> {
        if self.replaced.is_empty() {
            None
        } else if self.runs.values().any(Observation::is_out_of_time) {
            self.file_that_is_missed(program)
        } else {
            self.file_that_changes_the_output(program)
        }
    }

    /// Takes the files away, and sees which of them the program says that it cannot open.
    fn file_that_is_missed(&self, program: &Executable) -> Option<&InputFile> {
        let limit = program.supervisor.settings.probe_limit / SHORT_WAIT_DIVISOR;
        let missed = self.run_anew(program, None, limit).ok()?.run.missing_file.clone()?;
        let path = missed.relative_path()?;
        // The message has either a full path in the program's temporary copy, or a relative name.
        let user_path = program.scratch.original_of(path);
        let name = path.to_str()?;
        let is_it = |file: &&InputFile| {
            user_path.as_ref() == Some(&file.path) || ends_like(&file.path, name)
        };
        self.files[self.replaced.clone()].iter().filter(is_it).exactly_one().ok()
    }

    /// Finds the file that the program opens, by bisection.
    ///
    /// The files up to `last` get the contrast's other input, and the rest get its probe. If the
    /// output is still the one for the probe, the program has opened none of the files up to `last`.
    fn file_that_changes_the_output(&self, program: &Executable) -> Option<&InputFile> {
        let Contrast { probe, other, feature } = self.contrast.as_ref()?;
        let limit = program.supervisor.settings.probe_limit;
        let indices = self.replaced.clone().collect_vec();
        let mut is_in_doubt = false;
        let opens_none_up_to = |&last: &usize| {
            let contents = |index| if index <= last { other.as_deref() } else { Some(&probe[..]) };
            match self.run_with(program, Some(probe), contents, limit) {
                Ok(seen) if !seen.is_out_of_time() => feature.is_same(&seen, &self.runs[probe]),
                _ => {
                    is_in_doubt = true;
                    false
                }
            }
        };
        let first_opened = indices.partition_point(opens_none_up_to);
        if is_in_doubt {
            return None;
        }
        indices.get(first_opened).map(|&index| &self.files[index])
    }

    /// Runs the program on `case`. An earlier run is reused, unless it timed out under a shorter
    /// limit.
    pub(crate) fn observe(
        &mut self,
        program: &Executable,
        case: &[u8],
        limit: Duration,
    ) -> Result<Observation, NotRun> {
        let was_cut_short = |run: &Run| run.exit == Exit::OutOfTime && run.time < limit;
        if self.runs.get(case).is_none_or(|seen| was_cut_short(&seen.run)) {
            self.runs.insert(case.into(), self.run_anew(program, Some(case), limit)?);
        }
        Ok(self.runs[case].clone())
    }

    pub(crate) fn runs(&self) -> impl Iterator<Item = &Arc<Run>> {
        self.runs.values().map(|seen| &seen.run)
    }

    /// A run that is neither reused nor kept. With no `case`, the replaced files are removed.
    fn run_anew(
        &self,
        program: &Executable,
        case: Option<&[u8]>,
        limit: Duration,
    ) -> Result<Observation, NotRun> {
        self.run_with(program, case, |_| case, limit)
    }

    /// Sends `case` as `delivery` says, and gives each replaced file the `replacement` for its index.
    fn run_with<'a>(
        &'a self,
        program: &Executable,
        case: Option<&[u8]>,
        replacement: impl Fn(usize) -> Option<&'a [u8]>,
        limit: Duration,
    ) -> Result<Observation, NotRun> {
        let mut inputs = Vec::new();
        for (index, file) in self.files.iter().enumerate() {
            let is_replaced = self.replaced.contains(&index);
            let contents = if is_replaced { replacement(index) } else { file.original.as_deref() };
            inputs.push((file.path.as_path(), contents));
        }
        program.run(&self.delivery, &inputs, case, limit).map(Observation::of)
    }
}
