//! One way of giving a program its input, and how the program responds to that.
//!
//! A wrong program has to be understood too, so its answers are not checked here. A way works if
//! the program's output changes when the input does.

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

/// Two runs that differ are both repeated this often, or once at least if `REPEAT_TIME` runs out.
/// A time in whole milliseconds may well come out the same twice.
const REPEATS: usize = 4;
const REPEAT_TIME: Duration = Duration::from_secs(2);
/// A program that hangs on an input gets this fraction of the time to end without one.
const SHORT_WAIT_DIVISOR: u32 = 4;

/// A file that the program may open for its input.
#[derive(Clone, Debug)]
pub struct InputFile {
    /// Where it is, or would be, among the user's files.
    pub path: PathBuf,
    /// What the user has in it, if that is an input.
    pub original: Option<Arc<[u8]>>,
}

/// One way of giving a program its input.
pub(crate) struct Convention {
    pub(crate) delivery: Delivery,
    files: Vec<InputFile>,
    /// Those of the files that are given the case. The others keep their own contents.
    replaced: Range<usize>,
    pub(crate) response: Response,
    contrast: Option<Contrast>,
    /// The runs so far, by their input. They are the cost of everything in grading.
    runs: HashMap<Vec<u8>, Observation>,
}

/// Two inputs on which a program's output differs.
struct Contrast {
    probe: Vec<u8>,
    /// `None` stands for a missing file.
    other: Option<Vec<u8>>,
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

    /// The probes, saved as the user's own file is.
    pub(crate) fn probes(&self, settings: &Settings) -> Vec<Vec<u8>> {
        let mut files = self.files[self.replaced.clone()].iter();
        let original = files.find_map(|file| file.original.as_deref());
        let form = original.map_or(FileForm::PLAIN, FileForm::of);
        settings.probes.iter().map(|probe| form.apply(probe)).collect()
    }

    /// Runs the program on each probe and then on no input, until its output responds.
    pub(crate) fn try_out(&mut self, program: &Executable) -> Result<(), NotRun> {
        let settings = &program.supervisor.settings;
        let probes = self.probes(settings);
        if self.observe(program, &probes[0], settings.probe_limit)?.is_out_of_time() {
            let limit = settings.probe_limit / SHORT_WAIT_DIVISOR;
            let hangs = self.run_anew(program, None, limit)?.is_out_of_time();
            self.response = if hangs { Response::AlwaysHangs } else { Response::WorkChanges };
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
        let (mut firsts, mut seconds) = (vec![first.clone()], vec![second.clone()]);
        let mut feature = Feature::that_separates(&firsts, &seconds);
        let start = Instant::now();
        for _ in 0..REPEATS {
            // Only what is printed may change by itself.
            let is_printed = first.run.returned.is_none() && feature != Some(Feature::Exit);
            if feature.is_none() || !is_printed || start.elapsed() > REPEAT_TIME {
                break;
            }
            firsts.push(self.run_anew(program, Some(probe), limit)?);
            seconds.push(self.run_anew(program, other, limit)?);
            feature = Feature::that_separates(&firsts, &seconds);
        }
        let Some(feature) = feature else { return Ok(()) };

        self.response = match feature {
            _ if other.is_none() => Response::FailureChanges,
            _ if second.is_out_of_time() => Response::WorkChanges,
            _ if !first.run.succeeded() || !second.run.succeeded() => Response::FailureChanges,
            Feature::Text => Response::TextChanges,
            _ => Response::WorkChanges,
        };
        self.contrast =
            Some(Contrast { probe: probe.into(), other: other.map(Vec::from), feature });
        Ok(())
    }

    /// The file that the program opens for its input, if the runs show that.
    ///
    /// A busy machine can make any run time out, so no time-out counts as evidence here.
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
        let original = program.scratch.original_of(path);
        let name = path.to_str()?;
        let is_it = |file: &&InputFile| {
            original.as_ref() == Some(&file.path) || ends_like(&file.path, name)
        };
        self.files[self.replaced.clone()].iter().filter(is_it).exactly_one().ok()
    }

    /// Bisects the files for the first one whose contents the output responds to.
    ///
    /// The files up to `last` get another input, and the rest get the probe. While the output is
    /// still that for the probe, the program has opened none of the changed ones.
    fn file_that_changes_the_output(&self, program: &Executable) -> Option<&InputFile> {
        let Contrast { probe, other, feature } = self.contrast.as_ref()?;
        let limit = program.supervisor.settings.probe_limit;
        let indices = self.replaced.clone().collect_vec();
        let mut is_in_doubt = false;
        let unopened = indices.partition_point(|&last| {
            let contents = |index| if index <= last { other.as_deref() } else { Some(&probe[..]) };
            let seen = self.run_with(program, Some(probe), contents, limit).ok();
            let seen = seen.filter(|seen| !seen.is_out_of_time());
            is_in_doubt |= seen.is_none();
            seen.is_some_and(|seen| feature.is_same(&seen, &self.runs[probe]))
        });
        indices.get(unopened).filter(|_| !is_in_doubt).map(|&index| &self.files[index])
    }

    /// What the program does with `case`. An earlier run stands for it, unless that was stopped sooner.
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

    fn run_anew(
        &self,
        program: &Executable,
        case: Option<&[u8]>,
        limit: Duration,
    ) -> Result<Observation, NotRun> {
        self.run_with(program, case, |_| case, limit)
    }

    /// `replacement` gives the contents of each file that is replaced, by its index.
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
