// What the page and its worker send each other.

export interface Request {
  /** The fields of the question, and the entries of a game, each called `move`. */
  question: [name: string, text: string][];
  /** Asks for the reply as a file of this kind. */
  extension?: string;
}

export interface Progress {
  kind: "progress";
  text: string;
  share?: number;
}

export interface Reply {
  kind: "reply";
  title?: string;
  answer: string;
  explanation?: string;
}

export type Outcome =
  | Reply
  | { kind: "view"; view: View }
  | { kind: "file"; file: File }
  | { kind: "problem"; message: string; field: string }
  | { kind: "failed" };

/** The tutor's `play::View`. Its integers are decimal strings. */
export interface View {
  remarks: { kind: string; text: string }[];
  board: CardsBoard | StonesBoard;
  position: string;
  prompt: string;
  choices: Choice[];
  can_undo: boolean;
  is_over: boolean;
}

export interface CardsBoard {
  game: "cards";
  cards: string[];
  owners: ("you" | "computer" | null)[];
  you: string;
  computer: string;
}

export interface StonesBoard {
  game: "stones";
  heaps: string[];
}

export interface Choice {
  entry: string;
  label: string;
  place: string;
  is_hint: boolean;
  stones: { take: string; leaves: string[] } | null;
}
