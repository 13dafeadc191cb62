//! The physics that an artist has built into a model, in the model's own space.

use super::Shape;
use crate::math::{Affine, Bounds, Pose, Vec3, is_mirrored, scale_of, wound};
use crate::world::{Damping, JointKind, Motor, Restraints, Solid, Spring, Stops, Surface, flat_side};

/// A mesh of a sphere has a box that is a little uneven. Beyond this ratio, it was meant as an egg.
const ROUND_ENOUGH: f32 = 1.15;

#[derive(Clone, Debug, Default)]
pub struct Rig {
    pub kind: RigKind,
    pub colliders: Vec<RigCollider>,
    /// A normal model has none: it is one body, of all its colliders.
    pub bodies: Vec<RigBody>,
    pub joints: Vec<RigJoint>,
    /// What collides beside the colliders, and stays with the entity.
    pub scenery: Vec<Scenery>,
    /// Of the entity's own body, whose mass and damping are among its presets.
    pub tuning: Tuning,
    /// The names of its collision groups, by their bits in its colliders' surfaces.
    pub groups: Vec<String>,
}

/// What an entity file says of a body. A scenario's keys come first.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tuning {
    /// A body of 0 kg never moves.
    pub mass_kg: Option<f32>,
    pub surface: Option<Surface>,
    pub damping: Damping,
    pub restraints: Restraints,
}

#[derive(Clone, Debug)]
pub struct Scenery {
    pub form: SceneryForm,
    /// `None` is the entity's.
    pub surface: Option<Surface>,
    pub stops: Stops,
}

#[derive(Clone, Debug)]
pub enum SceneryForm {
    Marker(RigCollider),
    Triangles { points: Vec<Vec3>, triangles: Vec<[u32; 3]> },
}

impl Scenery {
    /// `is_loose` says that it is a part of a dynamic body, which needs an inside.
    pub fn solid(&self, transform: &Affine, is_loose: bool) -> (Solid, Pose) {
        match &self.form {
            SceneryForm::Marker(marker) => marker.solid(transform, is_loose),
            SceneryForm::Triangles { points, triangles } => shell(points, triangles, transform, is_loose),
        }
    }
}

fn shell(points: &[Vec3], triangles: &[[u32; 3]], transform: &Affine, is_loose: bool) -> (Solid, Pose) {
    let points = points.iter().map(|&point| transform.transform_point3(point)).collect();
    let triangles = triangles.iter().map(|&triangle| wound(triangle, is_mirrored(transform))).collect();
    let solid = if is_loose { Solid::Pieces { points, triangles } } else { Solid::Triangles { points, triangles } };
    (solid, Pose::IDENTITY)
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum RigKind {
    #[default]
    Normal,
    /// A body for each mesh that has colliders.
    Jointed,
    /// A body for each bone that has colliders.
    Skeletal,
    /// As a jointed one, but clips move the bodies.
    Animated,
}

impl RigKind {
    pub fn word(self) -> &'static str {
        match self {
            Self::Normal => "normal",
            Self::Jointed => "jointed",
            Self::Skeletal => "skeletal",
            Self::Animated => "animated",
        }
    }
}

#[derive(Clone, Debug)]
pub struct RigBody {
    /// That of its node, made unique.
    pub name: String,
    /// The mesh or bone that moves with it, and all that is below that.
    pub node: usize,
    pub centre_of_mass: Vec3,
    pub tuning: Tuning,
    /// At step 0.
    pub velocity_m_per_s: Vec3,
    pub spin_rad_per_s: Vec3,
    /// It keeps those, whatever it meets.
    pub is_kinematic: bool,
}

impl RigBody {
    pub fn at_rest(name: String, node: usize, centre_of_mass: Vec3) -> Self {
        Self {
            name,
            node,
            centre_of_mass,
            tuning: Tuning::default(),
            velocity_m_per_s: Vec3::ZERO,
            spin_rad_per_s: Vec3::ZERO,
            is_kinematic: false,
        }
    }
}

#[derive(Clone, Debug)]
pub struct RigCollider {
    /// Its marker's.
    pub name: String,
    pub shape: MarkerShape,
    /// Of its marker's bounding box, which `transform` puts in place by its centre.
    pub extent: Vec3,
    pub transform: Affine,
    /// Among the rig's. `None` stays with the entity.
    pub body: Option<usize>,
    /// Of a hull or polygon, from that centre.
    pub points: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
    /// `None` is its body's.
    pub surface: Option<Surface>,
    pub is_trigger: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MarkerShape {
    Box,
    Sphere,
    Cylinder,
    Capsule,
    Hull,
    Polygon,
}

impl MarkerShape {
    /// Those that a size alone describes.
    pub const PLAIN: [Self; 4] = [Self::Box, Self::Sphere, Self::Cylinder, Self::Capsule];

