// What the checked scripts use of plotly.js. In the app it is there once `slicewise.loadPlotly` has ended.
declare const Plotly: {
  react(plot: HTMLElement, traces: object[], layout: object, config: object): Promise<unknown>;
  toImage(plot: HTMLElement, options: object): Promise<string>;
  Fx: { unhover(plot: HTMLElement): void };
};

/** A click on a point sets the keys in `selects` to the point's `customdata` and, with a `path`, opens that page. */
interface PlotlyTrace {
  meta?: { selects?: string[]; path?: string };
  customdata: string[][];
}

/** A drag sets the key `drags` to a range of a histogram with these `sides`. `on` is there once the plot is drawn. */
interface PlotlyPlot extends HTMLElement {
  layout: { meta?: { drags?: string; sides?: number[] } };
  on?(name: string, listener: (event: never) => void): void;
}

interface PlotlyClick {
  points: { data: PlotlyTrace; customdata?: string[] }[];
}

interface PlotlyDrag {
  range?: { x: number[]; y: number[] };
}

// Plotly's internals: the data that it binds to the elements of a scatter plot.
interface PlotlyTraceGroup extends Element {
  __data__: { trace: PlotlyTrace }[];
}

interface PlotlyMark extends Element {
  __data__: { i: number };
}
