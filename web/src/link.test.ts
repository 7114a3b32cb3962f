import { deflateRawSync, inflateRawSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { decodeLink, encodeLink } from "./link.ts";
import { maxTextBytes, plainWork } from "./work.ts";

const pack = (text) => deflateRawSync(text).toString("base64url");

/** Park and Miller's generator, so that a failure can be run again. */
function seeded(seed) {
  const below = (n) => (seed = (seed * 48271) % 2147483647) % n;
  const pieces = [..."ab =&#%+,?/\\\"'<>\n\t\0é漢😀", "\r\n", "%zz", "kind: JobSet\n", "__proto__"];
  const text = (length) => Array.from({ length: below(length) }, () => pieces[below(pieces.length)]).join("");
  return { below, text, maybe: (value) => (below(2) ? value : undefined) };
}

test("the text is unpadded base64url of raw DEFLATE", async () => {
  const fragment = await encodeLink({ text: "kind: 漢", options: {} });
  expect(fragment).toMatch(/^#m=[\w-]+$/);
  expect(inflateRawSync(Buffer.from(fragment.slice(3), "base64url")).toString()).toBe("kind: 漢");
});

test("every documented parameter is read", async () => {
  const settings = "complete=1&ns=team&jobset=v0.13&kueue=none&release=ray%3Dv1.6&gates=A%3Dtrue%2CB%3Dfalse&set=X%3Da%20b%3Dc&set=Y%3D";
  expect(await decodeLink(`#m=${pack("new")}&old=${pack("old")}&${settings}&error=50%25%20of%2B&later=ignored`)).toEqual({
    error: "50% of+",
    work: {
      files: [{ name: "", text: "new" }],
      old: [{ name: "", text: "old" }],
      options: {
        complete: true,
        namespace: "team",
        jobsetVersion: "v0.13",
        kueueVersion: "none",
        releases: { ray: "v1.6" },
        featureGates: { A: true, B: false },
        values: { X: "a b=c", Y: "" },
      },
    },
  });
});

test.each([
  ["no base64", "#m=*"],
  ["no DEFLATE", "#m=aGVsbG8gd29ybGQ"],
  ["no text", "#m="],
  ["a text that is cut short", `#m=${pack("kind: JobSet\n".repeat(9)).slice(0, -4)}`],
  ["bytes that are not UTF-8", `#m=${pack(Buffer.from([0xff, 0xfe]))}`],
  ["only the old text", `#old=${pack("a")}`],
  ["files that are not JSON", `#files=${pack("a")}`],
  ["no files", `#files=${pack('{"files":[]}')}`],
  ["a gate without a state", `#m=${pack("a")}&gates=A%3Dtr`],
  ["a value without a name", `#m=${pack("a")}&set=%3Dx`],
])("a link with %s is damaged", async (_, fragment) => {
  await expect(decodeLink(fragment)).rejects.toThrow(/^This link is damaged/);
});

test.each([
  ["one text", plainWork({ text: "a: 1", old: "a: 0", options: { namespace: "team", values: { X: "1" } } })],
  ["several files", { files: ["a", "b"].map((name) => ({ name, text: name })), options: { complete: true } }],
])("a link to %s that is cut anywhere is damaged", async (_, work) => {
  const whole = await encodeLink(work);
  for (let end = "#v".length; end < whole.length; end++) {
    await expect(decodeLink(whole.slice(0, end)), whole.slice(0, end)).rejects.toThrow(/^This link is damaged/);
  }
});

test("the size limit is exact, both ways", async () => {
  const text = "a".repeat(maxTextBytes);
  expect((await decodeLink(`#m=${pack(text)}`)).work.files[0].text.length).toBe(maxTextBytes);
  await expect(decodeLink(`#m=${pack(`${text}a`)}`)).rejects.toThrow(/more than 16 MiB/);
  await expect(encodeLink({ text: `${text}a`, options: {} })).rejects.toThrow(/at most 16 MiB/);
}, 60_000);

describe("fuzz", { timeout: 60_000 }, () => {
  test("any work survives a trip through an address", async () => {
    const { below, text, maybe } = seeded(1);
    for (let i = 0; i < 300; i++) {
      const options = {
        complete: maybe(true),
        namespace: maybe(`n${text(5)}`),
        jobsetVersion: maybe("v0.8"),
        kueueVersion: maybe("none"),
        releases: maybe({ ray: "none", lws: "v0.9" }),
        featureGates: maybe({ A: below(2) === 0, B: below(2) === 0 }),
        values: maybe({ X: text(9), ["__proto__"]: text(9) }),
      };
      const files = () => [0, 1, 2].map((n) => ({ name: `${n}${text(5)}`, text: text(99) }));
      const work = below(2) ? plainWork({ text: text(300), old: maybe(text(30)), options }) : { files: files(), old: maybe(files()), options };
      expect((await decodeLink(new URL(await encodeLink(work), "https://example.org/").hash)).work).toEqual(work);
    }
  });

  test("a mangled link is read or called damaged", async () => {
    const { below, text } = seeded(2);
    const whole = await encodeLink({ text: text(900), old: text(90), options: { featureGates: { A: true }, values: { X: "1" } } });
    let damaged = 0;
    for (let i = 0; i < 600; i++) {
      const at = below(whole.length);
      await decodeLink(whole.slice(0, at) + text(3) + whole.slice(at + below(40))).catch((error) => {
        expect(error.message).toMatch(/^This link is damaged/);
        damaged++;
      });
    }
    expect(damaged).toBeGreaterThan(300);
  });
});
