// What the checked scripts use of plotly.js, which the page loads.
declare const Plotly: {
  react(plot: HTMLElement, traces: object[], layout: object, config: object): Promise<unknown>;
  Fx: { unhover(plot: HTMLElement): void };
};
