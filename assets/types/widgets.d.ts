// Generated from visualizer/app/components/widget_data.py. Change that, then run: python -m tests.app.widget_types

// Each kind of widget, and its data.
interface WidgetData {
  select: SelectData;
  buttons: ButtonsData;
  text: TextData;
  slider: SliderData;
  several: SeveralData;
  search: SearchData;
  table: TableData;
  upload: UploadData;
  map: MapData;
  segment: SegmentData;
}

// A control shows and sets `key` in the view, and removes the keys in `clears` as it does.
//
// With an `action` it leaves the view alone, and calls that action with the key and the value.
// `about` is the label's tooltip.
interface ControlData {
  key: string;
  label: string;
  about?: string;
  clears?: Array<string>;
  action?: string;
}

// What stays the same while a dataset is open. With no points, the regions are drawn as tiles in rank order.
//
// Four fields are little-endian 32-bit integers in base 64. `drawn` has the region of each shape, and a further
// shape is the surroundings. `shape_starts` has where each starts in the rings, and `ring_starts` where each ring
// starts in the points, followed by where the last ends. `points` has each x and y less the one before.
// `frames` are those of the insets. `names` is null where they are the labels.
interface PackedScene {
  labels: Array<string>;
  names: Array<string> | null;
  size: Array<number>;
  frames: Array<Array<number>>;
  drawn: string;
  shape_starts: string;
  ring_starts: string;
  points: string;
}

// `value` is shown while the view has none of the options. The report's view always has one.
interface SelectData {
  key: string;
  label: string;
  about?: string;
  clears?: Array<string>;
  action?: string;
  options: Array<[string, string]>;
  value: string;
}

// The same choice as a select's, with a button for each option.
interface ButtonsData {
  key: string;
  label: string;
  about?: string;
  clears?: Array<string>;
  action?: string;
  options: Array<[string, string]>;
  value: string;
}

// `example` is shown while the field is empty.
interface TextData {
  key: string;
  label: string;
  about?: string;
  clears?: Array<string>;
  action?: string;
  value: string;
  example?: string;
}

// `span` is the low end, the high end and the step.
interface SliderData {
  key: string;
  label: string;
  about?: string;
  clears?: Array<string>;
  action?: string;
  value: string;
  span: [number, number, number];
}

// Any number of options, in the order picked. With none, `empty` is shown.
interface SeveralData {
  key: string;
  label: string;
  about?: string;
  clears?: Array<string>;
  action?: string;
  options: Array<[string, string]>;
  value: Array<string>;
  empty: string;
}

// `noun` is what an option is called.
interface SearchData {
  key: string;
  label: string;
  about?: string;
  clears?: Array<string>;
  action?: string;
  options: Array<[string, string]>;
  noun: string;
}

// The first `words` columns hold words, and the rest numbers.
interface TableData {
  label: string;
  header: Array<string>;
  rows: Array<Array<string | LinkCell | ActionCell>>;
  words: number;
}

// Once the files have arrived, `action` is called with the role and the batch.
interface UploadData {
  role: string;
  label: string;
  hint: string;
  action: string;
  several: boolean;
  limit: UploadLimit;
}

// A click sets `region` in the view and, with a `path`, opens that page.
//
// Maps with the same `link` zoom and point together. With `picked`, those regions are outlined, and a click or a drag
// only sends the event "slicewise:pick", with `regions` (positions), `labels` (of every region) and `drag`.
interface MapData {
  title: string;
  note: string;
  footnote: string;
  figure: MapFigure;
  path: string | null;
  link?: string;
  picked?: Array<number>;
}

// `chosen` says why this period is shown when none was asked for. `layout` is what all such pies share.
interface SegmentData {
  region: RegionView;
  segment: SegmentView;
  chosen: string;
  layout: PlotlyFigure;
  config: Record<string, unknown>;
}

// A cell that sets keys of the view and, with a `path`, opens that page.
interface LinkCell {
  text: string;
  set: Record<string, string | null>;
  path: string | null;
}

// A cell that calls an action. `act` is its name and its argument.
interface ActionCell {
  text: string;
  act: [string, unknown];
}

// `message` follows the name of a file that is too large.
interface UploadLimit {
  bytes: number;
  message: string;
}

// A value for each region, or null for none. `blank` is the colour of those, and their name in the legend.
//
// Many regions share a caption, so `caption_of` holds each one's position in `captions`.
// `shapes` is the URL of a `PackedScene`, which is fetched once, or for a notebook the shapes themselves.
// Tiles go in the order of `ranked_by` or, with none, of the values.
interface MapFigure {
  shapes: string | MapShapes;
  values: Array<number | null>;
  captions: Array<string>;
  caption_of: Array<number>;
  scale: MapScale;
  blank: [string, string];
  ranked_by: Array<number> | null;
}

// A region's table. `noun` is what the data calls a period, and each column has a name and a meaning.
//
// With `one_period` in all the data the table is not shown, and the map takes its room.
interface RegionView {
  label: string;
  title: string;
  standing: string;
  noun: string;
  one_period: boolean;
  columns: Array<[string, string]>;
  rows: Array<PeriodRow>;
}

// The true pie, then a pie and a breakdown for each run.
interface SegmentView {
  period: string;
  title: string;
  sentence: string;
  pies: Array<PieView>;
  threshold: string;
  legend: Array<LegendRow>;
  breakdowns: Array<Breakdown>;
}

// Traces and a layout, handed to Plotly as they are.
interface PlotlyFigure {
  data: Array<Record<string, unknown>>;
  layout: Record<string, unknown>;
}

// The shapes of a notebook's map: GeoJSON features, with every region's label and name.
//
// A feature's id is its region's position. With no features, the regions are drawn as tiles in rank order.
interface MapShapes {
  features: Array<Record<string, unknown>>;
  bbox: [number, number, number, number];
  labels: Array<string>;
  names: Array<string>;
}

// Evenly spaced colours from `low` to `high`. Each tick is a value and its text.
//
// When `stepped`, the values are positions in `colours`, and the ticks name those that occur.
interface MapScale {
  title: string;
  colours: Array<string>;
  low: number;
  high: number;
  ticks: Array<[number, string]>;
  stepped: boolean;
}

// `period` is the label in the URL. `score` is the length of the meter, which two runs side by side lack.
interface PeriodRow {
  period: string;
  name: string;
  cells: Array<string>;
  score: number | null;
}

// `blank` says why there are no slices. `under` is the share and the count of records under the threshold.
interface PieView {
  title: string;
  records: string;
  blank: string;
  under: [string, string];
  trace: Record<string, unknown>;
}

// A record type, with its share and its count in each pie. `tag` words the mark.
interface LegendRow {
  name: string;
  colour: string;
  mark: "" | "invented" | "vanished";
  tag: string;
  cells: Array<[string, string]>;
}

// From 1 point down to the score. `cap` explains a loss that was cut to 1 point.
interface Breakdown {
  title: string;
  steps: Array<BreakdownStep>;
  cap: string;
}

interface BreakdownStep {
  key: string;
  label: string;
  from: number;
  size: number;
  text: string;
}
