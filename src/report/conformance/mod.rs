//! What `conform` found, as data: its JSON, from which the terminal's text, the table and the page are made.

mod history;
mod page;
mod plot;
mod table;
mod terminal;

use std::path::Path;

use serde::{Deserialize, Serialize};

pub use self::page::page;
pub use self::table::table;
pub use self::terminal::{LawTeller, closing, exported, in_full};
use super::entry::{Entry, Status};
use super::expectation::symbol;
use super::invocation::Invocation;
use super::json::{VERSION, number};
use super::results::Results;
use crate::commands::conform::{Finding, LawStatus, Measured, Outcome, Scorecard};
use crate::compare::Stage;
use crate::diagnostic::{Diagnostic, Result};
use crate::disk;

/// Beside the page.
pub const REPLAYS_FOLDER: &str = "laws.replays";
/// In that folder.
pub const REPLAYS_PAGE: &str = "index.html";

/// A plot has at most so many points.
const MOST_POINTS: usize = 120;

/// One engine's results.
#[derive(Serialize, Deserialize)]
pub struct Conformance {
    generator: String,
    version: u32,
    engine: Engine,
    pub laws: Vec<LawEntry>,
}

#[derive(Default, Serialize, Deserialize)]
struct Engine {
    name: String,
    version: Option<String>,
    settings: Option<String>,
    /// The median, over the laws that it ran.
    microseconds_a_step: Option<f64>,
}

#[derive(Serialize, Deserialize)]
pub struct LawEntry {
    name: String,
    family: String,
    status: LawStatus,
    /// Whether a scorecard has it as kept. `None` without one.
    was_kept: Option<bool>,
    says: String,
    formula: String,
    source: String,
    bound: String,
    message: String,
    value: Option<f64>,
    expected: Option<f64>,
    /// `None` is an open end.
    allowed: [Option<f64>; 2],
    unit: String,
    step: Option<u32>,
    microseconds_a_step: Option<f64>,
    /// Of a failure: the command that writes its scenario, and its plot.
    export: Option<String>,
    plot: Option<Plot>,
    /// Whether its replay is beside the page. That of a saved result is not.
    #[serde(skip)]
    has_replay: bool,
}

#[derive(Serialize, Deserialize)]
struct Plot {
    steps: Vec<u32>,
    measured: Vec<Option<f64>>,
    /// Empty if the formula gives no course.
    expected: Vec<Option<f64>>,
    /// The first and last step at which it is judged.
    judged: [u32; 2],
}

fn finite(value: f32) -> Option<f64> {
    number(value).filter(|value| value.is_finite())
}

impl LawEntry {
    pub fn of(outcome: &Outcome, scorecard: Option<&Scorecard>, invocation: &Invocation) -> Self {
        let (law, is_failure) = (&outcome.law, outcome.status() == LawStatus::Fail);
        let (measured, message) = match &outcome.finding {
            Finding::Measured(measured) => (Some(measured), sentence(measured)),
            Finding::Unsupported(why) => (None, why.clone()),
            Finding::Error(error) => (None, error.details().message.clone()),
        };
        Self {
            name: law.name.clone(),
            family: law.family.to_owned(),
            status: outcome.status(),
            was_kept: scorecard.map(|scorecard| scorecard.has_kept(&law.name)),
            says: law.says.clone(),
            formula: law.formula.to_owned(),
            source: law.source.to_owned(),
            bound: law.bound.to_owned(),
            message,
            value: measured.and_then(|own| finite(own.value)),
            expected: measured.and_then(|own| finite(own.expected)),
            allowed: measured.map_or([None; 2], |own| own.allowed.map(finite)),
            unit: measured.map_or("", |own| symbol(own.unit).trim()).to_owned(),
            step: measured.map(|own| own.step),
            microseconds_a_step: outcome.time_a_step.map(|time| (time.as_secs_f64() * 1e8).round() / 100.0),
            export: is_failure.then(|| invocation.command("conform", &["-f", &law.name, "--export", "scenarios"])),
            plot: measured.filter(|_| is_failure).map(Plot::of),
            has_replay: outcome.replay.is_some(),
        }
    }

    /// Without a scorecard, any law that fails does.
    pub fn fails_the_run(&self) -> bool {
        match (self.status, self.was_kept) {
            (LawStatus::Pass, _) | (LawStatus::Unsupported, None) => false,
            (LawStatus::Error, _) | (LawStatus::Fail, None) => true,
            (_, Some(was_kept)) => was_kept,
        }
    }
}

/// "`ball.y` is 2.71 m at step 129; expected 3 m, and 2.65 to 3.35 m is allowed".
fn sentence(measured: &Measured) -> String {
    let Measured { what, step, value, expected, allowed: [least, most], .. } = measured;
    if value.is_nan() {
        return format!("a body is gone at step {step}");
    }
    // With the digits that tell the value from the nearer end, and the ends from what is expected.
    let gaps = [value - least, value - most, expected - least, expected - most].map(f32::abs);
    let finest = gaps.into_iter().filter(|gap| gap.is_normal()).fold(1.0, f32::min);
    let decimals = (1.0 - libm::log10f(finest).floor()).clamp(1.0, 7.0) as usize;
    let short = |number: &f32| format!("{number:.decimals$}").parse::<f64>().unwrap_or_default() + 0.0;
    let unit = symbol(measured.unit);
    let allowed = match (least.is_finite(), most.is_finite()) {
        (true, true) => format!("{} to {}", short(least), short(most)),
        (true, false) => format!("at least {}", short(least)),
        (false, _) => format!("at most {}", short(most)),
    };
    format!(
        "{what} is {}{unit} at step {step}; expected {}{unit}, and {allowed}{unit} is allowed",
        short(value),
        short(expected)
    )
}

