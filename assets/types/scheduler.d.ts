// The scheduler's types. The answers mirror visualizer/app/core/answers.py, which says what each field means.

interface Answer {
  content: unknown;
  keys: string[];
  dataset: string;
  pending: boolean;
}

interface PlacedPanel {
  name: string;
  live: boolean;
  answer: Answer | null;
}

interface PageAnswer extends Answer {
  panels: PlacedPanel[];
  ignored: string;
  respelled: Record<string, string>;
}

interface ActionAnswer {
  go?: string | null;
  error?: string;
}

/** What was asked for: the URL at that moment, and the generation of the workspace. */
interface View {
  path: string;
  query: URLSearchParams;
  generation: number;
}

/** The page's layout or one of its panels. */
interface Part {
  id: string;
  live: boolean;
  /** It is asked for only once the other panels are up to date. */
  late: boolean;
  /** The answer that is on screen. */
  shown: { view: View; keys: string[]; pending: boolean } | null;
  /** The one request whose answer will be looked at. */
  request: { view: View; controller: AbortController } | null;
  /** A part that failed is not asked for again until it `isRetried`. */
  failure: { message: string; isRetried: boolean } | null;
  poll: "no" | "soon" | "due";
  timer: number;
}

interface Problem {
  message: string;
  retry?: () => void;
  closable?: boolean;
}

interface Scheduler {
  viewChanged(): void;
  /** `from` is the address at which the user acted. */
  act(name: string, value: unknown, from: URL): Promise<void>;
  /** Whether every part is up to date or has failed. Tests and benchmarks wait for this. */
  isIdle(): boolean;
}

interface Slicewise {
  scheduler: Scheduler;
  /** Like `fetch`, but whatever goes wrong is an error whose message is for the user. It waits one minute, or `minutes`. */
  request<Body>(
    url: string,
    read: (response: Response) => Promise<Body>,
    options?: RequestInit & { minutes?: number },
  ): Promise<Body>;
  /** The result of `work`, or an error for the user if it takes longer than that. */
  inTime<Result>(work: Promise<Result>, minutes: number): Promise<Result>;
  /** Shows a problem until it is set to null under the same subject. */
  setProblem(subject: string, problem: Problem | null): void;
  render: {
    /** Reads an answer, and loads what Dash needs to render it. */
    read(response: Response): Promise<Answer | PageAnswer>;
    layout(children: unknown): Promise<void>;
    panel(name: string, content: unknown): Promise<void>;
    /** The line at the top about values in the link that do not fit. An empty text hides it. */
    remark(text: string): void;
    /** Takes the reader and the keyboard to the top of a new page. */
    arrival(): void;
  };
}
