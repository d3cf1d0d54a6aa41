// What visualizer/report/views.py packs into the saved page for report.js.

/** What all runs have in common. The report opens on the first of `runs`. */
interface ReportShared {
  shapes: PackedScene;
  config: Record<string, unknown>;
  pies: PlotlyFigure;
  noun: string;
  periodNoun: string;
  runs: Array<[string, string]>;
  regions: Array<[string, string]>;
  periods: Array<[string, string]>;
}

/** `costliest` is the period that is shown when none was asked for. */
interface ReportRegion {
  title: string;
  standing: string;
  costliest: string;
  /** Where its segments start and end in the columns. */
  span: [number, number];
}

/** One file's pies. The first three have an item for each segment, and the others for each row of a legend. */
interface PieColumns {
  title: string;
  records: string[];
  blank: string[];
  under: Array<[string, string]>;
  counts: number[];
  amounts: string[];
  shares: string[];
  /** Empty where the type is no slice of this pie. */
  labels: string[];
}

/** As visualizer/report/segments.py packs them. */
interface SegmentColumns {
  noun: string;
  threshold: string;
  names: string[];
  periods: { label: string; name: string; breakdown: string }[];
  looks: { inks: Record<string, string>; hatched_ink: string; halo: string; hatching: object; outline: object };
  rows_in_sight: number;
  columns: Array<[string, string]>;
  cells: string[][];
  period: number[];
  title: string[];
  sentence: string[];
  steps: { key: string; label: string; starts: number[]; sizes: number[]; texts: string[] }[];
  cap: string[];
  legend_starts: number[];
  kinds: number[];
  colours: string[];
  pies: PieColumns[];
}

/** Maps are by colouring, then by period, where "" is all of them. `footnote` says what was left out for size. */
interface ReportRun {
  regions: Record<string, ReportRegion>;
  segments: SegmentColumns;
  first: string;
  chosen: string;
  maps: Record<string, Record<string, MapData>>;
  footnote: string;
}

interface Slicewise {
  /** Only in the report. */
  reportTable(segments: SegmentColumns, label: string, region: ReportRegion): RegionView;
  reportSegment(segments: SegmentColumns, at: number): SegmentView;
  /** Only in saved pages. `id` is that of an element that holds gzipped JSON in Base64. */
  unpack(id: string): Promise<unknown>;
}
