//! The debug views that are lines over the picture. Needs no GPU.

use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use super::draw::{Draw, Origin};
use super::stage::Stage;
use crate::math::color::linear_rgb;
use crate::math::{Affine, Bounds, Mat3, Pose, Quat, Vec2, Vec3, affine_of, normal_matrix, plan};
use crate::scene::{Actor, DebugView, Material, Mesh, Primitive, Vertices};
use crate::world::{BodyId, Joint, JointKind, Motion, Presence, Solid};

const RED: [f32; 3] = [1.0, 0.25, 0.2];
const ORANGE: [f32; 3] = [1.0, 0.6, 0.1];
const YELLOW: [f32; 3] = [1.0, 0.95, 0.2];
const GREEN: [f32; 3] = [0.2, 1.0, 0.3];
const CYAN: [f32; 3] = [0.2, 0.9, 1.0];
const BLUE: [f32; 3] = [0.3, 0.45, 1.0];
const MAGENTA: [f32; 3] = [1.0, 0.3, 1.0];
const WHITE: [f32; 3] = [1.0; 3];

const JOINT_SIZE_M: f32 = 0.25;

/// `None` for a view that is no lines, or has none to show.
pub fn overlay<'a>(view: DebugView, stage: &Stage, draws: &[Draw]) -> Option<Draw<'a>> {
    let mut pen = Pen::new();
    match view {
        DebugView::Colliders => pen.colliders(stage),
        DebugView::Joints => {
            for joint in stage.scene.world.joints.iter().filter(|joint| shows(stage, joint.body)) {
                pen.joint(stage, joint);
            }
        }
        DebugView::Skeleton => pen.skeletons(stage),
        DebugView::Normals => draws.iter().for_each(|draw| pen.normals(draw)),
        DebugView::Obstacles if !stage.in_picture => pen.obstacles(stage),
        DebugView::Obstacles | DebugView::ShadowVolumes | DebugView::Overdraw => {}
    }
    (!pen.vertices.positions.is_empty()).then(|| Draw {
        entity: "(debug)",
        node: view.word(),
        mesh: Arc::new(Mesh::of(Primitive::Lines, pen.vertices, Vec::new())),
        material: Arc::new(Material { unlit: true, ..Material::default() }),
        to_world: Affine::IDENTITY,
        to_drawn: None,
        casts_shadow: false,
        origin: Origin::Overlay,
        deformation: None,
    })
}

/// The lines that the view of colliders has for a solid, in its own frame.
pub fn outline_of(solid: &Solid) -> Mesh {
    let mut pen = Pen::new();
    pen.solid(solid);
    Mesh::of_lines(pen.vertices.positions)
}

struct Pen {
    vertices: Vertices,
    /// What it draws in, and with.
    frame: Affine,
    color: [f32; 3],
}

fn pose_of(stage: &Stage, body: BodyId) -> Pose {
    *stage.bodies.get(body.0).unwrap_or(&stage.scene.world.bodies[body.0].pose)
}

/// A picture shows only the bodies of what is in it.
fn shows(stage: &Stage, body: BodyId) -> bool {
    let owns = |actor: &Actor| {
        let mut rides = stage.scene.nodes[actor.nodes.clone()].iter().filter_map(|node| node.ride);
        *actor.name == stage.scene.world.bodies[body.0].name || rides.any(|ride| ride.body == body)
    };
    !stage.in_picture || stage.shown.iter().any(|&actor| owns(&stage.scene.actors[actor]))
}

/// On the unit circle through two axes.
fn round(from: Vec3, towards: Vec3, angle_rad: f32) -> Vec3 {
    from * libm::cosf(angle_rad) + towards * libm::sinf(angle_rad)
}

impl Pen {
    fn new() -> Self {
        Self { vertices: Vertices::default(), frame: Affine::IDENTITY, color: WHITE }
    }

    fn path(&mut self, points: impl IntoIterator<Item = Vec3>) {
        let points: Vec<Vec3> = points.into_iter().map(|point| self.frame.transform_point3(point)).collect();
        for &end in points.windows(2).flatten() {
            self.vertices.positions.push(end);
            self.vertices.normals.push(Vec3::Y);
            self.vertices.uvs[0].push(Vec2::ZERO);
            self.vertices.colors.push(linear_rgb(self.color).extend(1.0));
        }
    }

