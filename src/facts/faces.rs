//! Compares two meshes face by face, so that the order of triangles and vertices, and which are shared, count for nothing.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::geometry::{COLORS, Geometry, NORMALS, POSITIONS, TANGENTS, rows};
use super::values::Tolerance;
use super::words::{counted, length};
use crate::math::{Affine, Vec3, bits_of, is_mirrored, normal_matrix};
use crate::scene::Attribute;

/// Of a unit vector: a tenth of a degree, which four decimals and a renormalising keep within.
const DIRECTION: f32 = 2e-3;
/// A quarter of a texel of a 4K texture.
const UV: f32 = 6e-5;
/// Of a colour or a skin's weight: under a step of 8 bits.
const LEVEL: f32 = 1e-3;
/// A face that is not among so many in its place is taken to have changed, so that the time stays linear.
const MOST_TRIES: usize = 256;

/// One attribute of a vertex, or what a morph target adds to one.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Channel {
    morph: Option<String>,
    attribute: String,
}

/// A part, in metres.
pub struct Placed {
    corners: usize,
    indices: Vec<u32>,
    positions: Vec<Vec3>,
    channels: BTreeMap<Channel, Attribute>,
    /// For each vertex, its weights by bone.
    weights: Vec<Vec<(usize, f32)>>,
    material: usize,
}

/// How a part is placed, and what its indices mean in the numbers that both sides share.
pub struct Placing<'a> {
    pub transform: Affine,
    /// For what its morph targets add.
    pub morph_transform: Affine,
    /// By target. `None` is one that the other side lacks.
    pub morphs: &'a [Option<&'a str>],
    /// By joint.
    pub bones: &'a [usize],
    pub material: usize,
}

impl Placed {
    /// `posed` gives the vertices, and may be `modelled` itself.
    pub fn new(modelled: &Geometry, posed: &Geometry, placing: &Placing) -> Self {
        let (transform, mut channels) = (&placing.transform, BTreeMap::new());
        let for_normals = normal_matrix(transform);
        for (name, attribute) in posed.written().filter(|(name, _)| *name != POSITIONS) {
            let turned = match &**name {
                NORMALS => each(attribute, |own| (for_normals * own).normalize_or_zero()),
                TANGENTS => each(attribute, |own| transform.transform_vector3(own).normalize_or_zero()),
                _ => attribute.clone(),
            };
            channels.insert(Channel { morph: None, attribute: name.clone() }, turned);
        }
        for (attributes, &morph) in modelled.morphs.iter().zip(placing.morphs) {
            let Some(morph) = morph else { continue };
            for (name, attribute) in attributes {
                let moved = |own| placing.morph_transform.transform_vector3(own);
                let own = if name == POSITIONS { each(attribute, moved) } else { attribute.clone() };
                channels.insert(Channel { morph: Some(morph.to_owned()), attribute: name.clone() }, own);
            }
        }
        let weights_of = |vertex: usize| {
            let all = modelled.influences.iter().flat_map(|set| set[vertex]).filter(|&(_, weight)| weight > 0.0);
            all.filter_map(|(joint, weight)| Some((*placing.bones.get(joint as usize)?, weight))).collect()
        };
        let mut indices = posed.indices.clone();
        if is_mirrored(transform) {
            indices.chunks_exact_mut(posed.corners.into()).for_each(<[u32]>::reverse);
        }
        Self {
            corners: posed.corners.into(),
            indices,
            positions: rows(&posed.attributes, POSITIONS)
                .into_iter()
                .map(|own| transform.transform_point3(own))
                .collect(),
            channels,
            weights: (0..modelled.influences.first().map_or(0, Vec::len)).map(weights_of).collect(),
            material: placing.material,
        }
    }

    fn faces(&self) -> impl Iterator<Item = Face<'_>> {
        self.indices.chunks_exact(self.corners).map(|corners| Face { part: self, corners })
    }
}

/// With the first three numbers of each row changed.
fn each(attribute: &Attribute, change: impl Fn(Vec3) -> Vec3) -> Attribute {
    let mut changed = attribute.clone();
    for row in changed.numbers.chunks_exact_mut(attribute.width.into()).filter(|row| row.len() >= 3) {
        change(Vec3::from_slice(row)).write_to_slice(row);
    }
    changed
}

#[derive(Clone, Copy)]
struct Face<'a> {
    part: &'a Placed,
    corners: &'a [u32],
}

impl Face<'_> {
    fn point(&self, corner: usize) -> Vec3 {
        self.part.positions[self.corners[corner] as usize]
    }

    fn middle(&self) -> Vec3 {
        (0..self.corners.len()).map(|corner| self.point(corner)).sum::<Vec3>() / self.corners.len() as f32
    }
}

