//! Says how the runs of one scenario differ from each other.

use serde_json::{Value, json};

use super::verdict::MOST_NAMES;
use super::words::rounded;
use crate::compare::{Flake, Parting};
use crate::diagnostic::quoted_list;
use crate::math::Gap;

const MOST_RUNS: usize = 10;

pub fn headline(Flake { run, step, parting, .. }: &Flake) -> String {
    let of = |what: &str, names: &[String]| format!("the {what} of {}", quoted_list(names, MOST_NAMES));
    let place = match parting {
        Parting::Poses(names, _) | Parting::Tracks(names, _) => of("pose", names),
        Parting::Velocities(names, _) => of("velocity", names),
        Parting::Joints(names) => of("reading", names),
        Parting::Frame(id) => format!("frame `{id}`"),
    };
    format!("it is flaky: run {run} differs from run 1 at step {step}, in {place}")
}

pub fn lines(Flake { runs, differing, run, parting, .. }: &Flake) -> Vec<String> {
    let listed: Vec<String> = differing.iter().take(MOST_RUNS).map(u32::to_string).collect();
    let rest = if differing.len() > MOST_RUNS { ", …" } else { "" };
    let verb = if differing.len() == 1 { "differs" } else { "differ" };
    let count = format!("{} of {runs} runs {verb} from the first: {}{rest}", differing.len(), listed.join(", "));
    // Unlike a distance from a golden, the least of these counts, so none is rounded away.
    let by = |names: &[String], gap: &Gap, per: &str| {
        let [millimetres, degrees] = [gap.distance_m * 1000.0, gap.angle_deg].map(rounded);
        format!("`{}` differs by {millimetres} mm{per} and {degrees}°{per} there; no tolerance applies", names[0])
    };
    let amount = match parting {
        Parting::Poses(names, gap) | Parting::Tracks(names, gap) => Some(by(names, gap, "")),
        Parting::Velocities(names, gap) => Some(by(names, gap, "/s")),
        Parting::Joints(_) => None,
        Parting::Frame(_) => Some(format!("the expected image is from run 1, and the actual from run {run}")),
    };
    [count].into_iter().chain(amount).collect()
}

pub fn json(Flake { runs, differing, run, step, parting }: &Flake) -> Value {
    let (what, names, gap) = match parting {
        Parting::Poses(names, gap) => ("pose", names.clone(), Some(gap)),
        Parting::Velocities(names, gap) => ("velocity", names.clone(), Some(gap)),
        Parting::Joints(names) => ("joint", names.clone(), None),
        Parting::Tracks(names, gap) => ("track", names.clone(), Some(gap)),
        Parting::Frame(id) => ("frame", vec![id.to_string()], None),
    };
    json!({
        "runs": runs, "differing": differing, "run": run, "step": step, "in": what, "names": names,
        "metres": gap.map(|gap| gap.distance_m), "degrees": gap.map(|gap| gap.angle_deg),
    })
}
