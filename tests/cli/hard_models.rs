//! Models and their files as people really save them, damaged, and asking for too much.

use std::io::Cursor;

use encoding_rs::{SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252};
use image::ImageFormat;

use crate::collada::keys;
use crate::support::dae::{Dae, UNIT, node};
use crate::support::glb::{Glb, Surface};
use crate::support::*;
use crate::x::writer::HEADER;

/// Each kind of text file, after a model that needs it.
const TEXTS: [(&str, &str); 11] = [
    ("cube.gltf", "cube.gltf"),
    ("hpl1/door.ent", "hpl1/door.ent"),
    ("hpl1/door.ent", "hpl1/door.dae"),
    ("hpl1/door.dae", "hpl1/textures/pine.mat"),
    ("hpl1/fire.ps", "hpl1/fire.ps"),
    ("ogre/spade.mesh.xml", "ogre/spade.mesh.xml"),
    ("ogre/gnome.mesh", "ogre/gnome.material"),
    ("scripts/camp.mesh.xml", "scripts/fire.glsl"),
    ("gameguru/gate.fpe", "gameguru/gate.fpe"),
    ("gameguru/gate.fpe", "gameguru/gate.x"),
    ("fbx/windmill.fbx", "fbx/windmill.fbx"),
];
/// Likewise, each other kind.
const BINARIES: [(&str, &str); 6] = [
    ("cube.gltf", "cube.bin"),
    ("stool.glb", "stool.glb"),
    ("ogre/gnome.mesh", "ogre/gnome.mesh"),
    ("ogre/gnome.mesh", "ogre/gnome.skeleton"),
    ("gameguru/banner.fpe", "gameguru/banner.x"),
    ("gameguru/gate.fpe", "gameguru/gate_D.png"),
];

fn cube() -> Glb {
    model_of(Surface::default().block([0.0; 3], [1.0; 3]), [1.0; 3], None)
}

/// The bundled assets, with `cube.gltf` and its `cube.bin`.
fn assets() -> Project {
    let (project, glb) = (Project::new(), cube().finish());
    files_in("scenarios/assets".as_ref()).into_iter().for_each(|(name, bytes)| _ = project.write(&name, bytes));
    let json_end = 20 + u32::from_le_bytes(glb[12..16].try_into().unwrap()) as usize;
    let mut gltf: Value = serde_json::from_slice(&glb[20..json_end]).unwrap();
    (gltf["buffers"][0]["uri"], gltf["nodes"][0]["name"]) = ("cube.bin".into(), "Tür".into());
    project.write("cube.gltf", format!("{gltf:#}")).write("cube.bin", &glb[json_end + 8..]);
    project
}

fn bytes_of(project: &Project, file: &str) -> Vec<u8> {
    std::fs::read(project.path(file)).unwrap()
}

/// What `inspect` makes of a model while one file has other contents.
fn inspect_with(project: &Project, model: &str, file: &str, contents: impl AsRef<[u8]>) -> Output {
    let sound = bytes_of(project, file);
    let output = Output::of(&mut project.write(file, contents).command(&format!("inspect {model} --format json")));
    project.write(file, sound);
    output
}

#[track_caller]
fn check_says(output: &Output, parts: &[&str]) {
    let all = format!("{}{}", output.stderr, output.stdout);
    assert!(parts.iter().all(|part| all.contains(part)), "{parts:?} are not all in:\n{all:.1500}");
}

#[track_caller]
fn check_refused(file: &str, contents: impl AsRef<[u8]>, cause: &str) {
    check_says(&Project::new().write(file, contents).simtest(&format!("inspect {file}"), 2), &[file, cause]);
}

