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
  table: RegionView;
  segments: Array<SegmentView>;
  costliest: string;
}

/** Maps are by colouring, then by period, where "" is all of them. `footnote` says what was left out for size. */
interface ReportRun {
  regions: Record<string, ReportRegion>;
  first: string;
  chosen: string;
  maps: Record<string, Record<string, MapData>>;
  footnote: string;
}

interface Slicewise {
  /** Only in saved pages. `id` is that of an element that holds gzipped JSON in Base64. */
  unpack(id: string): Promise<unknown>;
}
