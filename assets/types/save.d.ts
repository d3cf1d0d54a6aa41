// Saving charts and tables. A picture is an SVG made of blocks, one under another.

/** Part of a picture, drawn from its own top left corner. Lengths are in pixels. */
interface Block {
  height: number;
  nodes: SVGElement[];
}

/** What a chart puts between its title and its source line. */
interface Drawing {
  width: number;
  blocks: Block[];
}

interface TextStyle {
  size?: number;
  bold?: boolean;
  muted?: boolean;
  anchor?: "start" | "middle" | "end";
}

/** Something in a card that can be saved. A table has no `draw`. `label` tells it from the others in its panel. */
interface Savable {
  label: string;
  draw?: () => Promise<Drawing> | Drawing;
}

interface SavedFile {
  name: string;
  content: Blob;
}

interface Slicewise {
  picture: {
    /** The width of a drawing that has no reason for another. */
    width: number;
    shape(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]): SVGElement;
    /** One line, whose baseline is at `y`. */
    text(words: string, x: number, y: number, style?: TextStyle): SVGElement;
    /** Wrapped to `width`. No words give no height. */
    paragraph(words: string, width: number, style?: TextStyle): Block;
    /** A swatch and its name for each `.key` element, in rows. */
    keys(keys: Iterable<Element>, width: number): Block;
    moved(block: Block, x: number, y: number): SVGElement;
    /** The colour that the style sheet gives a key, a swatch or a bar. */
    colourOf(node: Element): string;
    svg(title: string, note: string, drawing: Drawing, source: string): SVGElement;
    validXml(markup: string): string;
    file(svg: SVGElement, format: "svg" | "png"): Promise<Blob>;
  };
  drawings: {
    chart(plot: HTMLElement, card: Element): Promise<Drawing>;
    pies(card: Element): Promise<Drawing>;
    breakdown(node: Element): Drawing;
    map(node: Element): Drawing;
  };
  download: {
    fetched(url: string): Promise<SavedFile>;
    /** Hands the file to the browser. `control` is busy until then, and a failure is shown on the page. */
    save(control: Element, subject: string, make: () => Promise<SavedFile>): Promise<void>;
  };
}