impl Plot {
    fn of(measured: &Measured) -> Self {
        let last = measured.course.len() - 1;
        let mut steps =
            Vec::from_iter((0..last).step_by(last.div_ceil(MOST_POINTS)).chain([last, measured.step as usize]));
        steps.sort_unstable();
        steps.dedup();
        let sampled =
            |course: &[f32]| Vec::from_iter(steps.iter().filter_map(|&step| course.get(step).copied().map(finite)));
        Self {
            measured: sampled(&measured.course),
            expected: sampled(&measured.expected_course),
            steps: steps.iter().map(|&step| step as u32).collect(),
            judged: measured.steps,
        }
    }
}

impl Conformance {
    pub fn new(outcomes: &[Outcome], laws: Vec<LawEntry>) -> Self {
        let mut engine = Engine { name: "an engine that ran no law".to_owned(), ..Engine::default() };
        if let Some(info) = outcomes.iter().find_map(|outcome| outcome.engine.clone()) {
            (engine.name, engine.version, engine.settings) = (info.name, info.version, info.settings);
        }
        let mut results = Self { generator: disk::GENERATOR.to_owned(), version: VERSION, engine, laws };
        results.update_median_time();
        results
    }

    /// Files of one engine, version and settings are taken for its shards, and joined.
    pub fn read_all(paths: &[impl AsRef<Path>]) -> Result<Vec<Self>> {
        let mut all: Vec<Self> = Vec::new();
        for path in paths.iter().map(AsRef::as_ref) {
            let own: Self = serde_json::from_str(&disk::decode_any_text(&disk::read(path)?)).map_err(|error| {
                Diagnostic::in_file(path, format!("it holds no results of laws: {error}"))
                    .help("`simtest conform --format json` writes them")
            })?;
            let is_same =
                |other: &&mut Self| other.title() == own.title() && other.engine.settings == own.engine.settings;
            let Some(whole) = all.iter_mut().find(is_same) else {
                all.push(own);
                continue;
            };
            if let Some(law) = own.laws.iter().find(|law| whole.law(&law.name).is_some()) {
                let cause =
                    format!("an earlier file has `{}` too, for the same engine, version and settings", law.name);
                return Err(Diagnostic::in_file(path, cause));
            }
            whole.laws.extend(own.laws);
            whole.update_median_time();
        }
        Ok(all)
    }

    fn update_median_time(&mut self) {
        let mut times = Vec::from_iter(self.laws.iter().filter_map(|law| law.microseconds_a_step));
        times.sort_by(f64::total_cmp);
        self.engine.microseconds_a_step = times.get(times.len() / 2).copied();
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("it has no maps") + "\n"
    }

    /// The laws that have a replay, as if they were scenarios that broke an expectation.
    pub fn replayed(&self) -> Results {
        let entry = |law: &LawEntry| Entry {
            name: law.name.clone(),
            stage: Some(Stage::Expect),
            step: law.step,
            message: Some(law.message.clone()),
            summary: law.says.clone(),
            replay: true,
            ..Entry::new(Status::Fail)
        };
        Results::new(self.laws.iter().filter(|law| law.has_replay).map(entry).collect(), None)
    }

    fn law(&self, name: &str) -> Option<&LawEntry> {
        self.laws.iter().find(|law| law.name == name)
    }

    fn count(&self, status: LawStatus) -> usize {
        self.laws.iter().filter(|law| law.status == status).count()
    }

    /// "Jolt 5.4".
    fn title(&self) -> String {
        match &self.engine.version {
            Some(version) => format!("{} {version}", self.engine.name),
            None => self.engine.name.clone(),
        }
    }

    /// "12/15", of the laws of a family or of all.
    fn score(&self, family: Option<&str>) -> String {
        let own = Vec::from_iter(self.laws.iter().filter(|law| family.is_none_or(|family| law.family == family)));
        format!("{}/{}", own.iter().filter(|law| law.status == LawStatus::Pass).count(), own.len())
    }
}

/// Each law that any of them has, once, with those of a family together.
fn all_laws<'a>(results: &[&'a Conformance]) -> Vec<&'a LawEntry> {
    let mut laws: Vec<&LawEntry> = Vec::new();
    for law in results.iter().flat_map(|own| &own.laws) {
        if laws.iter().all(|known| known.name != law.name) {
            let after = laws.iter().rposition(|known| known.family == law.family);
            laws.insert(after.map_or(laws.len(), |after| after + 1), law);
        }
    }
    laws
}

fn word(status: LawStatus) -> &'static str {
    match status {
        LawStatus::Pass => "pass",
        LawStatus::Fail => "fail",
        LawStatus::Unsupported => "unsupported",
        LawStatus::Error => "error",
    }
}
