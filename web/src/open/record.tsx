// An open text: one of its records at a time, with its verdict, its replay and its own words.

import { useState } from "preact/hooks";
import { Names } from "../cards/drawn";
import { useAnswer } from "../referee/ask";
import type { Diagnostic, ListedRecord } from "../referee/types";
import { Reviewed } from "../review/reviewed";
import { Button, Screen, Waiting } from "../shell/parts";
import { useStep } from "../shell/route";
import { Editor } from "./editor";
import { Changed, Findings } from "./findings";
import { type Opened, opened } from "./opened";

function Chooser({ shown, number, records }: { shown: Opened; number: number; records: ListedRecord[] }) {
  if (records.length < 2) return null;
  return (
    <label class="field">
      It holds {records.length} records
      <select value={number} onChange={(event) => opened.set({ ...shown, number: Number(event.currentTarget.value) })}>
        {records.map(({ name, verdict }, index) => (
          <option key={index} value={index + 1}>
            {index + 1}. {verdict}
            {name && `: ${name.slice(0, 80)}`}
          </option>
        ))}
      </select>
    </label>
  );
}

export function RecordView({ shown, onClose }: { shown: Opened; onClose(): void }) {
  const editing = useStep("text");
  const [place, setPlace] = useState<Diagnostic>();
  const listing = useAnswer("records", !editing.isOpen && { document: shown.text });
  const found = listing.answer;
  // An edit may have taken records away.
  const picked = { document: shown.text, number: Math.min(shown.number ?? 1, found?.length ?? 1) };
  const { answer: report, failure } = useAnswer("check", found && { ...picked, voice: "pasted" });

  function edit(at?: Diagnostic) {
    setPlace(at);
    editing.open();
  }

  const bar = (
    <div class="bar">
      <h2>
        <bdi>{shown.name}</bdi>
      </h2>
      <div class="segments">
        <Button onClick={() => edit()}>Text</Button>
        <Button once onClick={onClose}>
          Close
        </Button>
      </div>
    </div>
  );
  if (editing.isOpen) return <Editor shown={shown} place={place} onCheck={editing.close} />;
  if (!found || !report) {
    return (
      <Screen>
        {bar}
        <Waiting failure={listing.failure ?? failure} />
      </Screen>
    );
  }
  return (
    <Names.Provider value={report.players ?? []}>
      <Reviewed picked={picked} isLegal={report.verdict === "legal"}>
        {(watch, replay) => (
          <>
            {bar}
            <Changed shown={shown} />
            <Chooser shown={shown} number={picked.number} records={found} />
            <Findings
              {...{ shown, picked, report, replay }}
              isAlone={found.length === 1}
              onPlace={edit}
              onWatch={watch}
            />
          </>
        )}
      </Reviewed>
    </Names.Provider>
  );
}
