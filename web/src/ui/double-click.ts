/**
 * Makes a double click on a button count once. The first click often moves something else under the pointer,
 * such as the next finding's fix, and the second would press that.
 */
export function ignoreSecondClicks(): void {
  let beganOnButton = false;
  const filter = (event: MouseEvent) => {
    if (event.detail === 1) beganOnButton = event.target instanceof Element && event.target.closest("button") !== null;
    if (event.detail < 2 || !beganOnButton) return;
    event.preventDefault();
    event.stopPropagation();
  };
  for (const type of ["mousedown", "click"] as const) addEventListener(type, filter, { capture: true });
}