/// What differs on a face that is where it was.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Change<'a> {
    Flipped,
    Material,
    Weights,
    Channel(&'a Channel),
}

struct Matcher<'a> {
    tolerance: Tolerance,
    /// Those that both sides have, and all those of morph targets.
    channels: Vec<&'a Channel>,
}

/// `subject` names the mesh in each sentence.
pub fn differences(old: &[Placed], new: &[Placed], tolerance: Tolerance, subject: &str) -> Vec<String> {
    let [had, has] = [old, new].map(|parts| BTreeSet::from_iter(parts.iter().flat_map(|part| part.channels.keys())));
    let is_shared = |channel: &&Channel| channel.morph.is_some() || had.contains(channel) && has.contains(channel);
    let (channels, one_sided): (Vec<&Channel>, Vec<&Channel>) = had.union(&has).copied().partition(is_shared);
    let matcher = Matcher { tolerance, channels };
    let [mut olds, mut news] = [old, new].map(|parts| Vec::from_iter(parts.iter().flat_map(Placed::faces)));
    let noun = match olds.iter().chain(&news).map(|face| face.corners.len()).max() {
        Some(1) => ["point", "points"],
        Some(2) => ["line", "lines"],
        _ => ["triangle", "triangles"],
    };
    let counts = [olds.len(), news.len()];

    let is_same = |old: Face, new: Face| matcher.turns(old, new).any(|turn| matcher.change(old, new, turn).is_none());
    take_pairs(&mut olds, &mut news, tolerance, is_same);
    let mut changes: BTreeMap<Change, usize> = BTreeMap::new();
    take_pairs(&mut olds, &mut news, tolerance, |old, new| {
        let Some(change) = matcher.change_in_place(old, new) else { return false };
        *changes.entry(change).or_default() += 1;
        true
    });

    let mut sentences = Vec::new();
    match (olds.len(), news.len()) {
        (0, 0) => {}
        (gone, 0) => sentences.push(format!("{subject} lost {}: {} → {}", counted(gone, noun), counts[0], counts[1])),
        (0, added) => {
            sentences.push(format!("{subject} gained {}: {} → {}", counted(added, noun), counts[0], counts[1]))
        }
        (gone, added) if gone == added => {
            sentences.push(
                moved_vertices(old, new, tolerance, subject)
                    .unwrap_or_else(|| format!("{} of {subject} moved", counted(gone, noun))),
            );
        }
        _ => sentences.push(format!("{subject} was remodelled: {} → {}", counts[0], counted(counts[1], noun))),
    }
    for (change, count) in changes {
        let faces = counted(count, noun);
        sentences.push(match change {
            Change::Flipped => format!("{faces} of {subject} {} flipped", if count == 1 { "was" } else { "were" }),
            Change::Material => format!("{faces} of {subject} got another material"),
            Change::Weights => format!("the skin weights of {subject} changed, on {faces}"),
            Change::Channel(Channel { morph: Some(morph), .. }) => {
                format!("morph target `{morph}` of {subject} changed, on {faces}")
            }
            Change::Channel(Channel { attribute, .. }) => format!("the {attribute} of {subject} changed, on {faces}"),
        });
    }
    let gain = |channel: &Channel| if has.contains(channel) { "now has" } else { "lost its" };
    sentences.extend(one_sided.into_iter().map(|channel| format!("{subject} {} {}", gain(channel), channel.attribute)));
    sentences
}

impl<'a> Matcher<'a> {
    /// Each number of corners by which the new face can be turned to lie on the old one.
    fn turns(&self, old: Face, new: Face) -> impl Iterator<Item = usize> {
        let count = if old.corners.len() == new.corners.len() { old.corners.len() } else { 0 };
        (0..count)
            .filter(move |turn| (0..count).all(|n| self.tolerance.holds(old.point(n), new.point((n + turn) % count))))
    }

