//! One law, and its scenario as text.

use std::sync::Arc;

use super::keys::{Number, number};
use super::stage::Stage;

/// A value in time, from seconds.
type Course = Arc<dyn Fn(f64) -> f64 + Send + Sync>;

#[derive(Clone)]
pub struct Law {
    /// With its family, as in `friction/slides_on_ice`.
    pub name: String,
    pub family: &'static str,
    /// What must happen, in a sentence.
    pub says: String,
    pub formula: &'static str,
    /// The principle that the formula comes from.
    pub source: &'static str,
    /// Why its bound is as wide as it is.
    pub bound: &'static str,
    pub(super) stage: Stage,
    pub(super) steps: u32,
    /// In the order of its scenario's expectations. An invariance has none.
    pub checks: Vec<Check>,
    pub twin: Option<Twin>,
    /// The name and text of a file that its scenario reads.
    pub(super) asset: Option<(&'static str, &'static str)>,
}

#[derive(Clone)]
pub struct Check {
    /// As `expect` names it, or what a ray must meet.
    pub value: String,
    /// Where a ray starts that goes straight down. The range is its length.
    pub ray_from: Option<[f64; 3]>,
    /// The first, and the last unless it holds to the end.
    pub steps: (u32, Option<u32>),
    pub range: Range,
    /// What the formula gives at every step, if it does.
    pub course: Option<Course>,
}

/// An end that is open is infinite.
#[derive(Clone, Copy)]
pub struct Range {
    pub expected: f64,
    pub least: f64,
    pub most: f64,
}

pub fn near(expected: impl Number, bound: impl Number) -> Range {
    Range { expected: expected.into(), least: expected.into() - bound.into(), most: expected.into() + bound.into() }
}

pub fn at_most(expected: impl Number, bound: impl Number) -> Range {
    Range { least: f64::NEG_INFINITY, ..near(expected, bound) }
}

pub fn at_least(expected: impl Number, bound: impl Number) -> Range {
    Range { most: f64::INFINITY, ..near(expected, bound) }
}

/// A second scenario, in which each body of the first must take the same path.
#[derive(Clone)]
pub struct Twin {
    stage: Stage,
    /// From a place in the twin at a time, to where that is in the first. Bodies are matched by where they start.
    pub back: fn([f64; 3], f64) -> [f64; 3],
    pub bound_m: f64,
}

pub fn law(name: &str, says: impl Into<String>, stage: Stage) -> Law {
    Law {
        name: name.to_owned(),
        says: says.into(),
        family: "",
        formula: "",
        source: "",
        bound: "",
        stage,
        steps: 0,
        checks: Vec::new(),
        twin: None,
        asset: None,
    }
}

impl Law {
    pub(super) fn formula(self, formula: &'static str, source: &'static str) -> Self {
        Self { formula, source, ..self }
    }

    pub(super) fn bound(self, bound: &'static str) -> Self {
        Self { bound, ..self }
    }

    /// It runs up to its last check, or for this many steps if that is longer.
    pub(super) fn lasting(self, steps: u32) -> Self {
        Self { steps: self.steps.max(steps), ..self }
    }

    pub(super) fn at(self, step: u32, value: &str, range: Range) -> Self {
        self.check(Check { value: value.to_owned(), ray_from: None, steps: (step, Some(step)), range, course: None })
    }

    pub(super) fn always(self, value: &str, range: Range) -> Self {
        self.from(0, value, range)
    }

    pub(super) fn from(self, step: u32, value: &str, range: Range) -> Self {
        self.check(Check { value: value.to_owned(), ray_from: None, steps: (step, None), range, course: None })
    }

    /// The value is held to its course at one step.
    pub(super) fn follows(
        self,
        step: u32,
        value: &str,
        course: impl Fn(f64) -> f64 + Send + Sync + 'static,
        bound: f64,
    ) -> Self {
        let range = near(course(f64::from(step) / self.stage.steps_per_s), bound);
        self.check(Check {
            value: value.to_owned(),
            ray_from: None,
            steps: (step, Some(step)),
            range,
            course: Some(Arc::new(course)),
        })
    }

    pub(super) fn ray_down(self, step: u32, from: [f64; 3], hits: &str, range: Range) -> Self {
        self.check(Check {
            value: hits.to_owned(),
            ray_from: Some(from),
            steps: (step, Some(step)),
            range,
            course: None,
        })
    }

    pub(super) fn beside(self, file: &'static str, text: &'static str) -> Self {
        Self { asset: Some((file, text)), ..self }
    }

    pub(super) fn same_as(self, stage: Stage, back: fn([f64; 3], f64) -> [f64; 3], bound_m: f64) -> Self {
        Self { twin: Some(Twin { stage, back, bound_m }), ..self }
    }

    fn check(mut self, check: Check) -> Self {
        let step = check.steps.0;
        self.checks.push(check);
        self.lasting(step)
    }

    /// Each with its path from a folder of scenarios: its own scenario, and then its twin's.
    pub fn files(&self) -> Vec<(String, String)> {
        let Self { name, says, formula, source, bound, steps, .. } = self;
        let head = format!("# {says}\n# {formula}, by {source}.\n# The bound is {bound}.\n");
        let own = format!("steps: {steps}\n{}", self.stage.yaml());
        let Some(twin) = &self.twin else {
            let expect = String::from_iter(self.checks.iter().map(|check| format!("  - {}\n", check.yaml())));
            let mut files = vec![(format!("{name}.yaml"), format!("{head}golden: false\n{own}expect:\n{expect}"))];
            files.extend(self.asset.map(|(file, text)| (format!("{}/{file}", self.family), text.to_owned())));
            return files;
        };
        let how =
            format!("# `simtest record` it and its twin: no body's paths may be {} m apart.\n", number(twin.bound_m));
        vec![
            (format!("{name}.yaml"), format!("{head}{how}{own}")),
            (format!("{name}_twin.yaml"), format!("{head}{how}steps: {steps}\n{}", twin.stage.yaml())),
        ]
    }
}

impl Check {
    fn yaml(&self) -> String {
        let (value, [least, most]) = (&self.value, [self.range.least, self.range.most].map(number));
        let range = match (self.range.least.is_finite(), self.range.most.is_finite()) {
            (true, true) => format!("[{least}, {most}]"),
            (true, false) => format!("{{min: {least}}}"),
            (false, _) => format!("{{max: {most}}}"),
        };
        if let Some(from) = self.ray_from {
            let (from, step) = (from.map(number).join(", "), self.steps.0);
            return format!(
                "{{ray: {{from: [{from}], direction: [0, -1, 0], hits: {value}, distance: {range}}}, at: {step}}}"
            );
        }
        match self.steps {
            (step, Some(_)) => format!("{{value: {value}, at: {step}, between: {range}}}"),
            (0, None) => format!("{{value: {value}, always: {range}}}"),
            (step, None) => format!("{{value: {value}, from: {step}, always: {range}}}"),
        }
    }
}
