//! Says why a run has its grade, and how a suite's grades fall.

use serde_json::{Value, json};

use super::entry::{Detail, Entry, Topic};
use super::json::{number, object};
use super::results::Results;
use super::words::{counted, rounded};
use crate::capture::{Grade, Measure};
use crate::grade::{Contrast, Excess, Extent, Finding, Graded, LEAST_WIDTH_M, Reason};

/// Gives an entry its grade, and the first of its details.
pub fn add(entry: &mut Entry, graded: &Graded) {
    entry.grade = Some(graded.grade());
    if graded.grade() == Grade::Same {
        return;
    }
    let (why, is_told) = (reason(graded), matches!(graded.reason, Reason::Unhealthy));
    let others = graded
        .contrasts
        .iter()
        .skip(is_told.into())
        .map(|own| format!("{}: {}", if own.is_worse() { "also worse" } else { "better" }, contrast(own)));
    let lines = std::iter::once(format!("{}: {why}", graded.grade().word())).chain(others).collect();
    entry.details.insert(0, Detail { topic: Topic::Other, label: "grade".to_owned(), lines });
    entry.grade_reason = Some(why);

    let covered_until = match graded.reason {
        Reason::Rounding(Extent { scattered_at, .. }) => scattered_at,
        _ => None,
    };
    let health = graded.health.iter().map(|(measure, findings)| (measure.key(), health(graded, *measure, findings)));
    let health = (!graded.health.is_empty()).then(|| object(health));
    entry.figures.extend(object([
        ("health", json!(health)),
        ("covered_until", json!(covered_until)),
        ("grade_runs", json!(graded.runs)),
    ]));
}

pub fn reason(graded: &Graded) -> String {
    match &graded.reason {
        Reason::OnPath => "no body is beyond its tolerance".to_owned(),
        Reason::Rounding(Extent { width_m, scattered_at: None }) => {
            format!(
                "within what 1 µm does to this scene, which is {}, to its last step",
                length(width_m.max(LEAST_WIDTH_M))
            )
        }
        Reason::Rounding(Extent { width_m, scattered_at: Some(step) }) => format!(
            "within what 1 µm does to this scene until step {step}; that then moves bodies by up to {}, so the rest is not covered",
            length(*width_m)
        ),
        Reason::Beyond(Excess { body, step, distance_m, width_m }) => {
            let width =
                if *width_m < LEAST_WIDTH_M { format!("under {}", length(LEAST_WIDTH_M)) } else { length(*width_m) };
            let runs = counted(graded.runs, "run");
            format!("`{body}` is {} off by step {step}, where 1 µm does {width} in {runs}", length(*distance_m))
        }
        Reason::OtherBodies => "it has other bodies or steps than the golden, and is no less healthy".to_owned(),
        Reason::Asset => "a model is not as it was".to_owned(),
        Reason::NotMotion => "something differs that the bodies' motion does not explain".to_owned(),
        Reason::FramesOfProgram => {
            "the motion differs only by rounding, but the engine's frames cannot be drawn again from the golden's"
                .to_owned()
        }
        Reason::Unlucky(own) => format!("{}, nor in some runs 1 µm from this one", contrast(own)),
        Reason::Ungraded(why) => format!("it is not graded, since {why}"),
        Reason::Unhealthy => graded.contrasts.first().map(contrast).unwrap_or_default(),
        Reason::Unmet => "an expectation fails".to_owned(),
        Reason::OverBudget => "it is over a budget".to_owned(),
    }
}

/// "`crate3` sinks 21 mm into `floor` by step 90; in the golden 1.2 mm".
fn contrast(own: &Contrast) -> String {
    let (bad, good, whose) =
        if own.is_worse() { (&own.actual, &own.golden, "in the golden") } else { (&own.golden, &own.actual, "now") };
    let Some(bad) = bad else { return String::new() };
    let lead = if own.is_worse() { "" } else { "in the golden, " };
    let other = good.as_ref().map_or("it does not".to_owned(), |good| amount(own.measure, good.value));
    format!("{lead}{}; {whose} {other}", symptom(own.measure, bad))
}

pub fn symptom(measure: Measure, Finding { value, step, body, partner }: &Finding) -> String {
    let (amount, partner) = (amount(measure, *value), partner.as_deref().unwrap_or_default());
    match measure {
        Measure::Tunnelling if *value > 1.0 => {
            format!("`{body}` passes into or through a solid {amount}, last `{partner}` at step {step}")
        }
        Measure::Tunnelling => format!("`{body}` passes into or through `{partner}` at step {step}"),
        Measure::Energy => format!("`{body}` gains {amount} from nothing by step {step}"),
        Measure::Sinking => format!("`{body}` sinks {amount} into `{partner}` by step {step}"),
        Measure::Penetration => format!("`{body}` goes {amount} into `{partner}` at step {step}"),
        Measure::Drift => format!("`{partner}` comes {amount} apart at step {step}"),
        Measure::Overshoot | Measure::Overtravel => format!("`{partner}` passes its limit by {amount} at step {step}"),
        Measure::Jitter => format!("`{body}` jitters at {amount} by step {step}"),
        Measure::TimeToRest => format!("`{body}` moves for {amount}"),
    }
}

fn amount(measure: Measure, value: f32) -> String {
    match measure {
        Measure::Tunnelling => counted(value, "time"),
        Measure::Energy => format!("{} J/kg", short(value)),
        Measure::Sinking | Measure::Penetration | Measure::Drift | Measure::Overtravel => length(value),
        Measure::Overshoot => format!("{}°", short(value)),
        Measure::Jitter => format!("{}/s", length(value)),
        Measure::TimeToRest => format!("{} s", short(value)),
    }
}

fn length(metres: f32) -> String {
    if metres < 1.0 { format!("{} mm", short(1000.0 * metres)) } else { format!("{} m", short(metres)) }
}

/// What is left below a thousandth is rounding.
fn short(number: f32) -> String {
    rounded((f64::from(number) * 1000.0).round() / 1000.0)
}

fn health(graded: &Graded, measure: Measure, [golden, actual]: &[Option<Finding>; 2]) -> Value {
    let value = |side: &Option<Finding>| side.as_ref().map_or(Some(0.0), |own| number(own.value));
    let contrast = graded.contrasts.iter().find(|own| own.measure == measure);
    json!({
        "value": value(actual),
        "golden": value(golden),
        "step": actual.as_ref().map(|own| own.step),
        "body": actual.as_ref().map(|own| &own.body),
        "with": actual.as_ref().and_then(|own| own.partner.as_ref()),
        "change": contrast.map(|own| if own.is_worse() { "worse" } else { "better" }),
    })
}

/// Those that differ, the worst first.
pub fn graded(results: &Results) -> Vec<&Entry> {
    let mut graded = Vec::from_iter(results.scenarios.iter().filter(|entry| entry.grade > Some(Grade::Same)));
    graded.sort_by_key(|entry| entry.tier());
    graded
}

/// "2 worse, 3 changed, 41 equivalent". `None` if that would only repeat one failure's own.
pub fn tally(results: &Results) -> Option<String> {
    let graded = graded(results);
    let parts = graded
        .chunk_by(|a, b| a.grade == b.grade)
        .filter_map(|same| Some(format!("{} {}", same.len(), same[0].grade?.word())));
    (graded.len() > 1 || graded.iter().any(|entry| entry.is_allowed())).then(|| Vec::from_iter(parts).join(", "))
}
