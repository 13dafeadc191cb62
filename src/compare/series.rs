//! Finds where two runs first part in what comes and goes by name: values, bodies that spawn or vanish, broken joints.

use std::collections::BTreeMap;

use super::plot::{MOST_PLOTS, MOST_SAMPLES};
use super::share::share_of_gap;
use crate::capture::{Reading, Readings, Series};
use crate::math::Gap;
use crate::scene::Tolerances;

#[derive(Debug, PartialEq)]
pub struct SeriesDifference {
    pub series: Series,
    /// The first of each name, the earliest first. Never empty.
    pub mismatches: Vec<Mismatch>,
}

#[derive(Debug, PartialEq)]
pub struct Mismatch {
    pub name: String,
    pub step: u32,
    pub kind: MismatchKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MismatchKind {
    OnlyExpected,
    OnlyActual,
    Number { expected: f64, actual: f64, limit: f64 },
    Pose { gap: Gap, limit: Gap },
}

#[derive(Debug)]
pub struct ValuePlot {
    pub name: String,
    /// Each with its step, the expected number and the actual one.
    pub samples: Vec<(u32, [f64; 2])>,
}

pub struct SeriesJudge<'a> {
    series: Series,
    tolerances: &'a Tolerances,
    mismatches: BTreeMap<String, (u32, MismatchKind)>,
    /// How many steps apart its samples are, if it takes any.
    sampled_every: Option<u32>,
    samples: BTreeMap<String, Vec<(u32, [f64; 2])>>,
}

impl<'a> SeriesJudge<'a> {
    pub fn new(series: Series, tolerances: &'a Tolerances) -> Self {
        Self { series, tolerances, mismatches: BTreeMap::new(), sampled_every: None, samples: BTreeMap::new() }
    }

    /// Makes it keep what [`Self::plots`] needs, of a run of so many steps.
    pub fn plotting(self, steps: u32) -> Self {
        Self { sampled_every: (self.series == Series::Values).then(|| steps.div_ceil(MOST_SAMPLES as u32)), ..self }
    }

    pub fn fails(&self) -> bool {
        !self.mismatches.is_empty()
    }

    /// Steps must come in order.
    pub fn step(&mut self, step: u32, expected: &Readings, actual: &Readings) {
        for name in expected.keys().chain(actual.keys().filter(|&name| !expected.contains_key(name))) {
            let sides = [expected.get(name), actual.get(name)];
            let first_mismatch = if self.mismatches.contains_key(name) { None } else { self.mismatch(name, sides) };
            if let Some(kind) = first_mismatch {
                self.mismatches.insert(name.clone(), (step, kind));
            }
            if let (Some(every), [Some(&Reading::Number(old)), Some(&Reading::Number(new))]) =
                (self.sampled_every, sides)
            {
                let samples = self.samples.entry(name.clone()).or_default();
                if first_mismatch.is_some() || samples.last().is_none_or(|&(last, _)| step >= last + every) {
                    samples.push((step, [old, new]));
                }
            }
        }
    }

    fn mismatch(&self, name: &str, sides: [Option<&Reading>; 2]) -> Option<MismatchKind> {
        let is_ignored = || match self.series {
            Series::Values => self.tolerances.of_value(name, 0.0).is_infinite(),
            Series::Gone | Series::Spawned => self.tolerances.ignores_mover(name),
            Series::Broken => false,
        };
        if sides[0] == sides[1] || is_ignored() {
            return None;
        }
        match sides {
            [Some(&Reading::Number(expected)), Some(&Reading::Number(actual))] => {
                let limit = self.tolerances.of_value(name, expected);
                ((actual - expected).abs() > limit).then_some(MismatchKind::Number { expected, actual, limit })
            }
            [Some(Reading::Pose(expected)), Some(Reading::Pose(actual))] => {
                let gap = Gap::between(expected, actual);
                let limit = self.tolerances.of_mover(name);
                (share_of_gap(gap, limit) > 1.0).then_some(MismatchKind::Pose { gap, limit })
            }
            [Some(_), _] => Some(MismatchKind::OnlyExpected),
            [None, _] => Some(MismatchKind::OnlyActual),
        }
    }

    pub fn difference(&self) -> Option<SeriesDifference> {
        let mismatches =
            self.mismatches.iter().map(|(name, &(step, kind))| Mismatch { name: name.clone(), step, kind });
        let mut mismatches: Vec<Mismatch> = mismatches.collect();
        mismatches.sort_by_key(|mismatch| mismatch.step);
        self.fails().then_some(SeriesDifference { series: self.series, mismatches })
    }

    /// Of the first few values to differ.
    pub fn plots(&self, difference: &SeriesDifference) -> Vec<ValuePlot> {
        let plot = |Mismatch { name, .. }: &Mismatch| {
            Some(ValuePlot { name: name.clone(), samples: self.samples.get(name)?.clone() })
        };
        difference.mismatches.iter().filter_map(plot).take(MOST_PLOTS).collect()
    }
}

impl SeriesDifference {
    pub fn first(&self) -> &Mismatch {
        &self.mismatches[0]
    }

    /// Those that differ at the first step that any does.
    pub fn blamed(&self) -> Vec<String> {
        let first = self.mismatches.iter().take_while(|mismatch| mismatch.step == self.first().step);
        first.map(|mismatch| mismatch.name.clone()).collect()
    }
}
