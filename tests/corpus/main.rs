//! Real files, against facts that were worked out without simtest.
//! They run when `SIMTEST_CORPUS` names the corpus's folder, and are listed as ignored otherwise.

#![expect(clippy::disallowed_methods, reason = "expected values come from the standard library on purpose")]

mod facts;
mod fbx;
mod gltf;
mod hpl1;
mod openclonk;
mod scripts;
#[path = "../cli/support/mod.rs"]
#[expect(dead_code, unused_imports, reason = "the command-line tests use the rest")]
mod support;
mod x;

use std::path::Path;
use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};

/// A name, and a test that is given the corpus's folder.
type Test = (&'static str, fn(&Path));

const TESTS: &[&[Test]] =
    &[facts::TESTS, fbx::TESTS, gltf::TESTS, hpl1::TESTS, scripts::TESTS, openclonk::TESTS, x::TESTS];

fn main() -> ExitCode {
    let corpus = std::env::var_os("SIMTEST_CORPUS").map(|folder| std::path::absolute(folder).unwrap());
    let trial = |(name, test): Test| {
        let folder = corpus.clone().unwrap_or_default();
        let run = move || {
            test(&folder);
            Ok(())
        };
        Trial::test(name, run).with_ignored_flag(corpus.is_none())
    };
    libtest_mimic::run(&Arguments::from_args(), TESTS.concat().into_iter().map(trial).collect()).exit_code()
}
