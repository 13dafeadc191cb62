//! One binary for all targets, since each would take minutes to link. `FUZZ_TARGET` chooses; `run` sets it.

#![no_main]

use std::sync::LazyLock;
use std::{env, fs, process};

use simtest::Fuzzed;

static FUZZED: LazyLock<Fuzzed> = LazyLock::new(|| {
    Fuzzed::new(&env::var("FUZZ_TARGET").unwrap_or_default()).unwrap_or_else(|| {
        println!("{}", Fuzzed::targets().join(" "));
        process::exit(2)
    })
});

/// The sound files are where the fuzzer starts from.
fn sow() {
    let seeds = FUZZED.seeds();
    let Some(corpus) = env::var_os("FUZZ_CORPUS") else { return };
    for (number, seed) in seeds.iter().enumerate() {
        fs::write(std::path::Path::new(&corpus).join(format!("seed-{number}")), seed).expect("the corpus is a folder");
    }
}

libfuzzer_sys::fuzz_target!(init: sow(), |input: &[u8]| drop(FUZZED.read(input)));
