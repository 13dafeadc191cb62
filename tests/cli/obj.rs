//! Wavefront OBJ and MTL.

use crate::support::*;

const WALL: &str = "\
mtllib my wall.mtl
v 0 0 0
v 2 0 0
v 2 1 0
v 0 1 0
o wall
usemtl brick
f 1 2 3 4
";

fn wall(obj: impl AsRef<[u8]>) -> Project {
    let project = Project::new();
    project.write("scenarios/m.obj", obj).write("scenarios/my wall.mtl", "newmtl brick\nKd 1 0 0\n");
    project
}

#[test]
fn a_quad_covers_its_area_in_its_colour() {
    let frame = wall(WALL)
        .record(
            "{steps: 0, background: [0, 0, 0], ambient: [1, 1, 1], lights: {}, entities: {it: {model: m.obj}},
              cameras: {main: {position: [1, 0, 5], look_at: [1, 0, 0], orthographic: 4, size: [40, 40]}}}",
        )
        .frame("main-0000");
    assert_eq!(frame.pixels().filter(|pixel| pixel[0] > 200 && pixel[1] < 80).count(), 20 * 10);
}

#[test]
fn it_is_the_same_model_however_it_is_saved() {
    let utf16 = Vec::from_iter(format!("\u{feff}{WALL}").encode_utf16().flat_map(u16::to_le_bytes));
    let relative = WALL.replace("f 1 2 3 4", "f -4 -3 -2 -1");
    for saved in [format!("\u{feff}{WALL}").into_bytes(), WALL.replace('\n', "\r\n").into(), utf16, relative.into()] {
        let project = wall(WALL);
        assert_eq!(
            project.write("scenarios/b.obj", saved).simtest("diff scenarios/m.obj scenarios/b.obj", 0).stderr,
            ""
        );
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (from, to, line) in [("f 1 2 3 4", "f 1 2 3 9", 8), ("v 2 1 0", "v 2,5 1 0", 4)] {
        wall(WALL.replace(from, to)).simtest("inspect scenarios/m.obj", 2).says(&format!("m.obj:{line}"));
    }
}

#[test]
fn damage_is_survived() {
    damage::check_damage_is_survived(&wall(WALL), "scenarios/m.obj", "scenarios/m.obj");
}

#[test]
fn an_object_without_vertex_colours_does_not_take_those_of_another() {
    let plain = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
    let red = plain.replace('\n', " 1 0 0\n");
    let project = Project::new();
    project.write("plain.obj", format!("{plain}o a\nf 1 2 3\n"));
    project.write("red.obj", format!("{red}o a\nf 1 2 3\n"));
    for (same, face) in [("plain.obj", "1 2 3"), ("red.obj", "4 5 6")] {
        project.write("mixed.obj", format!("{plain}{red}o a\nf {face}\n"));
        assert_eq!(project.simtest(&format!("diff {same} mixed.obj"), 0).stderr, "");
    }
    project.write("mixed.obj", format!("{plain}{red}o a\nf 1 2 6\n"));
    project.simtest("inspect mixed.obj", 0).says("has colours on only some faces");
}

#[test]
fn a_maps_scale_and_offset_may_leave_out_v() {
    let project = Project::new();
    project.write("t.png", png(1, 1, |_, _| [9; 3]));
    for (name, options) in [("short", "-o 0.5 -s 2"), ("full", "-o 0.5 0 0 -s 2 1 1")] {
        project.write(&format!("{name}.mtl"), format!("newmtl brick\nmap_Kd {options} t.png\n"));
        project.write(&format!("{name}.obj"), WALL.replace("my wall", name));
    }
    project.simtest("diff short.obj full.obj", 0);
}
