import { signal } from "@preact/signals";

export interface Notice {
  text: string;
  /** A problem is shown as an alert, and stays until it is dismissed or replaced. */
  problem?: boolean;
  action?: { label: string; run(): void };
  /** Set to stay through edits and other notices, until the work is replaced. */
  lasting?: boolean;
}

/** The notices on show: at most one that lasts, and one that the next notice or the next change to the text ends. */
export class NoticeBoard {
  readonly shown = signal<Notice[]>([]);

  show(notice: Notice): void {
    this.shown.value = [...this.shown.peek().filter(({ lasting }) => Boolean(lasting) !== Boolean(notice.lasting)), notice];
  }

  dismiss(notice: Notice): void {
    this.#keep((other) => other !== notice);
  }

  textChanged(): void {
    this.#keep(({ lasting }) => lasting);
  }

  clear(): void {
    this.#keep(() => false);
  }

  #keep(wanted: (notice: Notice) => unknown): void {
    if (!this.shown.peek().every(wanted)) this.shown.value = this.shown.peek().filter(wanted);
  }
}
