//! Cuts and scrambles files.

use super::{Output, Project, dice};

/// However `file` is damaged, the model is read or refused with its name, and a quarter of the time refused.
#[track_caller]
pub fn check_damage_is_survived(project: &Project, model: &str, file: &str) {
    let (sound, mut random, mut refused) = (std::fs::read(project.path(file)).unwrap(), dice(5), 0);
    for round in 0..48 {
        let (mut bytes, mut place) = (sound.clone(), || random(0.0, sound.len() as f32 - 1.0) as usize);
        match round % 3 {
            0 => bytes.truncate(place()),
            1 => (0..6).for_each(|n| bytes[place()] = [0xff, 0, 0x7f, b'9', b'-', b'e'][n]),
            _ => (0..6).for_each(|_| bytes.swap(place(), place())),
        }
        let output = Output::of(&mut project.write(file, bytes).command(&format!("inspect {model}")));
        let stem = model.rsplit('/').next().unwrap().split('.').next().unwrap();
        assert!(output.status == 0 || output.status == 2 && output.stderr.contains(stem), "{}", output.stderr);
        refused += i32::from(output.status == 2);
    }
    project.write(file, sound);
    assert!(refused >= 12, "only {refused} were refused");
}
