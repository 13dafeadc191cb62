//! Writes DirectX `.x` files, and turns the text form into the others. The integration tests use it too.

use glamx::Vec3;
use miniz_oxide::deflate::core::{CompressorOxide, TDEFLFlush, compress};

pub const HEADER: &str = "xof 0303txt 0032\n";

/// A count, and its items. Every float has a point, by which [`binary`] knows it.
pub fn list<T: AsRef<[f32]>>(rows: &[T]) -> String {
    let row =
        |row: &T| row.as_ref().iter().map(|number| format!("{:?};", (number * 1e3).round() / 1e3 + 0.0)).collect();
    format!("{};\n{};\n", rows.len(), rows.iter().map(row).collect::<Vec<String>>().join(","))
}

/// The corners of right-handed triangles, each once and made left-handed, and the faces that refer to them.
pub fn indexed(triangles: &[[Vec3; 3]]) -> (Vec<[f32; 3]>, String) {
    let mut points = Vec::new();
    let mut index = |point: Vec3| {
        let point = [point.x, point.y, -point.z];
        points.extend((!points.contains(&point)).then_some(point));
        points.iter().position(|&other| other == point).unwrap_or_default()
    };
    let faces: Vec<String> =
        triangles.iter().map(|&[a, b, c]| format!("3;{},{},{};", index(a), index(c), index(b))).collect();
    (points, format!("{};\n{};\n", faces.len(), faces.join(",")))
}

/// `inner` is the text of its children.
pub fn mesh(triangles: &[[Vec3; 3]], inner: &str) -> String {
    let (points, faces) = indexed(triangles);
    format!("Mesh {{\n{}{faces}{inner}}}\n", list(&points))
}

/// `at` is right-handed.
pub fn frame(name: &str, at: [f32; 3], inner: &str) -> String {
    format!("Frame {name} {{\nFrameTransformMatrix {{ {} }}\n{inner}}}\n", shift(at))
}

/// The matrix that moves by a right-handed vector.
pub fn shift([x, y, z]: [f32; 3]) -> String {
    format!("1.0,0.0,0.0,0.0,0.0,1.0,0.0,0.0,0.0,0.0,1.0,0.0,{:?},{:?},{:?},1.0;;", x + 0.0, y + 0.0, 0.0 - z)
}

/// Of text that has spaces round its braces, and none in its strings.
pub fn binary(text: &str, has_doubles: bool) -> Vec<u8> {
    let mut file = format!("xof 0303bin 00{}", if has_doubles { 64 } else { 32 }).into_bytes();
    let words: Vec<&str> = text[HEADER.len()..].split([' ', '\n', ',', ';']).filter(|word| !word.is_empty()).collect();
    let code_of = |word: &str| match word {
        "{" => 10,
        "}" => 11,
        _ if word.parse::<u32>().is_ok() => 6,
        _ if word.parse::<f64>().is_ok() => 7,
        _ => 1 + u16::from(word.starts_with('"')),
    };
    for run in words.chunk_by(|a, b| code_of(a) == code_of(b) && matches!(code_of(a), 6 | 7)) {
        let (code, text) = (code_of(run[0]), run[0].trim_matches('"'));
        let number = |word: &&str| -> Vec<u8> {
            let number: f64 = word.parse().unwrap_or_default();
            match code {
                6 => (number as u32).to_le_bytes().into(),
                _ if has_doubles => number.to_le_bytes().into(),
                _ => (number as f32).to_le_bytes().into(),
            }
        };
        file.extend(code.to_le_bytes());
        match code {
            1 | 2 => file.extend((text.len() as u32).to_le_bytes().into_iter().chain(text.bytes())),
            6 | 7 => file.extend((run.len() as u32).to_le_bytes().into_iter().chain(run.iter().flat_map(number))),
            _ => {}
        }
        // A string ends with the token of a semicolon.
        file.extend(if code == 2 { &[20, 0][..] } else { &[] });
    }
    file
}

/// In blocks of so many bytes, each of which may copy from those before it. Direct3D's have 32,768.
pub fn compressed(plain: &[u8], block_bytes: usize) -> Vec<u8> {
    let mut file = [&plain[..9], b"zip", &plain[12..16], &(plain.len() as u32).to_le_bytes()].concat();
    let mut compressor = CompressorOxide::new(1500);
    for block in plain[16..].chunks(block_bytes) {
        let mut packed = vec![0; 2 * block.len() + 64];
        let (_, _, length) = compress(&mut compressor, block, &mut packed, TDEFLFlush::Sync);
        // An empty last block ends the stream, and the compressor keeps its dictionary.
        let packed = [b"CK", &packed[..length], &[3, 0]].concat();
        file.extend([block.len(), packed.len()].into_iter().flat_map(|length| (length as u16).to_le_bytes()));
        file.extend(packed);
    }
    file
}
