// What visualizer/publishing/page_data.py packs into a release's public page, and what its scripts offer each other.

interface PublicAxis {
  noun: string;
  labels: string[];
  names: string[];
}

interface PackedRelease {
  regions: PublicAxis;
  periods: PublicAxis;
  types: PublicAxis;
  /** The periods, and then their sums: the years, or all of them. */
  times: { labels: string[]; names: string[] };
  /** For each period, the time that sums it. That is the period itself, if it is alone in its year. */
  sumOf: number[];
  /** The time that is shown at first. */
  opening: number;
  /** The name of all the regions together. */
  everywhere: string;
  /** A region's position, and the other name that the map has for it. */
  mapNames: Array<[number, string]>;
  shortPeriods: string[];
  /** For each region, the names of those that were merged into it. */
  members: string[][];
  /** Each name before merging, after the label of the region that it leads to. */
  places: Array<[string, string]>;
  /** The merged regions, likewise. Find knows them, and the list leaves them out. */
  areas: Array<[string, string]>;
  findNoun: string;
  /** The four tables of `PublicData`, with a text for each type. */
  numbers: string[][];
  shapes: PackedScene | null;
  mapFootnote: string;
  colours: { slices: string[]; rest: string; scale: string[] };
}

/**
 * The tables are by type, and then by region × times + time. The sum of the types follows the last type, and that of
 * the regions the last region.
 */
interface PublicData extends PackedRelease {
  counts: number[][];
  lows: number[][];
  widths: number[][];
  /** 0 is measured, 1 partly modelled and 2 modelled. */
  origins: number[][];
}

/** A published count or sum, and its range. */
interface Estimate {
  count: number;
  origin: "measured" | "partly modelled" | "modelled";
  low: number;
  high: number;
}

/** Positions on the axes. `period` is one of the times. `region` and `type` are past the last for all of them. */
interface PublicView {
  region: number;
  period: number;
  type: number;
}

interface PublicParts {
  decoded(data: PackedRelease): PublicData;
  estimate(data: PublicData, view: PublicView): Estimate;
  /** Whether the range says little. */
  isWide(estimate: Estimate): boolean;
  /** The longer time that was measured, if this one is only a model's share of it. */
  measuredInstead(data: PublicData, view: PublicView): PublicView | null;
  /** "12", or "12*" if it was modelled. */
  marked(estimate: Pick<Estimate, "count" | "origin">): string;
  /** "12 (modelled), likely 0 to 90" */
  caption(estimate: Estimate): string;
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
  showMap(data: PublicData, view: PublicView): void;
  showAnswer(data: PublicData, view: PublicView): void;
  /** Scrolls to the answer, unless it is in sight and near the top. */
  revealAnswer(): void;
  byId(id: string): HTMLElement;
}

interface Slicewise {
  published: PublicParts;
}
