// What the map's scripts offer each other on `slicewise.map`. "Scene units" are those of the projected shapes, with y
// running down. "Pixels" are CSS pixels from the top left of the drawing.

type Point = [x: number, y: number];
type Box = [left: number, top: number, right: number, bottom: number];

/** Every point of a scene, as x, y, x, y…, and the point at which each ring starts. */
interface Geometry {
  points: Float32Array;
  ringStarts: Int32Array;
}

/** Where a region is drawn, in scene units. A tile has only its box, which it fills. */
interface Place {
  box: Box;
  path?: Path2D;
  geometry?: Geometry;
  firstRing?: number;
  endRing?: number;
}

/** The places that are selected, and the border around them. */
interface Outlined {
  places: Place[];
  border: Path2D;
}

/** What lies under each point of a grid over the drawing: grid = scene units × scale + (left, top). */
interface Samples {
  key: string;
  marks: Int32Array;
  across: number;
  down: number;
  scale: number;
  left: number;
  top: number;
}

/** The regions, laid out. `places` is by region, and has gaps for those with no shape. */
interface Scene {
  width: number;
  height: number;
  places: (Place | undefined)[];
  /** Shapes that belong to no region. */
  surroundings?: Place;
  /** Those of the insets. */
  frames: Box[];
  tiled: boolean;
  /** Whether the places are tiles with room for a name. */
  named: boolean;
  labels: string[];
  names: string[];
}

/** What is in view, whatever the size of the drawing. At zoom 1 the whole scene fits. `centre` is in scene units. */
interface Camera {
  zoom: number;
  centre: Point;
}

/** A camera on a drawing of some size: pixels = scene units × scale + shift. */
interface Frame {
  width: number;
  height: number;
  scale: number;
  shift: Point;
}

/** What the user can do to a map. Points are in pixels. */
interface MapActions {
  hover(point: Point | null): void;
  pick(point: Point): void;
  pan(by: Point): void;
  /** About the middle, unless a point is given. */
  zoom(factor: number, about?: Point): void;
  showWhole(): void;
  /** Moves the keyboard's place to the next region in a direction. */
  step(direction: Point): void;
  pickCurrent(): void;
  /** Whether a drag picks regions. If not, it moves the map. */
  dragPicks(withShift: boolean): boolean;
  /** Shows the box that is being dragged, or hides it. */
  stretch(corners: [Point, Point] | null): void;
  pickBetween(corners: [Point, Point]): void;
}

/** What a map is showing. `fills` is by region. */
interface ShownMap {
  scene: Scene;
  data: MapData;
  fills: string[];
  camera: Camera;
}

/** A whole map in pixels, for saving. Each `d` is an SVG path, and `frames` are those of the insets. */
interface MapPicture {
  data: MapData;
  width: number;
  height: number;
  border: number;
  shapes: { d: string; fill: string; name?: string }[];
  frames: { d: string }[];
}

/** A region as it is on screen. `box` and `point` are in the window's coordinates. */
interface DrawnRegion {
  name: string;
  caption: string;
  colour: string;
  selected: boolean;
  box: { x: number; y: number; width: number; height: number };
  /** Where a click would hit the region, or null if none of it is in view. */
  readonly point: Point | null;
}

/** One map's drawing. */
interface MapView {
  plot: HTMLElement;
  actions: MapActions;
  shown(): ShownMap;
  /** Takes the camera of a linked map. */
  follow(camera: Camera): void;
  /** Points at a region and names it, or at none. */
  name(region: number | undefined): void;
  show(scene: Scene, data: MapData, keepCamera: boolean): void;
  /** Outlines the region with this label, and pans to it if it is newly chosen. */
  select(label: string | undefined): void;
  bringIntoView(label: string | undefined, closely: boolean): void;
  setPrinting(printing: boolean): void;
  regions(): Record<string, DrawnRegion>;
}

interface MapParts {
  scenes: {
    load(shapes: string | MapShapes): Promise<PackedScene>;
    of(packed: PackedScene, values: MapFigure["values"]): Scene;
    /** Each ring as x, y, x, y… */
    ringsOf(place: Place): ArrayLike<number>[];
    around(places: Place[]): Path2D;
    middle(box: Box): Point;
    /** The longer one. */
    side(box: Box): number;
    regionAt(scene: Scene, point: Point): number | undefined;
    regionsIn(scene: Scene, box: Box): number[];
    pointInside(scene: Scene, region: number, within: Box): Point | null;
    neighbour(scene: Scene, from: Point, direction: Point): number | undefined;
  };
  cameras: {
    whole(scene: Scene): Camera;
    frame(scene: Scene, camera: Camera, width: number, height: number): Frame;
    toPixels(frame: Frame, point: Point): Point;
    toScene(frame: Frame, point: Point): Point;
    inView(frame: Frame): Box;
    panned(scene: Scene, camera: Camera, frame: Frame, by: Point): Camera;
    zoomed(scene: Scene, camera: Camera, frame: Frame, factor: number, about: Point): Camera;
    closeTo(scene: Scene, camera: Camera, frame: Frame, box: Box): Camera;
    showing(scene: Scene, camera: Camera, frame: Frame, box: Box): Camera;
  };
  painter: {
    channels(colour: string): number[];
    /** Each region's colour. */
    fills(figure: MapFigure): string[];
    /** `density` is the canvas's own pixels for each CSS pixel. */
    regions(canvas: HTMLCanvasElement, scene: Scene, frame: Frame, density: number, fills: string[], blank: string): void;
    outlines(canvas: HTMLCanvasElement, frame: Frame, density: number, selected: Outlined, pointed?: Place): void;
    picture(shown: ShownMap, width: number): MapPicture;
  };
  /** A picture of the regions `shown`, as large as the frame or larger. */
  raster(scene: Scene, frame: Frame, density: number, shown: number[], fills: string[], blank: string): OffscreenCanvas;
  legend(figure: MapFigure, scene: Scene): HTMLElement[];
  listen(plot: HTMLElement, actions: MapActions): void;
  /** `linked` gives the maps that share its camera and its pointer. */
  view(linked: () => MapView[]): MapView;
  /** Null until the map in `node` is drawn. */
  picture(node: Element, width: number): MapPicture | null;
  /** The regions of the map in `node`, by label; null until it is drawn. For tests and benchmarks. */
  regions(node: Element): Record<string, DrawnRegion> | null;
}

interface Slicewise {
  map: MapParts;
  /** What the pies show. "slicewise:select" is sent on `document` when it is set, and "slicewise:reveal" by `reveal`. */
  selection?: Record<string, string>;
}