    pub fn word(self) -> &'static str {
        match self {
            Self::Box => "box",
            Self::Sphere => "sphere",
            Self::Cylinder => "cylinder",
            Self::Capsule => "capsule",
            Self::Hull => "hull",
            Self::Polygon => "polygon",
        }
    }
}

impl RigCollider {
    /// A plain shape that fills a box in the frame that `placed` gives.
    pub fn filling(name: &str, shape: MarkerShape, bounds: Bounds, placed: &Affine) -> Self {
        Self {
            name: name.to_owned(),
            shape,
            extent: bounds.size(),
            transform: *placed * Affine::from_translation(bounds.centre()),
            body: None,
            points: Vec::new(),
            triangles: Vec::new(),
            surface: None,
            is_trigger: false,
        }
    }

    /// A mesh or its hull, which for a flat one is the mesh. `None` if it has no area.
    pub fn of_mesh(
        name: &str,
        is_hull: bool,
        (points, triangles): (Vec<Vec3>, Vec<[u32; 3]>),
        placed: &Affine,
    ) -> Option<Self> {
        let bounds = Bounds::of(&points)?;
        let shape = match flat_side(&points) {
            None if is_hull => MarkerShape::Hull,
            Some(Vec3::ZERO) => return None,
            _ if triangles.is_empty() => return None,
            _ => MarkerShape::Polygon,
        };
        let points = points.into_iter().map(|point| point - bounds.centre()).collect();
        Some(Self { points, triangles, ..Self::filling(name, shape, bounds, placed) })
    }

    /// Its full size along its own axes, when the model is under `transform`.
    pub fn size(&self, transform: &Affine) -> Vec3 {
        self.extent * scale_of(&(*transform * self.transform))
    }

    /// Whether, at this size, it is a sphere that was not meant to be round.
    pub fn is_egg(&self, size: Vec3) -> bool {
        self.shape == MarkerShape::Sphere && size.max_element() > size.min_element() * ROUND_ENOUGH
    }

    /// `is_loose` says that it is a part of a dynamic body, which needs an inside.
    pub fn solid(&self, transform: &Affine, is_loose: bool) -> (Solid, Pose) {
        let (placed, size) = (*transform * self.transform, self.size(transform));
        let unscaled = placed * Affine::from_scale(scale_of(&placed).recip());
        let radius = size.x / 2.0;
        match self.shape {
            MarkerShape::Box => Solid::of_shape(Shape::Box { size }, &unscaled),
            MarkerShape::Sphere if self.is_egg(size) => {
                Solid::of_shape(Shape::Sphere { radius: 0.5 }, &(unscaled * Affine::from_scale(size)))
            }
            MarkerShape::Sphere => Solid::of_shape(Shape::Sphere { radius }, &unscaled),
            MarkerShape::Cylinder => Solid::of_shape(Shape::Cylinder { radius, height: size.y }, &unscaled),
            MarkerShape::Capsule => Solid::of_shape(Shape::Capsule { radius, height: size.y.max(size.x) }, &unscaled),
            MarkerShape::Hull => {
                let points = self.points.iter().map(|&point| placed.transform_point3(point)).collect();
                (Solid::Hull { points }, Pose::IDENTITY)
            }
            MarkerShape::Polygon => shell(&self.points, &self.triangles, &placed, is_loose),
        }
    }

    pub fn volume_m3(&self, transform: &Affine) -> f32 {
        use std::f32::consts::{FRAC_PI_4, FRAC_PI_6};
        let size = self.size(transform);
        let disc = FRAC_PI_4 * size.x * size.x;
        let of_box = super::shape::thickened(size).element_product();
        match self.shape {
            MarkerShape::Box => of_box,
            MarkerShape::Sphere => FRAC_PI_6 * size.element_product(),
            MarkerShape::Cylinder => disc * size.y,
            MarkerShape::Capsule => disc * (size.y.max(size.x) - size.x / 3.0),
            MarkerShape::Hull | MarkerShape::Polygon => {
                let corners = self.triangles.iter().map(|triangle| triangle.map(|index| self.points[index as usize]));
                let enclosed = corners.map(|[a, b, c]| a.dot(b.cross(c))).sum::<f32>().abs() / 6.0;
                let share = enclosed / self.extent.element_product();
                // One that is open or flat encloses nothing that could be measured.
                if share > 1e-3 && share <= 1.0 { of_box * share } else { of_box }
            }
        }
    }
}

#[derive(Clone, Debug)]
pub struct RigJoint {
    pub name: String,
    pub kind: JointKind,
    /// Among the rig's bodies.
    pub body: usize,
    /// `None` is whatever the entity itself is fixed to.
    pub to: Option<usize>,
    pub anchor: Vec3,
    /// Unit length.
    pub axis: Vec3,
    pub collide: bool,
    pub motor: Option<Motor>,
    pub spring: Option<Spring>,
    pub break_force_n: Option<f32>,
}
