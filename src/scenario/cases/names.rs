//! Names the cases of a `for_each`.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::binding::Binding;
use crate::disk::safe_name;
use crate::hash::Hash;

/// A case's name is that of its golden, so it depends on other cases only where two would share one.
/// Then the one that is spelt so keeps it, and the others end in a hash of their values.
pub fn of(cases: &[Vec<Arc<Binding>>]) -> Vec<String> {
    let candidates: Vec<Candidate> = cases.iter().map(|case| Candidate::of(case)).collect();
    // By the name in lower case, since a file system may not tell the others apart.
    let mut claims: BTreeMap<String, Claims> = BTreeMap::new();
    for candidate in &candidates {
        let counts = claims.entry(candidate.name.to_lowercase()).or_default();
        counts.all += 1;
        counts.exact += usize::from(candidate.is_exact);
    }
    let mut names = Vec::new();
    for (Candidate { name, is_exact }, case) in candidates.into_iter().zip(cases) {
        let counts = &claims[&name.to_lowercase()];
        if counts.all == 1 || (is_exact && counts.exact == 1) {
            names.push(name);
        } else {
            let values: Vec<&str> = case.iter().map(|binding| &*binding.whole).collect();
            names.push(format!("{name}~{:08x}", Hash::of(values.join("\0").as_bytes()).0 as u32));
        }
    }
    names
}

/// The name that a case would have by itself.
struct Candidate {
    name: String,
    /// Nothing had to change to make it safe.
    is_exact: bool,
}

impl Candidate {
    fn of(case: &[Arc<Binding>]) -> Self {
        let labels = case.iter().filter(|binding| binding.value.is_some()).map(|binding| &*binding.label);
        let spelt = labels.collect::<Vec<_>>().join("-");
        let name = safe_name(&spelt);
        Self { is_exact: name == spelt, name }
    }
}

/// How many cases want one name.
#[derive(Default)]
struct Claims {
    all: usize,
    exact: usize,
}
