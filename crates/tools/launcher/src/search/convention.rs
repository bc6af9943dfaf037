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

use crate::run::executable::{Delivery, Executable};
use crate::search::response::{Feature, Response, Signature};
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
    runs: HashMap<Vec<u8>, Arc<Run>>,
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
        Self { delivery, files, replaced, response: Response::None, contrast: None, runs }
    }

    /// The probes, saved as the user's own file is.
    pub(crate) fn probes(&self, settings: &Settings) -> Vec<Vec<u8>> {
        let mut files = self.files[self.replaced.clone()].iter();
        let original = files.find_map(|file| file.original.as_deref());
        let form = original.map_or(FileForm::PLAIN, FileForm::of);
        settings.probes.iter().map(|probe| form.apply(probe)).collect()
    }

    /// Runs the program on each probe and then on no input, until its output responds.
    pub(crate) fn try_out(
        &mut self,
        program: &Executable,
        settings: &Settings,
    ) -> Result<(), NotRun> {
        let probes = self.probes(settings);
        let first = self.run(program, &probes[0], settings.probe_limit)?;
        if first.exit == Exit::OutOfTime {
            let limit = settings.probe_limit / SHORT_WAIT_DIVISOR;
            self.response = Response::AlwaysHangs;
            if self.run_anew(program, None, limit)?.exit != Exit::OutOfTime {
                self.response = Response::WorkChanges;
                let probe = probes[0].clone();
                self.contrast = Some(Contrast { probe, other: None, feature: Feature::Exit });
            }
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
        let first = self.run(program, probe, limit)?;
        let second = match other {
            Some(other) => self.run(program, other, limit)?,
            None => self.run_anew(program, None, limit)?,
        };
        let (mut firsts, mut seconds) = (vec![first.clone()], vec![second.clone()]);
        let mut feature = Feature::that_separates(&firsts, &seconds);
        let start = Instant::now();
        for _ in 0..REPEATS {
            // Only what is printed may change by itself.
            let is_printed = first.returned.is_none() && feature != Some(Feature::Exit);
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
            _ if second.exit == Exit::OutOfTime => Response::WorkChanges,
            _ if !first.succeeded() || !second.succeeded() => Response::FailureChanges,
            Feature::Text => Response::TextChanges,
            _ => Response::WorkChanges,
        };
        self.contrast =
            Some(Contrast { probe: probe.into(), other: other.map(Vec::from), feature });
        Ok(())
    }

    /// The first of the files whose contents the program responds to, found by bisection.
    pub(crate) fn opened_file(&self, program: &Executable, limit: Duration) -> Option<&InputFile> {
        let Contrast { probe, other, feature } = self.contrast.as_ref()?;
        let on_probe = &self.runs[probe];
        let has_hung = self.runs.values().any(|run| run.exit == Exit::OutOfTime);
        let limit = if has_hung { limit / SHORT_WAIT_DIVISOR } else { limit };
        let indices = self.replaced.clone().collect_vec();
        let unopened = indices.partition_point(|&last| {
            let contents = |index| if index <= last { other.as_deref() } else { Some(&probe[..]) };
            let run = self.run_with(program, Some(probe), contents, limit);
            run.is_ok_and(|run| feature.is_same(&Signature::of(&run), &Signature::of(on_probe)))
        });
        indices.get(unopened).map(|&index| &self.files[index])
    }

    /// What the program does with `case`. An earlier run stands for it, unless that was stopped sooner.
    pub(crate) fn run(
        &mut self,
        program: &Executable,
        case: &[u8],
        limit: Duration,
    ) -> Result<Arc<Run>, NotRun> {
        if self.runs.get(case).is_none_or(|run| run.exit == Exit::OutOfTime && run.time < limit) {
            self.runs.insert(case.into(), self.run_anew(program, Some(case), limit)?);
        }
        Ok(self.runs[case].clone())
    }

    pub(crate) fn runs(&self) -> impl Iterator<Item = &Arc<Run>> {
        self.runs.values()
    }

    fn run_anew(
        &self,
        program: &Executable,
        case: Option<&[u8]>,
        limit: Duration,
    ) -> Result<Arc<Run>, NotRun> {
        self.run_with(program, case, |_| case, limit).map(Arc::new)
    }

    /// `replacement` gives the contents of each file that is replaced, by its index.
    fn run_with<'a>(
        &'a self,
        program: &Executable,
        case: Option<&[u8]>,
        replacement: impl Fn(usize) -> Option<&'a [u8]>,
        limit: Duration,
    ) -> Result<Run, NotRun> {
        for (index, file) in self.files.iter().enumerate() {
            let is_replaced = self.replaced.contains(&index);
            let contents = if is_replaced { replacement(index) } else { file.original.as_deref() };
            program.put_input(&file.path, contents)?;
        }
        program.run(&self.delivery, case, limit)
    }
}
