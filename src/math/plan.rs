//! The ground plan: X and Z, as a point's `x` and `y`.

use super::{Vec2, Vec3};

pub fn of(point: Vec3) -> Vec2 {
    Vec2::new(point.x, point.z)
}

/// Back in space, at height 0.
pub fn level(point: Vec2) -> Vec3 {
    Vec3::new(point.x, 0.0, point.y)
}

/// The corners of the convex hull, with its inside on the side of each edge that `perp` points to.
/// Points on one line give its two ends.
pub fn hull(mut points: Vec<Vec2>) -> Vec<Vec2> {
    points.sort_by(|a, b| (a.x + 0.0).total_cmp(&(b.x + 0.0)).then(a.y.total_cmp(&b.y)));
    points.dedup();
    if points.len() < 3 {
        return points;
    }
    let half = |points: &mut dyn Iterator<Item = &Vec2>| {
        let mut chain: Vec<Vec2> = Vec::new();
        for &point in points {
            while matches!(chain[..], [.., a, b] if (b - a).as_dvec2().perp_dot((point - a).as_dvec2()) <= 0.0) {
                chain.pop();
            }
            chain.push(point);
        }
        chain.pop();
        chain
    };
    [half(&mut points.iter()), half(&mut points.iter().rev())].concat()
}

/// A hull's edges. One corner gives one edge of no length.
pub fn edges(hull: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> {
    (0..hull.len()).map(|n| [hull[n], hull[(n + 1) % hull.len()]])
}

/// The least distance from a line to a hull; 0 if they meet.
pub fn distance(line: [Vec2; 2], hull: &[Vec2]) -> f32 {
    let side = |[a, b]: [Vec2; 2], point: Vec2| (b - a).perp_dot(point - a);
    let parts = |edge: [Vec2; 2], [a, b]: [Vec2; 2]| side(edge, a) * side(edge, b) < 0.0;
    let inside = hull.len() > 2 && edges(hull).all(|edge| side(edge, line[0]) >= 0.0);
    if inside || edges(hull).any(|edge| parts(edge, line) && parts(line, edge)) {
        return 0.0;
    }
    let distances = edges(hull).flat_map(|edge| [(line[0], edge), (line[1], edge), (edge[0], line)]);
    distances.map(|(point, line)| point.distance(nearest_on(line, point))).fold(f32::INFINITY, f32::min)
}

fn nearest_on([a, b]: [Vec2; 2], point: Vec2) -> Vec2 {
    if a == b { a } else { a.lerp(b, ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn points<const N: usize>(points: [[i8; 2]; N]) -> [Vec2; N] {
        points.map(|point| Vec2::from_array(point.map(f32::from)))
    }

    #[test]
    fn a_hull_keeps_only_its_corners() {
        let square = points([[0, 0], [2, 0], [2, 2], [0, 2]]);
        assert_eq!(hull([&points([[1, 1], [1, 0], [2, 2]])[..], &square].concat()), square);
        assert_eq!(hull(points([[1, 1], [3, 3], [0, 0]]).into()), points([[0, 0], [3, 3]]));
    }

    #[test]
    fn a_line_is_measured_from_inside_across_and_past_a_hull() {
        let square = points([[0, 0], [4, 0], [4, 4], [0, 4]]);
        let lines = [[[1, 1], [2, 2]], [[-1, 2], [5, 2]], [[-9, 6], [9, 6]], [[7, 8], [7, 8]]];
        assert_eq!(lines.map(|line| distance(points(line), &square)), [0.0, 0.0, 2.0, 5.0]);
        assert_eq!(distance(points([[0, 0], [6, 0]]), &points([[3, 1]])), 1.0);
    }
}