    fn arc(&mut self, centre: Vec3, from: Vec3, towards: Vec3, [first, last]: [f32; 2]) {
        self.path((0..=32).map(|n| centre + round(from, towards, first + (last - first) * n as f32 / 32.0)));
    }

    fn colliders(&mut self, stage: &Stage) {
        for (id, body) in (0..).map(BodyId).zip(&stage.scene.world.bodies).filter(|&(id, _)| shows(stage, id)) {
            for collider in body.colliders.iter().filter(|_| !matches!(body.motion, Motion::Particle)) {
                self.frame = affine_of(&(pose_of(stage, id) * collider.pose));
                self.color = match (collider.presence, body.motion) {
                    (Presence::Ghost, _) => continue,
                    (Presence::Trigger, _) => YELLOW,
                    (_, Motion::Fixed) => GREEN,
                    (_, Motion::Dynamic(_)) => ORANGE,
                    _ => CYAN,
                };
                self.solid(&collider.solid);
            }
        }
    }

    fn solid(&mut self, solid: &Solid) {
        match *solid {
            Solid::Box { half_size } => {
                let corners = Bounds { min: -half_size, max: half_size }.corners();
                let edges = (0..8).flat_map(|from| [1, 2, 4].map(|axis| [from, from | axis]));
                edges.filter(|[from, to]| from != to).for_each(|edge| self.path(edge.map(|corner| corners[corner])));
            }
            Solid::Sphere { radius } => self.rounded(radius, 0.0, true),
            Solid::Capsule { radius, half_height } => self.rounded(radius, half_height, true),
            Solid::Cylinder { radius, half_height } => self.rounded(radius, half_height, false),
            // Its outline from any side is made of its own edges.
            Solid::Hull { ref points } => {
                // The 13 axes of a cube's faces, edges and corners, each tilted so that no face is seen edge-on.
                for side in (14..27).map(|n| Vec3::new((n % 3) as f32, (n / 3 % 3) as f32, (n / 9) as f32) - 1.0) {
                    let (u, v) = (side + Vec3::new(0.01, 0.02, 0.03)).normalize().any_orthonormal_pair();
                    let flat: Vec<Vec2> = points.iter().map(|point| Vec2::new(point.dot(u), point.dot(v))).collect();
                    let outline = plan::hull(flat.clone());
                    let back = |corner: &Vec2| flat.iter().position(|other| other == corner).map(|n| points[n]);
                    self.path(outline.iter().chain(outline.first()).filter_map(back));
                }
            }
            Solid::Triangles { ref points, ref triangles } | Solid::Pieces { ref points, ref triangles } => {
                triangles.iter().for_each(|&[a, b, c]| self.path([a, b, c, a].map(|corner| points[corner as usize])));
            }
        }
    }

    fn rounded(&mut self, radius: f32, half_height: f32, has_caps: bool) {
        let [x, y, z] = Vec3::AXES.map(|axis| axis * radius);
        for way in [1.0, -1.0] {
            let centre = Vec3::Y * half_height * way;
            self.arc(centre, x, z, [0.0, TAU]);
            for side in [x, z] {
                self.path([centre + side * way, -centre + side * way]);
                if has_caps {
                    self.arc(centre, side, y * way, [0.0, PI]);
                }
            }
        }
    }