    /// `None` unless the new face lies on the old one, either way up, and differs from it.
    fn change_in_place(&self, old: Face, new: Face) -> Option<Change<'a>> {
        if let Some(turn) = self.turns(old, new).next()
            && let Some(change) = self.change(old, new, turn)
        {
            return Some(change);
        }
        self.is_flipped(old, new).then_some(Change::Flipped)
    }

    fn is_flipped(&self, old: Face, new: Face) -> bool {
        let &[a, b, c] = new.corners else { return false };
        self.turns(old, Face { part: new.part, corners: &[a, c, b] }).next().is_some()
    }

    fn change(&self, old: Face, new: Face, turn: usize) -> Option<Change<'a>> {
        if old.part.material != new.part.material {
            return Some(Change::Material);
        }
        let count = old.corners.len();
        let corners = || (0..count).map(|n| (old.corners[n], new.corners[(n + turn) % count]));
        for &channel in &self.channels {
            let [from, to] = [old, new].map(|face| face.part.channels.get(channel));
            if !corners().all(|(a, b)| self.holds(channel, from.map(|own| own.row(a)), to.map(|own| own.row(b)))) {
                return Some(Change::Channel(channel));
            }
        }
        let has_same_weights = |(a, b): (u32, u32)| {
            let [from, to] = [(old, a), (new, b)]
                .map(|(face, vertex)| face.part.weights.get(vertex as usize).map_or(&[][..], Vec::as_slice));
            let on = |weights: &[(usize, f32)], bone| {
                weights.iter().filter(|own| own.0 == bone).map(|own| own.1).sum::<f32>()
            };
            from.iter().chain(to).all(|&(bone, _)| (on(from, bone) - on(to, bone)).abs() <= LEVEL)
        };
        (!corners().all(has_same_weights)).then_some(Change::Weights)
    }

    fn holds(&self, channel: &Channel, old: Option<&[f32]>, new: Option<&[f32]>) -> bool {
        let limit = match &*channel.attribute {
            POSITIONS => 2.0 * self.tolerance.metres,
            // Some readers work these out from the faces, and those of a small face are rough.
            NORMALS if channel.morph.is_some() => 10.0 * DIRECTION,
            NORMALS | TANGENTS => DIRECTION,
            name if name == COLORS || name.starts_with("COLOR_") => LEVEL,
            _ => UV,
        };
        // A morph target leaves out what it does not move.
        let zeros =
            |other: Option<&[f32]>| other.filter(|_| channel.morph.is_some()).map(|other| &[0.0; 4][..other.len()]);
        match (old.or(zeros(new)), new.or(zeros(old))) {
            (Some(old), Some(new)) => {
                let is_near = |(a, b): (&f32, &f32)| {
                    (a - b).abs() <= limit + 2.0 * f32::EPSILON * a.abs().min(1e5) || a.to_bits() == b.to_bits()
                };
                old.len() == new.len() && old.iter().zip(new).all(is_near)
            }
            (old, new) => old.is_none() && new.is_none(),
        }
    }
}

/// Takes out each old face together with a new one near it for which `is_pair` holds.
fn take_pairs<'a>(
    olds: &mut Vec<Face<'a>>,
    news: &mut Vec<Face<'a>>,
    tolerance: Tolerance,
    mut is_pair: impl FnMut(Face, Face) -> bool,
) {
    // Most are in the same order.
    let is_left = Vec::from_iter(olds.iter().zip(&*news).map(|(&old, &new)| !is_pair(old, new)));
    for faces in [&mut *olds, &mut *news] {
        let mut is_left = is_left.iter();
        faces.retain(|_| is_left.next().copied().unwrap_or(true));
    }
    let margin = 2.0 * tolerance.metres;
    let cell_of = |point: Vec3| (point.as_dvec3() / f64::from(8.0 * margin)).floor().to_array().map(|own| own as i64);
    let mut cells: BTreeMap<[i64; 3], VecDeque<Face>> = BTreeMap::new();
    news.iter().for_each(|&face| cells.entry(cell_of(face.middle())).or_default().push_back(face));
    olds.retain(|&old| {
        let [least, most] = [-margin, margin].map(|by| cell_of(old.middle() + by));
        let near = BTreeSet::from_iter(
            (0..8).map(|corner| [0, 1, 2].map(|axis| if corner >> axis & 1 == 0 { least[axis] } else { most[axis] })),
        );
        for cell in near {
            let Some(faces) = cells.get_mut(&cell) else { continue };
            if let Some(place) = faces.iter().take(MOST_TRIES).position(|&new| is_pair(old, new)) {
                faces.remove(place);
                return false;
            }
        }
        true
    });
    *news = cells.into_values().flatten().collect();
}

/// `None` unless each vertex is known to be the one that it was.
fn moved_vertices(old: &[Placed], new: &[Placed], tolerance: Tolerance, subject: &str) -> Option<String> {
    let has_same_topology =
        |(old, new): (&Placed, &Placed)| old.indices == new.indices && old.positions.len() == new.positions.len();
    if old.len() != new.len() || !old.iter().zip(new).all(has_same_topology) {
        return None;
    }
    let pairs = old.iter().zip(new).flat_map(|(old, new)| old.positions.iter().zip(&new.positions));
    // An artist's one vertex is several here, where faces meet at an edge.
    let moves = BTreeMap::from_iter(
        pairs.filter(|(a, b)| !tolerance.holds(**a, **b)).map(|(a, b)| (bits_of(*a), a.distance(*b))),
    );
    let most = length(moves.values().copied().reduce(f32::max)?);
    Some(match moves.len() {
        1 => format!("1 vertex of {subject} moved {most}"),
        count => format!("{count} vertices of {subject} moved, by up to {most}"),
    })
}
