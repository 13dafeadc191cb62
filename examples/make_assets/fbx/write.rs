//! Writes small ASCII FBX files. The integration tests use it too.

use std::fmt::Display;

const TICKS_PER_S: f64 = 46_186_158_000.0;

/// A name and its numbers.
pub type Property<'a> = (&'a str, &'a [f32]);
/// Its node, its position in the mesh's space, and its points with their weights.
pub type Bone<'a> = (usize, [f32; 3], &'a [i32], &'a [f32]);

pub struct Fbx {
    settings: String,
    objects: Vec<String>,
    connections: String,
}

impl Fbx {
    /// The object that the top nodes hang from.
    pub const ROOT: usize = 0;

    pub fn new(is_z_up: bool, unit_cm: f32) -> Self {
        let [up, front, sign] = if is_z_up { [2.0, 1.0, -1.0] } else { [1.0, 2.0, 1.0] };
        let axes = [("UpAxis", up), ("UpAxisSign", 1.0), ("FrontAxis", front), ("FrontAxisSign", sign)];
        let rest = [("CoordAxis", 0.0), ("CoordAxisSign", 1.0), ("UnitScaleFactor", unit_cm), ("TimeMode", 6.0)];
        let all = [axes, rest].concat();
        let settings =
            properties(&all.iter().map(|(name, value)| (*name, std::slice::from_ref(value))).collect::<Vec<_>>());
        Self { settings, objects: Vec::new(), connections: String::new() }
    }

    /// Gives its number. `kind` is its record's name, its class and its subclass.
    pub fn object(
        &mut self,
        kind: [&str; 3],
        name: &str,
        values: &[Property],
        body: &str,
        parent: Option<usize>,
    ) -> usize {
        let ([record, class, subclass], id) = (kind, self.objects.len() + 1);
        self.objects
            .push(format!("{record}: {id}, \"{class}::{name}\", \"{subclass}\" {{\n{}{body}}}\n", properties(values)));
        parent.into_iter().for_each(|parent| self.connect(id, parent));
        id
    }

    pub fn connect(&mut self, child: usize, parent: usize) {
        self.connections += &format!("C: \"OO\",{child},{parent}\n");
    }

    pub fn connect_to(&mut self, child: usize, parent: usize, property: &str) {
        self.connections += &format!("C: \"OP\",{child},{parent},\"{property}\"\n");
    }

    pub fn node(&mut self, parent: usize, name: &str, values: &[Property]) -> usize {
        // Without these, FBX ignores some rotations, and does not scale children as other formats do.
        let usual: [Property; 2] = [("RotationActive", &[1.0]), ("InheritType", &[1.0])];
        let usual = usual.into_iter().filter(|(name, _)| values.iter().all(|(other, _)| other != name));
        let values: Vec<Property> = usual.chain(values.iter().copied()).collect();
        self.object(["Model", "Model", "Mesh"], name, &values, "", Some(parent))
    }

    /// `layers` may give it normals, UVs and so on.
    pub fn mesh(&mut self, node: usize, points: &[[f32; 3]], faces: &[&[i32]], layers: &str) -> usize {
        // The last corner of each face is negated.
        let corners =
            faces.iter().flat_map(|face| (1..).zip(*face).map(|(n, &at)| if n == face.len() { !at } else { at }));
        let body =
            array("Vertices", points.as_flattened()) + &array("PolygonVertexIndex", &corners.collect::<Vec<_>>());
        self.object(["Geometry", "Geometry", "Mesh"], "", &[], &(body + layers), Some(node))
    }

    /// A box of quads between two corners, the lower one first.
    pub fn block(&mut self, node: usize, min: [f32; 3], max: [f32; 3]) -> usize {
        let points: Vec<_> = (0..8).map(|n| std::array::from_fn(|axis| [min, max][n >> axis & 1][axis])).collect();
        let sides = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        self.mesh(node, &points, &sides.each_ref().map(|side| &side[..]), "")
    }

    pub fn material(&mut self, node: usize, name: &str, values: &[Property]) -> usize {
        self.object(["Material", "Material", ""], name, values, "ShadingModel: \"lambert\"\n", Some(node))
    }

    pub fn skin(&mut self, mesh: usize, bones: &[Bone]) {
        let skin = self.object(["Deformer", "Deformer", "Skin"], "", &[], "", Some(mesh));
        let moved = |[x, y, z]: [f32; 3]| [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, x, y, z, 1.0];
        for &(bone, position, points, weights) in bones {
            let matrices =
                array("Transform", &moved(position.map(|x| 0.0 - x))) + &array("TransformLink", &moved(position));
            let body = array("Indexes", points) + &array("Weights", weights) + &matrices;
            let cluster = self.object(["Deformer", "SubDeformer", "Cluster"], "", &[], &body, Some(skin));
            self.connect(bone, cluster);
        }
    }

    /// Gives the layer that takes its curves.
    pub fn clip(&mut self, name: &str, [begin_s, end_s]: [f32; 2]) -> usize {
        let time = |name, time_s| format!("P: \"{name}\", \"KTime\", \"Time\", \"\",{}\n", ticks(time_s));
        let body = format!("Properties70: {{\n{}{}}}\n", time("LocalStart", begin_s), time("LocalStop", end_s));
        let stack = self.object(["AnimationStack", "AnimStack", ""], name, &[], &body, None);
        self.object(["AnimationLayer", "AnimLayer", ""], "", &[], "", Some(stack))
    }

    /// Linear keys, each a time and a value, for one channel of an object's property. Its other channels are 0.
    pub fn curve(&mut self, layer: usize, (object, property, channel): (usize, &str, &str), keys: &[[f32; 2]]) {
        let holder = self.object(["AnimationCurveNode", "AnimCurveNode", ""], "", &[], "", Some(layer));
        let (times, values): (Vec<i64>, Vec<f32>) = keys.iter().map(|&[time_s, value]| (ticks(time_s), value)).unzip();
        let style = array("KeyAttrFlags", &[4])
            + &array("KeyAttrDataFloat", &[0; 4])
            + &array("KeyAttrRefCount", &[keys.len()]);
        let body = array("KeyTime", &times) + &array("KeyValueFloat", &values) + &style;
        let curve = self.object(["AnimationCurve", "AnimCurve", ""], "", &[], &body, None);
        self.connect_to(holder, object, property);
        self.connect_to(curve, holder, &format!("d|{channel}"));
    }

    pub fn finish(&self) -> String {
        let Self { settings, objects, connections } = self;
        format!(
            "; FBX 7.5.0 project file\nFBXHeaderExtension: {{\nFBXHeaderVersion: 1003\nFBXVersion: 7500\n}}\n\
             GlobalSettings: {{\n{settings}}}\nObjects: {{\n{}}}\nConnections: {{\n{connections}}}\n",
            objects.concat()
        )
    }
}

pub fn array(name: &str, values: &[impl Display]) -> String {
    format!("{name}: *{} {{\na: {}\n}}\n", values.len(), listed(values))
}

fn properties(values: &[Property]) -> String {
    let line = |(name, numbers): &Property| format!("P: \"{name}\", \"\", \"\", \"A\",{}\n", listed(numbers));
    if values.is_empty() {
        String::new()
    } else {
        format!("Properties70: {{\n{}}}\n", values.iter().map(line).collect::<String>())
    }
}

fn listed(values: &[impl Display]) -> String {
    values.iter().map(ToString::to_string).collect::<Vec<_>>().join(",")
}

fn ticks(time_s: f32) -> i64 {
    (f64::from(time_s) * TICKS_PER_S) as i64
}
