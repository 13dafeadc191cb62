//! A ray caster: the independent answer to what a pixel shows.

use super::{Value, Vec3, json};

/// An odd width, so that padded readback rows would shear the picture.
pub const SIZE: [u32; 2] = [161, 110];

#[derive(Clone, Copy)]
pub struct Eye {
    pub position: Vec3,
    pub look_at: Vec3,
    /// The view's height, if it is orthographic. Otherwise the field of view is 50°.
    pub orthographic: Option<f32>,
}

impl Eye {
    pub fn camera(&self) -> Value {
        let mut camera = json!({"position": self.position.to_array(), "look_at": self.look_at.to_array(), "size": SIZE, "frames": [0]});
        camera["near"] = json!(self.position.distance(self.look_at) / 100.0);
        if let Some(height) = self.orthographic {
            camera["orthographic"] = json!(height);
        }
        camera
    }

    /// The origin and direction of the ray through a place in the image.
    fn ray(&self, x: f32, y: f32) -> (Vec3, Vec3) {
        let ahead = (self.look_at - self.position).normalize();
        let right = ahead.cross(Vec3::Y).normalize();
        let [width, height] = SIZE.map(|side| side as f32);
        let aside = (right * (x - width / 2.0) + right.cross(ahead) * (height / 2.0 - y)) / height;
        match self.orthographic {
            Some(view) => (self.position + aside * view, ahead),
            None => (self.position, (ahead + aside * 2.0 * 25_f32.to_radians().tan()).normalize()),
        }
    }

    /// The pixels whose class is the same a third of a pixel to each side, where rasterisers agree.
    pub fn classify<T: PartialEq>(&self, class_of: impl Fn(Vec3, Vec3) -> T) -> Vec<(u32, u32, T)> {
        let pixels = (0..SIZE[1]).flat_map(|y| (0..SIZE[0]).map(move |x| (x, y)));
        let clear = pixels.filter_map(|(x, y)| {
            let class = |(dx, dy): (f32, f32)| {
                let (origin, direction) = self.ray(x as f32 + 0.5 + dx, y as f32 + 0.5 + dy);
                class_of(origin, direction)
            };
            let centre = class((0.0, 0.0));
            let around = [(0.33, 0.0), (-0.33, 0.0), (0.0, 0.33), (0.0, -0.33)];
            around.into_iter().all(|offset| class(offset) == centre).then_some((x, y, centre))
        });
        clear.collect()
    }
}

/// The distance to the nearest triangle, met from either side, and that triangle's normal.
pub fn first_hit(triangles: &[[Vec3; 3]], origin: Vec3, direction: Vec3) -> Option<(f32, Vec3)> {
    let hits = triangles.iter().filter_map(|&[a, b, c]| {
        let normal = (b - a).cross(c - a).normalize();
        let distance = (a - origin).dot(normal) / direction.dot(normal);
        let point = origin + direction * distance;
        let inside = [(a, b), (b, c), (c, a)]
            .iter()
            .all(|&(p, q)| (q - p).cross(point - p).dot(normal) >= -1e-6 * (q - p).length_squared());
        (distance > 0.0 && inside).then_some((distance, normal))
    });
    hits.min_by(|a, b| a.0.total_cmp(&b.0))
}

/// The frame is white where a ray meets the triangles, and black where none does.
#[track_caller]
pub fn check_outline(frame: &image::RgbImage, eye: Eye, triangles: &[[Vec3; 3]]) {
    let pixels = eye.classify(|origin, direction| first_hit(triangles, origin, direction).is_some());
    assert!(pixels.iter().filter(|(.., hit)| *hit).count() > 100, "too little is in view");
    let wrong: Vec<_> = pixels.iter().filter(|&&(x, y, hit)| (frame[(x, y)][0] > 128) != hit).collect();
    assert!(wrong.is_empty(), "{} pixels are wrong, from {:?}", wrong.len(), wrong[0]);
}

/// A scenario in which every shape or model is white on black, in front of [`FRONT`] at its last step.
pub fn silhouettes(steps: u32, mut entities: Value, timeline: Value) -> String {
    let is_drawn = |entity: &&mut Value| entity.get("shape").or(entity.get("model")).is_some();
    for entity in entities.as_object_mut().unwrap().values_mut().filter(is_drawn) {
        entity["material"] = json!({"color": [1, 1, 1], "unlit": true});
    }
    let mut camera = FRONT.camera();
    camera["frames"] = json!([steps]);
    json!({"steps": steps, "background": [0, 0, 0], "entities": entities, "timeline": timeline, "cameras": {"main": camera}}).to_string()
}

pub const FRONT: Eye = Eye { position: Vec3::new(1.0, 2.0, 6.0), look_at: Vec3::Y, orthographic: None };

pub fn moved(triangles: &[[Vec3; 3]], by: impl Fn(Vec3) -> Vec3) -> Vec<[Vec3; 3]> {
    triangles.iter().map(|corners| corners.map(&by)).collect()
}
