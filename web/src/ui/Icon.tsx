const paths = {
  passed: "M3.5 8.5l3 3 6-7",
  failed: "M4 4l8 8M12 4l-8 8",
  "not-checked": "M4.5 8h7",
  error: "M8 14.25a6.25 6.25 0 100-12.5 6.25 6.25 0 000 12.5zM5.75 5.75l4.5 4.5M10.25 5.75l-4.5 4.5",
  warning: "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.01",
  note: "M8 14.25a6.25 6.25 0 100-12.5 6.25 6.25 0 000 12.5zM8 7.5V11M8 5v.01",
  waits: "M8 14.25a6.25 6.25 0 100-12.5 6.25 6.25 0 000 12.5zM8 4.5V8l2.5 1.5",
  question: "M5.5 5.75a2.5 2.5 0 113.75 2.17C8.5 8.4 8 8.8 8 9.75M8 12.5v.01",
  fix: "M9 1.75L3.25 9H7.5L7 14.25 12.75 7H8.5z",
  folder: "M1.75 3.25h4.5l1.5 1.75h6.5v7.75H1.75z",
  link: "M6.75 9.25a3 3 0 004.25 0l2.1-2.1a3 3 0 00-4.25-4.25l-.6.6M9.25 6.75a3 3 0 00-4.25 0l-2.1 2.1a3 3 0 004.25 4.25l.6-.6",
};

export type IconName = keyof typeof paths;

/** A decoration: the words beside it must say the same. */
export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" width="16" height="16" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  );
}
