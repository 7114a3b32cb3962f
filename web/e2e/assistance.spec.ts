import { expect, test } from "./support/checker.ts";
import { jobSet } from "./support/manifests.ts";

/** Waits out CodeMirror's guard against accepting a list that has only just opened. */
async function accept(checker, label) {
  const option = checker.page.getByRole("option", { name: label, selected: true });
  await expect(option).toBeVisible();
  await checker.page.waitForTimeout(150);
  await checker.page.keyboard.press("Enter");
}

test("fields and their values are completed", async ({ checker }) => {
  await checker.paste(`${jobSet}  successPolicy:\n    `);
  await checker.page.keyboard.type("oper");
  await accept(checker, "operator");
  await expect(checker.page.locator(".cm-completionLabel")).toHaveText(["All", "Any"]);
  await accept(checker, "All");
  await checker.expectText(`${jobSet}  successPolicy:\n    operator: All`);
});

test("label keys and names from elsewhere in the text are completed", async ({ checker }) => {
  const start = "apiVersion: kueue.x-k8s.io/v1beta2\nkind: LocalQueue\nmetadata: {name: research}\n---\napiVersion: jobset.x-k8s.io/v1alpha2\nkind: JobSet\nmetadata:\n  labels:\n    ";
  await checker.paste(start);
  await checker.page.keyboard.type("kueue.x-k8s.io/queue-n");
  await accept(checker, "kueue.x-k8s.io/queue-name");
  await accept(checker, "research");
  await checker.expectText(`${start}kueue.x-k8s.io/queue-name: research`);
});

test("a field is described under the pointer and on F1, and descriptions load on first use", async ({ newTab }) => {
  const checker = await newTab();
  const { page } = checker;
  const fetched = [];
  page.on("request", (request) => request.url().includes("descriptions") && fetched.push(request.url()));
  await checker.goto();
  await checker.paste(jobSet);
  await checker.expectVerdict("ok");
  expect(fetched).toHaveLength(0);

  await checker.editor().getByText("parallelism").hover();
  await expect(page.locator(".cm-description p")).toContainText(/number of pods/i);
  await page.mouse.move(0, 0);
  await page.keyboard.press("ControlOrMeta+Home");
  for (let line = 1; line < 6; line++) await page.keyboard.press("ArrowDown");
  for (let column = 1; column < 5; column++) await page.keyboard.press("ArrowRight");
  await page.keyboard.press("F1");
  await expect(page.locator(".cm-description p")).toContainText(/suspend/i);
  expect(fetched).toHaveLength(1);
});

const labels = "apiVersion: kueue.x-k8s.io/v1beta2\nkind: LocalQueue\nmetadata: {name: team-batch}\n---\nkind: JobSet\nmetadata:\n  labels:\n    kueue.x-k8s.io/queue-name:";

test("Enter after a finished value starts a new line", async ({ checker }) => {
  const { page } = checker;
  await checker.editor().pressSequentially("apiVersion: jobset.x-k8s.io/v1alpha");
  await expect(page.getByRole("option", { selected: true, name: "v1alpha2" })).toBeVisible();
  await page.keyboard.type("2");
  await page.waitForTimeout(500);
  await page.keyboard.press("Enter");
  await checker.expectText("apiVersion: jobset.x-k8s.io/v1alpha2\n");
});

for (const [keys, result] of [
  [["Enter"], " batch\n    "],
  [["Tab"], " team-batch"],
  [["ArrowDown", "Enter"], " team-batch"],
]) {
  test(`a typed name that is part of a known one, then ${keys.join(" and ")}`, async ({ checker }) => {
    await checker.paste(labels);
    await checker.page.keyboard.type(" batch");
    await expect(checker.page.getByRole("option", { name: "team-batch" })).toBeVisible();
    await checker.page.waitForTimeout(300);
    for (const key of keys) await checker.page.keyboard.press(key);
    await checker.expectText(labels + result);
  });
}

test("a field that is completed before another key leaves that key whole", async ({ checker }) => {
  const start = "apiVersion: v1\nkind: Pod\nspec:\n  containers:\n  - name: a\n    ";
  await checker.paste(`${start}image: x`);
  await checker.page.keyboard.press("Home");
  await checker.page.keyboard.type("workingD");
  await expect(checker.page.getByRole("option", { name: "workingDir", selected: true })).toBeVisible();
  await checker.page.waitForTimeout(150);
  await checker.page.keyboard.press("Tab");
  await checker.page.keyboard.type("/a");
  await checker.expectText(`${start}workingDir: /a\n    image: x`);
});
