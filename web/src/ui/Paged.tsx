import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";

interface Props<T> {
  items: T[];
  size?: number;
  children(shown: T[]): ComponentChildren;
}

/** Draws the first items of a list, and more on request, so that a huge report costs no more than a small one. */
export function Paged<T>({ items, size = 20, children }: Props<T>) {
  const limit = useSignal(size);
  const left = items.length - limit.value;
  return (
    <>
      {children(items.slice(0, limit.value))}
      {left > 0 && (
        <button type="button" class="button more" onClick={() => (limit.value *= 3)}>
          Show more ({left.toLocaleString("en")} left)
        </button>
      )}
    </>
  );
}
