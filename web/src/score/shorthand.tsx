import { useDraft } from "../shell/remember";

interface Props {
  /** The name under which a line is remembered while it is typed. */
  draft: string;
  isShowdown: boolean;
  /** Says whether the line was accepted. One that was not stays, to be put right. */
  onLine(line: string): Promise<boolean>;
}

/** For those who would rather type a turn. */
export function Shorthand({ draft, isShowdown, onLine }: Props) {
  const [line, setLine] = useDraft(draft, "");

  async function submit(event: Event) {
    event.preventDefault();
    if (!line.trim()) return;
    // Emptied at once, so that a second Enter cannot play it twice.
    setLine(null);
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
        A note goes after <code>#</code>.
      </p>
    </form>
  );
}