    /// Its limits, which stay with `to`, and a pointer that moves with `body`.
    fn joint(&mut self, stage: &Stage, joint: &Joint) {
        let moved = |body: BodyId| affine_of(&(pose_of(stage, body) * stage.scene.world.bodies[body.0].pose.inverse()));
        let at_anchor =
            Affine::from_scale_rotation_translation(Vec3::splat(JOINT_SIZE_M), Quat::IDENTITY, joint.anchor);
        let frames = [joint.to.map_or(Affine::IDENTITY, moved), moved(joint.body)].map(|moved| moved * at_anchor);
        let body = &stage.scene.world.bodies[joint.body.0];
        let centre = body.colliders.first().map_or(body.pose, |collider| body.pose * collider.pose).translation;
        let (axis, arm) = (joint.axis, (centre - joint.anchor).reject_from(joint.axis));
        let arm = if arm.length() > 1e-3 { arm.normalize() } else { axis.any_orthonormal_vector() };

        (self.frame, self.color) = (frames[0], BLUE);
        self.path([-axis, axis]);
        self.color = RED;
        let mut pointer = arm;
        match joint.kind {
            JointKind::Hinge { limits_rad } => self.fan(axis, arm, limits_rad),
            JointKind::Universal { second_axis, limits_rad } => {
                pointer = axis.cross(second_axis) * axis.cross(second_axis).dot(arm).signum();
                self.fan(axis, pointer, limits_rad[0]);
                self.fan(second_axis, pointer, limits_rad[1]);
            }
            JointKind::Ball { cone_rad, twist_rad } => {
                if let Some((sin, cos)) = cone_rad.map(libm::sincosf) {
                    self.arc(axis * cos, arm * sin, axis.cross(arm) * sin, [0.0, TAU]);
                    for quarter in 0..4 {
                        let outwards = round(arm, axis.cross(arm), quarter as f32 * PI / 2.0);
                        self.path([Vec3::ZERO, axis * cos + outwards * sin]);
                    }
                }
                if let Some(twist) = twist_rad {
                    self.fan(axis, arm / 2.0, Some([-twist, twist]));
                }
                pointer = axis;
            }
            JointKind::Slider { limits_m } | JointKind::Screw { limits_m } => {
                let ends = limits_m.into_iter().flatten().map(|limit| axis * limit / JOINT_SIZE_M);
                self.path(ends.clone());
                ends.for_each(|end| self.arc(end, arm / 4.0, axis.cross(arm) / 4.0, [0.0, TAU]));
            }
            JointKind::Fixed => self.solid(&Solid::Box { half_size: Vec3::splat(0.15) }),
        }
        (self.frame, self.color) = (frames[1], YELLOW);
        self.path([Vec3::ZERO, pointer * 1.2]);
    }

    fn fan(&mut self, axis: Vec3, zero: Vec3, limits_rad: Option<[f32; 2]>) {
        self.arc(Vec3::ZERO, zero, axis.cross(zero), limits_rad.unwrap_or([0.0, TAU]));
        for limit in limits_rad.into_iter().flatten() {
            self.path([Vec3::ZERO, round(zero, axis.cross(zero), limit)]);
        }
    }

    /// Each bone is a spike from its parent.
    fn skeletons(&mut self, stage: &Stage) {
        for (actor, display) in stage.shown.iter().map(|&index| (&stage.scene.actors[index], stage.displays[index])) {
            let (nodes, bones) = (&actor.model.nodes, &actor.model.bones);
            let is_bone =
                |node: usize| bones.is_empty() || bones.contains(&nodes[node].name) || actor.bends.contains_key(&node);
            let at = |node: usize| display.moved(stage.posed.placed[actor.node_of(node).0].translation.into());
            for (node, described) in nodes.iter().enumerate() {
                let Some(parent) = described.parent else { continue };
                let (from, to) = (at(parent), at(node));
                if !is_bone(parent) || !is_bone(node) || from == to {
                    continue;
                }
                let (u, v) = (to - from).normalize_or(Vec3::Y).any_orthonormal_pair();
                let waist = [u, v, -u, -v, u].map(|side| from.lerp(to, 0.15) + side * from.distance(to) / 10.0);
                self.path(waist);
                waist[..4].iter().for_each(|&corner| self.path([from, corner, to]));
            }
        }
    }

    /// Coloured by direction, as in a normal map.
    fn normals(&mut self, draw: &Draw) {
        let (turn, length_m): (Mat3, f32) = (normal_matrix(draw.drawn()), draw.sphere().1 / 12.0);
        for (&position, &normal) in draw.mesh.positions().iter().zip(&draw.mesh.vertices().normals) {
            let (from, direction) = (draw.drawn().transform_point3(position), (turn * normal).normalize_or_zero());
            self.color = (direction / 2.0 + 0.5).into();
            self.path([from, from + direction * length_m]);
        }
    }

    fn obstacles(&mut self, stage: &Stage) {
        self.color = MAGENTA;
        for footprint in &stage.scene.world.obstacles {
            let corners = footprint.corners.iter().map(|&corner| plan::level(corner).with_y(footprint.base_m));
            self.path(corners.clone().chain(corners.clone().take(1)));
            if footprint.radius_m > 0.0 {
                corners.for_each(|centre| {
                    self.arc(centre, Vec3::X * footprint.radius_m, Vec3::Z * footprint.radius_m, [0.0, TAU])
                });
            }
        }
    }
}