#[test]
fn every_encoding_and_line_ending_reads_as_the_clean_file() {
    let project = assets();
    for (model, file) in TEXTS {
        // A comment first, which would swallow the rest if its end were missed.
        let clean = match (file.rsplit('.').next().unwrap(), project.read(file)) {
            ("gltf", text) => text,
            ("x", text) => text.replacen('\n', "\n# café\n", 1),
            ("material" | "glsl", text) => format!("// café\n{text}"),
            ("fpe" | "fbx", text) => format!("; café\n{text}"),
            (_, text) => format!("\n<!-- café -->\n{text}"),
        };
        let wide = |unit: fn(u16) -> [u8; 2]| Vec::from_iter(format!("\u{feff}{clean}").encode_utf16().flat_map(unit));
        let saved: [Vec<u8>; 8] = [
            format!("\u{feff}{clean}").into(),
            clean.replace('\n', "\r\n").into(),
            clean.replace('\n', "\r").into(),
            clean.replacen('\n', "\r", 3).into(),
            wide(u16::to_le_bytes),
            wide(u16::to_be_bytes),
            clean.clone().into(),
            // JSON has no comments, so this letter would be in a name.
            if file.ends_with(".gltf") { clean.clone().into() } else { WINDOWS_1252.encode(&clean).0.into() },
        ];
        let expected = project.simtest(&format!("inspect {model} --format json"), 0).stdout;
        for (way, contents) in saved.into_iter().enumerate() {
            let output = inspect_with(&project, model, file, contents);
            assert!(output.stdout == expected, "{file}, way {way}: {}{:.600}", output.stderr, output.stdout);
        }
    }
}

#[test]
fn utf16_without_a_byte_order_mark_is_named_as_the_cause() {
    let project = assets();
    for (model, file) in TEXTS {
        for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let unmarked = Vec::from_iter(project.read(file).encode_utf16().flat_map(bytes));
            let name = file.rsplit('/').next().unwrap();
            check_says(&inspect_with(&project, model, file, unmarked), &[name, "UTF-16 without a byte-order mark"]);
        }
    }
}

