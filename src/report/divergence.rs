//! Says what happened where a trajectory turned off, and how the error grew.

use super::words::{MOST_NAMES, gap};
use crate::capture::{Event, EventKind};
use crate::compare::{Circumstances, Deviation, Divergence};
use crate::diagnostic::quoted_list;

const MOST_EVENTS: usize = 3;

/// "`door` is 12 mm and 1° off at step 40 (tolerance: 0.1 mm and 0.01°)".
pub fn off(at: &Deviation) -> String {
    format!("`{}` is {} off at step {} (tolerance: {})", at.body, gap(at.gap), at.step, gap(at.limit))
}

pub fn growth(divergence: &Divergence) -> Vec<String> {
    let Divergence { start, first_beyond, worst, end, later, .. } = divergence;
    let amount = |at: &Deviation| {
        let whose = if at.body == first_beyond.body { String::new() } else { format!(" (`{}`)", at.body) };
        format!("{}{whose} at step {}", gap(at.gap), at.step)
    };
    let crept =
        (start.step < first_beyond.step).then(|| format!(", after starting within tolerance at step {}", start.step));
    let grew = (worst != first_beyond).then(|| format!("grows to {}", amount(worst)));
    let ended = (end.step != worst.step).then(|| match end.share() {
        share if share <= 1.0 => format!("is within tolerance again by step {}", end.step),
        share if share > 0.98 * worst.share() && end.body == worst.body => "stays there".to_owned(),
        _ => format!("ends as {}", amount(end)),
    });
    let course: Vec<String> = grew.into_iter().chain(ended).collect();
    let followers = later.iter().take(MOST_NAMES).map(|(body, step)| format!("`{body}` at step {step}"));
    let rest = later.len().checked_sub(MOST_NAMES).filter(|&rest| rest > 0).map(|rest| format!(" and {rest} more"));
    let lines = [
        Some(off(first_beyond) + &crept.unwrap_or_default()),
        (!course.is_empty()).then(|| format!("the error {}", course.join(", and "))),
        (!later.is_empty())
            .then(|| format!("followed by {}{}", Vec::from_iter(followers).join(", "), rest.unwrap_or_default())),
    ];
    lines.into_iter().flatten().collect()
}

/// Never empty.
pub fn happenings(divergence: &Divergence, circumstances: &Circumstances) -> Vec<String> {
    let cut = circumstances.golden_cut_at.map(|step| {
        format!("the golden's events are cut off at step {step}, since there are so many, and are not compared")
    });
    compared_events(divergence, circumstances).into_iter().chain(cut).collect()
}

fn compared_events(divergence: &Divergence, circumstances: &Circumstances) -> Vec<String> {
    let step = divergence.step;
    let when = |event: &Event| if event.step == step { String::new() } else { format!(" at step {}", event.step) };
    let ours = circumstances.events.iter().map(|(event, recorded)| {
        let contrast = match recorded {
            Some(None) => ", which the golden does not have".to_owned(),
            Some(Some(then)) if *then != event.step => format!(", which the golden has at step {then}"),
            _ => String::new(),
        };
        format!("{}{}{contrast}", describe(event), when(event))
    });
    let theirs = circumstances.missed.iter().map(|(event, now)| {
        let now = match (now, circumstances.run_cut_at) {
            (Some(now), _) => format!("is at step {now}"),
            (None, Some(cut)) => format!("has not come by step {cut}, where events are cut off"),
            (None, None) => "never comes".to_owned(),
        };
        format!("in the golden, {}{}; here that {now}", describe(event), when(event))
    });
    let lines: Vec<String> = theirs.chain(ours).take(MOST_EVENTS).collect();
    if step == 0 {
        return vec!["it starts in another place".to_owned()];
    } else if !lines.is_empty() {
        return lines;
    }
    let first = &divergence.first[0];
    let touched = circumstances.touching.iter().filter(|[own, _]| own == first).map(|[_, other]| other);
    vec![match quoted_list(touched, MOST_NAMES) {
        none if none.is_empty() => format!("no event: `{first}` touches nothing"),
        others => format!("no event: `{first}` is in contact with {others}"),
    }]
}

pub fn describe(Event { kind, name, body, other, .. }: &Event) -> String {
    match kind {
        EventKind::FirstContact => format!("first contact of `{body}` with `{other}`"),
        EventKind::Contact => format!("`{body}` meets `{other}` again"),
        EventKind::Limit => format!("`{name}` reaches its limit"),
        EventKind::Break => format!("`{name}` breaks"),
        EventKind::Action => format!("the timeline's `{name}` acts on `{body}`"),
    }
}
