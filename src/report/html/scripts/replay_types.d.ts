// The shapes of a replay. They follow `src/replay` and `report/html/replay.rs`, which say what each field means.

type Vector = [x: number, y: number, z: number];
type Side = "expected" | "actual";
type Layer = "art" | "collider" | "skeleton";

interface Ball {
  centre: Vector;
  radius: number;
}

interface ReplayData {
  steps_per_s: number;
  view_from: Vector | null;
  movers: { name: string; tolerance: (number | null)[]; scale: number; joint: number }[];
  bodies: number;
  meshes: MeshRecord[];
  shapes: Shape[];
  simplified: number;
  words: string;
  joints: string;
  samples: { steps: number[]; has_golden: boolean; width: number; rows: string };
  marks: Mark[];
  cut: string | null;
}

interface MeshRecord {
  start: number;
  vertices: number;
  indices: number;
  corners: number;
  is_skinned: boolean;
}

interface Shape {
  entity: string;
  mesh: number;
  layer: Layer;
  side: Side | null;
  color: number[];
  joints: [first: number, count: number];
}

interface Mark {
  lane: string;
  step: number;
  words: string;
  body: string;
}

/** Shapes that are drawn by one call. */
interface Batch {
  layer: Layer;
  side: Side | null;
  moves: boolean;
  isClear: boolean;
  mesh: MeshRecord;
  array: WebGLVertexArrayObject;
  count: number;
}

interface Look {
  /** In place of the shapes' own colours. */
  tint?: number[];
  isGhost?: boolean;
  isOnTop?: boolean;
  /** Each pixel gets the number of its mover. */
  picks?: boolean;
}