#[test]
fn xml_is_read_in_the_encoding_that_it_declares() {
    let (project, file) = (assets(), "hpl1/door.dae");
    let clean = project.read(file);
    let body = clean.split_once("?>").unwrap().1;
    let with_node = |label: &str, name: &str| {
        let body = body.replacen("<node ", &format!(r#"<node id="{name}" name="{name}"/><node "#), 1);
        format!("<?xml version='1.0' encoding = '{label}'?>{body}")
    };
    for (label, encoding, name) in [
        ("ISO-8859-1", WINDOWS_1252, "Tür"),
        ("windows-1251", WINDOWS_1251, "дверь"),
        ("Shift_JIS", SHIFT_JIS, "扉"),
        ("utf-16", UTF_8, "Tür"),
    ] {
        check_says(&inspect_with(&project, file, file, encoding.encode(&with_node(label, name)).0).expect(0), &[name]);
    }
    let unknown = inspect_with(&project, file, file, with_node("EBCDIC", "a")).expect(2);
    check_says(&unknown, &["door.dae", "the encoding `EBCDIC`"]);
}

#[test]
fn a_name_in_another_encoding_than_its_formats_is_told_of() {
    let project = assets();
    let latin = WINDOWS_1252.encode(&project.read("cube.gltf")).0.into_owned();
    check_says(&inspect_with(&project, "cube.gltf", "cube.gltf", latin).expect(0), &["`T\u{fffd}r` is not UTF-8"]);

    let (file, model) = ("gameguru/gate.fpe", bytes_of(&project, "gameguru/gate.x"));
    let text = project.write("gameguru/tür.x", model).read(file).replace("gate.x", "tür.x");
    check_says(&inspect_with(&project, file, file, &text).expect(2), &["tÃ¼r.x", "UTF-8 with a byte-order mark"]);
    inspect_with(&project, file, file, format!("\u{feff}{text}")).expect(0);
    inspect_with(&project, file, file, WINDOWS_1252.encode(&text).0).expect(0);
}

#[test]
fn other_spellings_of_numbers_and_paths_read_as_the_clean_ones() {
    let project = assets();
    project.write("Mes Données/CUBE À.BIN", bytes_of(&project, "cube.bin"));
    project.write("gameguru/Mes Modèles/LA PORTE.X", bytes_of(&project, "gameguru/gate.x"));
    for (model, file, from, to) in [
        ("cube.gltf", "cube.gltf", "cube.bin", r"mes données\\cube à.bin"),
        ("cube.gltf", "cube.gltf", "cube.bin", "./Mes%20Donn%C3%A9es/CUBE%20%C3%80.BIN"),
        ("gameguru/gate.fpe", "gameguru/gate.fpe", "gate.x", r"mes modèles\la porte.x"),
        ("gameguru/crate.x", "gameguru/crate.x", "-13.0;1.0;13.0;", "-.13e2;+1;1.3E+001;"),
        ("hpl1/door.ent", "hpl1/door.ent", r#"MaxValue="80""#, "MaxValue='+.8e2' MaxValue='+.8e2'"),
        ("hpl1/door.ent", "hpl1/door.ent", r#"ModelFile="door""#, r#"ModelFile="C:\Mes Modèles\DOOR.DAE""#),
        ("hpl1/fire.ps", "hpl1/fire.ps", r#""flare""#, r#""Textures\flare.MAT""#),
        ("hpl1/fire.ps", "hpl1/fire.ps", "-0.15 0 -0.15", "-0.15,0, -0.15"),
        ("ogre/spade.mesh.xml", "ogre/spade.mesh.xml", r#"x="0" y="0" z="-3""#, r#"x=0 y="+0" z=" -.3e1""#),
        ("ogre/gnome.mesh", "ogre/gnome.material", "0.96 0.72", "+.96 72e-2"),
        ("fbx/windmill.fbx", "fbx/windmill.fbx", "a: 120,50,0,", "a: 1.2e2,+50,.0,"),
    ] {
        let clean = project.read(file);
        assert!(clean.contains(from), "{file} has no `{from}`");
        let encoding = if file.ends_with(".fpe") { WINDOWS_1252 } else { UTF_8 };
        let [expected, output] =
            [from, to].map(|way| inspect_with(&project, model, file, encoding.encode(&clean.replace(from, way)).0));
        assert!(output.stdout == expected.expect(0).stdout, "{to}: {}{:.600}", output.stderr, output.stdout);
    }
}

#[test]
fn what_can_be_read_in_two_ways_is_named_with_its_line() {
    let (project, material) = (assets(), "ogre/gnome.material");
    for (file, from, to, status, [line, cause]) in [
        ("hpl1/door.ent", r#"Mass="14""#, r#"Mass="1,400""#, 2, ["4", "decimal comma"]),
        ("hpl1/door.ent", r#"Mass="14""#, r#"Mass="14" Mass="41""#, 0, ["4", "`Mass` is given twice"]),
        ("hpl1/fire.ps", "0.15 0 0.15", "0,15 0 0,15", 2, ["2", "decimal comma"]),
        ("ogre/spade.mesh.xml", "-0.45", "-0,45", 2, ["21", "decimal comma"]),
        (material, "0.96", "0,96", 2, ["7", "decimal comma"]),
        ("gameguru/crate.x", "1.0,", "1,000000,", 2, ["3", "decimal comma"]),
        ("gameguru/crate.x", "1.0,", "1,5,", 2, ["3", "decimal comma"]),
        ("gameguru/gate.fpe", "defaultstatic", "scale = 12,5\ndefaultstatic", 0, ["5", "decimal comma"]),
        ("gameguru/gate.fpe", "defaultstatic", "CollisionMode = 2\ndefaultstatic", 0, ["7", "given twice"]),
        ("cube.gltf", "{", "{ // A cube", 2, ["1", "JSON has no comments"]),
        ("cube.gltf", "{", r#"{"scene": .0,"#, 2, ["1", "starts with a digit"]),
        ("cube.gltf", "{", r#"{"scene": 0, "scene": 1,"#, 2, ["1", "duplicate field `scene`"]),
    ] {
        let (model, sound) = (if file == material { "ogre/gnome.mesh" } else { file }, project.read(file));
        let output = project.edit(file, from, to).simtest(&format!("inspect {model}"), status);
        check_says(&output, &[&format!("{file}:{line}:"), cause]);
        project.write(file, sound);
    }
}

#[test]
fn a_git_lfs_pointer_in_place_of_any_file_is_explained() {
    let project = assets();
    let pointer = format!("version https://git-lfs.github.com/spec/v1\noid sha256:{}\nsize 1234\n", "0".repeat(64));
    std::fs::rename(project.path("ogre/gnome.material"), project.path("gnome.material")).unwrap();
    std::fs::remove_file(project.path("hpl1/textures/iron.mat")).unwrap();
    for (model, file) in TEXTS.into_iter().chain(BINARIES) {
        let file = file.replace("ogre/gnome.material", "gnome.material");
        check_says(&inspect_with(&project, model, &file, &pointer), &[&file, "Git LFS pointer", "git lfs pull"]);
    }
}

#[test]
fn a_file_that_is_cut_is_never_taken_for_whole() {
    let (project, mut roll) = (assets(), dice(9));
    // What is left of one of these may be sound, or may cost only a warning.
    let is_a_list = |file: &str| [".fpe", ".material", ".mat"].iter().any(|ending| file.ends_with(ending));
    for (model, file) in TEXTS.into_iter().chain(BINARIES).filter(|(_, file)| !is_a_list(file)) {
        let whole = bytes_of(&project, file);
        for share in [0.0, roll(0.05, 0.3), roll(0.3, 0.6), roll(0.6, 0.9), 0.97] {
            let output = inspect_with(&project, model, file, &whole[..(share * whole.len() as f32) as usize]);
            assert!(output.status == 2 || output.stdout.contains("gate_D.png"), "{file} at {share}");
        }
    }
    let mesh = bytes_of(&project, "ogre/gnome.mesh");
    let submesh = mesh.windows(9).position(|name| name == b"GnomeCoat").unwrap() - 6;
    check_refused("m.mesh", &mesh[..submesh], "cut short");
    let skeleton = bytes_of(&project, "ogre/gnome.skeleton");
    let key = skeleton.windows(2).rposition(|id| id == [0x10, 0x41]).unwrap();
    check_refused("m.skeleton", &skeleton[..key], "cut short");
}

#[test]
fn an_image_that_is_cut_or_claims_too_much_is_refused() {
    let project = assets();
    let check = |image: &[u8], cause: &str| {
        check_says(
            &inspect_with(&project, "gameguru/gate.fpe", "gameguru/gate_D.png", image),
            &["gate_D.png: ", cause],
        );
    };
    let picture = image::load_from_memory(&png(32, 32, |x, y| [(x * y) as u8, (x * 99) as u8, (y * 7) as u8])).unwrap();
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Bmp, ImageFormat::Tga, ImageFormat::WebP] {
        let mut file = Cursor::new(Vec::new());
        picture.write_to(&mut file, format).unwrap();
        let file = file.into_inner();
        assert!(
            !inspect_with(&project, "gameguru/gate.fpe", "gameguru/gate_D.png", &file).stdout.contains("gate_D.png: ")
        );
        check(&file[..file.len() * 9 / 10], "the image is damaged");
    }
    check(&[0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255, 255, 255, 255, 32, 0], "over 16384 pixels a side");
}

/// Each material is named after its image.
fn showing(images: &[Vec<u8>]) -> Project {
    let (project, mut frames) = (Project::new(), String::new());
    for (n, image) in images.iter().enumerate() {
        project.write(&format!("{n}.tga"), image);
        let material = format!(r#"Material m{n} {{ 1;1;1;1;; 0; 0;0;0;; 0;0;0;; TextureFilename {{ "{n}.tga"; }} }}"#);
        frames +=
            &format!("Mesh {{ 3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;; MeshMaterialList {{ 1; 1; 0;; {material} }} }}");
    }
    project.write("m.x", format!("{HEADER}{frames}"));
    project
}

#[test]
fn many_pixels_are_counted_before_they_are_decoded() {
    // Grey, and in runs of 128.
    let tga = |[width, height]: [u16; 2], level: u8| {
        let header = [&[0, 0, 11][..], &[0; 9], &width.to_le_bytes(), &height.to_le_bytes(), &[8, 0]].concat();
        [header, [0xff, level].repeat(usize::from(width) * usize::from(height) / 128)].concat()
    };
    let nine = showing(&Vec::from_iter((0..9).map(|level| tga([16_384; 2], level))));
    check_says(&nine.simtest("inspect m.x", 2), &["m.x: it is over the limit of 2147483648 pixels"]);
    let three = showing(&[[4096; 2], [4096, 4224], [128, 3]].map(|size| tga(size, 7)));
    check_says(&three.simtest("inspect m.x", 0), &["texture 4096 × 4096", "texture 4096 × 4224", "texture 128 × 3"]);
}

#[test]
fn no_address_or_device_is_opened() {
    let project = assets();
    let clean = project.read("cube.gltf");
    let check = |uri, cause| {
        check_says(
            &inspect_with(&project, "cube.gltf", "cube.gltf", clean.replace("cube.bin", uri)).expect(2),
            &[cause],
        );
    };
    for uri in ["https://host.invalid/a", "file://host.invalid/a", r"\\\\host.invalid\\a", "%2F/host.invalid/a"] {
        check(uri, "host.invalid/a: it is a network address");
    }
    #[cfg(unix)]
    {
        std::os::unix::net::UnixListener::bind(project.path("socket.x")).unwrap();
        check("socket.x", "not a plain file");
        check_says(&project.write("it.fpe", "model = socket.x").simtest("inspect it.fpe", 2), &["not a plain file"]);
    }
}

#[test]
fn numbers_that_are_infinite_or_no_indices_are_refused() {
    let light = json!({"KHR_lights_punctual": {"lights": [{"type": "point", "intensity": 1e39}]}});
    let with = |change: &dyn Fn(&mut Glb)| {
        let mut glb = cube();
        change(&mut glb);
        glb.finish()
    };
    check_refused("m.glb", with(&|glb| glb.json["nodes"][0]["scale"] = json!([1e30, 1, 1])), "the node `part`");
    let glowing = with(&|glb| {
        glb.json["materials"][0]["extensions"] = json!({"KHR_materials_emissive_strength": {"emissiveStrength": 1e39}});
    });
    check_refused("m.glb", glowing, "the material `paint`");
    let lit = with(&|glb| {
        glb.json["extensions"] = light.clone();
        glb.json["nodes"][0]["extensions"] = json!({"KHR_lights_punctual": {"light": 0}});
    });
    check_refused("m.glb", lit, "the light `part`");
    let backwards =
        with(&|glb| glb.json["meshes"][0]["primitives"][0]["indices"] = glb.floats(&[[1.0], [2.0], [-1.0]]).into());
    check_refused("m.glb", backwards, "refers to vertex");
}

/// `count` links, each of which names the next.
fn chain(count: usize, link: impl Fn(usize, usize) -> String) -> String {
    (0..count).map(|n| link(n, n + 1)).collect()
}

/// Nodes `n0` and on, each with the next as an instance so many times. The last holds `leaf`.
fn nested(mut dae: Dae, levels: usize, times: usize, leaf: &str) -> String {
    let link = |n, next| node(&format!("n{n}"), &format!(r##"<instance_node url="#n{next}"/>"##).repeat(times));
    dae.add("nodes", chain(levels, link) + &node(&format!("n{levels}"), leaf));
    dae.finish(&[node("top", r##"<instance_node url="#n0"/>"##)])
}

#[test]
fn cycles_and_endless_chains_are_refused() {
    check_refused("m.dae", nested(Dae::default(), 3, 1, r##"<instance_node url="#n1"/>"##), "within itself");
    check_refused("m.x", format!("{HEADER}Frame top {{}} Frame a {{ {{b}} }} Frame b {{ {{a}} }}"), "holds itself");
    check_refused("m.dae", nested(Dae::default(), 2000, 1, ""), "1000 levels of nodes");
    let mut glb = cube();
    (0..2000).for_each(|parent| _ = glb.node(Some(parent), json!({})));
    check_refused("m.glb", glb.finish(), "1000 levels of nodes");
    let project = Project::new();
    (0..30).for_each(|n| _ = project.write(&format!("{n}.fpe"), format!("model = {}.fpe", n + 1)));
    check_says(&project.simtest("inspect 0.fpe", 2), &["16 files that each name the next"]);
}

/// Unrefused, each of these would take gigabytes or hours.
#[test]
fn a_small_file_that_asks_for_too_much_is_refused_before_it_is_built() {
    let (nodes, vertices, numbers) = ("1000000 nodes", "100000000 vertices", "200000000 numbers");
    check_refused("m.dae", nested(Dae::default(), 40, 2, ""), nodes);
    let mut dae = Dae::default();
    let leaf = dae.mesh("leaf", "", &[UNIT; 400], "");
    check_refused("m.dae", nested(dae, 2, 100, &leaf), vertices);
    let (mut dae, times): (_, Vec<f32>) = (Dae::default(), (0..100_000).map(|n| n as f32 * 10.0).collect());
    dae.add("animations", keys("spin", "it/r.ANGLE", &times, &times, &[]));
    check_refused("m.dae", dae.finish(&[node("it", r#"<rotate sid="r">0 1 0 0</rotate>"#)]), numbers);

    let doubling = chain(40, |n, next| format!("Frame f{n} {{ {{f{next}}} {{f{next}}} }}\n"));
    check_refused("m.x", format!("{HEADER}{doubling}Frame f40 {{}}"), nodes);
    let mesh = format!("Mesh m {{ 20000; {} 1; 3;0,1,2;; }}", "0;0;0;,".repeat(20_000));
    check_refused("m.x", format!("{HEADER}{mesh} Frame {{ {} }}", "{m}".repeat(6000)), vertices);
    let animation = format!("Animation a {{ {{f}} AnimationKey {{ 2; 8000; {} }} }}", "0;3;0,0,0;;,".repeat(8000));
    check_refused(
        "m.x",
        format!("{HEADER}Frame f {{}} {animation} AnimationSet {{ {} }}", "{a}".repeat(6000)),
        numbers,
    );
    let blocks = b"\xff\xff\x02\0CK".repeat(5000);
    check_refused("m.x", [&b"xof 0303tzip0032\0\0\0\0"[..], &blocks].concat(), "256 MiB");

    let with_zeros = |kind: &str, change: &dyn Fn(&mut Value, usize)| {
        let mut glb = cube();
        let zeros = glb.push("accessors", json!({"componentType": 5126, "count": 3_000_000, "type": kind}));
        change(&mut glb.json, zeros);
        glb.finish()
    };
    let parts = with_zeros("VEC3", &|json, zeros| {
        json["meshes"][0]["primitives"] = vec![json!({"attributes": {"POSITION": zeros}}); 50].into();
    });
    check_refused("m.glb", parts, vertices);
    let instances = with_zeros("VEC3", &|json, zeros| {
        json["nodes"][0]["extensions"] = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": zeros}}});
    });
    check_refused("m.glb", instances, nodes);
    let clips = with_zeros("SCALAR", &|json, zeros| {
        let channels = vec![json!({"sampler": 0, "target": {"node": 0, "path": "weights"}}); 50];
        json["animations"] = json!([{"samplers": [{"input": zeros, "output": zeros}], "channels": channels}]);
    });
    check_refused("m.glb", clips, numbers);
}

#[test]
fn what_would_take_too_long_to_match_up_is_refused() {
    let face = format!("Mesh {{ 1; 0;0;0;; 1; 30000;{} }}", "0,".repeat(30_000));
    check_refused("m.x", format!("{HEADER}{face}"), "20000 corners in one face");
    check_refused("m.x", format!("{HEADER}{}", "Frame _joint_ball_a_b {}".repeat(1001)), "1000 joints");
    check_refused("m.x", format!("{HEADER}Frame _joint_ball{} {{}}", "_a".repeat(99)), "64 words");
    check_refused("m.x", format!("{HEADER}Frame {} {{}}", "a".repeat(5000)), "4096 bytes in a name");
    let attributes = chain(2000, |n, _| format!(" a{n}=''"));
    check_refused("m.dae", format!("<COLLADA{attributes}/>"), "1000 attributes");
}

#[test]
fn scripts_and_shaders_cannot_multiply_without_end() {
    let project = assets();
    let check = |file, contents: String, cause| {
        check_says(&inspect_with(&project, "scripts/camp.mesh.xml", file, contents).expect(2), &[cause]);
    };
    let script = project.read("scripts/camp.material");
    let defines = chain(40, |n, next| format!("M{n}=M{next}+M{next},")).replace("M0=", "height=");
    let doubling = script.replace("source fire.glsl", &format!("source fire.glsl preprocessor_defines {defines}"));
    check("scripts/camp.material", doubling, "expands to more than");
    let renamed =
        format!("#define TWICE(x) x + x\n#define F TWICE\nfloat y = {}1.0{};", "F(".repeat(40), ")".repeat(40));
    check("scripts/fire.glsl", renamed, "expands to more than");
    for (definition, call) in [("APPLY(f, x) f(x)", "APPLY(TWICE, "), ("SAME(f) f", "SAME(TWICE)(")] {
        let calls = format!("{}1.0{}", call.repeat(40), ")".repeat(40));
        let passed = format!("#define TWICE(x) x + x\n#define {definition}\nfloat y = {calls};");
        check("scripts/fire.glsl", passed, "expands to more than");
    }
    let many = |kind: &str| format!("{kind} {{}} ").repeat(32);
    let each = format!(
        "{} pass * {{ {} texture_unit * {{ {} }} }}",
        many("pass"),
        many("texture_unit"),
        "texture_alias a ".repeat(99)
    );
    let wild = format!("material Camp_Pole {{ {} technique * {{ {each} }} }}", many("technique"));
    check("scripts/camp.material", wild, "read again for children and wildcards");
}

#[test]
fn thousands_of_namesakes_get_a_name_each() {
    let project = Project::new();
    project.write("m.x", format!("{HEADER}{}", "Frame _sound_drip_tap {}".repeat(5000))).simtest("inspect m.x", 0);
}

/// Each reference went through all the namesakes, which for these took minutes.
#[test]
fn a_reference_passes_over_namesakes_of_another_kind_or_letter_case() {
    let mesh =
        |name, faces| format!("Mesh {name} {{ 3; 0;0;0;, 1;0;0;, 0;1;0;; {faces}; {} }}", "3;0,1,2;,".repeat(faces));
    let (others, references) = ("Note it {}".repeat(200_000), "Frame {{it}}".repeat(20_000));
    let file = format!("{HEADER}{others}{}{}{references}", mesh("IT", 1), mesh("it", 2));
    assert_eq!(Project::new().write("m.x", file).json("inspect m.x", 0)["triangles"], 1 + 2 * 20_000);
}

#[test]
fn an_animated_texture_that_lists_too_many_frames_is_refused() {
    let unit = format!("texture_unit {{ anim_texture {} 1 }}", "a.png ".repeat(257));
    let project = Project::new();
    project.write("m.material", format!("material A {{ technique {{ pass {{ {unit} }} }} }}"));
    check_says(&Output::of(&mut project.command("lint m.material")), &["at most 256 frames"]);
}

/// Reading the script again for each child would take minutes.
#[test]
fn thousands_of_materials_may_have_one_parent() {
    let children: String = (0..20_000).map(|n| format!("material Child{n} : Base {{ }}\n")).collect();
    Project::new().write("m.material", children + "material Base { }").simtest("lint m.material", 0);
}
