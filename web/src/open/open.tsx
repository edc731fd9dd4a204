// Opening a record, from a file or from pasted text.

import { useEffect, useState } from "preact/hooks";
import { ask, messageOf } from "../referee/ask";
import { MOST_BYTES, TOO_LARGE, textOf } from "../shell/files";
import { Button, Notice, Screen } from "../shell/parts";
import { lastOpened, type Opened, rememberOpened } from "./opened";
import { RecordView } from "./record";

export function Open() {
  const [opened, setOpened] = useState(lastOpened);
  const [pasted, setPasted] = useState("");
  const [trouble, setTrouble] = useState("");

  function show(next: Opened | null) {
    rememberOpened(next);
    setOpened(next);
    setTrouble("");
  }

  async function open(name: string, reading: Promise<string> | string) {
    try {
      const text = await reading;
      if (text.length > MOST_BYTES) throw new Error(TOO_LARGE);
      if (!text.trim()) throw new Error("it is empty");
      show({ name, text });
    } catch (error) {
      show(null);
      setTrouble(`${name} cannot be opened: ${messageOf(error)}.`);
    }
  }

  function openFile(file: File | undefined) {
    if (file) open(file.name, textOf(file));
  }

  useEffect(() => {
    const listening = new AbortController();
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (event.type === "drop") openFile(event.dataTransfer.files[0]);
    };
    addEventListener("dragover", onDrag, listening);
    addEventListener("drop", onDrag, listening);
    return () => listening.abort();
  }, []);

  if (opened) return <RecordView key={opened.name} opened={opened} onChange={show} />;
  return (
    <Screen>
      {trouble && (
        <Notice tone="bad">
          <p>{trouble}</p>
        </Notice>
      )}
      <section class="panel stack">
        <h2>Open a record</h2>
        <p>A game in YAML or JSON gets its verdict, its replay and a review. It never leaves this device.</p>
        <label class="button primary">
          Choose a file
          <input
            type="file"
            class="unseen"
            onChange={({ currentTarget }) => {
              openFile(currentTarget.files?.[0]);
              // So that the same file can be chosen again.
              currentTarget.value = "";
            }}
          />
        </label>
        <label class="field">
          Or paste it here
          <textarea
            rows={7}
            autocapitalize="off"
            spellcheck={false}
            value={pasted}
            onInput={(event) => setPasted(event.currentTarget.value)}
          />
        </label>
        <div class="segments">
          <Button onClick={() => open("Example", ask("starter", { name: "chennai" }))}>See an example</Button>
          <Button kind="primary" disabled={!pasted.trim()} onClick={() => open("Pasted text", pasted)}>
            Check it
          </Button>
        </div>
      </section>
    </Screen>
  );
}
