import { useState } from "preact/hooks";

interface Props {
  isShowdown: boolean;
  /** Says whether the line was accepted. One that was not stays, to be put right. */
  onLine(line: string): Promise<boolean>;
}

/** For those who would rather type a turn. */
export function Shorthand({ isShowdown, onLine }: Props) {
  const [line, setLine] = useState("");

  async function submit(event: Event) {
    event.preventDefault();
    if (!line.trim()) return;
    // Emptied at once, so that a second Enter cannot play it twice.
    setLine("");
    if (!(await onLine(line))) setLine(line);
  }

  return (
    <form class="shorthand" onSubmit={submit}>
      <div class="bar">
        <input
          type="text"
          aria-label="The turn in shorthand"
          aria-describedby="shorthand-help"
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          enterKeyHint="send"
          value={line}
          onInput={(event) => setLine(event.currentTarget.value)}
        />
        <button type="submit" class="button primary">
          Play
        </button>
      </div>
      <p id="shorthand-help" class="muted">
        {isShowdown ? (
          <>
            <code>345d, +9h, left 2c ks</code> or <code>pass</code>.
          </>
        ) : (
          <>
            <code>7s</code> discards. <code>w3, 8 9 10d, +jd, ac</code> takes, melds, adds and discards.
          </>
        )}{" "}
        A note goes after <code>#</code>; <code>help</code> says more.
      </p>
    </form>
  );
}
