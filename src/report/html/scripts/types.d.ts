// The shapes of what the page is given. They follow `report/results.rs`, `report/entry.rs`, `report/figures.rs` and `detail.rs`.

type Milliseconds = Record<string, number>;
type Role = "expected" | "actual" | "diff" | "outline";
type Topic = "frames" | "near_misses" | "other";
type View = "slider" | "flip" | "side" | "heat";
type Point = [x: number, y: number];
type Child = Node | string | false | null | undefined | Child[];
type Attributes = Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>;

interface Results {
  scenarios: Entry[];
  groups: { cause: string; scenarios: string[] }[];
  orphans: string[];
  shard: { number: number; count: number } | null;
  adapter: { name: string; driver: string; backend: string } | null;
  timings_ms: Milliseconds;
}

interface Cause {
  stage: string | null;
  step: number | null;
  entities: string[];
  message: string | null;
}

interface Entry extends Cause {
  name: string;
  path: string | null;
  is_case: boolean;
  status: string;
  exit_status: number;
  grade?: string | null;
  grade_reason?: string | null;
  health?: Record<string, { value: number; golden: number; change: string | null }> | null;
  earlier_cause?: Cause | null;
  compared: boolean;
  changed_inputs: string[];
  facts?: { message: string }[];
  replay?: boolean;
  picture?: string;
  summary: string;
  details: { topic: Topic; label: string; lines: string[] }[];
  accept: string | null;
  pending: boolean;
  invocation: { program: string; goldens: string | null };
  expectations: { file: string; line: number; step: number; entities: string[]; message: string }[];
  error: Message | null;
  warnings: Message[];
  timings_ms: Milliseconds;
  divergence?: Divergence | null;
  renderer_changed?: boolean | null;
  frames?: Frame[];
  met?: { file: string; line: number; text: string; message?: string }[];
  near_misses?: { share: number; message: string }[];
  work?: Record<string, { total: number; most: number; step: number }>;
  bench?: Bench;
}

interface Bench {
  runs: number;
  total_ms: number;
  steps_per_second: number;
  times_real_time: number;
  peak_memory_bytes: number | null;
  paths: PathTimes[];
  against: { ratio: number } | null;
}

interface PathTimes {
  path: string;
  part_of: string | null;
  median_ms: number;
  p95_ms: number;
  worst_ms: number;
  worst_step: number | null;
  total_ms: number;
}

interface Message {
  message: string;
  file: string | null;
  line: number | null;
  column: number | null;
  help: string | null;
}

interface Gap {
  metres: number;
  degrees: number;
}

interface Deviation extends Gap {
  body: string;
  step: number;
  tolerance: Gap;
}

interface Divergence {
  step: number;
  start: Deviation;
  first_beyond: Deviation;
  worst: Deviation;
  end: Deviation;
}

interface Frame {
  camera: string;
  step: number;
  fault: "added" | "removed" | "size" | "pixels" | "hidden" | "undrawn";
  measured: string[];
  entities: string[];
  changes: string[];
  images: Partial<Record<Role, string>>;
}

/** A pose is x, y, z and a quaternion. Without a golden, only `steps` and `actual` have any. */
interface Plot {
  body: string;
  tolerance: Gap;
  steps: number[];
  expected: number[][];
  actual: number[][];
  metres: number[];
  degrees: number[];
}

interface Plots {
  names: string[];
  /** How many of the first are worth a tab. */
  notable: number;
  of: (name: string) => Plot;
}

interface ValuePlot {
  name: string;
  steps: number[];
  expected: number[];
  actual: number[];
}

interface Packed {
  width: number;
  height: number;
  has_base: boolean;
  data: string;
}

interface Detail {
  result: { plots: Plot[]; value_plots?: ValuePlot[] };
  frames: { id: string; expected: Packed | null; actual: Packed | null }[];
}

interface Pixels {
  width: number;
  height: number;
  bytes: Uint8Array;
}

interface Values {
  expected: Pixels | null;
  actual: Pixels | null;
}

/** What a viewer shows, apart from its zoom. */
interface Showing {
  images: Partial<Record<Role, HTMLImageElement>>;
  view: View;
  /** Of the width, how much the slider gives to the expected image. */
  split: number;
  flipped: boolean;
  outlined: boolean;
  cursor: Point | null;
  values: Values | null;
}

interface Chart {
  title: string;
  /** Each has a point for each step. */
  lines: { kind: "expected" | "actual" | "error"; points: Point[] }[];
  steps: number[];
  /** Without it, the steps run across. With it, both axes have one scale. */
  across?: string;
  words: (value: number) => string;
  /** With it, the scale is logarithmic. */
  tolerance?: { value: number; label: string };
  /** The index of the step at which the two part. */
  parting: number;
}
