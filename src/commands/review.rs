//! `review` and `accept --from`: takes or rejects the goldens that a run has left waiting.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::accept::{Acceptance, Accepted, Consent, check_adapter, refuse_other_engine, replaceable};
use super::result::{CaseResult, Coverage};
use crate::capture::{FrameId, Grade};
use crate::diagnostic::{Diagnostic, Result, quoted_list, shown};
use crate::disk;
use crate::golden::{self, Channel, Golden, Makers, Manifest};
use crate::hash::{Hash, changed_inputs};
use crate::judge::Written;
use crate::output::evidence;
use crate::output::pending::{self, FOLDER, edition_in, name_in};
use crate::play::Log;
use crate::raster::Image;
use crate::suite::Case;

/// A case, and the folder of a run's output that holds a golden for it.
pub struct Pending {
    pub case: Case,
    pub output: PathBuf,
    /// As it was when it was found. A later run may replace it while it is being looked at.
    edition: Option<Hash>,
}

/// What waits in each case's own output folder.
pub fn pending_for(cases: Vec<Case>) -> Vec<Pending> {
    let waiting = cases.into_iter().filter(|case| name_in(&case.out).as_ref() == Some(&case.name));
    waiting.map(|case| Pending::new(case.out.clone(), case)).collect()
}

/// What waits for these cases anywhere below a folder, and the names of the other scenarios that it has goldens for.
pub fn pending_below(top: &Path, cases: Vec<Case>) -> Result<(Vec<Pending>, Vec<String>)> {
    if !top.is_dir() {
        return Err(Diagnostic::in_file(top, "there is no such folder")
            .help("unpack the output of `simtest run`, and name its folder"));
    }
    let mut found: BTreeMap<String, PathBuf> = BTreeMap::new();
    for golden in golden::all_below(top).into_iter().filter(|golden| disk::file_name(golden) == FOLDER) {
        let output = disk::folder_of(&golden);
        let Some(name) = name_in(output) else { continue };
        if let Some(twin) =
            found.insert(name.clone(), output.to_owned()).filter(|twin| edition_in(twin) != edition_in(output))
        {
            let cause =
                format!("it holds two different results for `{name}`, in {} and {}", shown(&twin), shown(output));
            return Err(Diagnostic::in_file(top, cause).help("name the folder of one run"));
        }
    }
    let pending = cases.into_iter().filter_map(|case| Some(Pending::new(found.remove(&case.name)?, case)));
    let pending: Vec<Pending> = pending.collect();
    if pending.is_empty() {
        let others = (!found.is_empty())
            .then(|| format!("it has them for {}, which are not here", quoted_list(found.keys(), 4)));
        let help = others.unwrap_or_else(|| {
            "a run leaves one for each scenario that is new or differs, and meets its expectations".to_owned()
        });
        return Err(Diagnostic::in_file(top, "it holds no golden to accept for these scenarios").help(help));
    }
    Ok((pending, found.into_keys().collect()))
}

impl Pending {
    pub fn new(output: PathBuf, case: Case) -> Self {
        Self { edition: edition_in(&output), output, case }
    }

    fn is_as_found(&self) -> bool {
        edition_in(&self.output) == self.edition
    }

    fn refused(&self, cause: &str, help: &str) -> Acceptance {
        Acceptance::Refused(
            Diagnostic::input(format!("{}: {cause}", self.case.name)).help(format!("{help}; the golden is unchanged")),
        )
    }

    /// For one whose grade, if it has any, is worse than `allow`.
    pub fn left(&self, grade: Option<Grade>, allow: Grade) -> CaseResult<Acceptance> {
        let found = grade.map_or("it has no grade".to_owned(), |grade| format!("it is `{}`", grade.word()));
        let cause = format!("{found}, and only `{}` is allowed", allow.word());
        CaseResult::of_case(&self.case, Log::default(), |_| Ok(self.refused(&cause, "`simtest review` shows it")))
    }

    /// Makes it the case's golden, byte for byte, if it was made from the inputs that the case has now.
    /// If any `frames` are named, it takes those alone.
    pub fn accept(&self, consent: Consent, frames: &[FrameId]) -> CaseResult<Acceptance> {
        CaseResult::of_scenario(&self.case, |scenario, _| {
            self.case.refuse_nesting()?;
            if self.edition.is_none() {
                return Ok(
                    self.refused("its frames would no longer show this scenario", "accept it without `--no-render`")
                );
            }
            let new = pending::open(&self.output)?;
            if !self.is_as_found() {
                return Ok(self.refused("another run has replaced what was shown", "review it again"));
            }
            let others = changed_inputs(&new.manifest.inputs, &scenario.inputs);
            if !others.is_empty() {
                let cause = format!("that run had another {}", quoted_list(&others, 4));
                return Ok(self.refused(&cause, "check out the commit that it ran on, or run it again"));
            }
            let (old, makers) = (replaceable(&self.case)?.ok().flatten(), Makers::of(&new.manifest));
            if let Some(refusal) = refuse_other_engine(&self.case, &makers, consent) {
                return Ok(refusal);
            }
            let is_taken = |id: &FrameId| scenario.scene.cameras_at(id.step).any(|camera| camera.name == id.camera);
            let mut old_frames = old.iter().flat_map(|old| &old.manifest.frames).map(|record| &record.id);
            if let Some(lost) = old_frames.find(|id| is_taken(id) && new.frame(id).is_none()) {
                return Ok(
                    self.refused(&format!("that run did not draw `{lost}`, which would be lost"), "run it again")
                );
            }
            if !frames.is_empty()
                && let Some(acceptance) = self.accept_frames(old.as_deref(), &new, frames, consent)?
            {
                return Ok(acceptance);
            }
            let written = difference(old.as_ref().map(|old| &old.manifest), &new.manifest);
            check_adapter(new.manifest.adapter.as_ref().filter(|_| written.frames > 0), consent.any_adapter)?;
            if written.anything {
                new.install(&self.case.golden)?;
            }
            // What was downloaded is the user's to delete.
            if self.output == self.case.out {
                self.reject()?;
            }
            let changed = old.map(|old| changed_inputs(&old.manifest.inputs, &scenario.inputs));
            Ok(Acceptance::Accepted(Accepted {
                written,
                coverage: Coverage::of(&scenario.scene),
                changed_inputs: changed.unwrap_or_default(),
                made_by: Some(makers.physics_and_version()),
                frames_left: 0,
            }))
        })
    }

