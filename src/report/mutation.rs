//! What became of the faults that `mutate` injected.

use serde_json::{Value, json};

use super::json::document;
use super::terminal::row;
use super::verdict;
use super::words::{BAD, FAINT, GOOD, STRONG, printable, styled};
use crate::commands::mutate::{Family, Mutant};
use crate::compare::Stage;
use crate::diagnostic::shown;

/// How many of some faults were caught.
#[derive(Clone, Copy)]
pub struct Score {
    caught: usize,
    all: usize,
}

impl Score {
    pub fn of<'a>(mutants: impl IntoIterator<Item = &'a Mutant>) -> Self {
        let mut score = Self { caught: 0, all: 0 };
        for mutant in mutants {
            score.caught += usize::from(mutant.outcome.is_ok());
            score.all += 1;
        }
        score
    }

    /// Rounded down to a tenth, so that it never reads as having met a minimum that it missed.
    fn percent(self) -> f64 {
        (1000 * self.caught / self.all.max(1)) as f64 / 10.0
    }

    pub fn reaches(self, percent: f64) -> bool {
        100.0 * self.caught as f64 >= (percent - 1e-9) * self.all as f64
    }
}

/// One line for a fault that was caught, and two for one that was not.
pub fn mutant(mutant: &Mutant) -> String {
    let (kind, what) = (format!("{:<22}", mutant.kind), printable(&mutant.what));
    let scenario = printable(mutant.scenario.as_deref().unwrap_or_default());
    match &mutant.outcome {
        Ok(stage) => format!(
            "{} {kind} {what}  {}\n",
            styled(GOOD, "caught  "),
            styled(FAINT, format!("by {scenario}, in {}", caught_in(*stage)))
        ),
        Err(advice) => {
            let place = if scenario.is_empty() { String::new() } else { format!(", in {}", styled(STRONG, scenario)) };
            format!("{} {kind} {what}{place}\n{:32}{}\n", styled(BAD, "survived"), "", printable(advice))
        }
    }
}

fn caught_in(stage: Stage) -> &'static str {
    match stage {
        Stage::Expect => "an expectation",
        Stage::Asset => "a fact",
        Stage::Physics => "a trajectory",
        Stage::Pose => "a track",
        Stage::Values => "a value",
        Stage::Draw | Stage::Pixels => "a frame",
        Stage::Budget => "a budget",
    }
}

pub fn scores(mutants: &[Mutant], least_percent: Option<f64>) -> String {
    let words = |score: Score| format!("{} of {} caught, {}%", score.caught, score.all, score.percent());
    let families = families(mutants)
        .into_iter()
        .filter(|(_, score)| score.all > 0)
        .map(|(name, score)| row(name, &[words(score)]));
    let score = Score::of(mutants);
    let missed =
        least_percent.filter(|&least| !score.reaches(least)).map(|least| format!(", under the least of {least}%"));
    let style = if missed.is_some() { BAD } else { STRONG };
    format!("\n{}\n{}", styled(style, words(score) + &missed.unwrap_or_default()), families.collect::<String>())
}

fn families(mutants: &[Mutant]) -> [(&'static str, Score); 2] {
    [Family::Content, Family::Engine]
        .map(|family| (family.name(), Score::of(mutants.iter().filter(|mutant| mutant.family == family))))
}

pub fn mutation_json(mutants: &[Mutant]) -> String {
    let fault = |mutant: &Mutant| {
        json!({
            "kind": mutant.kind,
            "family": mutant.family.name(),
            "what": mutant.what,
            "target": mutant.target,
            "caught": mutant.outcome.is_ok(),
            "scenario": mutant.scenario,
            "stage": mutant.outcome.as_ref().ok().map(|&stage| verdict::stage(stage)),
            "advice": mutant.outcome.as_ref().err(),
            "picture_only": mutant.changes_only_the_picture,
            "frames": mutant.frames.as_deref().map(shown),
        })
    };
    let score = |score: Score| json!({"caught": score.caught, "faults": score.all, "percent": score.percent()});
    let [content, engine] = families(mutants).map(|(_, own)| score(own));
    let faults: Vec<Value> = mutants.iter().map(fault).collect();
    document(json!({"faults": faults, "score": score(Score::of(mutants)), "content": content, "engine": engine}))
}
