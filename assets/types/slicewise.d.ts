// What the scripts offer each other on `window.slicewise`. The report has no scheduler, and a `view` of its own.
//
// Two events are sent on `document`: "slicewise:view" after the URL has changed, and "slicewise:content" after
// elements have been added to the page and their widgets drawn.

type ElementChild = Node | string | number | false | null | undefined;

/** New values for keys of the URL. Null or an empty string removes the key. */
type ViewChanges = Record<string, string | string[] | number | null | undefined>;

/** A widget's data, or in its place an error or the name of work that is under way. */
interface WidgetSpec {
  error?: string;
  pending?: string;
}

interface Slicewise {
  /** Attributes that start with "on" are listeners. Attributes and children that are false or null are left out. */
  element<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    attributes?: Record<string, unknown>,
    ...children: (ElementChild | (ElementChild | ElementChild[])[])[]
  ): HTMLElementTagNameMap[Tag];
  /** A widget that draws in its own time returns a promise. */
  widgets: { [Kind in keyof WidgetData]: (node: HTMLElement, data: WidgetData[Kind]) => unknown };
  draw(node: HTMLElement, spec: WidgetSpec): unknown;
  /** Loads plotly.js once, or again after a failure. The report holds its own, and has no need of this. */
  loadPlotly(): Promise<unknown>;
  view: {
    get(key: string): string | undefined;
    set(changes: ViewChanges, path?: string | null): void;
    /** Like `set`, but it is no step in the history, and remarks stay. */
    replace(changes: ViewChanges): void;
    /** Calls an action on the server. `button` is marked as busy meanwhile. */
    act(name: string, value: unknown, button?: Element | null): Promise<void>;
  };
  /** Says what is wrong with the user's input, until the view changes. Null takes it away. */
  showProblem(message: string | null): void;
  select(selection: { region: string; period: string }): void;
  /** Scrolls to the pies if they are out of sight, and pans a zoomed map to the view's region.
   * With `closely`, the map also zooms in on a region that is hard to spot. */
  reveal(closely?: boolean): void;
}

interface Window {
  slicewise: Slicewise;
  dash_clientside: { set_props(id: string, props: object): void };
}