    /// What waits stays, since its other frames may be wanted yet. `None` if no other differs, so that all is to be taken.
    fn accept_frames(
        &self,
        old: Option<&Golden>,
        new: &Golden,
        ids: &[FrameId],
        consent: Consent,
    ) -> Result<Option<Acceptance>> {
        let help = "accept it without `--frame`";
        let Some(old) = old else { return Ok(Some(self.refused("it has no golden yet", help))) };
        if !old.can_take_frames_of(new) {
            return Ok(Some(self.refused("more than its frames differs from its golden", help)));
        }
        if let Some(unknown) = ids.iter().find(|id| old.frame(id).is_none() && new.frame(id).is_none()) {
            let known = quoted_list(new.manifest.frames.iter().map(|record| record.id.to_string()), 6);
            let error = Diagnostic::input(format!("{}: it has no frame `{unknown}`", self.case.name));
            return Err(error.help(format!("it has {known}")));
        }
        let differs = |id: &&FrameId| {
            let [was, is] = [old, new].map(|golden| golden.frame(id).map(|record| record.picture));
            was != is
        };
        let all = BTreeSet::from_iter(old.manifest.frames.iter().chain(&new.manifest.frames).map(|record| &record.id));
        let (taken, left): (Vec<&FrameId>, Vec<&FrameId>) =
            all.into_iter().filter(differs).partition(|id| ids.contains(id));
        if left.is_empty() {
            return Ok(None);
        }
        check_adapter(new.manifest.adapter.as_ref(), consent.any_adapter)?;
        let manifest = if taken.is_empty() { old.manifest.clone() } else { old.take_frames_of(new, ids)? };
        Ok(Some(Acceptance::Accepted(Accepted {
            written: difference(Some(&old.manifest), &manifest),
            coverage: Coverage::default(),
            changed_inputs: Vec::new(),
            made_by: None,
            frames_left: left.len(),
        })))
    }

    /// The expected, actual and difference images of its first failing frame, as far as there are any.
    pub fn first_images(&self) -> Vec<(&'static str, Image)> {
        let files = disk::list(&self.output);
        let ids = files.iter().filter_map(|path| evidence::image_named(disk::file_name(path))).map(|(id, _)| id);
        let Some(first) = ids.min() else { return Vec::new() };
        let image = |role| Some((role, disk::read_image(&self.output.join(format!("{first}.{role}.png"))).ok()?));
        ["expected", "actual", "diff"].into_iter().filter_map(image).collect()
    }

    /// Deletes it, with the images that showed it. One that has taken its place since is left to wait.
    pub fn reject(&self) -> Result<()> {
        if !self.is_as_found() {
            return Ok(());
        }
        pending::discard(&self.output).and_then(|()| evidence::clear(&self.output))
    }
}

fn difference(old: Option<&Manifest>, new: &Manifest) -> Written {
    let old_frames = old.map_or(&[][..], |old| &old.frames);
    let old_pictures = BTreeMap::from_iter(old_frames.iter().map(|frame| (&frame.id, frame.picture)));
    let new_ids = BTreeSet::from_iter(new.frames.iter().map(|frame| &frame.id));
    let hashes = |golden: &Manifest, of_facts: bool| {
        let own = golden
            .channels
            .iter()
            .filter(|(channel, _)| matches!(channel, Channel::Facts | Channel::Geometry) == of_facts);
        Vec::from_iter(own.map(|(_, record)| record.hash))
    };
    Written {
        trajectory: old.is_none_or(|old| hashes(old, false) != hashes(new, false)),
        facts: old.map(|old| hashes(old, true)).unwrap_or_default() != hashes(new, true),
        is_dropped: false,
        is_migrated: old.is_some_and(|old| old.format < new.format),
        frames: new.frames.iter().filter(|frame| old_pictures.get(&frame.id) != Some(&frame.picture)).count(),
        frames_removed: old_frames.iter().filter(|old| !new_ids.contains(&old.id)).count(),
        anything: old != Some(new),
    }
}
