//! The mesh that is drawn over the particles of a rope or cloth.

use std::f32::consts::TAU;

use super::{Influence, Mesh, RestMesh, Vertices};
use crate::math::{Pose, Quat, Vec2, Vec3};
use crate::world::{Body, Flexible, Form, Weave};

const ROPE_SIDES: usize = 10;

impl Flexible {
    /// In world space.
    pub(crate) fn mesh(&self, poses: &[Pose]) -> Mesh {
        self.weave.mesh(&self.particles.iter().map(|particle| poses[particle.0].translation).collect::<Vec<_>>())
    }

    /// In world space at step 0, with each vertex bound to the particle that it follows.
    pub(crate) fn bound_mesh(&self, bodies: &[Body]) -> RestMesh {
        let points = Vec::from_iter(self.particles.iter().map(|particle| bodies[particle.0].pose.translation));
        let mut mesh = RestMesh::of(&self.weave.mesh(&points));
        let particle = |(vertex, uv): (usize, &Vec2)| match self.weave.form {
            // A rope's texture repeats once for each particle.
            Form::Rope => Influence::only(uv.y as u32),
            Form::Cloth { .. } => Influence::only(vertex as u32),
        };
        mesh.influences = vec![mesh.vertices.uvs[0].iter().enumerate().map(particle).collect()];
        mesh
    }
}

impl Weave {
    pub(crate) fn mesh(&self, points: &[Vec3]) -> Mesh {
        match self.form {
            Form::Rope => tube(points, self.radius_m),
            Form::Cloth { columns } => Mesh::grid(points.to_vec(), columns),
        }
    }
}

/// So many equal lengths along a line that has some length, as the points between them.
pub fn divide(line: &[Vec3], lengths: usize) -> Vec<Vec3> {
    // How far along the line each of its points is.
    let mut reached = vec![0.0];
    for (index, leg) in line.windows(2).enumerate() {
        reached.push(reached[index] + leg[0].distance(leg[1]));
    }
    let point = |n: usize| {
        let along = reached[line.len() - 1] * n as f32 / lengths as f32;
        let leg = reached.partition_point(|&start| start <= along).min(line.len() - 1) - 1;
        let length = reached[leg + 1] - reached[leg];
        line[leg].lerp(line[leg + 1], if length > 0.0 { (along - reached[leg]) / length } else { 0.0 })
    };
    (0..=lengths).map(point).collect()
}

/// A texture wraps once around it, and repeats along it once for each particle.
fn tube(points: &[Vec3], radius: f32) -> Mesh {
    let last = points.len() - 1;
    let (mut positions, mut normals, mut uvs) = (Vec::new(), Vec::new(), Vec::new());
    let (mut frame, mut tangent) = (Quat::IDENTITY, Vec3::Y);
    for (n, &point) in points.iter().enumerate() {
        // Each ring is turned from the one before by the least amount, so the tube does not twist.
        let next = (points[(n + 1).min(last)] - points[n.saturating_sub(1)]).normalize_or(tangent);
        frame = (Quat::from_rotation_arc(tangent, next) * frame).normalize();
        tangent = next;
        let mut ring = |tip: Option<Vec3>| {
            for side in 0..=ROPE_SIDES {
                let (sin, cos) = libm::sincosf(TAU * (side % ROPE_SIDES) as f32 / ROPE_SIDES as f32);
                let normal = tip.unwrap_or(frame * Vec3::new(sin, 0.0, cos));
                positions.push(point + normal * radius);
                normals.push(normal);
                uvs.push(Vec2::new(side as f32 / ROPE_SIDES as f32, n as f32));
            }
        };
        if n == 0 {
            ring(Some(-tangent));
        }
        ring(None);
        if n == last {
            ring(Some(tangent));
        }
    }
    let across = ROPE_SIDES as u32 + 1;
    let corners = (0..points.len() as u32 + 1).flat_map(|ring| (0..across - 1).map(move |side| ring * across + side));
    let triangles = corners.flat_map(|a| [[a, a + 1, a + across + 1], [a, a + across + 1, a + across]]);
    Mesh::new(Vertices::new(positions, normals, uvs), triangles.collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_divided_evenly_round_its_corners_and_past_repeated_points() {
        let points = divide(&[Vec3::ZERO, Vec3::X * 3.0, Vec3::X * 3.0, Vec3::new(3.0, 1.0, 0.0)], 4);
        assert_eq!(points, [Vec3::ZERO, Vec3::X, Vec3::X * 2.0, Vec3::X * 3.0, Vec3::new(3.0, 1.0, 0.0)]);
    }

    #[test]
    fn a_rope_is_closed_and_wound_outwards() {
        let mesh = tube(&divide(&[Vec3::ONE, Vec3::new(1.0, -9.0, 1.0)], 7), 0.1);
        let corners = mesh.triangles().iter().map(|triangle| triangle.map(|index| mesh.positions()[index as usize]));
        let volume: f32 = corners.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
        // A regular decagon of radius 0.1, over the length and a third of each pointed end.
        assert!((volume - 0.029_389 * (10.0 + 0.2 / 3.0)).abs() < 1e-4, "{volume}");
    }
}
