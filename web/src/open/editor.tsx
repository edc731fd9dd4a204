// The record's own text: a line of it quoted, and all of it to edit.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Diagnostic } from "../referee/types";
import { Button } from "../shell/parts";
import { type Opened, opened, rewritten } from "./opened";

/** How many characters are quoted on either side of a place, and of the place itself. */
const QUOTED = 80;

/** The line of a place, parted round it. */
function parted(lines: string[], { line, column, detail }: Diagnostic) {
  const letters = [...(lines[(line ?? 1) - 1] ?? "")];
  const [start, end] = [(column ?? 1) - 1, (detail?.end_column ?? column ?? 1) - 1];
  return [letters.slice(0, start), letters.slice(start, end), letters.slice(end)];
}

export function Quote({ lines, place, onTap }: { lines: string[]; place: Diagnostic; onTap(): void }) {
  if (place.line === null) return null;
  const [before, marked, after] = parted(lines, place);
  return (
    <button type="button" class="quote" onClick={onTap}>
      <span class="muted">
        Line {place.line}, column {place.column}
      </span>
      <code>
        {before.slice(-QUOTED).join("").trimStart()}
        <mark>{marked.slice(0, QUOTED).join("") || " "}</mark>
        {marked.length <= QUOTED && after.slice(0, QUOTED).join("")}
      </code>
    </button>
  );
}

function select(area: HTMLTextAreaElement, place: Diagnostic) {
  const lines = area.value.split("\n");
  const above = lines.slice(0, (place.line ?? 1) - 1);
  const [before, marked] = parted(lines, place).map((letters) => letters.join("").length);
  const start = above.reduce((length, text) => length + text.length + 1, before);
  area.focus();
  area.setSelectionRange(start, start + marked);
  area.scrollTop = (area.scrollHeight * above.length) / lines.length - area.clientHeight / 3;
}

/** Each key that is typed counts at once. All of one visit here is undone together. */
export function Editor({ shown, place, onCheck }: { shown: Opened; place?: Diagnostic; onCheck(): void }) {
  const area = useRef<HTMLTextAreaElement>(null);
  const before = useRef(shown).current;
  useLayoutEffect(() => {
    if (area.current && place) select(area.current, place);
  }, []);
  return (
    <div class="editor">
      <textarea
        ref={area}
        aria-label="The text of the record"
        wrap="off"
        autocapitalize="off"
        spellcheck={false}
        defaultValue={before.text}
        onInput={({ currentTarget: { value } }) =>
          opened.set(value === before.text ? before : rewritten(before, value))
        }
      />
      <Button kind="primary" onClick={onCheck}>
        Check it again
      </Button>
    </div>
  );
}
