/** Finds the parts of a file that no output may show. `all` tells them for every module, since only it has the schemas. */

import type { Reader } from "../model/checker.ts";
import type { Span } from "../model/records.ts";
import { firstWhere } from "../util/lists.ts";
import type { FilePart } from "./parse.ts";
import { gapsBetween } from "./yaml/gaps.ts";

/** The result is sorted and has no overlaps, as `spansIn` needs. */
export function mergedSpans(spans: Span[]): Span[] {
  const merged: Span[] = [];
  for (const span of spans.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && span.start <= last.end) last.end = Math.max(last.end, span.end);
    else merged.push({ ...span });
  }
  return merged;
}

/** Gives those of the sorted `spans` that share a byte with the range. */
export function spansIn(spans: Span[], { start, end }: Span): Span[] {
  return spans.slice(
    firstWhere(spans, (span) => span.end > start),
    firstWhere(spans, (span) => span.start >= end),
  );
}

/** The module must be able to read the bytes by itself. It forgets whatever it held. */
export function maskedIn(reader: Reader, bytes: Buffer): Span[] {
  reader.begin("{}", "{}");
  return reader.add(0, bytes).objects > 0 ? reader.secrets(0) : gapsBetween(bytes, { start: 0, end: bytes.length }, []);
}

export function maskedSpansOf(reader: Reader, parts: FilePart[]): Span[] {
  const [file, ...documents] = parts as [FilePart, ...FilePart[]];
  const extents = documents.map(({ span }) => span);
  const converted = documents.flatMap(({ bytes, span, tokens }) => {
    const masked = maskedIn(reader, bytes);
    const all = tokens();
    // A value that goes on over several lines may have taken in one that is indented too far.
    const hidden = all.filter(
      ({ jsonOffset: at, start, end }) =>
        spansIn(masked, { start: at, end: at + 1 }).length > 0 || file.bytes.subarray(start, end).includes("\n"),
    );
    return [...hidden, ...gapsBetween(file.bytes, span, all)];
  });
  const direct = maskedIn(reader, file.bytes).filter((span) => spansIn(extents, span).length === 0);
  return mergedSpans([...direct, ...converted]);
}
