import { useLayoutEffect, useRef } from "preact/hooks";
import type { Quote } from "../referee/answers";
import { Button } from "../shell/parts";

interface Props {
  text: string;
  place?: Quote;
  onLeave(text: string): void;
  onCheck(): void;
}

function select(area: HTMLTextAreaElement, { line, column, marked }: Quote) {
  const lines = area.value.split("\n");
  const above = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
  const start = above + [...(lines[line - 1] ?? "")].slice(0, column - 1).join("").length;
  area.focus();
  area.setSelectionRange(start, start + marked.length);
  area.scrollTop = (area.scrollHeight * (line - 1)) / lines.length - area.clientHeight / 3;
}

/** The record's own text, with `place` selected. What is typed counts as soon as the editor is left, however that is. */
export function Editor({ text, place, onCheck, onLeave }: Props) {
  const area = useRef<HTMLTextAreaElement>(null);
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
        defaultValue={text}
        onChange={(event) => onLeave(event.currentTarget.value)}
      />
      <Button kind="primary" onClick={onCheck}>
        Check it again
      </Button>
    </div>
  );
}
