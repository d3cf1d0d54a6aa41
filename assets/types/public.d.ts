// What visualizer/publishing/page_data.py packs into a release's public page, and what its scripts offer each other.

interface PublicAxis {
  noun: string;
  labels: string[];
  names: string[];
}

/** `counts` and `margins` are by type, and then by region × periods + period. The totals follow the last type. */
interface PublicData {
  regions: PublicAxis;
  periods: PublicAxis;
  types: PublicAxis;
  shortPeriods: string[];
  /** For each region, the names of those that were merged into it. */
  members: string[][];
  /** Each name before merging, after the label of the region that it leads to. */
  places: Array<[string, string]>;
  /** The merged regions, likewise. Find knows them, and the list leaves them out. */
  areas: Array<[string, string]>;
  findNoun: string;
  counts: number[][];
  margins: number[][];
  shapes: PackedScene | null;
  mapFootnote: string;
  colours: { slices: string[]; rest: string; scale: string[] };
}

/** A published count, and the range that its margin gives. */
interface Estimate {
  count: number;
  margin: number;
  low: number;
  high: number;
}

/** Positions on the axes. `region` is -1 before one is chosen, and `type` is past the last type for all records. */
interface PublicView {
  region: number;
  period: number;
  type: number;
}

interface PublicParts {
  estimate(data: PublicData, view: PublicView): Estimate;
  /** With commas between the thousands. */
  number(value: number): string;
  /** "3 to 9" */
  range(estimate: Estimate): string;
  /** The least round, even number that is no smaller. */
  roundUp(value: number): number;
  /** The chosen type's name, or "All records". */
  subject(data: PublicData, type: number): string;
  shape(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]): SVGElement;
  /** The first column holds words, and the rest numbers. */
  table(header: string[], rows: HTMLElement[]): HTMLElement;
  /** A table's row whose name, when clicked, sets a key of the view. */
  row(key: string, value: string, name: ElementChild[], cells: string[], isCurrent: boolean): HTMLElement;
  showPie(data: PublicData, view: PublicView): void;
  showTrend(data: PublicData, view: PublicView): void;
  mapData(data: PublicData, view: PublicView): MapData;
  byId(id: string): HTMLElement;
}

interface Slicewise {
  published: PublicParts;
}
